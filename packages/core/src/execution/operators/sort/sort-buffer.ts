import type { DataType } from "../../../base/types/data-type.js";
import { limitBatchBytes } from "../../../data/columns/batch-bytes.js";
import { type Batch, type BytesColumn, batchRowsFor, type Column } from "../../../data/columns/column.js";
import { ColumnStore } from "../../../data/columns/column-store.js";
import { ordinalsOf, prefetchStrings, RowGatherer } from "../../../data/columns/gather.js";
import type { Reservation } from "../../../data/memory/task-memory.js";
import type { OperatorIo } from "../context.js";
import { SORTING_BYTES_PER_ROW, sortEntries } from "./radix-sort.js";

export function keysOf({ columns }: Pick<Batch, "columns">): BytesColumn {
  return columns[columns.length - 1] as BytesColumn;
}

/** A copy of one row's key. */
export function keyAt(batch: Batch, row: number, maxBytes = Number.POSITIVE_INFINITY): Uint8Array {
  const { pool, codes } = keysOf(batch);
  const entry = codes ? codes[row] : row;
  return new Uint8Array(
    pool.bytes.subarray(pool.starts[entry], Math.min(pool.ends[entry], pool.starts[entry] + maxBytes)),
  );
}

/** Sorts in memory rows whose last column is their encoded sort key. */
export class SortBuffer {
  private readonly memory: Reservation;
  private readonly gatherer: RowGatherer;
  private store: ColumnStore | undefined;
  private readonly batchRows: number;
  private expectedRows: number;

  constructor(
    private readonly types: readonly DataType[],
    private readonly io: OperatorIo,
  ) {
    this.memory = io.memory.reserve("sort");
    this.batchRows = batchRowsFor(types.length);
    this.expectedRows = this.batchRows;
    this.gatherer = new RowGatherer(ordinalsOf(types), io.kernels.scope);
  }

  get length(): number {
    return this.store?.length ?? 0;
  }

  get isFull(): boolean {
    const { memory } = this;
    return memory.isFull || this.length * SORTING_BYTES_PER_ROW > Math.max(memory.room(), this.io.memory.quota / 8);
  }

  append(columns: readonly Column[], rows: Int32Array, count: number): void {
    this.store ??= new ColumnStore(this.types, this.memory, this.expectedRows, { mayPack: true });
    this.store.append(columns, rows, count);
  }

  /** Gives the first `limit` rows in order, and empties the buffer. */
  *drain(limit = Number.POSITIVE_INFINITY): Generator<Batch> {
    if (!this.store) return;
    try {
      const columns = this.store.columns();
      const order = sortEntries(keysOf({ columns }).pool, this.length, this.memory, () => this.io.checkCancelled());
      const total = Math.min(limit, order.length);
      for (let start = 0; start < total; start += this.batchRows) {
        const length = Math.min(this.batchRows, total - start);
        const gathered = this.gatherer.gather(columns, order.subarray(start), length);
        for (const column of gathered.slice(0, -1)) prefetchStrings(column, length);
        yield* limitBatchBytes([{ length, columns: gathered }]);
      }
    } finally {
      this.clear();
    }
  }

  clear(): void {
    if (this.store) this.expectedRows = this.isFull ? this.batchRows : Math.ceil(this.length * 1.1);
    this.store = undefined;
    this.memory.release();
  }
}
