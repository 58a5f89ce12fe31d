/** Where partitions and groups of peers begin and end. */
import { equalBytes } from "../../columns/bytes.js";
import { BATCH_ROWS, type Batch, type IntColumn } from "../../columns/column.js";
import type { SortKey } from "../../plan/expression.js";
import { SortKeyEncoder } from "../../rows/sort-keys.js";
import { keyAt } from "../sort/sort-buffer.js";
import { type PageCursor, type PagedRows, pageOf, rowInPage } from "./paged-rows.js";

/** A row's mark: 0, or the largest group that it starts. */
export const STARTS_PEERS = 1;
export const STARTS_PARTITION = 2;

/** Marks the rows of a sorted stream whose keys differ from the previous row's. */
export class ChangeMarker {
  private readonly encoder: SortKeyEncoder;
  private previous: Uint8Array | undefined;

  constructor(
    keys: readonly SortKey[],
    private readonly mark: number,
  ) {
    this.encoder = new SortKeyEncoder(keys);
  }

  restart(): void {
    this.previous = undefined;
  }

  apply(batch: Batch, marks: Int32Array): void {
    const keys = this.encoder.encode(batch);
    const { bytes, starts, ends } = keys.pool;
    const { previous, mark } = this;
    if (!previous || !equalBytes(previous, 0, previous.length, bytes, starts[0], ends[0])) marks[0] = mark;
    for (let row = 1; row < batch.length; row++) {
      if (!equalBytes(bytes, starts[row - 1], ends[row - 1], bytes, starts[row], ends[row])) marks[row] = mark;
    }
    this.previous = keyAt({ length: batch.length, columns: [keys] }, batch.length - 1);
  }
}

/** For each row of a page: the positions at which its group starts and ends. Pages are visited in order. */
export class GroupSpans {
  readonly starts = new Float64Array(BATCH_ROWS);
  readonly ends = new Float64Array(BATCH_ROWS);
  private readonly ahead: PageCursor;
  private start = 0;
  private end = 0;

  constructor(
    private readonly marks: PagedRows,
    private readonly mark: number,
  ) {
    this.ahead = marks.cursor();
  }

  moveTo(first: number, length: number): void {
    for (let row = 0; row < length; row++) {
      if (first + row === this.end) {
        this.start = this.end;
        this.end = this.nextStart(this.end + 1);
      }
      this.starts[row] = this.start;
      this.ends[row] = this.end;
    }
  }

  private nextStart(from: number): number {
    let position = from;
    while (position < this.marks.length) {
      const { columns, length } = this.ahead.page(pageOf(position));
      const { values } = columns[0] as IntColumn;
      for (let row = rowInPage(position); row < length; row++, position++)
        if (values[row] >= this.mark) return position;
    }
    return position;
  }
}
