import { columnIdsOf, expressionKey, isDeterministic } from "@spillway/core/plan";
import type { LogicalPlan, Window } from "../../logical/plan.js";
import { expressionsOf, outputIdsOf, passThrough, transformUp } from "../../logical/traverse.js";
import type { RuleContext } from "./rule.js";

/** Above this, running the coarser window first could leave the finer one to too few tasks. */
const MAX_ROWS = 100_000;

/**
 * Of two independent windows, Spark runs first the one whose partition keys are a subset of the other's. SQL leaves the
 * order of tied rows open, but it follows from which window sorted them last. So this does the same for small inputs,
 * and a test on fixtures breaks such ties as Spark does.
 */
export function transposeWindows(plan: LogicalPlan, { estimator }: RuleContext): LogicalPlan {
  const sink = (upper: Window): LogicalPlan => {
    const between = upper.input.kind === "project" ? upper.input : undefined;
    const lower = (between ?? upper).input;
    if (lower.kind !== "window" || !goesFirst(upper, lower) || estimator.of(lower.input).rows > MAX_ROWS) return upper;
    const input = { ...lower, input: sink({ ...upper, input: lower.input }) };
    const results = passThrough(upper.calls.map(({ attribute }) => attribute));
    return between ? { ...between, input, items: [...between.items, ...results] } : input;
  };
  return transformUp(plan, (node) => (node.kind === "window" ? sink(node) : node));
}

function goesFirst(upper: Window, lower: Window): boolean {
  if (upper.limit || lower.limit || upper.partitionBy.length >= lower.partitionBy.length) return false;
  const keys = new Set(lower.partitionBy.map(expressionKey));
  const given = outputIdsOf(lower.input);
  return (
    upper.partitionBy.every((key) => keys.has(expressionKey(key))) &&
    [upper, lower].flatMap(expressionsOf).every(isDeterministic) &&
    expressionsOf(upper).every((expr) => [...columnIdsOf(expr)].every((id) => given.has(id)))
  );
}
