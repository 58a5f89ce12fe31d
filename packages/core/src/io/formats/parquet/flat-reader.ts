import {
  ALL_ROWS,
  bytesColumn,
  type Column,
  exactColumn,
  floatColumn,
  intColumn,
} from "../../../data/columns/column.js";
import { constantColumn } from "../../../data/columns/column-builder.js";
import { Gatherer } from "../../../data/columns/gather.js";
import { PackedColumn } from "../../../data/columns/packed-column.js";
import { arena, wasm } from "../../../data/wasm/instance.js";
import { PooledBuffer } from "../../../data/wasm/pooled-buffer.js";
import { damaged } from "./damage.js";
import { PageDecoder } from "./page-decoder.js";
import type { PageHeader, PageReader } from "./pages.js";
import type { Leaf } from "./schema.js";
import { addressOfRows, scratch } from "./scratch.js";

/** Reads one column of a row group, at rows that only move forward. */
export interface ColumnReader {
  /** How many rows from `first` one window may have. */
  reach(first: number): number;
  /** The chosen rows of the window of `length` rows from `first`. */
  read(first: number, length: number, rows: Int32Array, count: number): Column;
  release(): void;
}

/** For a leaf that is in no list. A window never leaves its page, and a page that no window reads stays on disk. */
export class FlatReader implements ColumnReader {
  private readonly decoder: PageDecoder;
  private readonly nullBuffer = new PooledBuffer();
  /** The current page, until it is opened. */
  private unopened: PageHeader | undefined;
  private pageEnd = 0;
  /** The row that the decoder is at. */
  private position = 0;
  private nulls: Uint8Array | undefined;
  private allNull: Column | undefined;
  private gatherer: Gatherer | undefined;

  constructor(
    private readonly leaf: Leaf,
    private readonly pages: PageReader,
    private readonly windowRows: number,
  ) {
    this.decoder = new PageDecoder(leaf, pages, windowRows);
  }

  reach(first: number): number {
    if (first === this.pageEnd) {
      this.unopened = this.pages.next();
      if (!this.unopened) throw damaged("a column ends before its last row");
      this.position = first;
      this.pageEnd += this.unopened.values;
    }
    return this.pageEnd - first;
  }

  read(first: number, length: number, rows: Int32Array, count: number): Column {
    const { decoder } = this;
    if (this.unopened) decoder.open(this.unopened);
    this.unopened = undefined;
    if (first > this.position) decoder.skipValues(decoder.skipDefinitions(first - this.position));
    this.position = first + length;
    return decoder.allDefined ? decoder.readValues(rows, count, length) : this.readNullable(length, rows, count);
  }

  release(): void {
    this.decoder.release();
    this.nullBuffer.release();
  }

  private readNullable(length: number, rows: Int32Array, count: number): Column {
    const { decoder } = this;
    const { rows: indices, nulls: allNulls, nullsBefore } = scratch();
    this.nulls ??= this.nullBuffer.array(Uint8Array, this.windowRows);
    const { nulls } = this;
    const defined = decoder.readNulls(length, rows === ALL_ROWS ? nulls.byteOffset : allNulls);
    if (defined === length) return decoder.readValues(rows, count, length);
    if (defined === 0) {
      this.allNull ??= constantColumn(this.leaf.type, null);
      return this.allNull;
    }
    if (rows === ALL_ROWS) return this.spread(decoder.readValues(rows, defined, defined), nulls, count, defined);
    wasm().moveBytes(addressOfRows(rows, count), 4 * count, indices.byteOffset);
    const anyNull = wasm().pickRanks(allNulls, nullsBefore, indices.byteOffset, count, nulls.byteOffset);
    const column = decoder.readValues(indices, count, defined);
    return anyNull ? withNulls(column, nulls, count) : column;
  }

  /** Moves a window's values to their rows. The decoder's own arrays have room for that. */
  private spread(values: Column, nulls: Uint8Array, count: number, defined: number): Column {
    const arrays = arraysOf(values);
    if (arrays.length > 0 && arena().holds(arrays[0])) {
      const width = values.layout === "int" || values.layout === "bytes" ? 4 : 8;
      for (const { byteOffset } of arrays) wasm().spreadValues(byteOffset, width, nulls.byteOffset, count, defined);
      return withNulls(values, nulls, count);
    }
    const { rows: ranks } = scratch();
    ranks.set(ALL_ROWS.subarray(0, defined));
    wasm().spreadValues(ranks.byteOffset, 4, nulls.byteOffset, count, defined);
    this.gatherer ??= new Gatherer();
    return withNulls(this.gatherer.gather(values, ranks, count), nulls, count);
  }
}

/** The arrays with an element for each row. None for a column with wide values. */
function arraysOf(column: Column): ArrayBufferView[] {
  if (column instanceof PackedColumn) return [column.words];
  if (column.layout === "bytes") return column.codes ? [column.codes] : [column.pool.starts, column.pool.ends];
  return column.layout === "exact" && column.wide ? [] : [column.values];
}

function withNulls(column: Column, nulls: Uint8Array, length: number): Column {
  switch (column.layout) {
    case "int":
      return intColumn(column.values, nulls);
    case "float":
      return floatColumn(column.values, nulls);
    case "exact":
      if (column instanceof PackedColumn) return column.withNulls(nulls, length);
      return exactColumn(column.values, column.wide, nulls);
    case "bytes":
      return bytesColumn(column.pool, column.codes, nulls);
  }
}
