import { SpillwayError } from "../../base/errors.js";
import type { ArrayType } from "../columns/column.js";
import type { Address } from "./exports.js";

export interface WasmMemory {
  readonly buffer: SharedArrayBuffer;
  grow(pages: number): number;
}

export const WASM_PAGE_BYTES = 2 ** 16;
const GROWTH_BYTES = 2 ** 24;
const ALIGNMENT = 64;

/** Kernels read and write whole vectors, so they may change this many bytes after the last that they need. */
export const SLACK = 64;

/** Rounds a size up, so that whatever follows it starts on a line of the CPU's cache. */
export const aligned = (bytes: number) => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;

/**
 * Divides one thread's WebAssembly memory into buffers. The system commits a page on first use and never gets it back,
 * so each buffer takes the lowest gap that fits, and the thread holds about as much as it has ever needed at once.
 */
export class Arena {
  /** In order of address, and never adjacent. The last reaches to the greatest size that the memory can have. */
  private readonly gaps: { start: number; end: number }[];
  readonly maxBytes: number;
  private buffer: SharedArrayBuffer;
  /** The memory gives a new buffer each time that it grows, and the earlier ones stay valid. */
  private readonly buffers = new WeakSet<ArrayBufferLike>();
  usedBytes = 0;

  constructor(
    private readonly memory: WasmMemory,
    start: number,
    maxPages: number,
  ) {
    // The last page stays unused, so that a kernel can read past the end of any buffer.
    this.maxBytes = (maxPages - 1) * WASM_PAGE_BYTES;
    this.gaps = [{ start: aligned(start), end: this.maxBytes }];
    this.buffer = memory.buffer;
    this.buffers.add(this.buffer);
  }

  /** The buffer is not cleared. Its `byteOffset` is its address. */
  allocate(size: number): Buffer {
    const bytes = aligned(size);
    const start = this.take(bytes);
    return Buffer.from(this.buffer, start, bytes);
  }

  free({ byteOffset, length }: Buffer): void {
    this.giveBack(byteOffset, length);
  }

  /** An array that is not cleared, with the slack after it. */
  allocateArray<Values>(Type: ArrayType<Values>, length: number): Values {
    const start = this.take(aligned(length * Type.BYTES_PER_ELEMENT + SLACK));
    return new Type(this.buffer, start, length);
  }

  freeArray({ byteOffset, byteLength }: ArrayBufferView): void {
    this.giveBack(byteOffset, aligned(byteLength + SLACK));
  }

  holds({ buffer }: ArrayBufferView): boolean {
    return buffer === this.buffer || this.buffers.has(buffer);
  }

  /** How much of the memory has ever been in use, give or take its last growth. */
  get reachedBytes(): number {
    return this.buffer.byteLength;
  }

  private take(bytes: number): Address {
    const { gaps } = this;
    let index = 0;
    while (index < gaps.length && gaps[index].end - gaps[index].start < bytes) index++;
    if (index === gaps.length) throw outOfMemory();
    const gap = gaps[index];
    const { start } = gap;
    if (start + bytes + WASM_PAGE_BYTES > this.buffer.byteLength) this.growTo(start + bytes);
    gap.start += bytes;
    if (gap.start === gap.end) gaps.splice(index, 1);
    this.usedBytes += bytes;
    return start;
  }

  private giveBack(start: Address, bytes: number): void {
    const { gaps } = this;
    const end = start + bytes;
    let index = 0;
    while (index < gaps.length && gaps[index].start < start) index++;
    const joinsPrevious = index > 0 && gaps[index - 1].end === start;
    const joinsNext = index < gaps.length && gaps[index].start === end;
    if (joinsPrevious) gaps[index - 1].end = joinsNext ? gaps.splice(index, 1)[0].end : end;
    else if (joinsNext) gaps[index].start = start;
    else gaps.splice(index, 0, { start, end });
    this.usedBytes -= bytes;
  }

  private growTo(size: number): void {
    const wanted = Math.min(this.maxBytes + WASM_PAGE_BYTES, size + GROWTH_BYTES);
    try {
      this.memory.grow(Math.ceil((wanted - this.buffer.byteLength) / WASM_PAGE_BYTES));
    } catch (cause) {
      throw outOfMemory(cause);
    }
    this.buffer = this.memory.buffer;
    this.buffers.add(this.buffer);
  }
}

function outOfMemory(cause?: unknown): SpillwayError {
  const message =
    "A thread has no room for the rows and the pages of files that it works on. They may take 4 GiB at most, and less under `ulimit -v`.";
  return new SpillwayError("UNABLE_TO_ACQUIRE_MEMORY", message, { cause });
}
