import type { DataType } from "../../base/types/data-type.js";
import type { Reservation } from "../memory/task-memory.js";
import { threadInts } from "../wasm/arena-scope.js";
import { arena, wasm } from "../wasm/instance.js";
import { kernelInputs } from "../wasm/kernel-inputs.js";
import { valuesTooLarge } from "./byte-writer.js";
import {
  ALL_ROWS,
  BATCH_ROWS,
  type Batch,
  type BytesColumn,
  batchRowsFor,
  bytePool,
  bytesColumn,
  type Column,
  type ExactColumn,
  exactColumn,
  floatColumn,
  intColumn,
  type Layout,
  layoutOf,
  needs128Bits,
} from "./column.js";
import { PackedColumn, pack, Unpacker } from "./packed-column.js";
import { pickFloats, pickInts, pickNulls, pickPacked } from "./pick.js";
import { gatherWide } from "./wide.js";

const NO_INTS = new Int32Array(0);
const NO_FLOATS = new Float64Array(0);

/** Rows copied out of batches into budgeted columns of any length, for random access. */
export class ColumnStore {
  length = 0;
  private capacity = 0;
  private readonly stored: StoredColumn[] = [];

  /**
   * @param options With `mayPack`, 64-bit columns with values past 2^53 are stored packed. Such a column can only be
   * unpacked a batch at a time, so the holder must only gather from the store or read it in batches.
   */
  constructor(
    types: readonly DataType[],
    memory: Reservation,
    expectedRows = batchRowsFor(types.length),
    { mayPack = false } = {},
  ) {
    for (const type of types)
      this.stored.push(new StoredColumn(layoutOf(type), memory, mayPack && !needs128Bits(type)));
    this.resize(Math.max(1, expectedRows));
  }

  append(columns: readonly Column[], rows: Int32Array, count: number): void {
    if (this.length + count > this.capacity) this.resize(Math.max(this.capacity * 2, this.length + count));
    for (let index = 0; index < this.stored.length; index++) {
      this.stored[index].append(columns[index], rows, count, this.length);
    }
    this.length += count;
  }

  appendBatch({ columns, length }: Batch): void {
    this.append(columns, ALL_ROWS, length);
  }

  /** Empties the store and keeps its arrays. */
  clear(): void {
    this.length = 0;
  }

  /** All rows. Valid until the next `append`. */
  columns(): Column[] {
    const columns: Column[] = [];
    for (const column of this.stored) columns.push(column.view(0, this.length));
    return columns;
  }

  *batches(): Generator<Batch> {
    for (let start = 0; start < this.length; start += BATCH_ROWS) yield this.batchAt(start);
  }

  /** The batch of rows from `start`. It is valid until the next call. */
  batchAt(start: number): Batch {
    const length = Math.min(BATCH_ROWS, this.length - start);
    const columns: Column[] = [];
    for (let index = 0; index < this.stored.length; index++) columns.push(this.stored[index].view(start, length));
    return { length, columns };
  }

  private resize(capacity: number): void {
    this.capacity = capacity;
    for (const column of this.stored) column.resize(capacity, this.length);
  }
}

/** The column without its first `start` rows. */
export function rowsFrom(column: Column, start: number): Column {
  if (start === 0) return column;
  const nulls = column.nulls?.subarray(start) ?? null;
  switch (column.layout) {
    case "int":
      return intColumn(column.values.subarray(start), nulls);
    case "float":
      return floatColumn(column.values.subarray(start), nulls);
    case "exact":
      return exactColumn(column.values.subarray(start), column.wide?.subarray(start * 4) ?? null, nulls);
    case "bytes": {
      const { pool, codes } = column;
      if (codes) return bytesColumn(pool, codes.subarray(start), nulls);
      return bytesColumn(bytePool(pool.bytes, pool.starts.subarray(start), pool.ends.subarray(start)), null, nulls);
    }
  }
}

class StoredColumn {
  /**
   * The values of the int layout. For the bytes layout, the offset of each row in `bytes`, followed by the end of the
   * last row.
   */
  private ints: Int32Array = NO_INTS;
  private floats: Float64Array = NO_FLOATS;
  private bytes: Uint8Array | null = null;
  private wide: Int32Array | null = null;
  private nulls: Uint8Array | null = null;
  /** The memory of `floats`, while the column is packed. */
  private words: Int32Array | null = null;
  private unpacker: Unpacker | undefined;
  private capacity = 0;

  constructor(
    private readonly layout: Layout,
    private readonly memory: Reservation,
    private readonly mayPack: boolean,
  ) {}

  resize(capacity: number, length: number): void {
    const { memory } = this;
    this.capacity = capacity;
    if (this.layout === "int" || this.layout === "bytes") this.ints = memory.grow(this.ints, capacity + 1, length + 1);
    else this.floats = memory.grow(this.floats, capacity, length);
    if (this.words) this.words = wordsOf(this.floats);
    if (this.wide) this.wide = memory.grow(this.wide, capacity * 4, length * 4);
    if (this.nulls) this.nulls = memory.grow(this.nulls, capacity, length);
  }

  append(column: Column, rows: Int32Array, count: number, at: number): void {
    this.appendNulls(column.nulls, rows, count, at);
    if (column.layout === "bytes") {
      this.appendBytes(column, rows, count, at);
    } else if (column.layout === "int") {
      if (rows === ALL_ROWS) copyFirst(column.values, count, this.ints, at);
      else pickInts(count, column.values, rows, this.ints, at);
    } else if (column.layout === "float") {
      this.appendFloats(column.values, rows, count, at);
    } else {
      this.appendExact(column, rows, count, at);
    }
  }

  view(start: number, length: number): Column {
    if (!this.words) return rowsFrom(this.usualView(start + length), start);
    this.unpacker ??= new Unpacker();
    return new PackedColumn(this.words.subarray(start * 2), length, this.nulls?.subarray(start) ?? null, this.unpacker);
  }

  private usualView(length: number): Column {
    switch (this.layout) {
      case "int":
        return intColumn(this.ints, this.nulls);
      case "float":
        return floatColumn(this.floats, this.nulls);
      case "exact":
        return exactColumn(this.floats, this.wide, this.nulls);
      case "bytes": {
        const { buffer, byteOffset } = this.bytes ?? this.ints;
        const bytes = Buffer.from(buffer, byteOffset, length === 0 ? 0 : this.ints[length]);
        return bytesColumn(bytePool(bytes, this.ints, this.ints.subarray(1)), null, this.nulls);
      }
    }
  }

  private appendFloats(source: Float64Array, rows: Int32Array, count: number, at: number): void {
    if (rows === ALL_ROWS) copyFirst(source, count, this.floats, at);
    else pickFloats(count, source, rows, this.floats, at);
  }

  private appendExact(column: ExactColumn, rows: Int32Array, count: number, at: number): void {
    const isPacked = column instanceof PackedColumn;
    if (this.mayPack && !this.words && (isPacked || column.wide)) this.startPacking(at);
    if (!this.words) {
      this.appendFloats(column.values, rows, count, at);
      this.appendWide(column, rows, count, at);
    } else if (!isPacked) pack(column, rows, count, this.words, at);
    else if (rows === ALL_ROWS) copyFirst(column.words, count * 2, this.words, at * 2);
    else pickPacked(count, column.words, rows, this.words, at);
  }

  /** Packs the rows so far, none of which is wide, where they lie. */
  private startPacking(length: number): void {
    this.words = wordsOf(this.floats);
    for (let start = 0; start < length; start += BATCH_ROWS) {
      const rows = exactColumn(this.floats.subarray(start), null, null);
      pack(rows, ALL_ROWS, Math.min(BATCH_ROWS, length - start), this.words, start);
    }
  }

  private appendNulls(source: Uint8Array | null, rows: Int32Array, count: number, at: number): void {
    if (!source) {
      if (this.nulls) wasm().clearBytes(this.nulls.byteOffset + at, count);
      return;
    }
    this.nulls ??= this.memory.zeroed(Uint8Array, this.capacity);
    if (rows === ALL_ROWS) copyFirst(source, count, this.nulls, at);
    else pickNulls(count, source, rows, this.nulls, at);
  }

  private appendWide({ wide }: ExactColumn, rows: Int32Array, count: number, at: number): void {
    if (!wide) return;
    this.wide ??= this.memory.allocate(Int32Array, this.capacity * 4);
    if (rows === ALL_ROWS) copyFirst(wide, count * 4, this.wide, at * 4);
    else gatherWide(wide, rows, count, this.wide, at);
  }

  /** The nulls have been appended already. */
  private appendBytes(column: BytesColumn, rows: Int32Array, count: number, at: number): void {
    const offsets = this.ints;
    if (at === 0) offsets[0] = 0;
    const chosen = rows === ALL_ROWS ? column : chosenStrings(column, rows, count, this.nulls?.subarray(at) ?? null);
    const strings = kernelInputs().column(chosen, count);
    const first = offsets.byteOffset + 4 * at;
    const end = wasm().measureStrings(strings, count, offsets[at], first + 4);
    if (end >= 2 ** 31) throw valuesTooLarge();
    this.bytes ??= this.memory.allocate(Uint8Array, Math.max(end, 2 ** 16));
    if (end > this.bytes.length)
      this.bytes = this.memory.grow(this.bytes, Math.max(end, this.bytes.length * 2), offsets[at]);
    wasm().packStrings(strings, count, first, this.bytes.byteOffset);
  }
}

const chosenCodes = threadInts();

function chosenStrings(
  { pool, codes }: BytesColumn,
  rows: Int32Array,
  count: number,
  nulls: Uint8Array | null,
): Column {
  if (codes) pickInts(count, codes, rows, chosenCodes(), 0);
  return bytesColumn(pool, codes ? chosenCodes() : rows, nulls);
}

/** Copies the first `count` elements to an array in the arena. */
function copyFirst<Values extends Uint8Array | Int32Array | Float64Array>(
  source: Values,
  count: number,
  target: Values,
  at: number,
): void {
  const size = source.BYTES_PER_ELEMENT;
  if (arena().holds(source)) wasm().moveBytes(source.byteOffset, count * size, target.byteOffset + at * size);
  else target.set(source.subarray(0, count), at);
}

function wordsOf({ buffer, byteOffset, length }: Float64Array): Int32Array {
  return new Int32Array(buffer, byteOffset, length * 2);
}
