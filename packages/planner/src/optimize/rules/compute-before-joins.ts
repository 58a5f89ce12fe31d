import { type CallExpr, columnIdsOf, type Expr, mapChildren, mayRunLong } from "@spillway/core/plan";
import type { Assignment, LogicalPlan } from "../../logical/plan.js";
import { isSafe } from "../../logical/predicates.js";
import {
  mapExpressions,
  mapInputs,
  outputIdsOf,
  outputOf,
  passThrough,
  readsOnly,
  transformUp,
} from "../../logical/traverse.js";
import type { RuleContext } from "./rule.js";

/** The input of a join must have this many times fewer rows than the node above the joins gets. */
const MIN_REDUCTION = 4;
const MIN_ROWS = 50_000;

/**
 * A join repeats the rows of its smaller input. An expression that makes a string of that input's columns alone is
 * computed before the join, once for each of those rows.
 */
export function computeBeforeJoins(plan: LogicalPlan, { attributes, estimator }: RuleContext): LogicalPlan {
  return transformUp(plan, (node) => {
    if ((node.kind !== "aggregate" && node.kind !== "project") || node.input.kind !== "join") return node;
    const { rows } = estimator.of(node.input);
    if (rows < MIN_ROWS) return node;
    const smallInputs = unpaddedInputs(node.input).filter((input) => estimator.of(input).rows * MIN_REDUCTION <= rows);
    const added = new Map<LogicalPlan, Assignment[]>();
    const move = (expr: Expr): Expr => {
      const place = isWorthMoving(expr) && smallInputs.findLast((input) => readsOnly(expr, outputIdsOf(input)));
      if (!place) return expr.kind === "call" ? mapChildren(expr, move) : expr;
      const attribute = attributes.create(expr.name, expr.type);
      added.set(place, [...(added.get(place) ?? []), { attribute, expr }]);
      return attribute;
    };
    const changed = mapExpressions(node, move);
    const extend = (input: LogicalPlan): LogicalPlan => {
      const below = input.kind === "join" ? mapInputs(input, extend) : input;
      const items = added.get(input);
      return items ? { kind: "project", input: below, items: [...passThrough(outputOf(below)), ...items] } : below;
    };
    return added.size > 0 ? mapInputs(changed, extend) : node;
  });
}

/** It then also sees rows that the joins would drop, so it must not fail, and its value must not be large. */
function isWorthMoving(expr: Expr): expr is CallExpr {
  return (
    expr.kind === "call" &&
    expr.type.kind === "string" &&
    columnIdsOf(expr).size > 0 &&
    isSafe(expr) &&
    !mayRunLong(expr)
  );
}

/** The inputs beneath some joins, each before its own inputs, except those to which an outer join adds rows of nulls. */
function unpaddedInputs(plan: LogicalPlan): LogicalPlan[] {
  if (plan.kind !== "join" || plan.type === "full") return [];
  const sides = plan.type === "inner" ? [plan.left, plan.right] : [plan.left];
  return sides.flatMap((side) => [side, ...unpaddedInputs(side)]);
}
