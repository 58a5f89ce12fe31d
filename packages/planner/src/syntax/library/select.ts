import { SpillwayError } from "@spillway/core/plan";
import type { Hint, Relation, Select } from "../ast.js";
import { readQuantifier } from "../calls.js";
import { type Cursor, spanOver } from "../cursor.js";
import { atProgram, readProgram } from "../programs.js";
import { readAlias, selectItem } from "../select-items.js";
import { readTransform } from "../transforms.js";
import { readWindowClause } from "../windows.js";
import { lowerGroupBy, spellGroupBy } from "./grouping.js";
import { lowerExpression } from "./lower-expression.js";
import { lowerFrom, spellFrom } from "./relations.js";
import { spellExpression } from "./spell-expression.js";
import { Spelling } from "./spelling.js";
import { consume, type LibraryExpression } from "./tree.js";

/** Parses one block, from SELECT to its QUALIFY clause. `leadingFrom` is the source of `FROM t SELECT …`. */
export function readSelect(cursor: Cursor, leadingFrom?: Relation): Select {
  const { start } = cursor;
  if (atProgram(cursor)) return readProgramBlock(cursor, leadingFrom);
  cursor.expect("SELECT");
  const hints = readHints(cursor);
  const spelling = new Spelling("SELECT");
  if (readQuantifier(cursor) === "DISTINCT") spelling.write("DISTINCT");
  spellItems(cursor, spelling);
  return { ...readClauses(cursor, spelling, leadingFrom), hints, span: cursor.spanFrom(start) };
}

/** The block's clauses choose the rows that go into the program, and all that it prints is selected. */
function readProgramBlock(cursor: Cursor, leadingFrom?: Relation): Select {
  const { start } = cursor;
  const { values, ...program } = readProgram(cursor);
  const items = values.map((value) => selectItem(value));
  const clauses = readClauses(cursor, new Spelling("SELECT *"), leadingFrom, items);
  const span = cursor.spanFrom(start);
  const input: Select = { ...clauses, hints: [], span };
  return { ...selectAllFrom({ kind: "program", ...program, input }), isImplied: false, span };
}

/** Reads all that follows the select list, which is in `spelling` unless `items` has it. */
function readClauses(
  cursor: Cursor,
  spelling: Spelling,
  leadingFrom?: Relation,
  items?: Select["items"],
): Omit<Select, "hints" | "span"> {
  const source = readLateralViews(cursor, leadingFrom);
  // The library decides whether the clauses are in order.
  for (;;) {
    if (!source && spelling.copy(cursor, "FROM")) spellFrom(cursor, spelling);
    else if (spelling.copy(cursor, "WHERE") || spelling.copy(cursor, "HAVING")) spellExpression(cursor, spelling);
    else if (spelling.copy(cursor, "GROUP", "BY")) spellGroupBy(cursor, spelling);
    else break;
  }
  const tree = spelling.parse(cursor);
  const windows = readWindowClause(cursor);
  const qualify = cursor.accept("QUALIFY") ? cursor.expression() : undefined;

  consume(tree, "distinct", "columns", "from", "where", "groupby", "having");
  consume(tree.distinct);
  if (tree.groupby) consume(tree.groupby, "columns");
  const lower = (node: LibraryExpression | null) => (node ? lowerExpression(node, spelling) : undefined);
  return {
    kind: "select",
    distinct: tree.distinct.type === "DISTINCT",
    items:
      items ??
      tree.columns.map((column) => {
        consume(column, "expr", "as");
        const alias = column.as ? spelling.get("alias", column.as) : undefined;
        return selectItem(lowerExpression(column.expr, spelling), alias);
      }),
    from: tree.from ? lowerFrom(tree.from, spelling) : source,
    where: lower(tree.where),
    groupBy: tree.groupby ? lowerGroupBy(tree.groupby.columns, spelling) : undefined,
    having: lower(tree.having),
    qualify,
    windows,
  };
}

/** LATERAL VIEW may follow the select list, where FROM came first or is absent. */
function readLateralViews(cursor: Cursor, from: Relation | undefined): Relation | undefined {
  let source = from;
  while (cursor.at("LATERAL", "VIEW")) {
    const span = spanOver(cursor.peek(), cursor.peek());
    source = readTransform(cursor)?.(source ?? { kind: "values", rows: [{ kind: "row", items: [], span }], span });
  }
  return source;
}

export function selectAllFrom(from: Relation): Select {
  const { span } = from;
  const items = [selectItem({ kind: "star", qualifier: [], except: [], span })];
  return { kind: "select", isImplied: true, hints: [], distinct: false, items, from, windows: [], span };
}

function spellItems(cursor: Cursor, spelling: Spelling): void {
  do {
    spellExpression(cursor, spelling);
    const alias = readAlias(cursor);
    if (alias) {
      spelling.write("AS");
      spelling.place("alias", alias);
    }
    if (atTrailingComma(cursor)) {
      const span = spanOver(cursor.peek(), cursor.peek());
      throw new SpillwayError("TRAILING_COMMA_IN_SELECT", "Remove the comma before FROM.", { span });
    }
  } while (spelling.copy(cursor, ","));
}

/** After a comma, `from` is a column's name unless a table follows it. */
function atTrailingComma(cursor: Cursor): boolean {
  const { kind, key } = cursor.peek(2);
  return cursor.at(",", "FROM") && (key === "(" || (kind !== "symbol" && key !== "FROM" && key !== "AS"));
}

function readHints(cursor: Cursor): Hint[] {
  const hints: Hint[] = [];
  const readComment = (inner: Cursor) => {
    do {
      const { start } = inner;
      const name = inner.identifier().toUpperCase();
      const args = inner.at("(") ? inner.inside((list) => list.expressions()) : [];
      hints.push({ name, args, span: inner.spanFrom(start) });
    } while (inner.accept(",") || !inner.done);
  };
  while (cursor.at("/*+")) cursor.inside(readComment, "/*+");
  return hints;
}
