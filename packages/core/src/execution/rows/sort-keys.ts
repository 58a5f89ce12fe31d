import type { SortKey } from "../../base/plan/expression.js";
import { isNested } from "../../base/types/data-type.js";
import { valuesTooLarge } from "../../data/columns/byte-writer.js";
import { BATCH_ROWS, type Batch, type BytesColumn, bytePool, bytesColumn } from "../../data/columns/column.js";
import { containsFloat } from "../../data/columns/nested.js";
import { orderedWidth } from "../../data/columns/ordered.js";
import { DESCRIPTION_WORDS, Trait, traitsOfType } from "../../data/wasm/column-description.js";
import { wasm } from "../../data/wasm/instance.js";
import { kernelInputs } from "../../data/wasm/kernel-inputs.js";
import type { PooledBuffer } from "../../data/wasm/pooled-buffer.js";
import type { KernelContext } from "../../expression/codegen/emitter.js";
import { Projection } from "../../expression/codegen/projection.js";

function traitsOfKey({ expr: { type }, descending, nullsFirst }: SortKey): number {
  const direction = (descending ? Trait.descends : 0) | (nullsFirst ? Trait.nullsFirst : 0);
  return traitsOfType(type) | direction | (isNested(type) ? Trait.isOrdered : 0);
}

/**
 * Gives each row one string of bytes that compares as the row's sort keys do. No key is a prefix of another. Each value
 * follows a byte that places nulls, and is in the encoding of `ordered.ts`, inverted if it descends. The keys lie one
 * after another in the arena, as the kernels that sort and compare them expect.
 */
export class SortKeyEncoder {
  private readonly projection: Projection;
  private readonly traits: number[];
  /** What a row's keys take at most, beside the contents of their strings. */
  private readonly fixedBytes: number;
  private readonly bytes: PooledBuffer;
  private readonly starts: Int32Array;
  private readonly ends: Int32Array;

  constructor(kernels: KernelContext, order: readonly SortKey[]) {
    const expressions = order.map((key) => key.expr);
    // The kernel turns -0.0 into 0.0, but not within a nested value.
    const asKeys = expressions.some(({ type }) => isNested(type) && containsFloat(type));
    this.projection = new Projection(kernels, expressions, { asKeys });
    this.traits = order.map(traitsOfKey);
    this.fixedBytes = expressions.reduce((sum, { type }) => sum + 1 + Math.max(1, orderedWidth(type)), 0);
    this.bytes = kernels.scope.buffer();
    this.starts = kernels.scope.array(Int32Array, BATCH_ROWS + 1);
    this.ends = this.starts.subarray(1);
  }

  encode(batch: Batch): BytesColumn {
    const { traits, starts, ends } = this;
    const { columns, length } = this.projection.apply(batch);
    const described = kernelInputs().columns(columns, length, traits);
    let room = length * this.fixedBytes;
    for (let index = 0; index < columns.length; index++) {
      if (columns[index].layout !== "bytes") continue;
      // Each byte of a string may need an escape.
      room += 2 * wasm().measureStrings(described + 4 * DESCRIPTION_WORDS * index, length, 0, ends.byteOffset);
    }
    if (room >= 2 ** 31) throw valuesTooLarge();
    const bytes = this.bytes.ensure(room);
    wasm().encodeSortKeys(described, traits.length, length, bytes.byteOffset, ends.byteOffset);
    return bytesColumn(bytePool(bytes, starts, ends), null, null);
  }
}
