import { BINARY, INT } from "../base/types/data-type.js";
import { ALL_ROWS, BATCH_ROWS, type Batch, intColumn } from "../data/columns/column.js";
import { prefetchStrings } from "../data/columns/gather.js";
import { keysOf, SortBuffer } from "../execution/operators/sort/sort-buffer.js";
import { SortedRuns } from "../execution/operators/sort/sorted-runs.js";

import type { RecordJob } from "./record-job.js";
import type { RecordShuffle } from "./record-shuffle.js";

/** The columns of the rows that are sorted: a record's value, which input of a join it came from, and its key. */
const SORTED_TYPES = [BINARY, INT, BINARY];

/** Sorting more at once would hold up the event loop. */
const MAX_RUN_ROWS = 2 ** 20;
const PAUSE: Batch = { length: 0, columns: [] };

/**
 * Each partition in turn, sorted by key. Equal keys come input by input, each in its own order. An empty batch, which
 * has no columns, only marks a place to pause.
 */
export function* sortedRecords(
  job: RecordJob,
  inputs: readonly Pick<RecordShuffle<unknown, unknown>, "read">[],
): Generator<Batch> {
  const buffer = new SortBuffer(SORTED_TYPES, job);
  const runs = new SortedRuns(SORTED_TYPES, job);

  const numbers = inputs.map((_, index) => intColumn(new Int32Array(BATCH_ROWS).fill(index), null));
  const maxRows = Math.min(MAX_RUN_ROWS, job.settings.forceSpillRows);
  try {
    for (let partition = 0; partition < job.partitions; partition++) {
      for (const [index, input] of inputs.entries()) {
        for (const { columns, length } of input.read(partition, partition + 1)) {
          if (buffer.isFull || buffer.length >= maxRows) runs.spill(buffer);
          buffer.append([columns[0], numbers[index], columns[1]], ALL_ROWS, length);
          yield PAUSE;
        }
      }
      for (const batch of runs.merged(buffer)) {
        // The sort leaves its keys scattered, because SQL never reads them again. The record operations do.
        prefetchStrings(keysOf(batch), batch.length);
        yield batch;
      }
      runs.discard();
    }
  } finally {
    runs.discard();
  }
}
