import type { LogicalPlan } from "../logical/plan.js";
import { somePlan } from "../logical/traverse.js";
import type { PlannerSettings } from "../settings.js";

/** Spark's default. The engine coalesces small partitions. */
const DEFAULT_PARTITIONS = 200;
const MAX_PARTITIONS = 4096;
const TARGET_PARTITION_BYTES = 8 * 2 ** 20;

/**
 * The count for a shuffle that is expected to be tiny. It is enough to share the work if that is wrong, without the
 * fixed cost of 200.
 */
const FEW_PARTITIONS = 16;
/**
 * Above that, a shuffle of groups gets a partition for each this many bytes, until it has the default. The count is
 * rounded to a power of two, because one compiled loop serves all of those.
 */
const GROUP_PARTITION_BYTES = 2 ** 17;

const MAY_GIVE_MANY_ROWS: ReadonlySet<LogicalPlan["kind"]> = new Set(["scan", "range", "generate", "join"]);

export function partitionCount(settings: PlannerSettings, estimatedBytes: number): number {
  const needed = Math.ceil(estimatedBytes / TARGET_PARTITION_BYTES);
  return settings.shufflePartitions ?? Math.min(MAX_PARTITIONS, Math.max(DEFAULT_PARTITIONS, needed));
}

/**
 * The partition count for an aggregate's shuffle. That always takes the sort writer, so a lower count cannot change the
 * writer.
 */
export function groupPartitionCount(settings: PlannerSettings, input: LogicalPlan, estimatedBytes: number): number {
  const needed = 2 ** Math.round(Math.log2(estimatedBytes / GROUP_PARTITION_BYTES));
  if (settings.shufflePartitions !== undefined || needed >= DEFAULT_PARTITIONS)
    return partitionCount(settings, estimatedBytes);
  // Rows written in the query itself are known to be few, unless something multiplies them.
  return somePlan(input, ({ kind }) => MAY_GIVE_MANY_ROWS.has(kind)) ? Math.max(FEW_PARTITIONS, needed) : 1;
}
