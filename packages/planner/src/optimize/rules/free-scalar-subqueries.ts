import type { LogicalPlan } from "../../logical/plan.js";
import { transformUp } from "../../logical/traverse.js";
import { isReorderable } from "../join-order/join-graph.js";

const ONE_ROW: LogicalPlan = { kind: "values", attributes: [], rows: [[]] };

/**
 * A scalar subquery that reads no outer column is joined to the whole of the query's FROM clause, where a condition on
 * it would see every joined row. This makes it a table of exactly one row, which the search for a join order may put
 * anywhere, and whose value can filter a scan.
 */
export function freeScalarSubqueries(plan: LogicalPlan): LogicalPlan {
  return transformUp(plan, (node) => {
    if (node.kind !== "join" || node.type !== "single" || node.condition) return node;
    return joinedWithin(node.left, { ...node, left: { ...ONE_ROW } }) ?? node;
  });
}

/** Adds the row to the inner joins of `plan`. Those may lie beneath the joins that IN and EXISTS have become. */
function joinedWithin(plan: LogicalPlan, row: LogicalPlan): LogicalPlan | undefined {
  if (plan.kind === "join" && (plan.type === "semi" || plan.type === "anti")) {
    const left = joinedWithin(plan.left, row);
    return left && { ...plan, left };
  }
  return isReorderable(plan) ? { kind: "join", type: "inner", left: plan, right: row } : undefined;
}
