/** Builds chains of operators, and regroups by Spark's rules the one kind that the library's tree does not group as Spark does. */
import type { Binary, Expression, Logical } from "../ast.js";
import { spanOver } from "../cursor.js";

type Operator = Binary["operator"];

/** From the loosest to the tightest. All associate to the left. */
const LEVELS: readonly (readonly Operator[])[] = [
  ["=", "<=>", "<>", "<", "<=", ">", ">="],
  ["|"],
  ["^"],
  ["&"],
  ["<<", ">>", ">>>"],
  ["+", "-", "||"],
];

export function binary(operator: Operator, left: Expression, right: Expression): Binary {
  return { kind: "binary", operator, left, right, span: spanOver(left.span, right.span) };
}

export function logical(operator: Logical["operator"], operands: readonly Expression[]): Expression {
  if (operands.length === 1) return operands[0];
  return { kind: "logical", operator, operands, span: spanOver(operands[0].span, operands[operands.length - 1].span) };
}

/** What the library read as one sum can hold markers of looser operators. */
export function regroupSum(operands: readonly Expression[], operators: readonly Operator[]): Expression {
  let next = 0;
  const group = (level: number): Expression => {
    if (level === LEVELS.length) return operands[next];
    let left = group(level + 1);
    while (LEVELS[level].includes(operators[next])) left = binary(operators[next++], left, group(level + 1));
    return left;
  };
  return group(0);
}
