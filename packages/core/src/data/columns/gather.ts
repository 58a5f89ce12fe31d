import type { ArenaScope } from "../wasm/arena-scope.js";
import {
  ALL_ROWS,
  type ArrayType,
  BATCH_ROWS,
  batchRowsFor,
  bytesColumn,
  type Column,
  exactColumn,
  floatColumn,
  intColumn,
} from "./column.js";
import { PackedColumn, Unpacker } from "./packed-column.js";
import { pickFloats, pickInts, pickNulls, pickPacked } from "./pick.js";
import { gatherWide } from "./wide.js";

/** A batch of very many columns is short, and a full-length buffer for each of them would take tens of megabytes. */
const SHORT_BATCH_ROWS = 256;

/** Picks rows of a column into reusable buffers. Strings are not copied: the result points into the same pool. */
export class Gatherer {
  private ints: Int32Array | undefined;
  private floats: Float64Array | undefined;
  private wide: Int32Array | undefined;
  private nulls: Uint8Array | undefined;
  private unpacker: Unpacker | undefined;

  /**
   * @param scope Puts the buffers in the arena, which saves a copy if a kernel is to read them.
   * @param capacity The rows to make room for at first.
   */
  constructor(
    private readonly scope?: ArenaScope,
    private capacity = SHORT_BATCH_ROWS,
  ) {}

  gather(column: Column, rows: Int32Array, count: number): Column {
    if (count > this.capacity) {
      this.capacity = Math.min(BATCH_ROWS, 4 * count);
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
    this.ints ??= this.newArray(Int32Array, this.capacity);
    pickInts(count, source, rows, this.ints, 0);
    return this.ints;
  }

  private gatherFloats(source: Float64Array, rows: Int32Array, count: number): Float64Array {
    this.floats ??= this.newArray(Float64Array, this.capacity);
    pickFloats(count, source, rows, this.floats, 0);
    return this.floats;
  }

  private gatherWide(source: Int32Array, rows: Int32Array, count: number): Int32Array {
    this.wide ??= this.newArray(Int32Array, this.capacity * 4);
    gatherWide(source, rows, count, this.wide, 0);
    return this.wide;
  }

  private gatherPacked(source: Int32Array, rows: Int32Array, count: number, nulls: Uint8Array | null): PackedColumn {
    this.wide ??= this.newArray(Int32Array, this.capacity * 4);
    this.unpacker ??= new Unpacker();
    pickPacked(count, source, rows, this.wide, 0);
    return new PackedColumn(this.wide, count, nulls, this.unpacker);
  }

  private gatherNulls(source: Uint8Array, rows: Int32Array, count: number): Uint8Array | null {
    this.nulls ??= this.newArray(Uint8Array, this.capacity);
    return pickNulls(count, source, rows, this.nulls, 0) ? this.nulls : null;
  }

  private newArray<Values extends ArrayBufferView>(Type: ArrayType<Values>, length: number): Values {
    return this.scope?.uncleared(Type, length) ?? new Type(new ArrayBuffer(length * Type.BYTES_PER_ELEMENT), 0, length);
  }
}

/** Gathers whole rows: the columns at `ordinals`, in that order. */
export class RowGatherer {
  private readonly gatherers: Gatherer[];

  constructor(
    private readonly ordinals: readonly number[],
    scope?: ArenaScope,
  ) {
    const batchRows = batchRowsFor(ordinals.length);
    this.gatherers = ordinals.map(() => new Gatherer(scope, batchRows < BATCH_ROWS ? batchRows : undefined));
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
