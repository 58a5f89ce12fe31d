import type { Binary, Case, Expression, Is, Like, Unary } from "../ast.js";
import { spanOver } from "../cursor.js";
import { binary, logical, regroupSum } from "./precedence.js";
import type { Spelling } from "./spelling.js";
import { consume, type LibraryNode, type LibraryRightSide, misread } from "./tree.js";

type Operation = LibraryNode<"binary_expr">;

const LIKE_OPERATORS: Readonly<Record<string, Like["operator"]>> = { LIKE: "like", ILIKE: "ilike", "~": "rlike" };
const NEGATION = /^NOT |^!| NOT$/;

/** Turns the library's tree into ours. A node or field that is not expected is an error, and is never dropped. */
export function lowerExpression(node: LibraryRightSide, spelling: Spelling): Expression {
  switch (node.type) {
    case "column_ref":
      consume(node, "column");
      return spelling.get("term", node.column.expr.value);
    case "function": {
      consume(node, "name", "args");
      const build = spelling.get("call", node.name.name[0].value);
      return build(node.args.value.map((argument) => lowerExpression(argument, spelling)));
    }
    case "case":
      return lowerCase(node, spelling);
    case "unary_expr": {
      consume(node, "operator", "expr");
      const operand = lowerExpression(node.expr, spelling);
      return { kind: "unary", operator: node.operator.toLowerCase() as Unary["operator"], operand, span: operand.span };
    }
    case "binary_expr":
      return lowerOperation(node, spelling);
    default:
      throw misread(`a node of type "${node.type}"`);
  }
}

function lowerOperation(node: Operation, spelling: Spelling): Expression {
  if (hasOperator(node, "+", "-")) return lowerSum(node, spelling);
  if (!hasOperator(node, "*", "/", "%", "=", "<>", "<", "<=", ">", ">=")) return lowerPredicate(node, spelling);
  const { operator, left, right } = withoutMarker(node, spelling);
  return binary(operator, lowerExpression(left, spelling), lowerExpression(right, spelling));
}

function hasOperator(node: Operation, ...operators: string[]): boolean {
  return operators.includes(node.operator);
}

/** Sees `(a * marker) * b` as the one operation that it stands for. */
function withoutMarker(node: Operation, spelling: Spelling) {
  consume(node, "operator", "left", "right");
  const { left, right } = node;
  const isPair = left.type === "binary_expr" && left.operator === node.operator;
  const marked = isPair ? spelling.slotAt("operator", left.right) : undefined;
  if (isPair && marked) return { operator: marked, left: left.left, right };
  return { operator: node.operator as Binary["operator"], left, right };
}

function lowerSum(root: Operation, spelling: Spelling): Expression {
  const operands: Expression[] = [];
  const operators: Binary["operator"][] = [];
  let rest: LibraryRightSide = root;
  while (rest.type === "binary_expr" && hasOperator(rest, "+", "-")) {
    const step = withoutMarker(rest, spelling);
    operands.push(lowerExpression(step.right, spelling));
    operators.push(step.operator);
    rest = step.left;
  }
  operands.push(lowerExpression(rest, spelling));
  return regroupSum(operands.reverse(), operators.reverse());
}

function lowerPredicate(node: Operation, spelling: Spelling): Expression {
  consume(node, "operator", "left", "right");
  const { right } = node;
  const operand = lowerExpression(node.left, spelling);
  const keyword = node.operator.replace(NEGATION, "");
  const signed = (test: Expression): Expression =>
    keyword === node.operator ? test : { kind: "unary", operator: "not", operand: test, span: test.span };
  if (keyword === "IS") return signed(lowerIs(operand, right, spelling));
  if (keyword === "BETWEEN" && right.type === "expr_list") {
    const [low, high] = right.value.map((bound) => lowerExpression(bound, spelling));
    return signed({ kind: "between", operand, low, high, span: spanOver(operand.span, high.span) });
  }
  const list = keyword === "IN" && right.type === "expr_list" && spelling.slotAt("list", right.value[0]);
  if (list) {
    const span = spanOver(operand.span, list);
    if ("query" in list) return signed({ kind: "in-subquery", operand, query: list.query, span });
    return signed({ kind: "in-list", operand, list: list.values, span });
  }
  const operator = LIKE_OPERATORS[keyword];
  if (!operator) throw misread(`the operator ${node.operator}`);
  const like = (pattern: Expression, escapeCharacter?: string) => {
    const span = spanOver(operand.span, pattern.span);
    return signed({ kind: "like", operator, operand, pattern, escape: escapeCharacter, span });
  };
  const patterns = spelling.slotAt("patterns", right);
  if (patterns) {
    const tests = patterns.values.map((pattern) => like(pattern));
    return logical(patterns.all ? "and" : "or", tests);
  }
  if (!("escape" in right) || !right.escape) return like(lowerExpression(right, spelling));
  const pattern = lowerExpression({ ...right, escape: undefined }, spelling);
  return like(pattern, spelling.get("text", right.escape.value.value));
}

function lowerIs(operand: Expression, right: LibraryRightSide, spelling: Spelling): Expression {
  const is = (test: Is["test"]): Is => ({ kind: "is", operand, test, span: operand.span });
  if (right.type === "null") return is("null");
  if (right.type === "bool") return is(right.value ? "true" : "false");
  if (right.type === "column_ref" && right.column.expr.value === "UNKNOWN") return is("unknown");
  return binary("<=>", operand, lowerExpression(right, spelling));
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
