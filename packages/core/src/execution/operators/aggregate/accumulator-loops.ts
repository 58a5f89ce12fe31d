/** The generated loops that update and read accumulators. They do not depend on where in a group those lie. */

import type { AccumulatorCall } from "../../../base/plan/stage-plan.js";
import type { ByteWriter } from "../../../data/columns/byte-writer.js";
import type { Batch, Column } from "../../../data/columns/column.js";
import { ColumnBuilder } from "../../../data/columns/column-builder.js";
import { PREFETCHED_ROWS } from "../../../data/columns/gather.js";
import type { Emitter, KernelContext } from "../../../expression/codegen/emitter.js";
import { identityOfExpressions } from "../../../expression/codegen/identity.js";
import { Kernel } from "../../../expression/codegen/kernel.js";
import { OwnInputs } from "../../../expression/codegen/own-inputs.js";
import type { AccumulatorState } from "../../../expression/functions/definition.js";
import { accumulator } from "../../../expression/functions/registry.js";

/** What generated code reads and writes. */
export interface Storage {
  /** A group's slots lie together, so that updating all its accumulators touches one cache line or two. */
  slots: Float64Array;
  /** The slots of one group. */
  readonly stride: number;
  /** The states that are JS values and not numbers, indexed by accumulator and then by group. */
  boxed: unknown[][];
  boxedBytes: number;
  arena: ByteWriter;
  /**
   * Prefetching loads store their result here. Nothing reads it, but V8 would remove a load whose result went nowhere.
   */
  touched: number;
}

/** Where some consecutive accumulators start: their position among all, and their first slot in a group. */
export interface Position {
  readonly index: number;
  readonly offset: number;
}

const NO_INPUT: Batch = { length: 0, columns: [] };
const CACHED_ARENA_BYTES = 2 ** 19;
const ANY_STATE: AccumulatorState = { slot: String, boxed: "", boxedBytes: "", arena: "" };

/** Updates some consecutive accumulators in one loop. */
export class Updater {
  private readonly inputs = new OwnInputs();
  private readonly kernel: Kernel<[storage: Storage, groups: Int32Array, index: number, offset: number]>;

  constructor(
    kernels: KernelContext,
    given: readonly AccumulatorCall[],
    private readonly position: Position,
    isOneGroup: boolean,
  ) {
    const { bind } = this.inputs;
    const calls = given.map((call) => ({
      ...call,
      args: call.args.map(bind),
      filter: call.filter && bind(call.filter),
    }));
    const signature = `${isOneGroup ? "accumulateOne" : "accumulate"}(storage, groups, index, offset)`;
    const emit = (code: Emitter) => (isOneGroup ? emitOneGroup : emitGroups)(code, calls);
    this.kernel = new Kernel(kernels, signature, emit, identityOfCalls(kernels, calls));
  }

  run(batch: Batch, storage: Storage, groups: Int32Array): void {
    this.kernel.run(this.inputs.of(batch), storage, groups, this.position.index, this.position.offset);
  }
}

/** Reads one accumulator's values. */
export class Reader {
  private readonly builder: ColumnBuilder;
  private readonly kernel: Kernel<
    [storage: Storage, builder: ColumnBuilder, first: number, count: number, index: number, offset: number]
  >;

  constructor(
    kernels: KernelContext,
    call: AccumulatorCall,
    private readonly position: Position,
    capacity: number,
  ) {
    this.builder = new ColumnBuilder(call.type, capacity);
    const emit = (code: Emitter) =>
      code.forEachRow(() => {
        const [state] = statesOf(code, [call], "first + row");
        code.store("builder", "row", accumulator(call.name).result(code, state, call));
      }, "for (let row = 0; row < count; row++)");
    const { bind } = new OwnInputs();
    const identity = identityOfCalls(kernels, [{ ...call, args: call.args.map(bind), filter: undefined }]);
    this.kernel = new Kernel(kernels, "readAccumulator(storage, builder, first, count, index, offset)", emit, identity);
  }

  run(storage: Storage, first: number, count: number): Column {
    const { builder, position } = this;
    builder.reset();
    this.kernel.run(NO_INPUT, storage, builder, first, count, position.index, position.offset);
    return builder.finish();
  }
}

export function identityOfCalls(kernels: KernelContext, calls: readonly AccumulatorCall[]): string | undefined {
  const inputs = calls.flatMap(({ args, filter }) => (filter ? [...args, filter] : args));
  return identityOfExpressions(
    kernels,
    inputs,
    JSON.stringify(calls.map(({ name, type, args, filter }) => [name, type, args.length, !filter])),
  );
}

function emitGroups(code: Emitter, calls: readonly AccumulatorCall[]): void {
  code.forEachRow(() => {
    emitPrefetch(code, calls);
    for (const [index, state] of statesOf(code, calls, "groups[row]").entries()) emitUpdate(code, calls[index], state);
  });
}

/** An update that compares strings waits for each cache miss in turn. Loading some rows ahead overlaps them. */
function emitPrefetch(code: Emitter, calls: readonly AccumulatorCall[]): void {
  const touchOf = (call: AccumulatorCall, state: AccumulatorState) => accumulator(call.name).touch?.(state, call);
  if (!calls.some((call) => touchOf(call, ANY_STATE))) return;
  const isLarge = code.hoist(`storage.arena.length > ${CACHED_ARENA_BYTES}`);
  const rows = `for (let ahead = row, end = Math.min(length, row + ${PREFETCHED_ROWS}); ahead < end; ahead++)`;
  code.block(`if (${isLarge} && (row & ${PREFETCHED_ROWS - 1}) === 0) ${rows}`, () => {
    for (const [index, state] of statesOf(code, calls, "groups[ahead]").entries())
      code.line(`storage.touched = ${touchOf(calls[index], state) ?? 0};`);
  });
}

/**
 * Without keys there is only one group, so its slots can be local variables, which V8 keeps in registers for the whole
 * batch.
 */
function emitOneGroup(code: Emitter, calls: readonly AccumulatorCall[]): void {
  const names = calls.map((call) => Array.from(accumulator(call.name).slots(call), () => code.name("slot")));
  for (const [at, name] of names.flat().entries()) code.line(`let ${name} = storage.slots[offset + ${at}];`);
  code.forEachRow(() => {
    for (const [index, state] of statesOf(code, calls, "0").entries())
      emitUpdate(code, calls[index], { ...state, slot: (slot) => names[index][slot] });
  });
  for (const [at, name] of names.flat().entries()) code.line(`storage.slots[offset + ${at}] = ${name};`);
}

function statesOf(code: Emitter, calls: readonly AccumulatorCall[], groupSource: string): AccumulatorState[] {
  const [slots, stride, offset] = ["storage.slots", "storage.stride | 0", "offset | 0"].map((name) => code.hoist(name));
  const group = code.constant(groupSource);
  const base = code.constant(`(Math.imul(${group}, ${stride}) + ${offset}) | 0`);
  let next = 0;
  return calls.map((call, index) => {
    const first = next;
    next += accumulator(call.name).slots(call).length;
    return {
      slot: (slot: number) => `${slots}[(${base} + ${first + slot}) | 0]`,
      boxed: `${code.hoist(`storage.boxed[index + ${index}]`)}[${group}]`,
      boxedBytes: "storage.boxedBytes",
      arena: "storage.arena",
    };
  });
}

function emitUpdate(code: Emitter, call: AccumulatorCall, state: AccumulatorState): void {
  const update = () => accumulator(call.name).update(code, state, call);
  if (!call.filter) {
    update();
    return;
  }
  const { isNull, value } = code.evaluate(call.filter);
  code.block(`if (!${isNull} && ${value})`, update);
}
