/** Records travel as rows of two binary columns: the serialized value, then the key, where the sort expects it. */

import { columnExpr } from "../base/plan/expression.js";
import { BINARY } from "../base/types/data-type.js";
import { ByteWriter } from "../data/columns/byte-writer.js";
import { ALL_ROWS, BATCH_ROWS, type Batch, type BytesColumn, bytePool, bytesColumn } from "../data/columns/column.js";
import { keysOf } from "../execution/operators/sort/sort-buffer.js";
import { readKey, writeKey } from "./key-codec.js";
import type { ValueCodec } from "./value-codec.js";

export const RECORD_TYPES = [BINARY, BINARY];
export const KEY_COLUMN = columnExpr(1, BINARY);

/** Records are turned into JS values about this many bytes at a time. */
export const CHUNK_BYTES = 2 ** 18;

/** A longer string is stored as a value even when it is its own key, which bounds the work of decoding one key. */
const MAX_OWN_KEY_LENGTH = 2 ** 12;

export interface RecordLayout {
  /** Inverts the keys' bytes, which reverses their order. */
  readonly descending?: boolean;
  /** Leaves the value empty when it is a string equal to its key. Only `decodeSorted` reads such rows. */
  readonly omitsOwnKeys?: boolean;
}

export class RecordBatchBuilder<Value> {
  /** The size of all the batches that have been taken so far. */
  totalBytes = 0;
  private readonly out = new ByteWriter();
  /** A row's key ends where its value starts, and its value where the next row starts. */
  private readonly rowStarts = new Int32Array(BATCH_ROWS + 1);
  private readonly valueStarts = new Int32Array(BATCH_ROWS);
  private length = 0;
  private readonly descending: boolean;
  private readonly omitsOwnKeys: boolean;

  constructor(
    readonly codec: ValueCodec<Value>,
    { descending = false, omitsOwnKeys = false }: RecordLayout = {},
  ) {
    this.descending = descending;
    this.omitsOwnKeys = omitsOwnKeys;
  }

  /** Returns whether the batch is full. */
  add(key: unknown, value: Value): boolean {
    const { out } = this;
    const start = out.length;
    writeKey(out, key);
    if (this.descending) for (let at = start; at < out.length; at++) out.bytes[at] ^= 0xff;
    this.valueStarts[this.length] = out.length;
    const isOwnKey = this.omitsOwnKeys && typeof value === "string" && value === key;
    if (!isOwnKey || value.length > MAX_OWN_KEY_LENGTH) this.codec.write(out, value);
    this.rowStarts[++this.length] = out.length;
    return this.length === BATCH_ROWS || out.length >= CHUNK_BYTES;
  }

  /** Valid until the next `add`. */
  take(): Batch {
    const { out, rowStarts, valueStarts, length } = this;
    const pools = [
      bytePool(out.bytes, valueStarts, rowStarts.subarray(1)),
      bytePool(out.bytes, rowStarts, valueStarts),
    ];
    this.totalBytes += out.length;
    this.length = 0;
    out.length = 0;
    return { length, columns: pools.map((pool) => bytesColumn(pool, null, null)) };
  }
}

/** Reads one of a batch's binary columns by row. */
export class Entries {
  readonly bytes: Buffer;
  private readonly starts: Int32Array;
  private readonly ends: Int32Array;
  private readonly codes: Int32Array;

  constructor({ pool, codes }: BytesColumn) {
    ({ bytes: this.bytes, starts: this.starts, ends: this.ends } = pool);
    this.codes = codes ?? ALL_ROWS;
  }

  static valuesOf(batch: Batch): Entries {
    return new Entries(batch.columns[0] as BytesColumn);
  }

  static keysOf(batch: Batch): Entries {
    return new Entries(keysOf(batch));
  }

  start(row: number): number {
    return this.starts[this.codes[row]];
  }

  end(row: number): number {
    return this.ends[this.codes[row]];
  }

  size(row: number): number {
    return this.end(row) - this.start(row);
  }

  key(row: number): unknown {
    return readKey({ bytes: this.bytes, at: this.start(row) });
  }

  value<Value>(row: number, codec: ValueCodec<Value>): Value {
    return codec.read(this.bytes, this.start(row), this.end(row));
  }
}

/** The batches' values, in arrays of bounded size. */
export function* decodeValues<Value>(batches: Iterable<Batch>, codec: ValueCodec<Value>): Generator<Value[]> {
  for (const batch of batches) {
    if (batch.length === 0) {
      yield [];
      continue;
    }
    const values = Entries.valuesOf(batch);
    for (let row = 0; row < batch.length; ) {
      const chunk: Value[] = [];
      for (let bytes = 0; row < batch.length && bytes < CHUNK_BYTES; row++) {
        chunk.push(values.value(row, codec));
        bytes += values.size(row);
      }
      yield chunk;
    }
  }
}
