import type { Call, Expression, Name } from "../ast.js";
import { plainCall, readCallClauses, readNamedArgument, readNullTreatment, readQuantifier } from "../calls.js";
import { type Cursor, isIdentifier } from "../cursor.js";
import { readOperand, readStar } from "../operands.js";
import { readSuffixes } from "../suffixes.js";
import { lowerExpression } from "./lower-expression.js";
import { ConditionOperators } from "./operators.js";
import { logical } from "./precedence.js";
import { Spelling } from "./spelling.js";
import { consume } from "./tree.js";

/**
 * Reads one expression, and stops at the first token that cannot continue it.
 *
 * The library gets each condition between ANDs and ORs as a text of its own, because it groups those two differently in
 * each clause. So it does each argument of a call and each part of a CASE, because its time on a syntax error is
 * exponential in the nesting.
 */
export function readExpression(cursor: Cursor): Expression {
  const alternatives: Expression[] = [];
  do {
    const conditions: Expression[] = [];
    do conditions.push(readCondition(cursor));
    while (cursor.accept("AND"));
    alternatives.push(logical("and", conditions));
  } while (cursor.accept("OR"));
  return logical("or", alternatives);
}

/** Reads an expression, which then stands in the text as one placeholder. */
export function spellExpression(cursor: Cursor, spelling: Spelling): void {
  spelling.place("term", readExpression(cursor));
}

function readCondition(cursor: Cursor): Expression {
  const spelling = new Spelling("SELECT");
  const operators = new ConditionOperators(cursor, spelling);
  operators.spellNegations();
  do {
    operators.spellSigns();
    spellOperand(cursor, spelling);
  } while (operators.spellOperator());
  const sole = spelling.sole("term");
  if (sole) return sole;
  const select = spelling.parse(cursor);
  consume(select, "columns");
  consume(select.columns[0], "expr");
  return lowerExpression(select.columns[0].expr, spelling);
}

function spellOperand(cursor: Cursor, spelling: Spelling): void {
  const { position } = spelling;
  spellPrimary(cursor, spelling);
  const applySuffixes = readSuffixes(cursor);
  if (applySuffixes) spelling.enclose(position, ([operand]) => applySuffixes(operand));
}

function spellPrimary(cursor: Cursor, spelling: Spelling): void {
  const { start } = cursor;

  if (atCase(cursor)) {
    cursor.nested(() => spellCase(cursor, spelling));
  } else {
    const operand = readOperand(cursor);
    if (operand) spelling.place("term", operand);
    else spellNamed(cursor, spelling, start);
  }
}

/** What starts with a name: a call, `t.*` or a column. */
function spellNamed(cursor: Cursor, spelling: Spelling, start: number): void {
  if (!isIdentifier(cursor.peek())) throw cursor.error("an expression");
  // What follows `IDENTIFIER('a').` is a field of the column `a`, and never a column of the table `a`.
  const isWhole = cursor.peek().spelt !== undefined && cursor.peek(3).key !== "(";
  const name = isWhole ? [cursor.identifier()] : cursor.name();
  if (cursor.at("(")) spellCall(cursor, spelling, name, start);
  else if (cursor.accept(".", "*")) spelling.place("term", readStar(cursor, name, start));
  else spelling.place("term", { kind: "column", name, span: cursor.spanFrom(start) });
}

/** A column may be named `case`. */
function atCase(cursor: Cursor): boolean {
  return cursor.at("CASE") && !cursor.endsAfter(1) && ![",", ".", "=", "FROM", "AS"].includes(cursor.peek(1).key);
}

/** The library decides whether the keywords are in order. */
function spellCase(cursor: Cursor, spelling: Spelling): void {
  spelling.copy(cursor, "CASE");
  if (!cursor.at("WHEN")) spellExpression(cursor, spelling);
  for (;;) {
    if (!["WHEN", "THEN", "ELSE"].some((keyword) => spelling.copy(cursor, keyword))) break;
    spellExpression(cursor, spelling);
  }
  if (!spelling.copy(cursor, "END")) throw cursor.error("WHEN, THEN, ELSE or END");
}

/** The library gets the arguments. DISTINCT, FILTER, OVER and the like, which it reads only in part, stay with the name. */
function spellCall(cursor: Cursor, spelling: Spelling, name: Name, start: number): void {
  const { position } = spelling;
  const modifiers = cursor.inside((inner): Partial<Call> => (inner.done ? {} : spellArguments(inner, spelling)));
  const clauses = readCallClauses(cursor);
  const nulls = modifiers.nulls ?? clauses.nulls;
  const call = { ...plainCall(name.join("."), [], cursor, start), ...modifiers, ...clauses, nulls };
  spelling.enclose(position, (args) => ({ ...call, args }));
}

function spellArguments(cursor: Cursor, spelling: Spelling): Pick<Call, "distinct" | "nulls"> {
  const distinct = readQuantifier(cursor) === "DISTINCT";
  do {
    const named = readNamedArgument(cursor);
    if (named) spelling.place("term", named);
    else spellExpression(cursor, spelling);
  } while (spelling.copy(cursor, ","));
  return { distinct, nulls: readNullTreatment(cursor) };
}
