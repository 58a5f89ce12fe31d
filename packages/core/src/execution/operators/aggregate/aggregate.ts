/**
 * Hash aggregation of any size. When the table is full its groups are spilled, split by hash, and it starts afresh;
 * at the end each bucket's partial values are merged on their own, and split again if they are still too many.
 */

import { columnExpr, type Expr } from "../../../base/plan/expression.js";
import type { AggregateOperator } from "../../../base/plan/stage-plan.js";
import { limitBatchBytes } from "../../../data/columns/batch-bytes.js";
import type { Batch } from "../../../data/columns/column.js";
import { mergeCall } from "../../../expression/functions/registry.js";
import type { Pipeline, TaskContext } from "../context.js";
import { HashSpill, SPILL_BUCKETS } from "../row-spill.js";
import { bytesOf, isWorthSubdividing, Subdivision } from "../subdivision.js";
import { GroupTable } from "./group-table.js";

const MAX_DEPTH = 8;
/** A table of fewer groups than this fits the CPU's cache, however many rows they have. */
const CACHED_GROUPS = 24_000;

export function aggregatePipeline(aggregate: AggregateOperator, input: Pipeline, task: TaskContext): Pipeline {
  const runner = new AggregateRunner(aggregate, task);
  /** The last slice tells how many groups to expect of the next. */
  let groupsPerByte = 0;
  return function* (slice) {
    const bytes = bytesOf(aggregate.input, slice, task);
    const subdivides = bytes * groupsPerByte > CACHED_GROUPS && isWorthSubdividing([aggregate.input], slice, task);
    let groups = 0;
    for (const batch of limitBatchBytes(runner[subdivides ? "runInBuckets" : "runWhole"](input(slice)))) {
      groups += batch.length;
      yield batch;
    }
    groupsPerByte = aggregate.keys.length > 0 ? groups / (bytes + 1) : 0;
  };
}

class AggregateRunner {
  private readonly first: GroupTable;
  /** The keys as columns of this operator's output, which is the form in which groups are spilled and merged. */
  private readonly keys: readonly Expr[];
  private merging: GroupTable | undefined;
  private subdivision: Subdivision | undefined;

  constructor(
    private readonly aggregate: AggregateOperator,
    private readonly task: TaskContext,
  ) {
    this.first = new GroupTable(task.kernels, aggregate.keys, aggregate.accumulators, task.memory);
    this.keys = aggregate.keys.map((key, index) => columnExpr(index, key.type));
  }

  *runInBuckets(batches: Iterable<Batch>): Generator<Batch> {
    this.subdivision ??= new Subdivision(this.aggregate.input.types, this.aggregate.keys, this.task);
    for (const bucket of this.subdivision.split(batches)) yield* this.run(this.first, bucket.batches(), 0);
  }

  runWhole(batches: Iterable<Batch>): Generator<Batch> {
    this.subdivision?.release();
    return this.run(this.first, batches, 0);
  }

  private *run(table: GroupTable, batches: Iterable<Batch>, depth: number): Generator<Batch> {
    const { task } = this;
    let spill: HashSpill | undefined;
    try {
      for (const batch of batches) {
        task.checkCancelled();
        const isFull = table.memory.isFull || (depth === 0 && table.size >= task.settings.forceSpillRows);
        if (isFull && table.size > 1 && depth < MAX_DEPTH) {
          spill ??= new HashSpill(task, this.aggregate.types, this.keys, depth);
          this.spillTable(table, spill);
        }
        table.add(batch);
      }
      yield* spill ? this.merge(table, spill, depth) : table.contents();
    } finally {
      spill?.discard();
      table.clear();
    }
  }

  private spillTable(table: GroupTable, spill: HashSpill): void {
    spill.add(table.contents());
    table.clear();
    this.task.metrics.spills++;
  }

  private *merge(table: GroupTable, spill: HashSpill, depth: number): Generator<Batch> {
    const { keys, aggregate, task } = this;
    this.spillTable(table, spill);
    spill.finish();
    const merges = aggregate.accumulators.map((call, index) =>
      mergeCall(call, columnExpr(keys.length + index, call.type)),
    );
    this.merging ??= new GroupTable(task.kernels, keys, merges, task.memory);
    for (let section = 0; section < SPILL_BUCKETS; section++) {
      yield* this.run(this.merging, spill.read(section), depth + 1);
    }
  }
}
