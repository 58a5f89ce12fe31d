/**
 * Hash aggregation of any size. When the table is full its groups are spilled, split by hash, and it starts afresh;
 * at the end each part's partial values are merged on their own, and split again if they are still too many.
 */
import type { Batch } from "../../columns/column.js";
import { mergeCall } from "../../functions/registry.js";
import { columnExpr } from "../../plan/expression.js";
import type { AggregateOperator } from "../../plan/stage-plan.js";
import type { Pipeline, TaskContext } from "../context.js";
import { HashSpill, SPILL_PARTITIONS } from "../row-spill.js";
import { isWorthSubdividing, Subdivision } from "../subdivision.js";
import { GroupTable } from "./group-table.js";

const MAX_DEPTH = 8;

export function aggregatePipeline(aggregate: AggregateOperator, input: Pipeline, task: TaskContext): Pipeline {
  const first = new GroupTable(aggregate.keys, aggregate.accumulators, task.memory);
  const keys = aggregate.keys.map((key, index) => columnExpr(index, key.type));
  const merges = aggregate.accumulators.map((call, index) =>
    mergeCall(call, columnExpr(keys.length + index, call.type)),
  );
  let merging: GroupTable | undefined;

  function* run(table: GroupTable, batches: Iterable<Batch>, depth: number): Generator<Batch> {
    let spill: HashSpill | undefined;
    const spillTable = () => {
      spill ??= new HashSpill(task, aggregate.types, keys, depth);
      spill.add(table.contents());
      table.clear();
      task.metrics.spills++;
      return spill;
    };
    try {
      for (const batch of batches) {
        task.checkCancelled();
        const isFull = table.memory.isFull || (depth === 0 && table.size >= task.settings.forceSpillRows);
        if (isFull && table.size > 1 && depth < MAX_DEPTH) spillTable();
        table.add(batch);
      }
      if (!spill) {
        yield* table.contents();
        return;
      }
      spillTable().finish();
      merging ??= new GroupTable(keys, merges, task.memory);
      for (let section = 0; section < SPILL_PARTITIONS; section++) yield* run(merging, spill.read(section), depth + 1);
    } finally {
      spill?.discard();
      table.clear();
    }
  }

  let subdivision: Subdivision | undefined;
  return function* (slice) {
    if (keys.length === 0 || !isWorthSubdividing([aggregate.input], slice, task))
      return yield* run(first, input(slice), 0);
    subdivision ??= new Subdivision(aggregate.input.types, aggregate.keys, task);
    try {
      for (const part of subdivision.split(input(slice))) yield* run(first, part.batches(), 0);
    } finally {
      subdivision.release();
    }
  };
}
