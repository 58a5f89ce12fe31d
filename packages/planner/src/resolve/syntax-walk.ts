import type * as ast from "../syntax/trees.js";

/** The nodes that analysis looks for inside others. */
export type SyntaxNode = ast.Expression | ast.Relation | ast.QueryBody | ast.GroupingAnalytics;

/** The nearest nodes with a `kind` below any part of the tree, in the order of their properties. */
export function syntaxChildren(part: object, into: SyntaxNode[] = []): SyntaxNode[] {
  for (const [key, child] of Object.entries(part)) {
    // A data type has a `kind` too, but is no syntax.
    if (typeof child !== "object" || child === null || key === "span" || key === "type") continue;
    if ("kind" in child && "span" in child) into.push(child);
    else syntaxChildren(child, into);
  }
  return into;
}

/** Whether any part, however deep, pipes rows through a program. */
export function startsProgram(node: SyntaxNode): boolean {
  return node.kind === "program" || syntaxChildren(node).some(startsProgram);
}

/** Tests an expression and its parts, but not those of its subqueries. */
export function someSyntax(node: SyntaxNode, test: (node: SyntaxNode) => boolean): boolean {
  return node.kind !== "query" && (test(node) || syntaxChildren(node).some((child) => someSyntax(child, test)));
}

export function holdsSubquery(node: SyntaxNode): boolean {
  return someSyntax(node, (part) => "query" in part);
}
