import type { ArrayType } from "../columns/column.js";
import { arena, wasm } from "../wasm/instance.js";
import { type Extent, ownerOf, PAGE_BYTES, type PagePool } from "./page-pool.js";

/** Map outputs stay in memory while stored pages are under this share of the budget. */
const OUTPUT_SHARE = 0.3;
/** Data that only saves time, such as decompressed Parquet pages, is kept while stored pages are under this share. */
export const SPARE_SHARE = 0.12;
/** Shared join tables and filters may take stored pages up to this share. */
const STORED_SHARE = 0.45;

/** No array grows past this, which keeps offsets within 32 bits. */
const MAX_ARRAY_BYTES = 2 ** 29;

/** Working memory may take this share of a thread's arena. The rest is for the pages of files, and for gaps. */
const ARENA_SHARE = 0.5;

type TypedArray = Uint8Array | Int32Array | Float64Array;

/**
 * The working memory of each running task. The threads divide equally what the budget does not set aside for stored
 * data.
 */
export function workingBytesPerTask(budget: number, threads: number): number {
  return Math.floor((budget * (1 - STORED_SHARE)) / threads);
}

/** One task's part of the budget, which its operators and its writer divide through named reservations. */
export class TaskMemory {
  used = 0;
  peak = 0;
  readonly quota: number;
  private readonly reservations = new Set<Reservation>();

  constructor(
    readonly pool: PagePool,
    private readonly taskId: number,
    quota: number,
  ) {
    this.quota = Math.min(quota, Math.floor(arena().maxBytes * ARENA_SHARE));
  }

  /** Opens a reservation of working memory, which counts against the task's quota and is freed when the task ends. */
  reserve(name: string): Reservation {
    return new Reservation(name, this, ownerOf(this.taskId));
  }

  /** Pages for a table or filter that other tasks will read, which the caller must release; none when there is no room. */
  claimShared(bytes: number): Extent | undefined {
    return this.claimStored(bytes, STORED_SHARE);
  }

  /** How many more bytes `claimShared` would allow now. */
  get sharedRoom(): number {
    return this.pool.bytes * STORED_SHARE - this.pool.storedBytes;
  }

  /** Pages for a map output, which the caller must release; none when outputs have had their share. */
  claimOutput(bytes: number): Extent | undefined {
    return this.claimStored(bytes, OUTPUT_SHARE);
  }

  /**
   * Like `claimOutput`, for data that only saves time. It is refused sooner, so that it never crowds out map outputs.
   */
  claimSpare(bytes: number): Extent | undefined {
    return this.claimStored(bytes, SPARE_SHARE);
  }

  releaseAll(): void {
    for (const reservation of this.reservations) reservation.release();
  }

  /** Bytes held, by reservation name. */
  held(): Map<string, number> {
    const held = new Map<string, number>();
    for (const { name, bytes } of this.reservations) held.set(name, (held.get(name) ?? 0) + bytes);
    return held;
  }

  account(reservation: Reservation, change: number): void {
    this.used += change;
    this.peak = Math.max(this.peak, this.used);
    if (reservation.bytes > 0) this.reservations.add(reservation);
    else this.reservations.delete(reservation);
  }

  private claimStored(bytes: number, share: number): Extent | undefined {
    if (this.pool.storedBytes + bytes > this.pool.bytes * share) return undefined;
    return this.pool.claim(bytes, -ownerOf(this.taskId));
  }
}

const MANY_ARRAYS = 128;

/**
 * The arrays of one operator or writer. Allocation never fails, so that a batch in hand can always be finished;
 * instead the holder asks `isFull` between batches, and spills.
 *
 * The arrays lie in the thread's arena, where the kernels can reach them. Each also claims pages of the pool, which it
 * never touches, so that all who share the pool stay within its budget together.
 */
export class Reservation {
  bytes = 0;
  private readonly arrays = new Map<TypedArray, Extent | undefined>();
  private heapBytes = 0;
  private largest = 0;
  private overdrawn = false;

  constructor(
    readonly name: string,
    private readonly task: TaskMemory,
    private readonly owner: number,
  ) {}

  /** How many more bytes the budget allows now. The record operations of one thread share its arena. */
  room(): number {
    const { maxBytes, usedBytes } = arena();
    return Math.min(this.task.quota - this.task.used, maxBytes * ARENA_SHARE - usedBytes);
  }

  /**
   * Whether the holder should spill, because there may be no room for its arrays to double again. A holder of little
   * memory is never full, so that every operator makes progress however much the others hold.
   */
  get isFull(): boolean {
    if (this.bytes <= Math.min(this.task.quota / 8, MAX_ARRAY_BYTES)) return false;
    return this.overdrawn || this.largest >= MAX_ARRAY_BYTES || this.bytes + this.largest > this.room();
  }

  /** Returns an array that is not cleared: it holds whatever the last user of its pages left. */
  allocate<T extends TypedArray>(Type: ArrayType<T>, length: number): T {
    const bytes = length * Type.BYTES_PER_ELEMENT;
    const { pool } = this.task;
    // A page for each of a thousand short columns would fill a small budget with nothing.
    const isOneOfMany = this.arrays.size >= MANY_ARRAYS && bytes <= PAGE_BYTES / 2;
    const extent = isOneOfMany ? undefined : pool.claim(bytes, this.owner);
    // If the pool has no gap this large, `isFull` tells the holder to spill.
    this.overdrawn ||= !extent && !isOneOfMany;
    const array = arena().allocateArray(Type, length);
    this.arrays.set(array, extent);
    this.largest = Math.max(this.largest, bytes);
    this.change(extent ? pagesFor(array) : bytes);
    return array;
  }

  zeroed<T extends TypedArray>(Type: ArrayType<T>, length: number): T {
    const array = this.allocate(Type, length);
    wasm().clearBytes(array.byteOffset, array.byteLength);
    return array;
  }

  /**
   * A longer array that starts with the first `keep` elements of `array`, which is freed. That happens first and leaves its
   * bytes as they are, so the new array may overlap it, and the arena gets far fewer gaps.
   */
  grow<T extends TypedArray>(array: T, length: number, keep: number): T {
    this.free(array);
    const longer = this.allocate(array.constructor as ArrayType<T>, length);
    wasm().moveBytes(array.byteOffset, Math.min(keep, array.length) * array.BYTES_PER_ELEMENT, longer.byteOffset);
    return longer;
  }

  free(array: TypedArray): void {
    const extent = this.arrays.get(array);
    if (!this.arrays.delete(array)) return;
    arena().freeArray(array);
    if (extent) this.task.pool.release(extent);
    this.change(extent ? -pagesFor(array) : -array.byteLength);
  }

  /** Sets the estimate of the JS values that the holder keeps. */
  setHeapBytes(bytes: number): void {
    this.change(bytes - this.heapBytes);
    this.heapBytes = bytes;
    this.largest = Math.max(this.largest, bytes);
  }

  /** Frees everything. The reservation can be used again. */
  release(): void {
    for (const array of this.arrays.keys()) this.free(array);
    this.setHeapBytes(0);
    this.largest = 0;
    this.overdrawn = false;
  }

  private change(bytes: number): void {
    this.bytes += bytes;
    this.task.account(this, bytes);
  }
}

function pagesFor(array: TypedArray): number {
  return Math.max(1, Math.ceil(array.byteLength / PAGE_BYTES)) * PAGE_BYTES;
}
