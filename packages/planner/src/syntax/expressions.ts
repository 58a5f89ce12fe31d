import type { ColumnReference, Expression, Name, Star } from "./ast.js";
import { readKeywordCall, spellCall } from "./calls.js";
import { type Cursor, isIdentifier } from "./cursor.js";
import { consume } from "./library.js";
import { readLiteral } from "./literals.js";
import { lowerExpression } from "./lower-expression.js";
import { readOperator, readPrefix, takesPredicate, takesRightOperand } from "./operators.js";
import { atSubquery, readQuery } from "./queries.js";
import { readSelectItem } from "./select-items.js";
import { Spelling } from "./spelling.js";

/** Spark reserves none of these, but where an operand follows them they are far likelier a slip than a column. */
const CLAUSE_WORDS: ReadonlySet<string> = new Set(["SELECT", "FROM", "WHERE", "AND", "OR", "THEN", "WHEN"]);
const WORDS_AFTER_COLUMN: ReadonlySet<string> = new Set(
  "FROM AS IS IN NOT LIKE BETWEEN AND OR ASC DESC ORDER HAVING LIMIT".split(" "),
);

/**
 * Parses one expression by itself. The contents of every bracket but a call's come this way, because the library's
 * time is exponential in their nesting.
 */
export function readExpression(cursor: Cursor): Expression {
  const spelling = new Spelling();
  spellExpression(cursor, spelling);
  const sole = spelling.sole("term");
  if (sole && sole.kind !== "operator") return sole;
  const select = spelling.parse("SELECT");
  consume(select, "columns");
  consume(select.columns[0], "expr");
  return lowerExpression(select.columns[0].expr, spelling);
}

export function readExpressions(cursor: Cursor): Expression[] {
  return cursor.list(readExpression);
}

/** Spells operands and operators alike as the factors of one product, which `applyPrecedence` later arranges. */
export function spellExpression(cursor: Cursor, spelling: Spelling): void {
  let predicateMayFollow = true;
  for (;;) {
    let operator = readPrefix(cursor, predicateMayFollow);
    if (!operator) {
      spellOperand(cursor, spelling);
      for (operator = readOperator(cursor); operator && !takesRightOperand(operator); operator = readOperator(cursor)) {
        spelling.write("*");
        spelling.place("term", operator);
      }
      if (!operator) return;
      spelling.write("*");
    }
    spelling.place("term", operator);
    spelling.write("*");
    predicateMayFollow = takesPredicate(operator);
  }
}

function spellOperand(cursor: Cursor, spelling: Spelling): void {
  if (cursor.at("CASE") && !atColumnNamedCase(cursor)) {
    cursor.nested(() => spellCase(cursor, spelling));
    return;
  }
  if (atStrayKeyword(cursor)) throw cursor.error("an expression");
  const { start } = cursor;
  const operand = readLiteral(cursor) ?? readLambda(cursor) ?? readBracket(cursor) ?? readKeywordCall(cursor);
  if (operand) {
    spelling.place("term", operand);
  } else if (cursor.accept("*")) {
    spelling.place("term", readStar(cursor, [], start));
  } else {
    if (!isIdentifier(cursor.peek())) throw cursor.error("an expression");
    const name = cursor.name();
    if (cursor.at("(")) spellCall(cursor, spelling, name, start);
    else if (cursor.accept(".", "*")) spelling.place("term", readStar(cursor, name, start));
    else spelling.place("term", { kind: "column", name, span: cursor.spanFrom(start) });
  }
}

function atColumnNamedCase(cursor: Cursor): boolean {
  return cursor.endsAfter(1) || [",", ".", "=", "FROM", "AS"].includes(cursor.peek(1).key);
}

function atStrayKeyword(cursor: Cursor): boolean {
  if (!CLAUSE_WORDS.has(cursor.peek().key)) return false;
  const { kind, key } = cursor.peek(1);
  if (key === "(") return cursor.at("SELECT") || cursor.at("FROM");
  return kind !== "symbol" && kind !== "end" && !WORDS_AFTER_COLUMN.has(key);
}

function spellCase(cursor: Cursor, spelling: Spelling): void {
  const keyword = (key: string) => {
    cursor.expect(key);
    spelling.write(key);
  };
  keyword("CASE");
  if (!cursor.at("WHEN")) spellExpression(cursor, spelling);
  do {
    keyword("WHEN");
    spellExpression(cursor, spelling);
    keyword("THEN");
    spellExpression(cursor, spelling);
  } while (cursor.at("WHEN"));
  if (cursor.at("ELSE")) {
    keyword("ELSE");
    spellExpression(cursor, spelling);
  }
  keyword("END");
}

function readLambda(cursor: Cursor): Expression | undefined {
  if (cursor.peek(1).key !== "->") return undefined;
  const { start } = cursor;
  const parameters = cursor.at("(") ? cursor.identifiers() : [cursor.identifier()];
  cursor.expect("->");
  return { kind: "lambda", parameters, body: cursor.nested(readExpression), span: cursor.spanFrom(start) };
}

function readBracket(cursor: Cursor): Expression | undefined {
  if (!cursor.at("(")) return undefined;
  const { start } = cursor;
  if (atSubquery(cursor)) {
    return { kind: "scalar-subquery", query: cursor.inside(readQuery), span: cursor.spanFrom(start) };
  }
  return cursor.inside((inner) => {
    if (!inner.contains(",")) return readExpression(inner);
    const items = inner.list(readSelectItem);
    // The comma was inside a type, as in `(m::map<int, int>)`.
    if (items.length === 1) return items[0].expression;
    return { kind: "row", items, span: { start, end: inner.peek().end } };
  });
}

function readStar(cursor: Cursor, qualifier: Name, start: number): Star {
  const hasExcept = cursor.at("EXCEPT", "(") && !atSubquery(cursor, 1) && cursor.accept("EXCEPT");
  const except = hasExcept ? cursor.bracketedList(readColumn) : [];
  return { kind: "star", qualifier, except, span: cursor.spanFrom(start) };
}

export function readColumn(cursor: Cursor): ColumnReference {
  const { start } = cursor;
  return { kind: "column", name: cursor.name(), span: cursor.spanFrom(start) };
}
