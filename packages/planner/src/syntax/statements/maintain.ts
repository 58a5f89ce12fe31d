/** The statements that look after Spark's caches and statistics, and after the files of a Delta table. */
import type { Name } from "../ast.js";
import type { Cursor } from "../cursor.js";
import { readTableName } from "../tables.js";
import { readPartitionSpec } from "./table-parts.js";
import type { Maintain } from "./table-tree.js";

export function readMaintain(cursor: Cursor, keyword: string, start: number): Maintain {
  const subject = keyword === "ANALYZE" ? readAnalyze(cursor) : { table: readSubject(cursor, keyword) };
  return { kind: "maintain", ...subject, span: cursor.spanFrom(start) };
}

export function readOptimize(cursor: Cursor, start: number): Maintain {
  const table = readTableName(cursor);
  cursor.accept("FULL");
  if (cursor.accept("WHERE")) cursor.expression();
  if (cursor.accept("ZORDER", "BY")) cursor.expressions();
  return { kind: "maintain", table, writes: "OPTIMIZE", span: cursor.spanFrom(start) };
}

export function readVacuum(cursor: Cursor, start: number): Maintain {
  const table = readTableName(cursor);
  while (!cursor.done) {
    if (cursor.accept("RETAIN")) cursor.before("HOURS", (hours) => hours.expression());
    else if (!cursor.acceptAny("FULL", "LITE")) cursor.expect("DRY", "RUN");
  }
  return { kind: "maintain", table, writes: "VACUUM", span: cursor.spanFrom(start) };
}

function readSubject(cursor: Cursor, keyword: string): Name | undefined {
  if (keyword === "CLEAR") cursor.expect("CACHE");
  else if (keyword === "UNCACHE") {
    cursor.expect("TABLE");
    const ifExists = cursor.accept("IF", "EXISTS");
    const table = readTableName(cursor);
    return ifExists ? undefined : table;
  } else if (cursor.accept("TABLE")) return readTableName(cursor);
  // REFRESH also takes a function, or a path with or without quotes.
  else
    do cursor.take();
    while (!cursor.done);
  return undefined;
}

function readAnalyze(cursor: Cursor): Pick<Maintain, "table" | "columns"> {
  let table: Name | undefined;
  if (cursor.accept("TABLES")) {
    if (cursor.acceptAny("FROM", "IN")) cursor.name();
  } else {
    cursor.expect("TABLE");
    table = readTableName(cursor);
    readPartitionSpec(cursor);
  }
  cursor.expect("COMPUTE", "STATISTICS");
  if (cursor.accept("FOR", "COLUMNS")) {
    if (!cursor.done) return { table, columns: cursor.list((inner) => inner.identifier()) };
  } else if (!cursor.accept("FOR", "ALL", "COLUMNS")) cursor.accept("NOSCAN");
  return { table };
}
