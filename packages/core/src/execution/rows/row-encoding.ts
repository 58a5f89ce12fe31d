/**
 * SQL rows as bytes, for shuffles and spills: a bitmap of nulls, then each value that is not null, little-endian and
 * unaligned. An int takes 4 bytes, and a float or a 64-bit exact 8. A longer decimal is a double, followed by 16 bytes
 * when that is the NaN of a wide value. Bytes follow their length, which is one byte, or 255 and four more.
 *
 * Whole rows, rather than columns, give each partition one place to write and let a writer move a row as bytes. The loops
 * are in `assembly/encode-rows.ts` and `assembly/decode-rows.ts`.
 */

import type { DataType } from "../../base/types/data-type.js";
import type { Batch } from "../../data/columns/column.js";
import { threadInts } from "../../data/wasm/arena-scope.js";
import { traitsOfType } from "../../data/wasm/column-description.js";
import type { Address } from "../../data/wasm/exports.js";
import { addressOf, wasm } from "../../data/wasm/instance.js";
import { isTurnOf, kernelInputs } from "../../data/wasm/kernel-inputs.js";
import type { Encoding } from "../../shuffle/encoding.js";

/** A size or a position for each row, on its way between a writer's array and the kernels. */
const numbers = threadInts();

export class RowEncoding implements Encoding<Batch> {
  readonly relocatable = true;
  private readonly traits: number[];
  /** Where the batch that was measured last is described. A writer encodes it in many pieces, and one copy serves them all. */
  private columns: Address = 0;
  private turn = -1;

  constructor(types: readonly DataType[]) {
    this.traits = types.map(traitsOfType);
  }

  measure(batch: Batch, sizes: Int32Array): void {
    this.describe(batch);
    wasm().measureRows(this.columns, this.traits.length, batch.length, numbers().byteOffset);
    sizes.set(numbers().subarray(0, batch.length));
  }

  encode(batch: Batch, from: number, to: number, positions: Int32Array, target: DataView): void {
    if (!isTurnOf(this.turn)) this.describe(batch);
    numbers().set(positions.subarray(from, to), from);
    wasm().encodeRows(this.columns, this.traits.length, from, to, numbers().byteOffset, addressOf(target));
  }

  private describe({ columns, length }: Batch): void {
    const inputs = kernelInputs();
    this.columns = inputs.columns(columns, length, this.traits);
    this.turn = inputs.turn;
  }
}
