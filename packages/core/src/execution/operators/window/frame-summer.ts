import type { AccumulatorCall } from "../../../base/plan/stage-plan.js";
import type { Column } from "../../../data/columns/column.js";
import { isNarrow } from "../../../data/columns/packed-column.js";
import type { ArenaScope } from "../../../data/wasm/arena-scope.js";
import { addressOf, wasm } from "../../../data/wasm/instance.js";
import { accumulator } from "../../../expression/functions/registry.js";
import { limitOf, summedColumn } from "../aggregate/plain-totals.js";
import type { Frames } from "./frames.js";
import type { PagedRows } from "./paged-rows.js";

/** Sums and counts over frames, in a kernel, while a segment is in memory and its sums fit a double. */
export class FrameSummer {
  /** The fields of `Summing` in `assembly/frames.ts`. */
  private readonly state: Float64Array;
  private readonly sums: Float64Array;
  private readonly nulls: Uint8Array;
  private partials: Exclude<Column, { layout: "bytes" }> | undefined;

  /** @param maxFreshRows A longer frame that slides is left to the caller. */
  constructor(
    scope: ArenaScope,
    private readonly merge: AccumulatorCall,
    private readonly maxFreshRows: number,
  ) {
    this.state = scope.array(Float64Array, 6);
    this.sums = scope.array(Float64Array);
    this.nulls = scope.array(Uint8Array);
  }

  /** Starts a segment with these partial values. */
  start(rows: PagedRows): void {
    const { merge } = this;
    const column = rows.wholeColumns()?.[0];
    this.partials = column && (column.layout === "float" || isNarrow(column)) ? column : undefined;
    const [empty] = accumulator(merge.name).slots(merge);
    this.state.set([-1, -1, empty, empty, limitOf(merge), this.maxFreshRows]);
  }

  /**
   * Gives a sum for each run of rows that have one frame, and sets each row's place among them. Once it has returned
   * undefined, it does so for the rest of the segment.
   */
  sum({ starts, ends }: Frames, length: number, frameOfRow: Int32Array): { count: number; merged: Column } | undefined {
    const { partials, sums, nulls, state } = this;
    if (!partials) return undefined;
    const [values, valueNulls] = [addressOf(partials.values), partials.nulls ? addressOf(partials.nulls) : 0];
    const count = wasm().sumFrames(
      state.byteOffset,
      values,
      valueNulls,
      addressOf(starts),
      addressOf(ends),
      length,
      sums.byteOffset,
      addressOf(frameOfRow),
    );
    if (count < 0) {
      this.partials = undefined;
      return undefined;
    }
    const empty = wasm().readTotals(
      sums.byteOffset,
      8,
      count,
      Number.POSITIVE_INFINITY,
      0,
      sums.byteOffset,
      nulls.byteOffset,
    );
    return { count, merged: summedColumn(this.merge, sums, empty > 0 ? nulls : null) };
  }
}
