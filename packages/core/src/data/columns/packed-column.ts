import { BATCH_ROWS, type Column, type ExactColumn, exactColumn, type IntColumn } from "./column.js";

/** Converts a packed column to an ordinary exact column. It reuses its buffers, so it serves one column at a time. */
export class Unpacker {
  values = new Float64Array(0);
  wide = new Int32Array(0);

  /** Returns whether any value is wide, which means that it is past 2^53 and so needs the second array. */
  unpack(words: Int32Array, length: number): boolean {
    if (this.values.length < length) {
      this.values = new Float64Array(Math.max(length, BATCH_ROWS));
      this.wide = new Int32Array(this.values.length * 4);
    }
    const { values, wide } = this;
    let hasWide = false;
    for (let row = 0; row < length; row++) {
      const low = words[row << 1];
      const high = words[(row << 1) | 1];
      const value = high * 2 ** 32 + (low >>> 0);
      if (Math.abs(value) <= Number.MAX_SAFE_INTEGER) {
        values[row] = value;
        continue;
      }
      hasWide = true;
      values[row] = 0 / 0;
      wide[row << 2] = low;
      wide[(row << 2) | 1] = high;
      wide[(row << 2) | 2] = wide[(row << 2) | 3] = high >> 31;
    }
    return hasWide;
  }
}

/**
 * An exact column of 64-bit integers as they are stored, for data with values past 2^53, such as hashes and random ids.
 * Those are mostly only compared, hashed and moved, which works on the words. The usual form is made on first use.
 */
export class PackedColumn implements ExactColumn {
  readonly layout = "exact";
  readonly #unpacker: Unpacker;
  #hasWide: boolean | undefined;

  /** @param words Two per row, the low one first. */
  constructor(
    readonly words: Int32Array,
    readonly length: number,
    readonly nulls: Uint8Array | null,
    unpacker: Unpacker,
  ) {
    this.#unpacker = unpacker;
  }

  get values(): Float64Array {
    this.#hasWide ??= this.#unpacker.unpack(this.words, this.length);
    return this.#unpacker.values;
  }

  get wide(): Int32Array | null {
    this.#hasWide ??= this.#unpacker.unpack(this.words, this.length);
    return this.#hasWide ? this.#unpacker.wide : null;
  }

  withNulls(nulls: Uint8Array, length = this.length): PackedColumn {
    return new PackedColumn(this.words, length, nulls, this.#unpacker);
  }
}

export function unpacked(column: Column): Column {
  return column instanceof PackedColumn ? exactColumn(column.values, column.wide, column.nulls) : column;
}

/** Whether every value of an integer column is in `values`, which is to say that none lies past 2^53. */
export function isNarrow(column: Column): column is IntColumn | ExactColumn {
  return column.layout === "int" || (column.layout === "exact" && !(column instanceof PackedColumn) && !column.wide);
}

/** Packs the chosen rows of a column whose values fit 64 bits, to consecutive rows from `at`. */
export function pack(column: ExactColumn, rows: Int32Array, count: number, target: Int32Array, at: number): void {
  const { values, wide } = column;
  for (let index = 0; index < count; index++) {
    const row = rows[index];
    const value = values[row];
    const isWide = wide !== null && Number.isNaN(value);
    target[(at + index) << 1] = isWide ? wide[row << 2] : value | 0;
    target[((at + index) << 1) | 1] = isWide ? wide[(row << 2) | 1] : Math.floor(value * 2 ** -32) | 0;
  }
}
