import type { AccumulatorCall } from "../../../base/plan/stage-plan.js";
import { ByteWriter } from "../../../data/columns/byte-writer.js";
import { ALL_ROWS, BATCH_ROWS, type Batch, type Column } from "../../../data/columns/column.js";
import type { Reservation } from "../../../data/memory/task-memory.js";
import type { KernelContext } from "../../../expression/codegen/emitter.js";
import { holeyArray } from "../../../expression/codegen/kernel.js";
import { Projection } from "../../../expression/codegen/projection.js";
import { Traffic } from "../../../expression/codegen/traffic.js";
import { accumulator } from "../../../expression/functions/registry.js";
import { identityOfCalls, type Position, Reader, type Storage, Updater } from "./accumulator-loops.js";

const NO_SLOTS = new Float64Array(0);
const KEPT_ARENA_BYTES = 2 ** 16;
/**
 * The last large arena that this thread gave up. The next table that needs one takes it, because growing a new one
 * would leave twice its size to the collector.
 */
let spareArena: WeakRef<ByteWriter> | undefined;
/** V8 is slow to optimise a long function, and gives up on a very long one, so one loop updates no more than this. */
const MAX_FUSED_CALLS = 16;
const isUsed = (boxes: unknown[]) => boxes.length > 0;
const noBoxes = () => holeyArray<unknown>([]);

/** The running values of some accumulators for groups numbered from 0. */
export class AccumulatorStates {
  groups = 0;
  private readonly storage: Storage;
  private readonly initial: Float64Array;
  private readonly positions: Position[] = [];
  private readonly traffic: Traffic | undefined;
  private rowValues: Projection | false | undefined;
  /** The loops for one accumulator each, and those for many. They are generated when they are first needed. */
  private separate: Updater[] | undefined;
  private fused: Updater[] | undefined;
  private readonly readers: Reader[];
  private readonly isOneGroup: boolean;

  constructor(
    private readonly kernels: KernelContext,
    private readonly calls: readonly AccumulatorCall[],
    private readonly memory: Reservation,
    { isOneGroup = false, expectedRows = 0 } = {},
  ) {
    const initial: number[] = [];
    for (const [index, call] of calls.entries()) {
      this.positions.push({ index, offset: initial.length });
      initial.push(...accumulator(call.name).slots(call));
    }
    this.initial = new Float64Array(initial);
    this.isOneGroup = isOneGroup;
    const stride = initial.length;
    this.storage = { slots: NO_SLOTS, stride, boxed: [], boxedBytes: 0, arena: new ByteWriter(), touched: 0 };
    const capacity = isOneGroup ? 1 : BATCH_ROWS;
    this.readers = calls.map((call, index) => new Reader(kernels, call, this.positions[index], capacity));
    const identity = calls.length > 1 ? identityOfCalls(kernels, calls) : undefined;
    if (identity) this.traffic = new Traffic(identity, calls.length, kernels.fastPaths, expectedRows);
    this.clear();
  }

  get boxedBytes(): number {
    const { boxedBytes, arena } = this.storage;
    // An arena that was taken over counts only as far as a new one would have grown by now.
    return boxedBytes + Math.min(arena.bytes.length, 2 * arena.length);
  }

  /** Starts new groups, up to a total of `groups`. */
  extend(groups: number, expectedGroups = 0): void {
    const { storage, initial } = this;
    const stride = initial.length;
    if (groups * stride > storage.slots.length) {
      const length = Math.max(Math.max(groups, expectedGroups) * stride, storage.slots.length * 2, BATCH_ROWS);
      storage.slots = this.memory.grow(storage.slots, length, this.groups * stride);
    }
    const { slots } = storage;
    for (let slot = 0; slot < stride; slot++) {
      const value = initial[slot];
      for (let at = this.groups * stride + slot; at < groups * stride; at += stride) slots[at] = value;
    }
    this.groups = groups;
  }

  update(batch: Batch, groups: Int32Array): void {
    if (this.calls.length === 0) return;
    const updaters = this.updatersFor(batch.length);
    for (let index = 0; index < updaters.length; index++) updaters[index].run(batch, this.storage, groups);
    if (this.storage.arena.length > KEPT_ARENA_BYTES) this.takeSpareArena();
    this.memory.setHeapBytes(this.boxedBytes);
  }

  /** The values of at most a batch of consecutive groups. */
  read(first: number, count: number): Column[] {
    const columns: Column[] = [];
    for (const reader of this.readers) columns.push(reader.run(this.storage, first, count));
    return columns;
  }

  /** Each row's own value of each accumulator, as if it were a group by itself. Replaces all groups. */
  ofRows(batch: Batch): readonly Column[] {
    this.rowValues ??= rowProjection(this.kernels, this.calls);
    if (this.rowValues) return this.rowValues.apply(batch).columns;
    this.groups = 0;
    this.forgetBoxed();
    this.extend(batch.length);
    this.update(batch, ALL_ROWS);
    return this.read(0, batch.length);
  }

  clear(): void {
    this.memory.free(this.storage.slots);
    this.memory.setHeapBytes(0);
    this.storage.slots = NO_SLOTS;
    this.forgetBoxed();
    this.groups = 0;
  }

  private forgetBoxed(): void {
    const { storage } = this;
    if (storage.arena.bytes.length > KEPT_ARENA_BYTES) {
      spareArena = new WeakRef(storage.arena);
      storage.arena = new ByteWriter();
    }
    storage.arena.length = 0;
    if (storage.boxed.length === 0 || storage.boxed.some(isUsed)) storage.boxed = holeyArray(this.calls.map(noBoxes));
    storage.boxedBytes = 0;
  }

  private takeSpareArena(): void {
    const [{ arena }, spare] = [this.storage, spareArena?.deref()];
    if (!spare || spare.bytes.length <= arena.bytes.length) return;
    spareArena = undefined;
    spare.length = 0;
    spare.append(arena.bytes, 0, arena.length);
    this.storage.arena = spare;
  }

  private updatersFor(rows: number): readonly Updater[] {
    if (this.traffic?.isLight(rows)) {
      this.separate ??= this.createUpdaters(1);
      return this.separate;
    }
    this.fused ??= this.createUpdaters(MAX_FUSED_CALLS);
    return this.fused;
  }

  private createUpdaters(callsInEach: number): Updater[] {
    const { kernels, calls, positions, isOneGroup } = this;
    const updaters: Updater[] = [];
    for (let first = 0; first < calls.length; first += callsInEach)
      updaters.push(new Updater(kernels, calls.slice(first, first + callsInEach), positions[first], isOneGroup));
    return updaters;
  }
}

function rowProjection(kernels: KernelContext, calls: readonly AccumulatorCall[]): Projection | false {
  const values = calls.map((call) => (call.filter ? undefined : accumulator(call.name).ofRow?.(call)));
  return values.every((value) => value !== undefined) && new Projection(kernels, values);
}
