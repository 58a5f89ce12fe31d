import { columnIdsOf, isDeterministic } from "@spillway/core/plan";
import type { LogicalPlan } from "../../logical/plan.js";
import { keepsValueAsKey } from "../../logical/predicates.js";
import { expressionsOf, outputOf, passThrough, transformUp } from "../../logical/traverse.js";
import { estimateExpression, product } from "../estimate/estimate.js";
import { mayFollowRowOrder, mergesOf, partialsOf } from "./partial-measures.js";
import type { RuleContext } from "./rule.js";

/** Fewer rows do not repay the further stage. */
const MIN_ROWS = 1_000_000;
const MAX_GROUPS = 5000;

/**
 * When the keys of a grouping are strings computed from columns with few values, the rows are first grouped by those
 * columns. The strings are then computed and looked up once for each group.
 */
export function aggregateBeforeComputing(plan: LogicalPlan, { attributes, estimator }: RuleContext): LogicalPlan {
  return transformUp(plan, (node) => {
    if (node.kind !== "aggregate" || !node.keys.some(({ expr }) => expr.kind === "call" && expr.type.kind === "string"))
      return node;
    const used = new Set(node.keys.flatMap(({ expr }) => [...columnIdsOf(expr)]));
    const columns = outputOf(node.input).filter(({ id }) => used.has(id));
    if (columns.length === 0 || !columns.every(keepsValueAsKey) || !expressionsOf(node).every(isDeterministic))
      return node;
    if (node.measures.some(({ call }) => mayFollowRowOrder(call))) return node;
    const input = estimator.of(node.input);
    const estimates = columns.map((column) => estimateExpression(column, input));
    const isFew =
      estimates.every(({ counted }) => counted) && product(estimates.map(({ domain }) => domain)) <= MAX_GROUPS;
    if (input.rows < MIN_ROWS || !isFew) return node;

    const partials = partialsOf(node.measures, attributes);
    return {
      ...node,
      input: { kind: "aggregate", input: node.input, keys: passThrough(columns), measures: partials },
      measures: mergesOf(
        node.measures,
        partials.map(({ attribute }) => attribute),
      ),
    };
  });
}
