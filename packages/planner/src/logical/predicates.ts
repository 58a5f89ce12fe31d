import {
  BOOLEAN,
  type CallExpr,
  callExpr,
  canFail,
  childrenOf,
  type Expr,
  expressionKey,
  isDeterministic,
  layoutOf,
  literalExpr,
  sameType,
  traitsOf,
} from "@spillway/core/plan";
import type { LogicalPlan } from "./plan.js";
import { expressionsOf, somePlan } from "./traverse.js";

/** Narrower than `CallExpr`, so that an expression that fails the test may still be some other call. */
type NamedCall = CallExpr & { readonly named: true };

export function isCall(expr: Expr, ...names: readonly string[]): expr is NamedCall {
  return expr.kind === "call" && names.includes(expr.name);
}

/** Whether the expression compares its first argument with the others: `=`, `<` and their kin, or IN. */
export function isComparison(expr: Expr): expr is NamedCall {
  return expr.kind === "call" && (expr.name === "in" || traitsOf(expr).mirror !== undefined);
}

/** Whether the expression is one of `<`, `<=`, `>` and `>=`. */
export function isInequality(expr: Expr): expr is NamedCall {
  return expr.kind === "call" && (traitsOf(expr).mirror ?? expr.name) !== expr.name;
}

const safety = new WeakMap<Expr, boolean>();

/** Whether the expression may be evaluated on any row, any number of times, without changing the query's outcome. */
export function isSafe(expr: Expr): boolean {
  let safe = safety.get(expr);
  if (safe === undefined) {
    safe = isDeterministic(expr) && !canFail(expr);
    safety.set(expr, safe);
  }
  return safe;
}

export function disjunctsOf(expr: Expr): readonly Expr[] {
  return isCall(expr, "or") ? expr.args.flatMap(disjunctsOf) : [expr];
}

export function disjunction(disjuncts: readonly Expr[]): Expr {
  return disjuncts.length === 1 ? disjuncts[0] : callExpr("or", BOOLEAN, ...disjuncts);
}

/** `value` where the condition holds. Elsewhere it is null, and is not evaluated. */
export function onlyWhen(condition: Expr, value: Expr): Expr {
  return callExpr("case", value.type, condition, value, literalExpr(null, value.type));
}

/** Keeps the first of equal expressions. Two nondeterministic ones are never equal. */
export function withoutRepeats(exprs: readonly Expr[]): Expr[] {
  const seen = new Set<string>();
  return exprs.filter((expr) => seen.size < seen.add(expressionKey(expr)).size || !isDeterministic(expr));
}

/** The two sides of an `=` between values of one type. */
export function equalitySides(expr: Expr): readonly [Expr, Expr] | undefined {
  return isCall(expr, "=") && sameType(expr.args[0].type, expr.args[1].type) ? [expr.args[0], expr.args[1]] : undefined;
}

/** Inlining a column's definition can double an expression at each level of a query, so it stops at this many nodes. */
const MAX_INLINED_NODES = 256;

export function isSmallEnoughToInline(expr: Expr): boolean {
  let left = MAX_INLINED_NODES;
  const fits = (node: Expr): boolean => node.kind === "literal" || (--left >= 0 && childrenOf(node).every(fits));
  return fits(expr);
}

/**
 * Whether grouping by the expression leaves its values as they are. It turns -0.0 into 0.0, also inside nested values,
 * and the expressions above could tell.
 */
export function keepsValueAsKey({ type }: Expr): boolean {
  return layoutOf(type) === "bytes" ? type.kind === "string" || type.kind === "binary" : layoutOf(type) !== "float";
}

const CHEAP_KINDS: ReadonlySet<LogicalPlan["kind"]> = new Set(["scan", "filter", "project"]);

/** Whether the plan only reads a table, and gives the same rows each time. */
export function isCheapToReread(plan: LogicalPlan): boolean {
  return !somePlan(plan, (node) => !CHEAP_KINDS.has(node.kind) || !expressionsOf(node).every(isDeterministic));
}
