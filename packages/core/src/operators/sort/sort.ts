/**
 * External sort. Rows are buffered with their encoded keys; a full buffer is sorted and spilled as a run, and runs are
 * merged, a bounded number at a time. With a limit, the buffer is cut back to that many rows now and then, and rows
 * that cannot beat the last of them are dropped on arrival.
 */
import { compareBytes } from "../../columns/bytes.js";
import { ALL_ROWS, BATCH_ROWS, type Batch, type BytesColumn } from "../../columns/column.js";
import type { SortOperator } from "../../plan/stage-plan.js";
import { SortKeyEncoder } from "../../rows/sort-keys.js";
import { BINARY } from "../../types/data-type.js";
import type { Pipeline, TaskContext } from "../context.js";
import { RunSpill } from "../row-spill.js";
import { mergeRuns } from "./merge-runs.js";
import { keyAt, SortBuffer } from "./sort-buffer.js";

const MAX_FAN_IN = 64;
/** Roughly what one open run holds: its read buffer, its batch and its share of the merge buffer. */
const BYTES_PER_OPEN_RUN = 2 ** 20;

export function sortPipeline(sort: SortOperator, input: Pipeline, task: TaskContext): Pipeline {
  const types = [...sort.types, BINARY];
  const limit = sort.limit ?? Number.POSITIVE_INFINITY;
  const fanIn = Math.max(2, Math.min(MAX_FAN_IN, Math.floor(task.memory.quota / 2 / BYTES_PER_OPEN_RUN)));
  const encoder = new SortKeyEncoder(sort.order);
  const kept = new Int32Array(BATCH_ROWS);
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

  function* sorted(batches: Iterable<Batch>, spill: RunSpill): Generator<Batch> {
    const runs: number[] = [];
    const spillBuffer = () => {
      runs.push(spill.write(buffer.drain(limit)));
      task.metrics.spills++;
    };
    const merge = (sections: number[]) =>
      mergeRuns(
        sections.map((section) => spill.read(section)),
        buffer,
      );
    let cutoff: Uint8Array | undefined;
    for (const batch of batches) {
      if (buffer.isFull || buffer.length >= task.settings.forceSpillRows) spillBuffer();
      else if (buffer.length >= 2 * limit) cutoff = cutToLimit();
      const keys = encoder.encode(batch);
      const count = cutoff ? rowsBelow(keys, batch.length, cutoff, kept) : batch.length;
      if (count > 0) buffer.append([...batch.columns, keys], cutoff ? kept : ALL_ROWS, count);
    }
    if (runs.length === 0) {
      yield* buffer.drain(limit);
      return;
    }
    spillBuffer();
    while (runs.length > fanIn) runs.push(spill.write(merge(runs.splice(0, fanIn))));
    yield* merge(runs);
  }

  return function* (slice) {
    const spill = new RunSpill(task, types);
    try {
      let left = limit;
      for (const batch of limit > 0 ? sorted(input(slice), spill) : []) {
        yield { length: Math.min(left, batch.length), columns: batch.columns.slice(0, -1) };
        left -= batch.length;
        if (left <= 0) return;
      }
    } finally {
      spill.discard();
      buffer.clear();
    }
  };
}

function rowsBelow({ pool }: BytesColumn, length: number, cutoff: Uint8Array, kept: Int32Array): number {
  const { bytes, starts, ends } = pool;
  let count = 0;
  for (let row = 0; row < length; row++) {
    if (compareBytes(bytes, starts[row], ends[row], cutoff, 0, cutoff.length) < 0) kept[count++] = row;
  }
  return count;
}
