import type { Expr } from "../../base/plan/expression.js";
import type { Operator } from "../../base/plan/stage-plan.js";
import type { DataType } from "../../base/types/data-type.js";
import { BATCH_ROWS, type Batch } from "../../data/columns/column.js";
import { ColumnStore } from "../../data/columns/column-store.js";
import { PAGE_BYTES } from "../../data/memory/page-pool.js";
import type { Reservation } from "../../data/memory/task-memory.js";
import { identityOfExpressions } from "../../expression/codegen/identity.js";
import { Kernel } from "../../expression/codegen/kernel.js";
import { emitQuickHash } from "../../expression/hash/quick-hash.js";
import type { Slice, TaskContext } from "./context.js";

const BUCKET_BITS = 4;
const BUCKETS = 2 ** BUCKET_BITS;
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
const listedRows = new Int32Array(BUCKETS * LIST_LENGTH);
const rowsOfBuckets = Array.from({ length: BUCKETS }, (_, bucket) => listedRows.subarray(bucket * LIST_LENGTH));
const listEnds = new Int32Array(BUCKETS);

/**
 * Splits a shuffle partition again by key, in memory. Copying a row once more, in order, costs less than the cache
 * misses that it saves in a hash table a sixteenth of the size.
 */
export class Subdivision {
  private readonly memory: Reservation;
  private readonly lister: Kernel<[rows: Int32Array, ends: Int32Array]>;
  private buckets: ColumnStore[] = [];

  constructor(
    private readonly types: readonly DataType[],
    keys: readonly Expr[],
    task: TaskContext,
  ) {
    this.memory = task.memory.reserve("subdivision");
    this.lister = new Kernel(
      task.kernels,
      "listBuckets(rows, ends)",
      (code) =>
        code.forEachRow(() => {
          code.line(`const bucket = ${emitQuickHash(code, keys)} >>> ${32 - BUCKET_BITS}, end = ends[bucket];`);
          code.line("rows[end] = row; ends[bucket] = (end + 1) | 0;");
        }),
      identityOfExpressions(task.kernels, keys),
    );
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
    this.lister.run(batch, listedRows, listEnds);
    for (let bucket = 0; bucket < BUCKETS; bucket++) {
      this.buckets[bucket].append(batch.columns, rowsOfBuckets[bucket], listEnds[bucket] - bucket * LIST_LENGTH);
    }
  }
}
