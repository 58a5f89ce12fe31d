import type { Binary, Expression } from "./ast.js";
import { spanOver, syntaxError } from "./cursor.js";
import { misread } from "./library.js";
import { MAX_TREE_DEPTH, tooDeep } from "./limits.js";
import { negateIf, type Operator } from "./operators.js";

/** From loosest to tightest; all associate to the left. Predicates, NOT, AND and OR are looser still. */
const LEVELS: readonly (readonly Binary["operator"][])[] = [
  ["=", "<=>", "<>", "<", "<=", ">", ">="],
  ["|"],
  ["^"],
  ["&"],
  ["<<", ">>", ">>>"],
  ["+", "-", "||"],
  ["*", "/", "%", "div"],
];

export type Term = Expression | Operator;

/** Builds the tree of a flat chain of operands and operators, with Spark's precedence. */
export function applyPrecedence(terms: readonly Term[]): Expression {
  const chain = new Chain(terms);
  const expression = chain.logical("or");
  if (chain.operator) throw syntaxError(chain.operator.token, "it needs parentheses around what precedes it");
  return expression;
}

class Chain {
  private index = 0;

  constructor(private readonly terms: readonly Term[]) {}

  get operator(): Operator | undefined {
    const term = this.terms.at(this.index);
    return term?.kind === "operator" ? term : undefined;
  }

  logical(operator: "and" | "or"): Expression {
    const operands: Expression[] = [];
    do operands.push(operator === "or" ? this.logical("and") : this.negation(0));
    while (this.accept(operator));
    if (operands.length === 1) return operands[0];
    return {
      kind: "logical",
      operator,
      operands,
      span: spanOver(operands[0].span, operands[operands.length - 1].span),
    };
  }

  private accept(role: Operator["role"]): boolean {
    if (this.operator?.role !== role) return false;
    this.index++;
    return true;
  }

  private negation(depth: number): Expression {
    const next = this.operator;
    if (next?.role !== "prefix" || next.operator !== "not") return this.predicate();
    if (depth > MAX_TREE_DEPTH) throw tooDeep();
    this.index++;
    const operand = this.negation(depth + 1);
    return { kind: "unary", operator: "not", operand, span: spanOver(next.token, operand.span) };
  }

  private predicate(): Expression {
    const operand = this.binary(0);
    const next = this.operator;
    if (!next || !("negated" in next)) return operand;
    this.index++;
    if (next.role === "test") return negateIf(next.negated, next.apply(operand, spanOver(operand.span, next.token)));
    const right = this.binary(0);
    const span = spanOver(operand.span, right.span);
    if (next.role === "like") {
      const following = this.operator;
      const escaped = following?.role === "escape" && next.operator !== "rlike" && this.accept("escape");
      const like = { kind: "like", operator: next.operator, operand, pattern: right, span } as const;
      return negateIf(next.negated, escaped ? { ...like, escape: following.character } : like);
    }
    if (next.role === "not-distinct") {
      return negateIf(next.negated, { kind: "binary", operator: "<=>", left: operand, right, span });
    }
    if (!this.accept("and")) throw syntaxError(next.token, "BETWEEN needs its AND");
    const high = this.binary(0);
    return negateIf(next.negated, { kind: "between", operand, low: right, high, span: spanOver(span, high.span) });
  }

  private binary(level: number): Expression {
    if (level === LEVELS.length) return this.unary(0);
    let left = this.binary(level + 1);
    for (
      let next = this.operator;
      next?.role === "infix" && LEVELS[level].includes(next.operator);
      next = this.operator
    ) {
      this.index++;
      const right = this.binary(level + 1);
      left = { kind: "binary", operator: next.operator, left, right, span: spanOver(left.span, right.span) };
    }
    return left;
  }

  private unary(depth: number): Expression {
    const term = this.terms[this.index++];
    if (term.kind !== "operator") return this.suffixes(term);
    if (term.role !== "prefix") throw misread("a chain of operators");
    if (term.operator === "not") throw syntaxError(term.token, "NOT needs parentheses here");
    if (depth > MAX_TREE_DEPTH) throw tooDeep();
    const operand = this.unary(depth + 1);
    return { kind: "unary", operator: term.operator, operand, span: spanOver(term.token, operand.span) };
  }

  private suffixes(primary: Expression): Expression {
    let operand = primary;
    for (let next = this.operator; next?.role === "suffix"; next = this.operator) {
      this.index++;
      operand = next.apply(operand, spanOver(operand.span, next.token));
    }
    return operand;
  }
}
