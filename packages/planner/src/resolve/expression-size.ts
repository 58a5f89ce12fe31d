import { childrenOf, type Expr, SpillwayError } from "@spillway/core";

/** Some functions, such as `nullif`, repeat an argument, so nesting them doubles the work of each later phase. */
const MAX_CALLS = 100_000;

const callCounts = new WeakMap<Expr, number>();

/** Call it as an expression grows: it remembers what it has counted. */
export function checkSize(expr: Expr): Expr {
  if (countCalls(expr) <= MAX_CALLS) return expr;
  throw new SpillwayError(
    "QUERY_TOO_COMPLEX",
    `The expression expands to more than ${MAX_CALLS} operations. Compute a part of it in a subquery.`,
  );
}

function countCalls(expr: Expr): number {
  if (expr.kind !== "call" && expr.kind !== "lambda") return 0;
  const count = callCounts.get(expr) ?? childrenOf(expr).reduce((total, child) => total + countCalls(child), 1);
  callCounts.set(expr, count);
  return count;
}
