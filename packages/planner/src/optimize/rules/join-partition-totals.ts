import {
  accumulator,
  BOOLEAN,
  callExpr,
  columnIdsOf,
  isDeterministic,
  replaceColumns,
  type WindowCall,
} from "@spillway/core/plan";
import type { Aggregate, LogicalPlan, Window } from "../../logical/plan.js";
import { isCheapToReread } from "../../logical/predicates.js";
import {
  conjunction,
  copyPlan,
  expressionsOf,
  outputOf,
  passThrough,
  substitute,
  transformUp,
} from "../../logical/traverse.js";
import { mayFollowRowOrder } from "./partial-measures.js";
import type { RuleContext } from "./rule.js";

/** Fewer rows are sorted in less time than the further stages take. */
const MIN_ROWS = 100_000;
/** The rows of a partition, on average, from which reading them twice costs less than shuffling and sorting them. */
const MIN_PARTITION_ROWS = 16;

/**
 * A window of aggregates over whole partitions, such as `avg(price) OVER (PARTITION BY shop)`, needs no sort. If its
 * input is a plain table, that is read once to aggregate the partitions, and once more to join each row to its totals.
 */
export function joinPartitionTotals(plan: LogicalPlan, context: RuleContext): LogicalPlan {
  return transformUp(plan, (node) => (node.kind === "window" && rewrite(node, context)) || node);
}

type TotalCall = Extract<WindowCall, { kind: "aggregate" }>;

/** A total that depends on the order of its rows, or holds them all, is left to the window. */
function isTotal(call: WindowCall): call is TotalCall {
  if (call.kind !== "aggregate" || call.frame.from.kind !== "unbounded" || call.frame.to.kind !== "unbounded")
    return false;
  return !mayFollowRowOrder(call.accumulator) && accumulator(call.accumulator.name).holds === undefined;
}

function rewrite(window: Window, { attributes, estimator }: RuleContext): LogicalPlan | undefined {
  const { input, partitionBy } = window;
  const totals = window.calls.flatMap(({ attribute, call }) => (isTotal(call) ? [{ attribute, call }] : []));
  if (totals.length < window.calls.length || window.order.length > 0) return undefined;
  if (!isCheapToReread(input) || !expressionsOf(window).every(isDeterministic)) return undefined;
  if (partitionBy.some((key) => columnIdsOf(key).size === 0)) return undefined;

  const keys = partitionBy.map((expr) => ({ attribute: attributes.create("partition", expr.type), expr }));
  const measures = totals.map(({ attribute, call }) => ({
    attribute: attributes.create(attribute.name, call.accumulator.type),
    call: call.accumulator,
  }));
  const grouped: Aggregate = { kind: "aggregate", input, keys, measures };
  const { rows } = estimator.of(input);
  if (rows < MIN_ROWS || estimator.of(grouped).rows * MIN_PARTITION_ROWS > rows) return undefined;

  const { plan: copy, renamed } = copyPlan(grouped, attributes);
  const items = totals.map(({ attribute, call: { finish } }, index) => {
    const total = substitute(measures[index].attribute, renamed);
    return { attribute, expr: finish ? replaceColumns(finish, () => total) : total };
  });
  const copiedKeys = outputOf(copy).slice(0, keys.length);
  return {
    kind: "join",
    type: "inner",
    left: input,
    right: { kind: "project", input: copy, items: [...passThrough(copiedKeys), ...items] },
    condition: conjunction(partitionBy.map((key, index) => callExpr("<=>", BOOLEAN, key, copiedKeys[index]))),
  };
}
