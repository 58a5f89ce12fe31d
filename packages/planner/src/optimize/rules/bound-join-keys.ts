import { BOOLEAN, callExpr, type Expr, layoutOf, literalExpr } from "@spillway/core/plan";
import { splitJoinCondition } from "../../logical/join-keys.js";
import type { LogicalPlan } from "../../logical/plan.js";
import { filterBy, outputIdsOf, planInputs, transformUp } from "../../logical/traverse.js";

const MIN_ROWS = 100_000;
/** The other side's keys must span no more than this share of a table's. */
const MAX_SHARE = 0.5;

interface Bounds {
  readonly min: number;
  readonly max: number;
}

/**
 * When files state the exact bounds of one side's key, and those are a small part of the other side's range, the other
 * side is filtered by them. Its scan can then skip splits before anything is known of the keys themselves.
 */
export function boundJoinKeys(plan: LogicalPlan): LogicalPlan {
  return transformUp(plan, (node) => {
    if (node.kind !== "join" || node.type === "full") return node;
    const keys = splitJoinCondition(node).keys.filter((key) => !key.nullsMatch);
    const dropsLeft = node.type === "inner" || node.type === "semi";
    const left = keys.flatMap((key) => (dropsLeft ? boundsFor(key.left, node.left, key.right, node.right) : []));
    const right = keys.flatMap((key) => boundsFor(key.right, node.right, key.left, node.left));
    if (left.length + right.length === 0) return node;
    return { ...node, left: filterBy(node.left, left), right: filterBy(node.right, right) };
  });
}

/** A table that has a filter already is left alone, because its estimate would count the two as independent. */
function boundsFor(key: Expr, side: LogicalPlan, otherKey: Expr, otherSide: LogicalPlan): Expr[] {
  if (side.kind !== "scan" || side.statistics.rows < MIN_ROWS) return [];
  const [own, other] = [exactBounds(key, side), exactBounds(otherKey, otherSide)];
  if (!own || !other || other.max - other.min > (own.max - own.min) * MAX_SHARE) return [];
  return [
    callExpr(">=", BOOLEAN, key, literalExpr(other.min, key.type)),
    callExpr("<=", BOOLEAN, key, literalExpr(other.max, key.type)),
  ];
}

/** A column keeps its id only while it keeps its values, so the scan that defines it bounds it everywhere. */
function exactBounds(key: Expr, plan: LogicalPlan): Bounds | undefined {
  if (key.kind !== "column" || layoutOf(key.type) === "float") return undefined;
  if (plan.kind !== "scan") {
    const input = planInputs(plan).find((each) => outputIdsOf(each).has(key.id));
    return input && exactBounds(key, input);
  }
  const path = plan.columns.find(({ attribute }) => attribute.id === key.id)?.path;
  const { min, max, isExact } = (path?.length === 1 && plan.statistics.columns[path[0]]) || {};
  return isExact && typeof min === "number" && typeof max === "number" ? { min, max } : undefined;
}
