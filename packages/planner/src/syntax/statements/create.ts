import { SpillwayError, unsupported } from "@spillway/core/plan";
import type { Cursor } from "../cursor.js";
import { NO_OPTIONS, readOptions } from "../options.js";
import { atSubquery, QUERY_STARTS, readQuery } from "../queries.js";
import { readTableName } from "../tables.js";
import { readStorage } from "./storage.js";
import { readColumnDefinition, readComment, readSchemaMode, readViewQuery } from "./table-parts.js";
import type { Cache, CreateHeader, CreateTable, CreateView } from "./table-tree.js";

/** Reads CREATE TABLE, CREATE VIEW and REPLACE TABLE. */
export function readCreate(cursor: Cursor): CreateTable | CreateView {
  const { start, key } = cursor.take();
  const mustExist = key === "REPLACE";
  const orReplace = mustExist || cursor.accept("OR", "REPLACE");
  const global = cursor.accept("GLOBAL");
  const temporary = cursor.acceptAny("TEMPORARY", "TEMP") !== undefined;
  if (global && !temporary) throw cursor.error("TEMPORARY");
  const external = cursor.accept("EXTERNAL");
  const object = mustExist ? cursor.acceptAny("TABLE") : cursor.acceptAny("TABLE", "VIEW");
  if (!object) throw unsupported(`${key} ${cursor.take().key}`, cursor.spanFrom(start));
  const ifNotExists = cursor.accept("IF", "NOT", "EXISTS");
  const header: CreateHeader = { name: readTableName(cursor), orReplace, ifNotExists, temporary };
  const usesSource = temporary && cursor.peek(cursor.at("(") ? 1 : 0).key === "USING";
  if (object === "VIEW" && !usesSource) return readView(cursor, header, global, start);
  const like = cursor.accept("LIKE") ? readTableName(cursor) : undefined;
  const columns = !like && cursor.at("(") && !atSubquery(cursor) ? cursor.bracketedList(readColumnDefinition) : [];
  const storage = readStorage(cursor, columns);
  const query = !like && (cursor.accept("AS") || QUERY_STARTS.has(cursor.peek().key)) ? readQuery(cursor) : undefined;
  const span = cursor.spanFrom(start);
  if (query && columns.length > 0) {
    throw new SpillwayError("INVALID_SQL_SYNTAX", "CREATE TABLE … AS takes its columns from the query.", { span });
  }
  return { kind: "create-table", ...header, global, external, mustExist, ...storage, columns, like, query, span };
}

function readView(cursor: Cursor, header: CreateHeader, global: boolean, start: number): CreateView {
  const readColumn = (inner: Cursor) => ({ name: inner.identifier(), comment: readComment(inner) });
  const columns = cursor.at("(") ? cursor.bracketedList(readColumn) : undefined;
  let comment: string | undefined;
  let properties = NO_OPTIONS;
  let schemaMode: CreateView["schemaMode"];
  while (!cursor.accept("AS")) {
    if (cursor.at("COMMENT")) comment = readComment(cursor);
    else if (cursor.accept("TBLPROPERTIES")) properties = readOptions(cursor);
    else if (cursor.at("WITH", "SCHEMA")) schemaMode = readSchemaMode(cursor);
    else if (cursor.accept("DEFAULT", "COLLATION"))
      throw unsupported("DEFAULT COLLATION on a view", cursor.spanFrom(start));
    else throw cursor.error("AS");
  }
  const details = { global, columns, comment, properties, schemaMode };
  return { kind: "create-view", ...header, ...details, ...readViewQuery(cursor), span: cursor.spanFrom(start) };
}

export function readCache(cursor: Cursor, start: number): Cache {
  cursor.accept("LAZY");
  cursor.expect("TABLE");
  const name = readTableName(cursor);
  if (cursor.accept("OPTIONS")) readOptions(cursor);
  if (cursor.done) return { kind: "cache", name, span: cursor.spanFrom(start) };
  cursor.accept("AS");
  const query = readViewQuery(cursor);
  const span = cursor.spanFrom(start);
  const header = { name, orReplace: false, ifNotExists: false, temporary: true, global: false };
  const view = { kind: "create-view", ...header, properties: NO_OPTIONS, ...query, span } as const;
  return { kind: "cache", name, view, span };
}
