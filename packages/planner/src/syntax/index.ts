/**
 * Spark SQL text to a typed tree. Only the folder `library` sees node-sql-parser.
 *
 * 1. `lexer` cuts the text into tokens, and `cursor` groups them by bracket.
 * 2. What wraps a SELECT block (commands, WITH, set operators, ORDER BY) is read from the tokens.
 * 3. Each block is spelt anew for the library, with its keywords and operators as they are and with placeholders for
 *    names and literals. The library gives its clauses, joins, calls, CASE expressions and operators their structure.
 * 4. The library's tree is lowered to `ast`, and the chains that it groups differently from Spark are regrouped.
 */

import { type DataType, type Field, SpillwayError, unsupported } from "@spillway/core/plan";
import type { Expression } from "./ast.js";
import { Cursor, type Grammar, groupBrackets, spanOver } from "./cursor.js";
import { readDataType, readField } from "./data-types.js";
import { type Dialect, tokenizeIn } from "./dialect.js";
import { type Evaluate, replaceIdentifierClauses } from "./identifier-clause.js";
import type { Token } from "./lexer.js";
import { readExpression } from "./library/spell-expression.js";
import { checkLength, checkTreeSize } from "./limits.js";
import { readQuery } from "./queries.js";
import { opensBlock } from "./split-statements.js";
import { readCompound } from "./statements/compound.js";
import type { SqlBody } from "./statements/function-tree.js";
import { readResourceStatement } from "./statements/functions.js";
import { readClientCommand } from "./statements/outside-programs.js";
import { readStatement } from "./statements/read-statement.js";
import { readSetStatement } from "./statements/set.js";
import { readSqlBody } from "./statements/sql-function.js";
import type { Statement } from "./statements/tree.js";

export { withUsualQuoting } from "./dialect.js";
export { tokenize } from "./lexer.js";
export { selectAllFrom } from "./library/select.js";
export { splitStatements } from "./split-statements.js";
export type * as ast from "./trees.js";

const grammarOf = (dialect: Dialect): Grammar => ({ dialect, expression: readExpression, query: readQuery });

/** Without `evaluate`, the argument of an IDENTIFIER clause must be a string literal. */
export function parseStatement(sql: string, dialect: Dialect = {}, evaluate?: Evaluate): Statement {
  checkLength(sql);
  const tokens = tokenizeIn(dialect, sql);
  while (tokens.at(-1)?.key === ";") tokens.pop();
  if (tokens.length === 0) throw new SpillwayError("PARSE_EMPTY_STATEMENT", "The statement is empty.");
  if (opensBlock(tokens, 0)) {
    const marker = tokens.find(({ key }) => key === "?");
    if (marker) throw unsupported("A ? marker in BEGIN … END, unlike a :name marker,", spanOver(marker, marker));
    return Cursor.over(sql, groupBrackets(tokens), grammarOf(dialect)).readAll(readCompound);
  }
  const statement =
    readClientCommand(sql, tokens) ??
    readSetStatement(sql, tokens) ??
    readResourceStatement(sql, tokens) ??
    cursorOver(sql, dialect, evaluate, tokens).readAll(readStatement);
  checkTreeSize(statement);
  return statement;
}

export function parseExpression(text: string): Expression {
  return cursorOver(text).readAll(readExpression);
}

/** Reads the `text` of a function's body. */
export function parseSqlBody(text: string, dialect?: Dialect): SqlBody {
  return cursorOver(text, dialect).readAll(readSqlBody);
}

export function parseDataType(text: string, dialect?: Dialect): DataType {
  return cursorOver(text, dialect).readAll(readDataType);
}

/** Reads `a INT, b STRING` or `STRUCT<a: INT, b: STRING>`. */
export function parseSchema(ddl: string, dialect?: Dialect): readonly Field[] {
  return cursorOver(ddl, dialect).readAll((cursor) => {
    const type = cursor.at("STRUCT", "<") || cursor.at("STRUCT", "<>") ? readDataType(cursor) : undefined;
    return type?.kind === "struct" ? type.fields : cursor.list(readField);
  });
}

function cursorOver(text: string, dialect: Dialect = {}, evaluate?: Evaluate, tokens?: readonly Token[]): Cursor {
  checkLength(text);
  const items = groupBrackets(tokens ?? tokenizeIn(dialect, text));
  const grammar = grammarOf(dialect);
  return Cursor.over(text, replaceIdentifierClauses(text, items, grammar, evaluate), grammar);
}
