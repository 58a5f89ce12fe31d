import { type DataType, INT } from "../../../base/types/data-type.js";
import { BATCH_ROWS, type Batch, type Column, type IntColumn, layoutOf } from "../../../data/columns/column.js";
import { ColumnStore } from "../../../data/columns/column-store.js";
import { type ValueRange, valueRange } from "../../../data/columns/value-range.js";
import type { Reservation } from "../../../data/memory/task-memory.js";
import { threadInts } from "../../../data/wasm/arena-scope.js";
import type { KernelContext } from "../../../expression/codegen/emitter.js";
import { DirectIndex } from "../../../expression/hash/direct-index.js";
import { InternedColumns } from "../../../expression/hash/interned-columns.js";

import { KeyLayout, KeyTable } from "../../../expression/hash/key-table.js";

/**
 * A grid is an array with a cell for every possible key. Clearing it takes time, so its size is limited by the rows
 * seen so far.
 */
const CELLS_PER_ROW = 64;
const MAX_CELLS = 2 ** 21;
/** Hashed keys are considered for a grid again each time that the rows have grown by this factor. */
const REVIEW_FACTOR = 4;

// These live only during one call, so all tables of a thread share them.
const newRows = threadInts();
const unwantedIds = threadInts();

/**
 * Numbers and keeps the distinct keys of a grouping. Strings are interned, and kept as their ids. The integers that
 * result are looked up in a grid while they lie close together, and otherwise in a hash table.
 */
export class GroupKeys {
  size = 0;
  private readonly layout: KeyLayout;
  private readonly direct: DirectIndex;
  private readonly storedTypes: readonly DataType[];
  private readonly strings: InternedColumns[];
  private table: KeyTable | undefined;
  private store: ColumnStore | undefined;
  private isDirect = false;
  private rows = 0;
  private nextReview = 0;

  constructor(
    private readonly kernels: KernelContext,
    types: readonly DataType[],
    private readonly memory: Reservation,
  ) {
    this.layout = new KeyLayout(types.map((type) => ({ type, nullsMatch: true })));
    this.direct = new DirectIndex(types.length, memory);
    this.storedTypes = types.map((type) => (layoutOf(type) === "bytes" ? INT : type));
    this.strings = types.map(() => new InternedColumns());
  }

  /** Sets each row's group. New groups are numbered from `size`, in row order. */
  assign(keys: Batch, groups: Int32Array, expectedGroups: number): void {
    this.table ??= KeyTable.create(this.layout, this.memory, expectedGroups);
    const { table } = this;
    if (table.soleInterner) {
      table.insert(keys, groups);
      this.size = table.size;
      return;
    }
    this.store ??= new ColumnStore(this.storedTypes, this.memory, expectedGroups, {
      mayPack: this.kernels.fastPaths.areOn,
    });
    const interned = table.intern(keys);
    this.rows += keys.length;
    let added = this.isDirect ? this.direct.insert(interned, groups, newRows()) : -1;
    if (added < 0) {
      if (this.isDirect || this.rows >= this.nextReview) this.review(table, this.store, interned);
      added = this.insert(table, interned, groups);
    }
    if (added > 0) this.store.append(interned.columns, newRows(), added);
    this.size += added;
  }

  /** The keys of all groups, in order. */
  *batches(): Generator<Batch> {
    const { table, store, strings } = this;
    if (!table) return;
    for (let key = 0; key < strings.length; key++) strings[key].use(table.interners[key]?.state);
    if (!store) {
      for (let first = 0; first < this.size; first += BATCH_ROWS) {
        const length = Math.min(BATCH_ROWS, this.size - first);
        yield { length, columns: [strings[0].ofRange(first, length)] };
      }
      return;
    }
    for (const { length, columns: stored } of store.batches()) {
      const columns: Column[] = [];
      for (let key = 0; key < stored.length; key++) {
        columns.push(
          table.interners[key] ? strings[key].ofIds((stored[key] as IntColumn).values, length) : stored[key],
        );
      }
      yield { length, columns };
    }
  }

  /**
   * Forgets all keys. It frees nothing, because the caller releases the reservation that they share with the
   * accumulators.
   */
  clear(): void {
    this.table = undefined;
    this.store = undefined;
    this.isDirect = false;
    this.size = this.rows = this.nextReview = 0;
  }

  private insert(table: KeyTable, keys: Batch, ids: Int32Array): number {
    return this.isDirect ? this.direct.insert(keys, ids, newRows()) : table.insertInterned(keys, ids, newRows());
  }

  /** Moves the keys to a grid that also has room for those of `next`, or else to the hash table. */
  private review(table: KeyTable, store: ColumnStore, next: Batch): void {
    const wasDirect = this.isDirect;
    if (wasDirect) this.direct.close();
    const maxCells = Math.min(MAX_CELLS, Math.max(BATCH_ROWS, this.rows * CELLS_PER_ROW), this.memory.room() / 32);
    const { fastPaths } = this.kernels;
    const ranges = this.size < maxCells && fastPaths.areOn ? rangesOf(store, next, maxCells) : undefined;
    this.isDirect = ranges !== undefined && this.direct.open(ranges, maxCells) && fastPaths.take("dense-grouping");
    this.nextReview = this.rows * CELLS_PER_ROW < MAX_CELLS ? this.rows * REVIEW_FACTOR : Number.POSITIVE_INFINITY;
    if (!wasDirect && !this.isDirect) return;
    table.clear();
    for (const batch of store.batches()) this.insert(table, batch, unwantedIds());
  }
}

const GLIMPSE_ROWS = 32;

/**
 * The range of each key over the stored groups and the next batch, or undefined if a few rows already show them to be
 * too wide for a grid.
 */
function rangesOf(store: ColumnStore, next: Batch, maxCells: number): ValueRange[] | undefined {
  let cells = 1;
  for (const column of next.columns) {
    const { min, max } = valueRange(column, Math.min(GLIMPSE_ROWS, next.length));
    cells *= Math.max(1, max - min + 1);
    if (!(cells <= maxCells)) return undefined;
  }
  const ranges: ValueRange[] = [];
  for (const [key, column] of store.columns().entries()) {
    const [held, coming] = [valueRange(column, store.length), valueRange(next.columns[key], next.length)];
    ranges.push({ min: Math.min(held.min, coming.min), max: Math.max(held.max, coming.max) });
  }
  return ranges;
}
