/** Sums, counts and extremes of plain columns. They are most of all accumulators, so kernels do them, which need no warm-up. */

import type { Expr } from "../../../base/plan/expression.js";
import type { AccumulatorCall } from "../../../base/plan/stage-plan.js";
import { isIntegral } from "../../../base/types/type-classes.js";
import { sliceBatch } from "../../../data/columns/batch-bytes.js";
import { type Batch, type Column, exactColumn, floatColumn, layoutOf } from "../../../data/columns/column.js";
import { isNarrow } from "../../../data/columns/packed-column.js";
import { safeLimit } from "../../../data/values/exact.js";
import { wasm } from "../../../data/wasm/instance.js";
import { kernelInputs } from "../../../data/wasm/kernel-inputs.js";
import type { KernelContext } from "../../../expression/codegen/emitter.js";
import type { Accumulator } from "../../../expression/functions/definition.js";
import { accumulator } from "../../../expression/functions/registry.js";
import { type Position, Reader, type Storage, Updater } from "./accumulator-loops.js";

const NO_COLUMN = -1;

/** An integer that is not wide is the same double as its cast. */
function withoutCast(expr: Expr): Expr {
  const isCast = expr.kind === "call" && expr.name === "cast" && expr.type.kind === "double";
  return isCast && isIntegral(expr.args[0].type) ? expr.args[0] : expr;
}

/** The column that a kernel can total for this call: `NO_COLUMN` for `count(*)`, and undefined if no kernel can. */
export function totalledColumnOf({ name, args, filter }: AccumulatorCall): number | undefined {
  if (!accumulator(name).totals || filter || args.length > 1) return undefined;
  if (args.length === 0) return NO_COLUMN;
  const value = withoutCast(args[0]);
  const isReadable = accumulator(name).totals === "rows" || layoutOf(value.type) !== "bytes";
  return value.kind === "column" && isReadable ? value.id : undefined;
}

/** Whether the call's result is a sum or a count in a double, which is -0.0 for null. */
export function isSummed({ name, type }: AccumulatorCall): boolean {
  const { totals } = accumulator(name);
  return (totals === "rows" || totals === "counts" || totals === "values") && layoutOf(type) !== "int";
}

/** How large such a sum may be before it needs further state, or may overflow its type. */
export function limitOf(call: AccumulatorCall): number {
  return hasCarries(call) ? safeLimit(call.type) : Number.POSITIVE_INFINITY;
}

/** An exact sum keeps what does not fit a double in further state. */
function hasCarries({ name, type }: AccumulatorCall): boolean {
  return accumulator(name).totals === "values" && layoutOf(type) !== "float";
}

export class TotalUpdater {
  private readonly totals: Accumulator["totals"];
  private readonly limit: number;
  private general: Updater | undefined;

  constructor(
    private readonly kernels: KernelContext,
    private readonly call: AccumulatorCall,
    private readonly ordinal: number,
    private readonly position: Position,
    private readonly isOneGroup: boolean,
  ) {
    this.totals = accumulator(call.name).totals;
    this.limit = hasCarries(call) ? Number.MAX_SAFE_INTEGER : Number.POSITIVE_INFINITY;
  }

  run(batch: Batch, storage: Storage, groups: Int32Array): void {
    const added = this.add(batch, storage, groups);
    if (added === batch.length) return;
    this.general ??= new Updater(this.kernels, [this.call], this.position, this.isOneGroup);
    this.general.run(sliceBatch(batch, added, batch.length), storage, groups.subarray(added));
  }

  /** Returns how many of the first rows it has added. */
  private add({ columns, length }: Batch, storage: Storage, groups: Int32Array): number {
    const inputs = kernelInputs();
    const groupsAt = this.isOneGroup ? 0 : inputs.array(groups, length);
    const slots = storage.slots.byteOffset + 8 * this.position.offset;
    const column = this.ordinal === NO_COLUMN ? undefined : columns[this.ordinal];
    const { totals } = this;
    if (totals === "rows" || !column) {
      wasm().countRows(inputs.array(column?.nulls ?? null, length), length, groupsAt, slots, 8 * storage.stride);
      return length;
    }
    if (column.layout !== "float" && !isNarrow(column)) return 0;
    const values = inputs.column(column, length);
    if (totals !== "least" && totals !== "greatest")
      return wasm().addRows(values, length, groupsAt, slots, 8 * storage.stride, this.limit);
    if (storage.boxed[this.position.index].length > 0) return 0;
    wasm().keepExtremes(values, length, groupsAt, slots, 8 * storage.stride, +(totals === "greatest"));
    return length;
  }
}

export class TotalReader {
  private readonly values: Float64Array;
  private readonly nulls: Uint8Array;
  private readonly hasCarries: boolean;
  private readonly limit: number;
  private general: Reader | undefined;

  constructor(
    private readonly kernels: KernelContext,
    private readonly call: AccumulatorCall,
    private readonly position: Position,
    private readonly capacity: number,
  ) {
    this.values = kernels.scope.uncleared(Float64Array, capacity);
    this.nulls = kernels.scope.uncleared(Uint8Array, capacity);
    this.hasCarries = hasCarries(call);
    this.limit = limitOf(call);
  }

  run(storage: Storage, first: number, count: number): Column {
    const { values, position } = this;
    const slots = storage.slots.byteOffset + 8 * (first * storage.stride + position.offset);
    const empty =
      storage.boxed[position.index].length > 0
        ? -1
        : wasm().readTotals(
            slots,
            8 * storage.stride,
            count,
            this.limit,
            +this.hasCarries,
            values.byteOffset,
            this.nulls.byteOffset,
          );
    if (empty < 0) {
      this.general ??= new Reader(this.kernels, this.call, position, this.capacity);
      return this.general.run(storage, first, count);
    }
    return summedColumn(this.call, values, empty > 0 ? this.nulls : null);
  }
}

export function summedColumn({ type }: AccumulatorCall, values: Float64Array, nulls: Uint8Array | null): Column {
  return layoutOf(type) === "float" ? floatColumn(values, nulls) : exactColumn(values, null, nulls);
}
