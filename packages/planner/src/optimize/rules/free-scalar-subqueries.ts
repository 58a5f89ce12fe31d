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
    if (node.kind !== "join" || node.type !== "single" || node.condition || !isReorderable(node.left)) return node;
    return { kind: "join", type: "inner", left: node.left, right: { ...node, left: { ...ONE_ROW } } };
  });
}
