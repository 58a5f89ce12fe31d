import { wasm } from "../wasm/instance.js";
import { kernelInputs } from "../wasm/kernel-inputs.js";
import { PooledBuffer } from "../wasm/pooled-buffer.js";
import { BATCH_ROWS, type Column } from "./column.js";
import { rowsFrom } from "./column-store.js";
import { isNarrow } from "./packed-column.js";

/** With no values, `min` is above `max`. */
export interface ValueRange {
  readonly min: number;
  readonly max: number;
}

let bounds: Float64Array | undefined;

/** The bounds of the integers that are not null. NaN for other layouts, and where a value may be wide. */
export function valueRange(column: Column, length: number): ValueRange {
  if (!isNarrow(column)) return { min: Number.NaN, max: Number.NaN };
  bounds ??= new PooledBuffer().array(Float64Array, 2);
  bounds[0] = Number.POSITIVE_INFINITY;
  bounds[1] = Number.NEGATIVE_INFINITY;
  for (let first = 0; first < length; first += BATCH_ROWS) {
    const count = Math.min(BATCH_ROWS, length - first);
    wasm().widenRange(kernelInputs().column(rowsFrom(column, first), count), count, bounds.byteOffset);
  }
  return { min: bounds[0], max: bounds[1] };
}
