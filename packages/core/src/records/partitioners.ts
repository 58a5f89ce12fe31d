import { SpillwayError } from "../base/errors.js";
import type { Batch } from "../data/columns/column.js";
import { keyAt, keysOf } from "../execution/operators/sort/sort-buffer.js";
import { HashPartitioner } from "../execution/partitioners/hash-partitioner.js";
import { chooseBounds, MAX_BOUND_BYTES, RangePartitioner } from "../execution/partitioners/range-partitioner.js";
import type { Partitioner } from "../shuffle/encoding.js";
import type { PartitionedOptions } from "./options.js";
import { Entries, KEY_COLUMN } from "./record-batch.js";
import type { RecordJob } from "./record-job.js";

export function keyPartitioner<Key>(
  { partitions, kernels }: RecordJob,
  { partitioner }: PartitionedOptions<Key>,
): Partitioner<Batch> {
  if (!partitioner) return new HashPartitioner(kernels, partitions, [KEY_COLUMN]);
  return {
    partitions,
    assign(batch, partitionIds) {
      const keys = Entries.keysOf(batch);
      for (let row = 0; row < batch.length; row++) {
        const partition = partitioner(keys.key(row) as Key, partitions);
        if (!Number.isInteger(partition) || partition < 0 || partition >= partitions) {
          const message = `The partitioner gave ${String(partition)}, not a whole number from 0 to ${partitions - 1}.`;
          throw new SpillwayError("INVALID_PARTITION", message);
        }
        partitionIds[row] = partition;
      }
    },
  };
}

/**
 * A stream can be read only once, so the partitions' bounds come from its first batch. If that batch is not typical,
 * the order is still right, and the only cost is that a large partition's sort spills.
 */
export function sampledRangePartitioner({ partitions, kernels }: RecordJob): Partitioner<Batch> {
  let ranges: RangePartitioner | undefined;
  return {
    partitions,
    assign(batch, partitionIds) {
      if (partitions === 1 || batch.length === 0) {
        partitionIds.fill(0, 0, batch.length);
        return;
      }
      if (!ranges) {
        const sample = Array.from({ length: batch.length }, (_, row) => keyAt(batch, row, MAX_BOUND_BYTES));
        ranges = new RangePartitioner(kernels, partitions, [], chooseBounds(sample, partitions));
      }
      // The keys are already ordered bytes, so they need none of the encoding that SQL's sort keys get.
      ranges.assignEncoded(keysOf(batch).pool, batch.length, partitionIds);
    },
  };
}
