import type { DataType } from "../../../base/types/data-type.js";
import { ALL_ROWS, type Batch, batchRowsFor, type Column, TARGET_BATCH_BYTES } from "../../../data/columns/column.js";
import { ColumnStore, rowsFrom } from "../../../data/columns/column-store.js";
import type { Reservation } from "../../../data/memory/task-memory.js";
import type { OperatorIo } from "../context.js";
import { RunSpill } from "../row-spill.js";

/** Several cursors each hold two pages, so a page of long values ends sooner than a batch does. */
const PAGE_VALUE_BYTES = TARGET_BATCH_BYTES / 4;

/**
 * Any number of rows, written once and then read by position. They are cut into pages, each at most a batch long, and
 * whole pages go to disk when memory is short.
 */
export class PagedRows {
  length = 0;
  /** The size of the strings of the row that has the most. */
  longestRowBytes = 0;
  /** The position of each page's first row. */
  readonly pageStarts = [0];
  private readonly pageRows: number;
  private lastPageBytes = 0;
  private readonly memory: Reservation;
  private readonly spill: RunSpill;
  private readonly cursors: PageCursor[] = [];
  private spilledPages = 0;
  /** The rows after the spilled pages. */
  private store: ColumnStore | undefined;

  constructor(
    readonly types: readonly DataType[],
    readonly io: OperatorIo,
  ) {
    this.pageRows = batchRowsFor(types.length);
    this.memory = io.memory.reserve("window");
    this.spill = new RunSpill(io, types);
  }

  /** Appends the rows of `columns` that `rows` lists, from its entry `from` up to its entry `to`. */
  append(columns: readonly Column[], from: number, to: number, rows = ALL_ROWS): void {
    const strings = columns.filter((column) => column.layout === "bytes");
    for (let start = from; start < to; ) {
      if (this.lastPageRows === this.pageRows || this.lastPageBytes >= PAGE_VALUE_BYTES) this.startPage();
      const most = Math.min(to - start, this.pageRows - this.lastPageRows);
      const count = strings.length === 0 ? most : this.admit(strings, rows.subarray(start, start + most));
      this.store ??= new ColumnStore(this.types, this.memory, 2 * this.pageRows);
      if (rows === ALL_ROWS) {
        const rest = columns.map((column) => rowsFrom(column, start));
        this.store.append(rest, ALL_ROWS, count);
      } else this.store.append(columns, rows.subarray(start), count);
      this.length += count;
      start += count;
    }
  }

  /** A reader that lasts until `clear`. */
  cursor(): PageCursor {
    const cursor = new PageCursor(this);
    this.cursors.push(cursor);
    return cursor;
  }

  /** All the rows, unless some are on disk. */
  wholeColumns(): Column[] | undefined {
    return this.spilledPages === 0 ? this.store?.columns() : undefined;
  }

  pageOf(position: number): number {
    const { pageStarts } = this;
    let [low, high] = [0, pageStarts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (pageStarts[middle] <= position) low = middle;
      else high = middle - 1;
    }
    return low;
  }

  /** The position after a page's last row. */
  endOf(page: number): number {
    return this.pageStarts[page + 1] ?? this.length;
  }

  /** @param buffer Gives an empty store for a page that has to be read from disk. */
  load(page: number, buffer: () => ColumnStore): Batch {
    const length = this.endOf(page) - this.pageStarts[page];
    if (page >= this.spilledPages) {
      const start = this.pageStarts[page] - this.pageStarts[this.spilledPages];
      return { length, columns: (this.store?.columns() ?? []).map((column) => rowsFrom(column, start)) };
    }
    const store = buffer();
    for (const batch of this.spill.read(page)) store.appendBatch(batch);
    return { length, columns: store.columns() };
  }

  /** Frees everything, for good. */
  clear(): void {
    for (const cursor of this.cursors) cursor.memory.release();
    this.spill.discard();
    this.memory.release();
  }

  private get lastPageRows(): number {
    return this.length - this.pageStarts[this.pageStarts.length - 1];
  }

  /** Counts rows into the last page until their strings fill it, and returns how many it took. */
  private admit(strings: readonly Extract<Column, { layout: "bytes" }>[], rows: Int32Array): number {
    let count = 0;
    for (; count < rows.length && this.lastPageBytes < PAGE_VALUE_BYTES; count++) {
      let bytes = 0;
      for (let index = 0; index < strings.length; index++) {
        const { pool, codes, nulls } = strings[index];
        const entry = codes ? codes[rows[count]] : rows[count];
        if (!nulls?.[rows[count]]) bytes += pool.ends[entry] - pool.starts[entry];
      }
      this.lastPageBytes += bytes;
      if (bytes > this.longestRowBytes) this.longestRowBytes = bytes;
    }
    return count;
  }

  private startPage(): void {
    if (this.memory.isFull || (this.store?.length ?? 0) >= this.io.settings.forceSpillRows) this.spillPages();
    this.pageStarts.push(this.length);
    this.lastPageBytes = 0;
  }

  private spillPages(): void {
    const { store, pageStarts } = this;
    const columns = store?.columns() ?? [];
    for (let page = this.spilledPages; page < pageStarts.length; page++) {
      const start = pageStarts[page] - pageStarts[this.spilledPages];
      const length = this.endOf(page) - pageStarts[page];
      this.spill.write([{ length, columns: columns.map((column) => rowsFrom(column, start)) }]);
    }
    this.spilledPages = pageStarts.length;
    this.store = undefined;
    this.memory.release();
    this.io.metrics.spills++;
  }
}

/** Holds two neighbouring pages, so a reader that hovers at their border loads neither twice. */
export class PageCursor {
  readonly memory: Reservation;
  /** The page that `seek` last found, and the position of its first row. */
  page: Batch = { length: 0, columns: [] };
  first = 0;
  private readonly numbers = [-1, -1];
  private readonly batches: Batch[] = [];
  private readonly stores: ColumnStore[] = [];

  constructor(private readonly rows: PagedRows) {
    this.memory = rows.io.memory.reserve("window cursor");
  }

  /** Makes `page` the page that holds a position, and returns the position's row in it. */
  seek(position: number): number {
    if (position < this.first || position >= this.first + this.page.length) this.turnTo(this.rows.pageOf(position));
    return (position - this.first) | 0;
  }

  /** The columns from a position to the end of its page. */
  columnsFrom(position: number): Column[] {
    const row = this.seek(position);
    return this.page.columns.map((column) => rowsFrom(column, row));
  }

  private turnTo(page: number): void {
    const side = page & 1;
    if (this.numbers[side] !== page) {
      this.numbers[side] = page;
      this.batches[side] = this.rows.load(page, () => {
        this.stores[side] ??= new ColumnStore(this.rows.types, this.memory, batchRowsFor(this.rows.types.length));
        this.stores[side].clear();
        return this.stores[side];
      });
    }
    this.page = this.batches[side];
    this.first = this.rows.pageStarts[page];
  }
}
