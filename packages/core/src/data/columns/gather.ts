import {
  ALL_ROWS,
  BATCH_ROWS,
  batchRowsFor,
  bytesColumn,
  type Column,
  exactColumn,
  floatColumn,
  intColumn,
} from "./column.js";
import { gatherPacked, PackedColumn, Unpacker } from "./packed-column.js";
import { rowLoop } from "./unroll.js";
import { gatherWide } from "./wide.js";

/** Copies the chosen rows to consecutive rows from `at`. */
function pickLoop<Values>(name: string) {
  return rowLoop<[source: Values, rows: Int32Array, target: Values, at: number]>(
    `${name}(source, rows, target, at)`,
    "target[(at + row) | 0] = source[rows[row]];",
  );
}

export const pickInts = pickLoop<Int32Array>("pickInts");
export const pickFloats = pickLoop<Float64Array>("pickFloats");

/** The same, and gives 1 if any of the rows is null. */
export const pickNulls = rowLoop<[source: Uint8Array, rows: Int32Array, target: Uint8Array, at: number]>(
  "pickNulls(source, rows, target, at)",
  "const isNull = source[rows[row]]; target[(at + row) | 0] = isNull; count |= isNull;",
);

/** A batch of very many columns is short, and a full-length buffer for each of them would take tens of megabytes. */
const SHORT_BATCH_ROWS = 256;

/** Picks rows of a column into reusable buffers. Strings are not copied: the result points into the same pool. */
export class Gatherer {
  private ints: Int32Array | undefined;
  private floats: Float64Array | undefined;
  private wide: Int32Array | undefined;
  private nulls: Uint8Array | undefined;
  private unpacker: Unpacker | undefined;

  /** @param capacity The rows to make room for at first. */
  constructor(private capacity = SHORT_BATCH_ROWS) {}

  gather(column: Column, rows: Int32Array, count: number): Column {
    if (count > this.capacity) {
      this.capacity = Math.min(BATCH_ROWS, 2 * count);
      this.ints = this.floats = this.wide = this.nulls = undefined;
    }
    const nulls = column.nulls && this.gatherNulls(column.nulls, rows, count);
    switch (column.layout) {
      case "int":
        return intColumn(this.gatherInts(column.values, rows, count), nulls);
      case "float":
        return floatColumn(this.gatherFloats(column.values, rows, count), nulls);
      case "exact": {
        if (column instanceof PackedColumn) return this.gatherPacked(column.words, rows, count, nulls);
        const wide = column.wide && this.gatherWide(column.wide, rows, count);
        return exactColumn(this.gatherFloats(column.values, rows, count), wide, nulls);
      }
      case "bytes": {
        const codes = column.codes
          ? this.gatherInts(column.codes, rows, count)
          : this.gatherInts(rows, ALL_ROWS, count);
        return bytesColumn(column.pool, codes, nulls);
      }
    }
  }

  private gatherInts(source: Int32Array, rows: Int32Array, count: number): Int32Array {
    this.ints ??= new Int32Array(this.capacity);
    pickInts(count, source, rows, this.ints, 0);
    return this.ints;
  }

  private gatherFloats(source: Float64Array, rows: Int32Array, count: number): Float64Array {
    this.floats ??= new Float64Array(this.capacity);
    pickFloats(count, source, rows, this.floats, 0);
    return this.floats;
  }

  private gatherWide(source: Int32Array, rows: Int32Array, count: number): Int32Array {
    this.wide ??= new Int32Array(this.capacity * 4);
    gatherWide(source, rows, count, this.wide, 0);
    return this.wide;
  }

  private gatherPacked(source: Int32Array, rows: Int32Array, count: number, nulls: Uint8Array | null): PackedColumn {
    this.wide ??= new Int32Array(this.capacity * 4);
    this.unpacker ??= new Unpacker();
    gatherPacked(count, source, rows, this.wide, 0);
    return new PackedColumn(this.wide, count, nulls, this.unpacker);
  }

  private gatherNulls(source: Uint8Array, rows: Int32Array, count: number): Uint8Array | null {
    this.nulls ??= new Uint8Array(this.capacity);
    return pickNulls(count, source, rows, this.nulls, 0) ? this.nulls : null;
  }
}

/** Gathers whole rows: the columns at `ordinals`, in that order. */
export class RowGatherer {
  private readonly gatherers: Gatherer[];

  constructor(private readonly ordinals: readonly number[]) {
    const batchRows = batchRowsFor(ordinals.length);
    this.gatherers = ordinals.map(() => new Gatherer(batchRows < BATCH_ROWS ? batchRows : undefined));
  }

  gather(columns: readonly Column[], rows: Int32Array, count: number): Column[] {
    if (rows === ALL_ROWS) return this.ordinals.map((ordinal) => columns[ordinal]);
    return this.ordinals.map((ordinal, index) => this.gatherers[index].gather(columns[ordinal], rows, count));
  }
}

/** How many rows to fetch ahead: few enough that the CPU still has the addresses of their pages when they are used. */
export const PREFETCHED_ROWS = 64;

const CACHED_POOL_BYTES = 2 ** 18;
const touched = new Int32Array(BATCH_ROWS);

/**
 * For strings gathered from all over a large pool. Whoever reads them next would wait for each one's cache misses in
 * turn; loads with no branch after them let the CPU overlap those.
 */
export function prefetchStrings(column: Column, count: number): Column {
  if (column.layout !== "bytes" || !column.codes || column.pool.bytes.length <= CACHED_POOL_BYTES) return column;
  const { codes } = column;
  const { bytes, starts } = column.pool;
  const last = bytes.length - 1;
  for (let row = 0; row < count; row++) touched[row] = starts[codes[row]];
  for (let row = 0; row < count; row++) touched[row] = bytes[Math.min(last, touched[row])];
  return column;
}

export function ordinalsOf(items: readonly unknown[]): number[] {
  return items.map((_, ordinal) => ordinal);
}
