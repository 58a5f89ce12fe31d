/** SHOW and DESCRIBE, for tables and what holds them. */
import { SpillwayError, unsupported } from "@spillway/core/plan";
import type { Cursor } from "../cursor.js";
import { QUERY_STARTS, readQuery } from "../queries.js";
import { readTableName, readTableOrFile } from "../tables.js";
import { DATABASE_WORDS, readPartitionSpec, readPropertyKey } from "./table-parts.js";
import type { Show, ShowOfTable } from "./table-tree.js";
import type { Statement } from "./tree.js";

const SHOWN_OBJECTS: ReadonlyMap<string, Show["objects"]> = new Map([
  ["TABLES", "tables"],
  ["VIEWS", "views"],
  ["DATABASES", "databases"],
  ["SCHEMAS", "databases"],
  ["NAMESPACES", "databases"],
  ["CATALOGS", "catalogs"],
]);

export function readShow(cursor: Cursor, start: number): Show | ShowOfTable {
  const ofTable = readShowOfTable(cursor);
  if (ofTable) return { kind: "show-of-table", ...ofTable, span: cursor.spanFrom(start) };
  if (DATABASE_WORDS.some((word) => cursor.accept("CURRENT", word)))
    return { kind: "show", objects: "current-database", span: cursor.spanFrom(start) };
  const { key } = cursor.take();
  const objects = key === "TABLE" && cursor.accept("EXTENDED") ? "table-details" : SHOWN_OBJECTS.get(key);
  if (!objects) throw unsupported(`SHOW ${key}`, cursor.spanFrom(start));
  const namespace = readNamespace(cursor);
  if (objects === "table-details") {
    cursor.expect("LIKE");
    const [pattern, partition] = [cursor.string(), readPartitionSpec(cursor)];
    return { kind: "show", objects, namespace, pattern, partition, span: cursor.spanFrom(start) };
  }
  const pattern = cursor.accept("LIKE") || !cursor.done ? cursor.string() : undefined;
  return { kind: "show", objects, namespace, pattern, span: cursor.spanFrom(start) };
}

function readNamespace(cursor: Cursor) {
  return cursor.acceptAny("FROM", "IN") ? cursor.name() : undefined;
}

function readShowOfTable(cursor: Cursor): Omit<ShowOfTable, "kind" | "span"> | undefined {
  if (cursor.accept("COLUMNS")) {
    const table = readNamespace(cursor);
    if (!table) throw cursor.error("FROM or IN");
    const namespace = readNamespace(cursor);
    const own = table.at(-2);
    if (namespace && own !== undefined && own.toLowerCase() !== namespace.at(-1)?.toLowerCase()) {
      const message = `The table is in the database ${own}, not in ${namespace.join(".")}.`;
      throw new SpillwayError("SHOW_COLUMNS_WITH_CONFLICT_NAMESPACE", message);
    }
    return { what: "columns", table: namespace && table.length === 1 ? [...namespace, ...table] : table };
  }
  if (cursor.accept("PARTITIONS"))
    return { what: "partitions", table: readTableName(cursor), partition: readPartitionSpec(cursor) };
  if (cursor.accept("TBLPROPERTIES")) {
    const table = readTableName(cursor);
    return { what: "properties", table, key: cursor.done ? undefined : cursor.inside(readPropertyKey) };
  }
  if (!cursor.accept("CREATE", "TABLE")) return undefined;
  const table = readTableName(cursor);
  return { what: cursor.accept("AS", "SERDE") ? "serde-creation" : "creation", table };
}

export function readDescribe(cursor: Cursor, start: number): Statement {
  // A lone word is the table's name, whatever else it could mean.
  const keyword = (...keys: string[]) => !cursor.endsAfter(1) && cursor.acceptAny(...keys) !== undefined;
  if (cursor.peek(1).key !== "." && keyword("HISTORY")) {
    const table = readTableOrFile(cursor);
    const limit = cursor.accept("LIMIT") ? cursor.integer() : undefined;
    return { kind: "describe-history", table, limit, span: cursor.spanFrom(start) };
  }
  if (cursor.peek(1).key !== "." && keyword("DETAIL")) throw unsupported("DESCRIBE DETAIL", cursor.spanFrom(start));
  if (keyword("QUERY") || (!keyword("TABLE") && QUERY_STARTS.has(cursor.peek().key))) {
    return { kind: "describe-query", query: readQuery(cursor), span: cursor.spanFrom(start) };
  }
  const extended = keyword("EXTENDED", "FORMATTED");
  const table = readTableOrFile(cursor);
  const partition = cursor.peek(1).key === "(" ? readPartitionSpec(cursor) : [];
  const column = cursor.done || (cursor.at("AS") && !cursor.endsAfter(1)) ? undefined : cursor.name();
  const asJson = cursor.accept("AS", "JSON");
  const span = cursor.spanFrom(start);
  if (asJson && !extended) {
    throw new SpillwayError("DESCRIBE_JSON_NOT_EXTENDED", "AS JSON needs DESCRIBE EXTENDED.", { span });
  }
  if (asJson && (column || partition.length > 0))
    throw unsupported("DESCRIBE … AS JSON of a column or partition", span);
  return { kind: "describe-table", table, extended, partition, column, asJson, span };
}
