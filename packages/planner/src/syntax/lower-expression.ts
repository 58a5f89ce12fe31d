import type { Case, Expression } from "./ast.js";
import { spanOver } from "./cursor.js";
import { consume, type LibraryExpression, misread } from "./library.js";
import { applyPrecedence, type Term } from "./precedence.js";
import type { Spelling } from "./spelling.js";

type LibraryNode<Type> = Extract<LibraryExpression, { type: Type }>;

export function lowerExpression(node: LibraryExpression, spelling: Spelling): Expression {
  const terms: Term[] = [];
  // A chain is as deep as it is long, so it is flattened without recursion.
  const pending = [node];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (next.type === "binary_expr" && next.operator === "*") {
      consume(next, "operator", "left", "right");
      pending.push(next.right, next.left);
    } else {
      terms.push(lowerTerm(next, spelling));
    }
  }
  return applyPrecedence(terms);
}

export function placeholderOf(node: LibraryNode<"column_ref">): string {
  consume(node, "column");
  return node.column.expr.value;
}

function lowerTerm(node: LibraryExpression, spelling: Spelling): Term {
  switch (node.type) {
    case "column_ref":
      return spelling.get("term", placeholderOf(node));
    case "function": {
      consume(node, "name", "args");
      const call = spelling.get("term", node.name.name[0].value);
      if (call.kind !== "call") throw misread("a call");
      return { ...call, args: node.args.value.map((argument) => lowerExpression(argument, spelling)) };
    }
    case "case":
      return lowerCase(node, spelling);
    default:
      throw misread(`a node of type "${node.type}"`);
  }
}

function lowerCase(node: LibraryNode<"case">, spelling: Spelling): Case {
  consume(node, "expr", "args");
  const operand = node.expr ? lowerExpression(node.expr, spelling) : undefined;
  const branches: Case["branches"][number][] = [];
  let otherwise: Expression | undefined;
  for (const arm of node.args) {
    const result = lowerExpression(arm.result, spelling);
    if (arm.type === "when") branches.push({ when: lowerExpression(arm.cond, spelling), result });
    else otherwise = result;
  }
  const span = spanOver((operand ?? branches[0].when).span, (otherwise ?? branches[branches.length - 1].result).span);
  return { kind: "case", operand, branches, otherwise, span };
}
