import { type Batch, type BytesColumn, TARGET_BATCH_BYTES } from "./column.js";
import { rowsFrom } from "./column-store.js";

const SAMPLE_STRIDE = 61;

export function sliceBatch({ columns }: Batch, from: number, to: number): Batch {
  return { length: to - from, columns: columns.map((column) => rowsFrom(column, from)) };
}

function bytesAt(columns: readonly BytesColumn[], row: number): number {
  let bytes = 0;
  for (const { pool, codes, nulls } of columns) {
    const entry = codes ? codes[row] : row;
    if (!nulls?.[row]) bytes += pool.ends[entry] - pool.starts[entry];
  }
  return bytes;
}

/**
 * Cuts batches whose rows would be large once copied. A join can point thousands of rows at one long value, which
 * costs nothing until a writer or a store copies it for each of them.
 */
export function* limitBatchBytes(batches: Iterable<Batch>): Generator<Batch> {
  for (const batch of batches) {
    const strings = batch.columns.filter((column) => column.layout === "bytes");
    let sampled = 0;
    for (let row = 0; row < batch.length && strings.length > 0; row += SAMPLE_STRIDE) sampled += bytesAt(strings, row);
    if (sampled * SAMPLE_STRIDE <= TARGET_BATCH_BYTES) {
      yield batch;
      continue;
    }
    for (let from = 0, to = 0; from < batch.length; from = to) {
      for (let bytes = 0; to < batch.length && bytes < TARGET_BATCH_BYTES; to++) bytes += bytesAt(strings, to);
      yield sliceBatch(batch, from, to);
    }
  }
}
