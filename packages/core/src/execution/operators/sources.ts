/** The operators that start a pipeline, because they have no operator as their input. */

import type { RangeOperator, ReadOperator, ScanOperator, ValuesOperator } from "../../base/plan/stage-plan.js";
import { BIGINT } from "../../base/types/data-type.js";
import { toExact } from "../../base/types/value.js";
import { BATCH_ROWS, type Batch } from "../../data/columns/column.js";
import { batchesOf, ColumnBuilder } from "../../data/columns/column-builder.js";
import type { Split } from "../../io/formats/table.js";
import { costOf, ReadAhead } from "../../io/storage/remote/read-ahead.js";
import { distantRangesOf, openSplit } from "../../io/tables/open-split.js";
import { ShuffleReader } from "../../shuffle/shuffle-reader.js";
import { decodeRows } from "../rows/row-decoder.js";
import type { Pipeline, TaskContext } from "./context.js";
import { Selector } from "./select/selector.js";
import type { ScanCutoff } from "./sort/cutoff.js";

const MAX_READ_AHEAD_BYTES = 2 ** 26;
const READ_AHEAD_SHARE = 0.25;

export function scanPipeline(scan: ScanOperator, task: TaskContext, cutoff?: ScanCutoff): Pipeline {
  const selector = new Selector(scan, task, cutoff);
  return (slice) => {
    const splits = slice.splits?.[scan.id] ?? [];
    return scanSplits(scan, admitted(fetchedAhead(splits, task), cutoff), selector, task);
  };
}

/** Has the remote bytes of each split on their way before it is reached. They count against the task's memory. */
function* fetchedAhead(splits: readonly Split[], { memory }: TaskContext): Generator<Split> {
  const ranges = splits.map(distantRangesOf);
  const bytes = ranges.reduce((sum, ofSplit) => sum + costOf(ofSplit), 0);
  if (bytes === 0) return yield* splits;
  const maxBytes = Math.min(bytes, MAX_READ_AHEAD_BYTES, memory.quota * READ_AHEAD_SHARE);
  const reservation = memory.reserve("read-ahead");
  reservation.setHeapBytes(Math.ceil(maxBytes));
  const ahead = new ReadAhead(ranges, maxBytes);
  try {
    for (const [index, split] of splits.entries()) {
      ahead.moveTo(index);
      yield split;
    }
  } finally {
    ahead.close();
    reservation.release();
  }
}

/**
 * The splits that could still hold a leading row of a top-N. Each is judged as late as possible, when the cutoff is
 * tightest.
 */
function* admitted(splits: Iterable<Split>, cutoff: ScanCutoff | undefined): Generator<Split> {
  for (const split of splits) if (!cutoff || split.best === undefined || cutoff.admits(split.best)) yield split;
}

function* scanSplits(
  { id, used }: ScanOperator,
  splits: Iterable<Split>,
  selector: Selector,
  task: TaskContext,
): Generator<Batch> {
  for (const split of splits) {
    const kept = split.id === undefined ? undefined : task.pages?.ofSplit(id, split.id);
    const cursor = openSplit(split, { kept, cache: task.cache, used }, task.kernels.fastPaths);
    try {
      cursor.confine?.({ bytes: task.memory.quota / 2, directory: task.directory });
      for (let length = cursor.next(); length > 0; length = cursor.next()) {
        task.checkCancelled();
        task.metrics.inputRows += length;
        const batch = selector.select(cursor, length);
        if (batch) yield batch;
      }
    } finally {
      task.metrics.inputBytes += cursor.bytesRead;
      cursor.close();
    }
  }
}

export function rangePipeline(range: RangeOperator, task: TaskContext): Pipeline {
  const builder = new ColumnBuilder(BIGINT);
  const valueAt = (position: number) => toExact(BigInt(range.start) + BigInt(position) * BigInt(range.step));
  function batchAt(position: number, length: number): Batch {
    const [first, last, { step }] = [valueAt(position), valueAt(position + length - 1), range];
    builder.reset();
    if (typeof first === "number" && typeof last === "number" && typeof step === "number") {
      fillSequence(builder.floats, length, first, step);
    } else {
      for (let row = 0; row < length; row++) builder.set(row, valueAt(position + row));
    }
    task.metrics.inputRows += length;
    return { length, columns: [builder.finish()] };
  }
  return function* (slice) {
    const { from, to } = slice.positions?.[range.id] ?? { from: 0, to: 0 };
    for (let position = from; position < to; position += BATCH_ROWS)
      yield batchAt(position, Math.min(BATCH_ROWS, to - position));
  };
}

function fillSequence(values: Float64Array, length: number, first: number, step: number): void {
  for (let row = 0, value = +first; row < length; row++, value += step) values[row] = value;
}

export function valuesPipeline(values: ValuesOperator): Pipeline {
  return () => batchesOf(values.types, values.rows);
}

export function readPipeline(read: ReadOperator, task: TaskContext): Pipeline {
  const reader = new ShuffleReader(task);
  return (slice) => decodeRows(task.kernels, read.types, reader.read(slice.blocks?.[read.id] ?? []));
}
