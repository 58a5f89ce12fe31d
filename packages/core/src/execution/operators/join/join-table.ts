import type { FastPaths } from "../../../base/fast-paths.js";
import { columnExpr } from "../../../base/plan/expression.js";
import type { JoinKey, JoinOperator } from "../../../base/plan/stage-plan.js";
import type { DataType } from "../../../base/types/data-type.js";
import { bufferOf } from "../../../data/columns/bytes.js";
import { BATCH_ROWS, type Batch, bytePool, bytesColumn, type Column } from "../../../data/columns/column.js";
import type { ColumnStore } from "../../../data/columns/column-store.js";
import { PackedColumn, Unpacker } from "../../../data/columns/packed-column.js";
import { rowLoop } from "../../../data/columns/unroll.js";
import { arrayBytesOf, ownArrays } from "../../../data/memory/portable.js";
import type { Reservation } from "../../../data/memory/task-memory.js";
import type { KernelContext } from "../../../expression/codegen/emitter.js";
import { Projection } from "../../../expression/codegen/projection.js";

import { KeyLayout, KeyTable, type KeyTableState } from "../../../expression/hash/key-table.js";
import { BoundValues } from "./bound-values.js";
import { type KeyRange, keyRangeOf, numberKeys, rankIfSparse } from "./key-range.js";
import { isWorthSorting, SORTED_BYTES_PER_ROW, type SortedRows, sortRows } from "./sorted-rows.js";

/** What a table is indexed by. */
export type JoinIndexing = Pick<JoinOperator, "keys" | "bounds">;

/** A join's build side, indexed by key. Plain data, which other threads can read. */
export interface JoinTable {
  readonly rows: number;
  readonly columns: readonly Column[];
  /**
   * Gives each distinct key a number: through a hash table or, for integers that lie close together, from its place in
   * their range.
   */
  readonly index: KeyTableState | KeyRange;
  /**
   * For each key number, the first row with that key plus 1, or 0 if there is none. Null when each key's number is its
   * only row.
   */
  readonly heads: Int32Array | null;
  /** For each row, the next row with the same key, or `NO_ROW`. Null when no key repeats. */
  readonly next: Int32Array | null;
  /** In place of `heads` and `next`, for a join with bounds whose keys each have many rows. */
  readonly sorted: SortedRows | null;
}

/** The strings of a table this small are offered as a dictionary, so that later operators work on each one once. */
const MAX_DICTIONARY_ROWS = 2 ** 17;

/** Builds and searches the tables of one join. */
export class JoinIndexer {
  private readonly layout: KeyLayout;
  private readonly buildKeys: Projection;
  private table: JoinTable | undefined;
  private hashed: KeyTable | undefined;

  private readonly keys: readonly JoinKey[];
  private readonly bounds: BoundValues[];

  constructor(
    private readonly kernels: KernelContext,
    { keys, bounds = [] }: JoinIndexing,
    buildTypes: readonly DataType[],
    private readonly checkCancelled: () => void,
  ) {
    this.keys = keys;

    this.bounds = bounds.map((bound) => new BoundValues(kernels, bound, "build"));
    this.layout = new KeyLayout(keys.map(({ build, nullsMatch }) => ({ type: buildTypes[build], nullsMatch })));
    this.buildKeys = new Projection(
      kernels,
      keys.map(({ build }) => columnExpr(build, buildTypes[build])),
      { asKeys: true },
    );
  }

  /** An upper estimate of what indexing takes, beyond the rows themselves and copies of string keys. */
  indexBytes(rows: number): number {
    const mustSort = this.keys.length === 0 && this.bounds.length > 0;
    return rows * (8 + 13 * this.layout.stride + (mustSort ? SORTED_BYTES_PER_ROW : 0));
  }

  build(store: ColumnStore, memory: Reservation): JoinTable {
    const rows = store.length;
    const columns = store.columns();
    const numbers = memory.allocate(Int32Array, rows + BATCH_ROWS);
    const [key] = this.keys;
    const range = this.keys.length === 1 && !key.nullsMatch ? keyRangeOf(columns[key.build], rows, memory) : undefined;
    const index =
      range && this.kernels.fastPaths.take("dense-join") ? range : KeyTable.create(this.layout, memory, rows);
    for (let first = 0; first < rows; first += BATCH_ROWS) {
      const keys = this.buildKeys.apply(store.batchAt(first));
      if (index instanceof KeyTable) index.insert(keys, numbers.subarray(first));
      else numberKeys(index, keys, numbers.subarray(first));
    }
    const isHashed = index instanceof KeyTable;
    const count = isHashed ? index.size : rankIfSparse(index, numbers, rows, memory);
    const table = { rows, columns, index: isHashed ? index.state : index, heads: null, next: null, sorted: null };
    const maySort = this.bounds.length > 0 && (!key || rows * SORTED_BYTES_PER_ROW < memory.room());
    if (maySort && isWorthSorting(numbers, rows, count, memory)) {
      return { ...table, sorted: sortRows(store, this.bounds, { numbers, keys: count }, memory, this.checkCancelled) };
    }
    // A table that is sorted by consecutive keys, as many are, needs no list of the row that each key has.
    const heads = count === rows && countMisplaced(rows, numbers) === 0 ? null : memory.zeroed(Int32Array, count);
    const repeats = heads !== null && linkRows(rows, numbers, heads, rows - 1) !== 0;
    if (!repeats) memory.free(numbers);
    return { ...table, heads, next: repeats ? numbers : null };
  }

  /** Makes `table` the one that `search` looks in. */
  use(table: JoinTable, memory: Reservation): void {
    this.table = table;
    this.hashed = "min" in table.index ? undefined : new KeyTable(this.layout, table.index, memory);
  }

  /** Sets, for each row of a batch of keys, its first match (in a sorted table, its key's number) or `NO_ROW`. */
  search(keys: Batch, matches: Int32Array): void {
    const { index, heads } = this.table as JoinTable;
    if ("min" in index) numberKeys(index, keys, matches);
    else this.hashed?.find(keys, matches);
    if (heads && heads.length > 0) followHeads(keys.length, matches, heads);
  }
}

/**
 * Kernels gather, hash and encode a broadcast table's values faster from a copy in their own arena. So each task copies a
 * small table whole, and a larger one if it has strings and the join is expected to give more rows than it has.
 */
const SMALL_TABLE_BYTES = 2 ** 20;
const MAX_COPIED_BYTES = 2 ** 24;
const COPIED_SHARE = 1 / 32;

/** What each task must copy of a broadcast table: the kernels search a hash table, and they cannot see the pool. */
export function copiedBytesOf({ index }: JoinTable): number {
  return "min" in index ? 0 : arrayBytesOf(index);
}

/** A broadcast table in a form that this thread can search. */
export function searchableCopy(table: JoinTable, joinedRows: number, memory: Reservation, quota: number): JoinTable {
  const isBusy = joinedRows >= table.rows && table.columns.some(({ layout }) => layout === "bytes");
  const limit = Math.min(isBusy ? MAX_COPIED_BYTES : SMALL_TABLE_BYTES, quota * COPIED_SHARE);
  if (arrayBytesOf(table) <= limit) return ownArrays(table, memory);
  return "min" in table.index ? table : { ...table, index: ownArrays(table.index, memory) };
}

/** The table's columns for this thread: a Buffer or a packed column arrives from another as plain data. */
export function columnsOf({ columns, rows }: JoinTable, fastPaths: FastPaths): Column[] {
  return columns.map((column) => {
    if ("words" in column) return new PackedColumn(column.words as Int32Array, rows, column.nulls, new Unpacker());
    if (column.layout !== "bytes") return column;
    const { bytes, starts, ends } = column.pool;
    return bytesColumn(
      bytePool(
        bufferOf(bytes),
        starts,
        ends,
        rows <= MAX_DICTIONARY_ROWS && fastPaths.take("join-dictionary") ? rows : 0,
      ),
      null,
      column.nulls,
    );
  });
}

const countMisplaced = rowLoop<[numbers: Int32Array]>("countMisplaced(numbers)", "if (numbers[row] !== row) count++;");

/** Turns each row's key number into the next row with that key. Gives 0 unless some key repeats. */
const linkRows = rowLoop<[numbers: Int32Array, heads: Int32Array, last: number]>(
  "linkRows(numbers, heads, last)",
  `const at = (last - row) | 0, number = numbers[at]; if (number < 0) continue;
  count |= heads[number]; numbers[at] = heads[number] - 1; heads[number] = at + 1;`,
);

const followHeads = rowLoop<[matches: Int32Array, heads: Int32Array]>(
  "followHeads(matches, heads)",
  "const absent = matches[row] >> 31; matches[row] = (heads[matches[row] & ~absent] - 1) | absent;",
);
