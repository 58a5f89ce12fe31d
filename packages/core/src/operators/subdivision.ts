import { BATCH_ROWS, type Batch } from "../columns/column.js";
import { ColumnStore } from "../columns/column-store.js";
import type { Reservation } from "../memory/task-memory.js";
import type { Expr } from "../plan/expression.js";
import type { Operator } from "../plan/stage-plan.js";
import { HashPartitioner } from "../shuffle/hash-partitioner.js";
import type { DataType } from "../types/data-type.js";
import type { Slice, TaskContext } from "./context.js";

const PARTS = 16;
const SEED = 999;
/** A hash table over less input than this already fits the CPU's cache. */
const MIN_BYTES = 2 ** 19 + 2 ** 18;
const MAX_BYTES = 2 ** 25;
const MAX_SHARE_OF_QUOTA = 1 / 12;

/** The size of an input's rows in this slice, where that is known before they are read. */
function bytesOf(input: Operator, slice: Slice, task: TaskContext): number {
  const blocks = slice.blocks?.[input.id];
  if (input.kind !== "read" || !blocks || task.settings.compression !== "none") return Number.POSITIVE_INFINITY;
  return blocks.reduce((sum, block) => sum + block.bytes, 0);
}

/** @param inputs The one that fills the hash table comes first. */
export function isWorthSubdividing(inputs: readonly Operator[], slice: Slice, task: TaskContext): boolean {
  const sizes = inputs.map((input) => bytesOf(input, slice, task));
  const limit = Math.min(MAX_BYTES, task.memory.quota * MAX_SHARE_OF_QUOTA);
  return sizes[0] >= MIN_BYTES && sizes.every((bytes) => bytes <= limit);
}

/**
 * Splits a shuffle partition again by key, in memory. Copying a row once more, in order, costs less than the cache
 * misses that it saves in a hash table a sixteenth of the size.
 */
export class Subdivision {
  private readonly memory: Reservation;
  private readonly partitioner: HashPartitioner;
  private readonly partIds = new Int32Array(BATCH_ROWS);
  /** Each part's rows of the current batch, in a stretch of its own. */
  private readonly rows = new Int32Array(PARTS * BATCH_ROWS);
  private readonly ends = new Int32Array(PARTS);
  private expectedRows = BATCH_ROWS;

  constructor(
    private readonly types: readonly DataType[],
    keys: readonly Expr[],
    task: TaskContext,
  ) {
    this.memory = task.memory.reserve("subdivision");
    this.partitioner = new HashPartitioner(PARTS, keys, { seed: SEED });
  }

  /** Valid until `release`. */
  split(batches: Iterable<Batch>): ColumnStore[] {
    const parts = Array.from({ length: PARTS }, () => new ColumnStore(this.types, this.memory, this.expectedRows));
    for (const batch of batches) {
      this.partitioner.assign(batch, this.partIds);
      this.listRows(batch.length);
      for (const [index, part] of parts.entries()) {
        part.append(batch.columns, this.rows.subarray(index * BATCH_ROWS), this.ends[index] - index * BATCH_ROWS);
      }
    }
    this.expectedRows = Math.ceil((1.2 * parts.reduce((sum, part) => sum + part.length, 0)) / PARTS);
    return parts;
  }

  release(): void {
    this.memory.release();
  }

  private listRows(length: number): void {
    const { partIds, rows, ends } = this;
    for (let part = 0; part < PARTS; part++) ends[part] = part * BATCH_ROWS;
    for (let row = 0; row < length; row++) rows[ends[partIds[row]]++] = row;
  }
}
