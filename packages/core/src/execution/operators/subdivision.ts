import type { Expr } from "../../base/plan/expression.js";
import type { Operator } from "../../base/plan/stage-plan.js";
import type { DataType } from "../../base/types/data-type.js";
import { BATCH_ROWS, type Batch } from "../../data/columns/column.js";
import { ColumnStore } from "../../data/columns/column-store.js";
import { rowLoop } from "../../data/columns/unroll.js";
import { PAGE_BYTES } from "../../data/memory/page-pool.js";
import type { Reservation } from "../../data/memory/task-memory.js";
import { HashPartitioner } from "../partitioners/hash-partitioner.js";

import type { Slice, TaskContext } from "./context.js";

const BUCKETS = 16;
/** The rows of a partition agree in their hash with the shuffle's seed, and those of a spill's bucket in others. */
const SEED = 2000;
/** A hash table over less input than this already fits the CPU's cache. */
const MIN_BYTES = 2 ** 19 + 2 ** 18;
const MAX_BYTES = 2 ** 25;
const MAX_SHARE_OF_QUOTA = 1 / 12;

/** The size of an input's rows in this slice, where that is known before they are read. */
export function bytesOf(input: Operator, slice: Slice, task: TaskContext): number {
  const blocks = slice.blocks?.[input.id];
  if (input.kind !== "read" || !blocks || task.settings.compression !== "none") return Number.POSITIVE_INFINITY;
  return blocks.reduce((sum, block) => sum + block.bytes, 0);
}

/** @param inputs The one that fills the hash table comes first. */
export function isWorthSubdividing(inputs: readonly Operator[], slice: Slice, task: TaskContext): boolean {
  const sizes = inputs.map((input) => bytesOf(input, slice, task));
  const limit = Math.min(MAX_BYTES, task.memory.quota * MAX_SHARE_OF_QUOTA);
  // Each column of each bucket takes at least a page, however few rows it has.
  const leastBytes = inputs.reduce((sum, input) => sum + input.types.length, 0) * BUCKETS * PAGE_BYTES;
  if (leastBytes > task.memory.quota / 2) return false;
  return sizes[0] >= MIN_BYTES && sizes.every((bytes) => bytes <= limit) && task.kernels.fastPaths.take("subdivision");
}

/**
 * One array lists the current batch's rows by bucket, with this many entries for each. It is not a power of two,
 * because the buckets' lists would then compete for the same lines of the CPU's cache.
 */
const LIST_LENGTH = BATCH_ROWS + 272;
const listEnds = new Int32Array(BUCKETS);

const listRows = rowLoop<[buckets: Int32Array, rows: Int32Array, ends: Int32Array]>(
  "listRows(buckets, rows, ends)",
  "const end = ends[buckets[row]]; rows[end] = row; ends[buckets[row]] = (end + 1) | 0;",
);

/**
 * Splits a shuffle partition again by key, in memory. Copying a row once more, in order, costs less than the cache
 * misses that it saves in a hash table a sixteenth of the size.
 */
export class Subdivision {
  private readonly memory: Reservation;
  private readonly partitioner: HashPartitioner;
  private readonly bucketOfRow = new Int32Array(BATCH_ROWS);
  private readonly listedRows: Int32Array;
  private readonly rowsOfBuckets: Int32Array[];
  private buckets: ColumnStore[] = [];

  constructor(
    private readonly types: readonly DataType[],
    keys: readonly Expr[],
    task: TaskContext,
  ) {
    this.memory = task.memory.reserve("subdivision");
    this.partitioner = new HashPartitioner(task.kernels, BUCKETS, keys, { seed: SEED });
    this.listedRows = task.kernels.scope.array(Int32Array, BUCKETS * LIST_LENGTH);
    this.rowsOfBuckets = Array.from({ length: BUCKETS }, (_, bucket) => this.listedRows.subarray(bucket * LIST_LENGTH));
  }

  /** Returns the rows by bucket. They are valid until `release`, or until the next call, which reuses their memory. */
  split(batches: Iterable<Batch>): readonly ColumnStore[] {
    for (let bucket = 0; bucket < BUCKETS; bucket++) {
      this.buckets[bucket] ??= new ColumnStore(this.types, this.memory, 2 * BATCH_ROWS - 1, { mayPack: true });
      this.buckets[bucket].clear();
    }
    for (const batch of batches) this.add(batch);
    return this.buckets;
  }

  release(): void {
    this.buckets = [];
    this.memory.release();
  }

  private add(batch: Batch): void {
    for (let bucket = 0; bucket < BUCKETS; bucket++) listEnds[bucket] = bucket * LIST_LENGTH;
    this.partitioner.assign(batch, this.bucketOfRow);
    listRows(batch.length, this.bucketOfRow, this.listedRows, listEnds);
    for (let bucket = 0; bucket < BUCKETS; bucket++) {
      this.buckets[bucket].append(batch.columns, this.rowsOfBuckets[bucket], listEnds[bucket] - bucket * LIST_LENGTH);
    }
  }
}
