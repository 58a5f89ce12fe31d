import { type ColumnExpr, columnIdsOf, type Expr, layoutOf, someExpr } from "@spillway/core";
import { isSafe } from "../logical/predicates.js";
import { conjunction, TRUE } from "../logical/traverse.js";
import { type Estimate, estimateExpression } from "../optimize/estimate/estimate.js";
import { selectivity } from "../optimize/estimate/selectivity.js";

/** Against 1 for a number. A string column with few values is tested once per value. */
const FEW_STRINGS_COST = 2;
const STRING_COST = 10;
const FEW_VALUES = 1000;

/**
 * Puts first the conditions that drop the most rows for what their columns cost to read. Those that can fail come last
 * and keep their order, since each may guard the next.
 */
export function orderConditions(conditions: readonly Expr[], input: Estimate): readonly Expr[] {
  if (conditions.length === 1) return conditions;
  const byColumns = new Map<string, Expr[]>();
  for (const condition of conditions.filter(isSafe)) {
    const key = [...columnIdsOf(condition)].sort().join();
    byColumns.set(key, [...(byColumns.get(key) ?? []), condition]);
  }
  const groups = [...byColumns.values()].map((group) => {
    const whole = conjunction(group) ?? TRUE;
    return { group, gain: (1 - selectivity(whole, input)) / readingCost(whole, input) };
  });
  groups.sort((first, second) => second.gain - first.gain);
  return [...groups.flatMap(({ group }) => group), ...conditions.filter((condition) => !isSafe(condition))];
}

function readingCost(condition: Expr, input: Estimate): number {
  const isString = (node: Expr): node is ColumnExpr => node.kind === "column" && layoutOf(node.type) === "bytes";
  const columns = Math.max(1, columnIdsOf(condition).size);
  if (!someExpr(condition, isString)) return columns;
  const hasManyValues = someExpr(
    condition,
    (node) => isString(node) && estimateExpression(node, input).domain > FEW_VALUES,
  );
  return columns * (hasManyValues ? STRING_COST : FEW_STRINGS_COST);
}
