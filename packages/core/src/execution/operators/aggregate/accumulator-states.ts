import type { AccumulatorCall } from "../../../base/plan/stage-plan.js";
import { ByteWriter } from "../../../data/columns/byte-writer.js";
import { ALL_ROWS, BATCH_ROWS, type Batch, type Column } from "../../../data/columns/column.js";
import type { Reservation } from "../../../data/memory/task-memory.js";
import { wasm } from "../../../data/wasm/instance.js";
import { kernelInputs } from "../../../data/wasm/kernel-inputs.js";
import type { KernelContext } from "../../../expression/codegen/emitter.js";
import { holeyArray } from "../../../expression/codegen/kernel.js";
import { Projection } from "../../../expression/codegen/projection.js";
import { Traffic } from "../../../expression/codegen/traffic.js";
import { accumulator } from "../../../expression/functions/registry.js";
import { identityOfCalls, type Position, Reader, type Storage, Updater } from "./accumulator-loops.js";
import { isSummed, TotalReader, TotalUpdater, totalledColumnOf } from "./plain-totals.js";

const NO_SLOTS = new Float64Array(0);
/** More slots than this do not stay in the CPU's cache from one batch to the next. */
const CACHED_BYTES = 2 ** 19;
const KEPT_ARENA_BYTES = 2 ** 16;
/**
 * The last large arena that this thread gave up. The next table that needs one takes it, because growing a new one
 * would leave twice its size to the collector.
 */
let spareArena: WeakRef<ByteWriter> | undefined;
/** V8 is slow to optimise a long function, and gives up on a very long one, so one loop updates no more than this. */
const MAX_FUSED_CALLS = 16;
type AnyUpdater = Updater | TotalUpdater;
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
  private separate: AnyUpdater[] | undefined;
  private fused: AnyUpdater[] | undefined;
  private readers: (Reader | TotalReader)[] | undefined;
  private readonly isOneGroup: boolean;
  private readonly isAlwaysSeparate: boolean;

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
    const mayFuse = calls.length > 1 && !calls.every((call) => this.totalledColumnOf(call) !== undefined);
    const identity = mayFuse ? identityOfCalls(kernels, calls) : undefined;
    this.isAlwaysSeparate = !mayFuse;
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
    const first = storage.slots.byteOffset + 8 * this.groups * stride;
    for (let slot = 0; slot < stride; slot++)
      wasm().fillSlots(first + 8 * slot, 8 * stride, groups - this.groups, initial[slot]);
    this.groups = groups;
  }

  update(batch: Batch, groups: Int32Array): void {
    if (this.calls.length === 0) return;
    const { slots, stride } = this.storage;
    if (8 * stride * this.groups > CACHED_BYTES)
      wasm().prefetchGroups(batch.length, kernelInputs().array(groups, batch.length), slots.byteOffset, 8 * stride);
    const updaters = this.updatersFor(batch.length);
    for (let index = 0; index < updaters.length; index++) updaters[index].run(batch, this.storage, groups);
    if (this.storage.arena.length > KEPT_ARENA_BYTES) this.takeSpareArena();
    this.memory.setHeapBytes(this.boxedBytes);
  }

  /** The values of at most a batch of consecutive groups. */
  read(first: number, count: number): Column[] {
    const columns: Column[] = [];
    this.readers ??= this.calls.map((call, index) => this.createReader(call, this.positions[index]));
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

  private updatersFor(rows: number): readonly AnyUpdater[] {
    if (this.isAlwaysSeparate || this.traffic?.isLight(rows)) {
      this.separate ??= this.calls.map((call, index) => this.createUpdater(call, this.positions[index]));
      return this.separate;
    }
    this.fused ??= this.createFusedUpdaters();
    return this.fused;
  }

  private totalledColumnOf(call: AccumulatorCall): number | undefined {
    const ordinal = totalledColumnOf(call);
    return ordinal !== undefined && this.kernels.fastPaths.take("plain-totals") ? ordinal : undefined;
  }

  private createUpdater(call: AccumulatorCall, position: Position): AnyUpdater {
    const { kernels, isOneGroup } = this;
    const ordinal = this.totalledColumnOf(call);
    if (ordinal === undefined) return new Updater(kernels, [call], position, isOneGroup);
    return new TotalUpdater(kernels, call, ordinal, position, isOneGroup);
  }

  private createFusedUpdaters(): Updater[] {
    const { kernels, calls, positions, isOneGroup } = this;
    const updaters: Updater[] = [];
    for (let first = 0; first < calls.length; first += MAX_FUSED_CALLS)
      updaters.push(new Updater(kernels, calls.slice(first, first + MAX_FUSED_CALLS), positions[first], isOneGroup));
    return updaters;
  }

  private createReader(call: AccumulatorCall, position: Position): Reader | TotalReader {
    const { kernels } = this;
    const isTotal = isSummed(call) && kernels.fastPaths.take("plain-totals");
    return new (isTotal ? TotalReader : Reader)(kernels, call, position, this.isOneGroup ? 1 : BATCH_ROWS);
  }
}

function rowProjection(kernels: KernelContext, calls: readonly AccumulatorCall[]): Projection | false {
  const values = calls.map((call) => (call.filter ? undefined : accumulator(call.name).ofRow?.(call)));
  return values.every((value) => value !== undefined) && new Projection(kernels, values);
}
