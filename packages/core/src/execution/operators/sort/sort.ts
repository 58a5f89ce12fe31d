/**
 * External sort. Rows are buffered with their encoded keys; a full buffer is sorted and spilled as a run, and runs are
 * merged, a bounded number at a time. With a limit, the buffer is cut back to that many rows now and then, and rows
 * that cannot beat the last of them are dropped on arrival. That holds across the slices of a task, because the leading
 * rows of all slices are always sorted together in the end.
 */

import type { SortOperator } from "../../../base/plan/stage-plan.js";
import { BINARY } from "../../../base/types/data-type.js";
import { ALL_ROWS, type Batch, type BytesColumn } from "../../../data/columns/column.js";
import { ordinalsOf, RowGatherer } from "../../../data/columns/gather.js";
import { SortKeyEncoder } from "../../rows/sort-keys.js";
import type { Pipeline, TaskContext } from "../context.js";
import { type Cutoff, rowsBelow } from "./cutoff.js";
import { sortEntries } from "./radix-sort.js";
import { keyAt, SortBuffer } from "./sort-buffer.js";
import { SortedRuns } from "./sorted-runs.js";

/**
 * Up to this limit, the buffer is cut back after every batch. That is cheap for so few rows, and keeps the cutoff as
 * tight as it can be.
 */
const FEW_ROWS = 128;

export function sortPipeline(sort: SortOperator, input: Pipeline, cutoff: Cutoff, task: TaskContext): Pipeline {
  const types = [...sort.types, BINARY];
  const limit = sort.limit ?? Number.POSITIVE_INFINITY;
  const cutLength = limit <= FEW_ROWS ? limit : 2 * limit;
  const encoder = new SortKeyEncoder(task.kernels, sort.order);
  const hasFirstKeyTest = sort.limit !== undefined && sort.order.length > 1;
  const firstKey = hasFirstKeyTest ? new SortKeyEncoder(task.kernels, sort.order.slice(0, 1)) : undefined;
  const gatherer = new RowGatherer(hasFirstKeyTest ? ordinalsOf(sort.types) : [], task.kernels.scope);
  const kept = task.kernels.scope.array(Int32Array);
  const memory = task.memory.reserve("sort");
  let [buffer, spare] = [new SortBuffer(types, task), new SortBuffer(types, task)];

  /** Keeps the first `limit` rows and returns the last one's key. */
  function cutToLimit(): Uint8Array | undefined {
    let last: Uint8Array | undefined;
    for (const batch of buffer.drain(limit)) {
      spare.append(batch.columns, ALL_ROWS, batch.length);
      last = keyAt(batch, batch.length - 1);
    }
    [buffer, spare] = [spare, buffer];
    return last;
  }

  function leadingRows({ pool }: BytesColumn, length: number): Int32Array {
    kept.set(sortEntries(pool, length, memory, () => task.checkCancelled()).subarray(0, limit));
    memory.release();
    return kept;
  }

  /** Most rows lose to the cutoff on their first key, so their other keys need not be encoded. */
  function contenders(batch: Batch): Batch {
    if (!firstKey || !cutoff.key) return batch;
    const length = rowsBelow(firstKey.encode(batch), batch.length, cutoff.key, kept);
    return length > batch.length / 2 ? batch : { length, columns: gatherer.gather(batch.columns, kept, length) };
  }

  function* sorted(batches: Iterable<Batch>, runs: SortedRuns): Generator<Batch> {
    for (const given of batches) {
      const batch = contenders(given);
      if (batch.length === 0) continue;
      if (buffer.isFull || buffer.length >= task.settings.forceSpillRows) runs.spill(buffer, limit);
      const keys = encoder.encode(batch);
      let [rows, count] = cutoff.key
        ? [kept, rowsBelow(keys, batch.length, cutoff.key, kept)]
        : [ALL_ROWS, batch.length];
      // Input that runs against the order always beats the cutoff. Sorting its keys first saves copying the rest.
      if (count > Math.max(2 * limit, batch.length / 2)) [rows, count] = [leadingRows(keys, batch.length), limit];
      if (count > 0) buffer.append([...batch.columns, keys], rows, count);
      if (count > 0 && buffer.length >= cutLength && !buffer.isFull) cutoff.key = cutToLimit();
    }
    yield* runs.merged(buffer, limit);
  }

  return function* (slice) {
    const runs = new SortedRuns(types, task);
    try {
      let left = limit;
      for (const batch of limit > 0 ? sorted(input(slice), runs) : []) {
        yield { length: Math.min(left, batch.length), columns: batch.columns.slice(0, -1) };
        left -= batch.length;
        if (left <= 0) return;
      }
    } finally {
      runs.discard();
      buffer.clear();
    }
  };
}
