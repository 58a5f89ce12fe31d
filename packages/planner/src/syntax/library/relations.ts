import { SpillwayError } from "@spillway/core/plan";
import type { JoinType, Relation } from "../ast.js";
import { type Cursor, spanOver } from "../cursor.js";
import { readTable } from "../tables.js";
import { readTransform } from "../transforms.js";
import { lowerExpression } from "./lower-expression.js";
import { spellExpression } from "./spell-expression.js";
import { Spelling } from "./spelling.js";
import { consume, type LibraryTable, misread } from "./tree.js";

const JOIN_TYPES: ReadonlyMap<string | undefined, JoinType> = new Map([
  ["INNER JOIN", "inner"],
  ["LEFT JOIN", "left"],
  ["RIGHT JOIN", "right"],
  ["FULL JOIN", "full"],
]);

/** Parses a FROM clause by itself: the contents of brackets, or what precedes SELECT. */
export function readFrom(cursor: Cursor): Relation {
  const spelling = new Spelling("SELECT * FROM");
  spellFrom(cursor, spelling);
  return parseFrom(cursor, spelling);
}

/** Reads one join, whose left side is `left`, if a join comes next. */
export function readJoin(cursor: Cursor, left: Relation): Relation | undefined {
  const spelling = new Spelling("SELECT * FROM");
  spelling.place("relation", left);
  return spellJoin(cursor, spelling) ? parseFrom(cursor, spelling) : undefined;
}

function parseFrom(cursor: Cursor, spelling: Spelling): Relation {
  const sole = spelling.sole("relation");
  if (sole) return sole;
  const select = spelling.parse(cursor);
  consume(select, "columns", "from");
  return lowerFrom(select.from ?? [], spelling);
}

export function spellFrom(cursor: Cursor, spelling: Spelling): void {
  spelling.place("relation", readTable(cursor, readFrom));
  for (;;) {
    const transform = readTransform(cursor);
    if (transform) {
      spelling.write("JOIN");
      spelling.place("transform", transform);
    } else if (cursor.accept(",")) {
      // The library would make a table after a comma part of the ON before it. In Spark the comma is a JOIN anyway.
      spelling.write("JOIN");
      spelling.place("relation", readTable(cursor, readFrom));
    } else if (!spellJoin(cursor, spelling)) {
      return;
    }
  }
}

/** The library takes NATURAL, CROSS, SEMI and ANTI for aliases. They become a marker: the right side's alias. */
function spellJoin(cursor: Cursor, spelling: Spelling): boolean {
  const { start } = cursor;
  const natural = cursor.accept("NATURAL");
  if (cursor.at("LEFT", "SEMI") || cursor.at("LEFT", "ANTI")) cursor.take();
  const marked = cursor.acceptAny("CROSS", "SEMI", "ANTI");
  if (natural && marked) {
    const span = cursor.spanFrom(start);
    throw new SpillwayError("INCOMPATIBLE_JOIN_TYPES", `A join cannot be both NATURAL and ${marked}.`, { span });
  }
  const isOuter = !marked && ["LEFT", "RIGHT", "FULL"].some((side) => spelling.copy(cursor, side));
  if (!marked) spelling.copy(cursor, isOuter ? "OUTER" : "INNER");
  if (!spelling.copy(cursor, "JOIN")) {
    if (cursor.start === start) return false;
    throw cursor.error("JOIN");
  }
  spelling.place("relation", readTable(cursor, readFrom));
  if (natural || marked) {
    spelling.write("AS");
    spelling.place("join", { natural, type: marked?.toLowerCase() as JoinType | undefined });
  }
  if (natural) return true;
  if (spelling.copy(cursor, "ON")) {
    spellExpression(cursor, spelling);
  } else if (spelling.copy(cursor, "USING")) {
    spelling.write(`(${cursor.identifiers().map((column) => spelling.placeholder("text", column))})`);
  }
  return true;
}

export function lowerFrom([first, ...joined]: readonly LibraryTable[], spelling: Spelling): Relation {
  consume(first, "table");
  return joined.reduce((left, table) => lowerJoin(left, table, spelling), spelling.get("relation", first.table));
}

function lowerJoin(left: Relation, table: LibraryTable, spelling: Spelling): Relation {
  consume(table, "table", "as", "join", "on", "using");
  const transform = spelling.find("transform", table.table);
  if (transform) return transform(left);
  const right = spelling.get("relation", table.table);
  const marker = table.as ? spelling.get("join", table.as) : {};
  const type = marker.type ?? JOIN_TYPES.get(table.join);
  if (!type) throw misread("a join");
  const on = table.on ? lowerExpression(table.on, spelling) : undefined;
  const using = table.using?.map((column) => spelling.get("text", column.value));
  const span = spanOver(left.span, (on ?? right).span);
  return { kind: "join", type, natural: marker.natural ?? false, left, right, on, using, span };
}
