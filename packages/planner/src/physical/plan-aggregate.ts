import { columnExpr, type Expr, mergeCall, type Partitioning, type ShuffleOutput } from "@spillway/core/plan";
import type { Aggregate } from "../logical/plan.js";
import { mapAccumulator, outputIdsOf, outputOf } from "../logical/traverse.js";
import { binder, type Fragment } from "./fragment.js";
import { combinedFraction, passesBelow } from "./key-filters.js";
import { groupPartitionCount } from "./partition-count.js";
import { type Demand, demandBelow, type PlanningPass, SINGLE_PARTITION, shuffleBy } from "./planning-pass.js";

/**
 * Key filters make it cheaper to compute each use of a repeated aggregate apart only if all uses together then keep
 * less than this share of its rows, because each of them scans the tables again.
 */
const MAX_SHARE_APART = 0.2;

/** The aggregate whose shuffle serves this one and its repeats, unless this one is to have a shuffle of its own. */
export function sharedAggregate(pass: PlanningPass, plan: Aggregate, { filters }: Demand): Aggregate | undefined {
  const { exchanges, repeats } = pass.store;
  const repeat = exchanges.has(plan) ? undefined : repeats.of(plan);
  if (!repeat) return undefined;
  const fraction = combinedFraction(filters.filter((filter) => passesBelow(plan, filter)));
  const pays = exchanges.has(repeat.shared) || fraction * repeat.uses > MAX_SHARE_APART;
  return pays && pass.fastPaths.take("shared-aggregate") ? repeat.shared : undefined;
}

/** From this many groups, merging a shared aggregate's partial values again costs more than a stage that keeps them. */
const MIN_KEPT_GROUPS = 200_000;

/** One use of a repeated aggregate. A use that is to run in the aggregate's own partitions has to read its shuffle. */
export function planSharedAggregate(pass: PlanningPass, plan: Aggregate, demand: Demand, shared: Aggregate): Fragment {
  const whole: Demand = { required: outputIdsOf(shared), filters: [] };
  const isKept = pass.stagesOf(shared).length > 0;
  if (plan.hashedKeys || (!isKept && pass.estimatedRows(shared, whole) < MIN_KEPT_GROUPS))
    return planAggregate(pass, plan, demand, shared);
  return pass.store.read({ stage: pass.broadcast(shared, whole).stage, columns: outputOf(plan) });
}

/**
 * A partial aggregate, which is its shuffle's combiner, and then a final one. `source` gives the partial values. Rows
 * that are already partitioned by some of the keys need only one aggregate.
 */
export function planAggregate(pass: PlanningPass, plan: Aggregate, demand: Demand, source = plan): Fragment {
  const partials = pass.partitioned(
    source,
    // The uses of a shared aggregate need its shuffle to read from.
    source === plan ? plan.keys.map((key) => key.expr) : [],
    () => pass.plan(source.input, demandBelow(source, demand)),
    (input) => [grouped(pass, source, input, demand), shuffleOfGroups(pass, source, demand)],
  );
  if (!partials.isShuffled) return grouped(pass, plan, partials, demand);
  const keys = keyColumns(plan);
  const accumulators = plan.measures.map(({ call }, index) =>
    mergeCall(call, columnExpr(keys.length + index, call.type)),
  );
  return pass.operators.make(
    {
      kind: "aggregate",
      input: partials.operator,
      keys,
      accumulators,
      estimatedRows: pass.estimatedRows(plan, demand),
    },
    outputOf(plan),
  );
}

function keyColumns({ keys }: Aggregate): Expr[] {
  return keys.map(({ attribute }, position) => columnExpr(position, attribute.type));
}

function grouped(pass: PlanningPass, plan: Aggregate, input: Fragment, demand: Demand): Fragment {
  const bind = binder(input.columns);
  return pass.operators.make(
    {
      kind: "aggregate",
      input: input.operator,
      keys: plan.keys.map((key) => bind(key.expr)),
      accumulators: plan.measures.map((measure) => mapAccumulator(measure.call, bind)),
      estimatedRows: pass.estimatedRows(plan, demand),
    },
    outputOf(plan),
  );
}

function shuffleOfGroups(pass: PlanningPass, plan: Aggregate, demand: Demand): ShuffleOutput {
  const keys = keyColumns(plan).filter((_, position) => plan.hashedKeys?.includes(position) ?? true);
  const { bytes } = pass.sizeOf(plan, { ...demand, required: outputIdsOf(plan) });
  const partitioner: Partitioning =
    keys.length > 0
      ? { kind: "hash", partitions: groupPartitionCount(pass.settings, plan.input, bytes), keys }
      : SINGLE_PARTITION;
  return shuffleBy(partitioner, { mapSideCombine: true });
}
