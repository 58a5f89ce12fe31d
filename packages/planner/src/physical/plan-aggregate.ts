import { columnExpr, type Expr, mergeCall, type Partitioning, type ShuffleOutput } from "@spillway/core/plan";
import type { Aggregate } from "../logical/plan.js";
import { mapAccumulator, outputIdsOf, outputOf } from "../logical/traverse.js";
import { binder, type Fragment } from "./fragment.js";
import { groupPartitionCount } from "./partition-count.js";
import { type Demand, demandBelow, type PlanningPass, SINGLE_PARTITION, shuffleBy } from "./planning-pass.js";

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
