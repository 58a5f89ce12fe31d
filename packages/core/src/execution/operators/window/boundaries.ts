/** Where partitions and groups of peers begin and end. */

import type { SortKey } from "../../../base/plan/expression.js";
import { equalBytes } from "../../../data/columns/bytes.js";
import type { Batch, IntColumn } from "../../../data/columns/column.js";
import { addressOf, wasm } from "../../../data/wasm/instance.js";
import type { KernelContext } from "../../../expression/codegen/emitter.js";
import { SortKeyEncoder } from "../../rows/sort-keys.js";
import { keyAt } from "../sort/sort-buffer.js";
import type { PageCursor, PagedRows } from "./paged-rows.js";

/**
 * Each row has a mark, which is 0 unless the row is the first of its peers (rows with equal sort keys) or of its
 * partition.
 */
export const STARTS_PEERS = 1;
export const STARTS_PARTITION = 2;

/** Marks the rows of a sorted stream whose keys differ from the previous row's. */
export class ChangeMarker {
  private readonly encoder: SortKeyEncoder;
  private previous: Uint8Array | undefined;

  constructor(
    kernels: KernelContext,
    keys: readonly SortKey[],
    private readonly mark: number,
  ) {
    this.encoder = new SortKeyEncoder(kernels, keys);
  }

  restart(): void {
    this.previous = undefined;
  }

  apply(batch: Batch, marks: Int32Array): void {
    const keys = this.encoder.encode(batch);
    const { bytes, starts, ends } = keys.pool;
    const { previous, mark } = this;
    if (!previous || !equalBytes(previous, 0, previous.length, bytes, starts[0], ends[0])) marks[0] = mark;
    wasm().markChanges(bytes.byteOffset, starts.byteOffset, batch.length, mark, addressOf(marks));
    this.previous = keyAt({ length: batch.length, columns: [keys] }, batch.length - 1);
  }
}

/** For each row of a stretch: the positions at which its group starts and ends. Stretches are visited in order. */
export class GroupSpans {
  readonly starts: Float64Array;
  readonly ends: Float64Array;
  private readonly here: PageCursor;
  private readonly ahead: PageCursor;
  /** Where the group of the previous stretch's last row starts and ends. */
  private start = 0;
  private end = 0;

  /** @param arrays For `starts` and `ends`, in the arena. */
  constructor(
    private readonly marks: PagedRows,
    private readonly mark: number,
    arrays: readonly Float64Array[],
  ) {
    [this.starts, this.ends] = arrays;
    this.here = marks.cursor();
    this.ahead = marks.cursor();
  }

  moveTo(first: number, length: number): void {
    const { starts, ends } = this;
    if (this.end < first + length) this.end = this.nextStart(first + length);
    const { values } = this.here.columnsFrom(first)[0] as IntColumn;
    wasm().findSpans(
      addressOf(values),
      this.mark,
      first,
      length,
      this.start,
      this.end,
      starts.byteOffset,
      ends.byteOffset,
    );
    this.start = starts[length - 1];
  }

  private nextStart(from: number): number {
    let position = from;
    while (position < this.marks.length) {
      let row = this.ahead.seek(position);
      const { columns, length } = this.ahead.page;
      const { values } = columns[0] as IntColumn;
      for (; row < length; row++, position++) if (values[row] >= this.mark) return position;
    }
    return position;
  }
}
