/** Identities for a `Kernel`. */
import { isDeterministic } from "../functions/registry.js";
import { childrenOf, type Expr, expressionKey } from "../plan/expression.js";
import type { DataType } from "../types/data-type.js";

export function identityOfTypes(types: readonly DataType[]): string {
  return JSON.stringify(types);
}

/** None for expressions that keep state from row to row. */
export function identityOfExpressions(expressions: readonly Expr[], more = ""): string | undefined {
  if (!expressions.every(isDeterministic)) return undefined;
  const types: DataType[] = [];
  for (const expr of expressions) listTypes(expr, types);
  return `${expressions.map(expressionKey).join(";")} ${identityOfTypes(types)} ${more}`;
}

function listTypes(expr: Expr, into: DataType[]): void {
  into.push(expr.type);
  for (const child of childrenOf(expr)) listTypes(child, into);
}
