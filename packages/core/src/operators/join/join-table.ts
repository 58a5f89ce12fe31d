import { Kernel } from "../../codegen/kernel.js";
import { Projection } from "../../codegen/projection.js";
import { bufferOf } from "../../columns/bytes.js";
import { BATCH_ROWS, type Batch, bytePool, bytesColumn, type Column } from "../../columns/column.js";
import type { ColumnStore } from "../../columns/column-store.js";
import { PackedColumn, Unpacker } from "../../columns/packed-column.js";
import { rowLoop } from "../../columns/unroll.js";
import { valueRange } from "../../columns/value-range.js";
import { KeyKernels } from "../../hash/key-kernels.js";
import { KeyTable, type KeyTableState } from "../../hash/key-table.js";
import type { Reservation } from "../../memory/task-memory.js";
import { columnExpr } from "../../plan/expression.js";
import type { JoinKey } from "../../plan/stage-plan.js";
import type { DataType } from "../../types/data-type.js";

export const NO_ROW = -1;

/** A join's build side, indexed by key. Plain data, which other threads can read. */
export interface JoinTable {
  readonly rows: number;
  readonly columns: readonly Column[];
  /** A key's number is its id in this table or, for integers that lie close together, its distance from `min`. */
  readonly index: KeyTableState | { readonly min: number };
  /** By key number: its first row plus 1, or 0. Null when the numbers are the rows. */
  readonly heads: Int32Array | null;
  /** By row: the next row with its key, or `NO_ROW`. Null when keys are unique. */
  readonly next: Int32Array | null;
}

const DENSE_SLOTS_PER_ROW = 12;
const SMALL_DENSE_SLOTS = 2 ** 18;
/** The strings of a table this small are offered as a dictionary, so that later operators work on each one once. */
const MAX_DICTIONARY_ROWS = 2 ** 17;

/** Builds and searches the tables of one join. */
export class JoinIndexer {
  private readonly kernels: KeyKernels;
  private readonly buildKeys: Projection;
  private table: JoinTable | undefined;
  private hashed: KeyTable | undefined;
  private readonly denseNumbers = new Kernel<[number, number, Int32Array]>(
    "numberKeys(min, slots, numbers)",
    (code) =>
      code.forEachRow(() => {
        const offset = code.constant(`${code.member(0, "values")}[row] - ${code.hoist("+min")}`);
        code.line(
          `numbers[row] = !${code.isNullAt(0)} && ${offset} >= 0 && ${offset} < ${code.hoist("+slots")} ? ${offset} | 0 : -1;`,
        );
      }),
    "",
  );

  constructor(
    private readonly keys: readonly JoinKey[],
    buildTypes: readonly DataType[],
  ) {
    this.kernels = new KeyKernels(keys.map(({ build, nullsMatch }) => ({ type: buildTypes[build], nullsMatch })));
    this.buildKeys = new Projection(
      keys.map(({ build }) => columnExpr(build, buildTypes[build])),
      { asKeys: true },
    );
  }

  /** An upper estimate of what indexing takes, beyond the rows themselves and copies of string keys. */
  indexBytes(rows: number): number {
    return rows * (8 + 13 * this.kernels.stride);
  }

  build(store: ColumnStore, memory: Reservation): JoinTable {
    const rows = store.length;
    const columns = store.columns();
    const numbers = memory.allocate(Int32Array, rows + BATCH_ROWS);
    const range = this.denseRange(columns, rows, memory);
    const table = range ? undefined : KeyTable.create(this.kernels, memory, rows);
    let first = 0;
    for (const batch of store.batches()) {
      const keys = this.buildKeys.apply(batch);
      if (range) this.denseNumbers.run(keys, range.min, range.slots, numbers.subarray(first));
      else table?.insert(keys, numbers.subarray(first));
      first += batch.length;
    }
    const index = table?.state ?? { min: range?.min ?? 0 };
    const heads = table?.size === rows ? null : memory.zeroed(Int32Array, table?.size ?? range?.slots ?? 0);
    const repeats = heads !== null && linkRows(numbers, rows, heads);
    if (!repeats) memory.free(numbers);
    return { rows, columns, index, heads, next: repeats ? numbers : null };
  }

  /** Makes `table` the one that `search` looks in. */
  use(table: JoinTable): void {
    this.table = table;
    this.hashed = "min" in table.index ? undefined : new KeyTable(this.kernels, table.index);
  }

  /** Sets, for each row of a batch of keys, its first match or `NO_ROW`. */
  search(keys: Batch, matches: Int32Array): void {
    const { index, heads } = this.table as JoinTable;
    if ("min" in index) this.denseNumbers.run(keys, index.min, heads?.length ?? 0, matches);
    else this.hashed?.find(keys, matches);
    if (heads && heads.length > 0) followHeads(keys.length, matches, heads);
  }

  private denseRange(columns: readonly Column[], rows: number, memory: Reservation) {
    const [key, ...others] = this.keys;
    if (!key || others.length > 0 || key.nullsMatch) return undefined;
    const { min, max } = valueRange(columns[key.build], rows);
    const slots = max - min + 1;
    const limit = Math.min(Math.max(SMALL_DENSE_SLOTS, rows * DENSE_SLOTS_PER_ROW), memory.room() / 8, 2 ** 27);
    return slots > 0 && slots <= limit ? { min, slots } : undefined;
  }
}

/** The table's columns for this thread: a Buffer or a packed column arrives from another as plain data. */
export function columnsOf({ columns, rows }: JoinTable): Column[] {
  return columns.map((column) => {
    if ("words" in column) return new PackedColumn(column.words as Int32Array, rows, column.nulls, new Unpacker());
    if (column.layout !== "bytes") return column;
    const { bytes, starts, ends } = column.pool;
    return bytesColumn(
      bytePool(bufferOf(bytes), starts, ends, rows <= MAX_DICTIONARY_ROWS ? rows : 0),
      null,
      column.nulls,
    );
  });
}

/** Turns each row's key number into the next row with that key. Returns whether any key repeats. */
function linkRows(numbers: Int32Array, rows: number, heads: Int32Array): boolean {
  let anyEarlier = 0;
  for (let row = rows - 1; row >= 0; row--) {
    const number = numbers[row];
    if (number < 0) continue;
    anyEarlier |= heads[number];
    numbers[row] = heads[number] - 1;
    heads[number] = row + 1;
  }
  return anyEarlier !== 0;
}

const followHeads = rowLoop<[matches: Int32Array, heads: Int32Array]>(
  "followHeads(matches, heads)",
  "const absent = matches[row] >> 31; matches[row] = (heads[matches[row] & ~absent] - 1) | absent;",
);
