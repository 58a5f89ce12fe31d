import type { PlannerSettings } from "../settings.js";

/** Spark's default. The engine coalesces small partitions. */
const DEFAULT_PARTITIONS = 200;
const MAX_PARTITIONS = 4096;
const TARGET_PARTITION_BYTES = 8 * 2 ** 20;

/** Enough to share the work if the estimate is wrong, without the fixed cost of 200. */
const FEW_PARTITIONS = 16;
const TINY_BYTES = 256 * 2 ** 10;

export function partitionCount(settings: PlannerSettings, estimatedBytes: number): number {
  const needed = Math.ceil(estimatedBytes / TARGET_PARTITION_BYTES);
  return settings.shufflePartitions ?? Math.min(MAX_PARTITIONS, Math.max(DEFAULT_PARTITIONS, needed));
}

/** For a shuffle of groups, whose writer does not depend on the count. */
export function groupPartitionCount(settings: PlannerSettings, estimatedBytes: number): number {
  const isTiny = settings.shufflePartitions === undefined && estimatedBytes < TINY_BYTES;
  return isTiny ? FEW_PARTITIONS : partitionCount(settings, estimatedBytes);
}
