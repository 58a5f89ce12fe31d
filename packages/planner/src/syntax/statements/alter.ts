import { unsupported } from "@spillway/core/plan";
import type { Cursor } from "../cursor.js";
import { NO_OPTIONS, readOptions } from "../options.js";
import { QUERY_STARTS } from "../queries.js";
import { readSerdeProperties } from "../row-format.js";
import { readTableName } from "../tables.js";
import {
  type Mutable,
  readColumnDefinition,
  readColumnType,
  readComment,
  readLocation,
  readPartitionSpec,
  readPropertyKey,
  readSchemaMode,
  readViewQuery,
} from "./table-parts.js";
import type {
  Alter,
  AlterAction,
  ColumnChange,
  NewColumn,
  NewPartition,
  PartitionFilter,
  PartitionSpec,
} from "./table-tree.js";

export function readAlter(cursor: Cursor, start: number): Alter {
  const keyword = cursor.acceptAny("TABLE", "VIEW");
  if (!keyword) throw unsupported(`ALTER ${cursor.take().key}`, cursor.spanFrom(start));
  const name = readTableName(cursor);
  const change = readCommonAction(cursor) ?? (keyword === "TABLE" ? readTableAction(cursor) : readViewAction(cursor));
  if (change)
    return {
      kind: "alter",
      object: keyword === "TABLE" ? "table" : "view",
      name,
      change,
      span: cursor.spanFrom(start),
    };
  const words = [cursor.take(), ...(cursor.done ? [] : [cursor.take()])].map(({ key }) => key).join(" ");
  throw unsupported(`ALTER ${keyword} … ${words}`, cursor.spanFrom(start));
}

/** Reads `[MSCK] REPAIR TABLE` from its word TABLE on. */
export function readRepair(cursor: Cursor, start: number): Alter {
  cursor.expect("TABLE");
  const name = readTableName(cursor);
  const mode = cursor.acceptAny("ADD", "DROP", "SYNC");
  if (mode) cursor.expect("PARTITIONS");
  const change = { action: "repair", adds: mode !== "DROP", drops: mode === "DROP" || mode === "SYNC" } as const;
  return { kind: "alter", object: "table", name, change, span: cursor.spanFrom(start) };
}

export function readUnsetKeys(cursor: Cursor): string[] {
  cursor.accept("IF", "EXISTS");
  return cursor.bracketedList(readPropertyKey);
}

function readCommonAction(cursor: Cursor): AlterAction | undefined {
  if (cursor.accept("RENAME", "TO")) return { action: "rename", to: readTableName(cursor) };
  if (cursor.accept("SET", "TBLPROPERTIES")) return { action: "set-properties", set: readOptions(cursor), unset: [] };
  if (cursor.accept("UNSET", "TBLPROPERTIES"))
    return { action: "set-properties", set: NO_OPTIONS, unset: readUnsetKeys(cursor) };
  return undefined;
}

function readViewAction(cursor: Cursor): AlterAction | undefined {
  const schemaMode = readSchemaMode(cursor);
  if (schemaMode) return { action: "set-schema-mode", schemaMode };
  const hasQuery = cursor.accept("AS") || QUERY_STARTS.has(cursor.peek().key);
  return hasQuery ? { action: "set-query", ...readViewQuery(cursor) } : undefined;
}

function readTableAction(cursor: Cursor): AlterAction | undefined {
  if (cursor.at("PARTITION")) return readPartitionAction(cursor, readPartitionSpec(cursor));
  if (cursor.accept("RECOVER", "PARTITIONS")) return { action: "repair", adds: true, drops: false };
  if (cursor.accept("SET", "LOCATION")) return { action: "set-location", location: cursor.string() };
  if (cursor.accept("SET", "SERDEPROPERTIES")) return { action: "set-serde", properties: readOptions(cursor) };
  if (cursor.accept("SET", "SERDE"))
    return { action: "set-serde", serde: cursor.string(), properties: readSerdeProperties(cursor) };
  if (cursor.accept("ADD", "COLUMNS") || cursor.accept("ADD", "COLUMN")) {
    const columns = cursor.at("(") ? cursor.bracketedList(readNewColumn) : cursor.list(readNewColumn);
    // Hive's CASCADE also changes the partitions' columns, which here are always the table's.
    cursor.acceptAny("CASCADE", "RESTRICT");
    return { action: "add-columns", columns };
  }
  if (cursor.accept("DROP", "COLUMNS") || cursor.accept("DROP", "COLUMN")) {
    const ifExists = cursor.accept("IF", "EXISTS");
    const names = cursor.at("(") ? cursor.bracketedList(readColumnName) : cursor.list(readColumnName);
    return { action: "drop-columns", names, ifExists };
  }
  if (cursor.accept("RENAME", "COLUMN")) {
    const from = readColumnName(cursor);
    cursor.expect("TO");
    return { action: "rename-column", from, to: cursor.identifier() };
  }
  if (cursor.acceptAny("ALTER", "CHANGE")) {
    cursor.accept("COLUMN");
    return { action: "change-columns", changes: cursor.list(readColumnChange) };
  }
  if (cursor.accept("CLUSTER", "BY")) {
    if (!cursor.accept("NONE")) cursor.bracketedList((inner) => inner.name());
    return { action: "set-properties", set: NO_OPTIONS, unset: [] };
  }
  if (!["PARTITION", "IF"].includes(cursor.peek(1).key)) return undefined;
  if (cursor.accept("ADD")) {
    const ifNotExists = cursor.accept("IF", "NOT", "EXISTS");
    const partitions: NewPartition[] = [];
    do partitions.push({ spec: readRequiredSpec(cursor), location: readLocation(cursor) });
    while (!cursor.done);
    return { action: "add-partitions", ifNotExists, partitions };
  }
  if (!cursor.accept("DROP")) return undefined;
  const ifExists = cursor.accept("IF", "EXISTS");
  const specs = cursor.list(readPartitionFilter);
  cursor.accept("PURGE");
  return { action: "drop-partitions", ifExists, specs };
}

function readNewColumn(cursor: Cursor): NewColumn {
  const definition = readColumnDefinition(cursor);
  if (cursor.accept("FIRST")) return { definition, after: null };
  return cursor.accept("AFTER") ? { definition, after: cursor.identifier() } : { definition };
}

function readColumnName(cursor: Cursor): string {
  const { start } = cursor;
  const [name, ...fields] = cursor.name();
  if (fields.length > 0) throw unsupported("Dropping or renaming a field of a struct", cursor.spanFrom(start));
  return name;
}

function readPartitionFilter(cursor: Cursor): PartitionFilter {
  cursor.expect("PARTITION");
  return cursor.bracketedList((inner) => {
    const name = inner.identifier();
    const operator = inner.accept("!=") ? "<>" : inner.acceptAny("<", "<=", ">", ">=", "<>");
    return { name, operator, value: operator || inner.accept("=") ? inner.expression() : undefined };
  });
}

function readRequiredSpec(cursor: Cursor): PartitionSpec {
  if (!cursor.at("PARTITION")) throw cursor.error("PARTITION");
  return readPartitionSpec(cursor);
}

function readPartitionAction(cursor: Cursor, spec: PartitionSpec): AlterAction | undefined {
  if (cursor.accept("RENAME", "TO")) return { action: "rename-partition", spec, to: readRequiredSpec(cursor) };
  return cursor.accept("SET", "LOCATION") ? { action: "locate-partition", spec, location: cursor.string() } : undefined;
}

function readColumnChange(cursor: Cursor): ColumnChange {
  const { start } = cursor;
  const change: Mutable<ColumnChange> = { name: cursor.name().join(".") };
  if (cursor.accept("TYPE")) Object.assign(change, readColumnType(cursor));
  else if (cursor.at("COMMENT") && cursor.peek(1).kind === "string") change.comment = readComment(cursor);
  else if (cursor.accept("SET", "DEFAULT")) change.defaultValue = cursor.expression();
  else if (cursor.accept("DROP", "DEFAULT")) change.dropsDefault = true;
  else if (cursor.accept("DROP", "NOT", "NULL")) change.nullable = true;
  else if (cursor.accept("SET", "NOT", "NULL")) change.nullable = false;
  else if (!cursor.at("FIRST") && !cursor.at("AFTER")) {
    // In Hive's form a whole new definition follows the old name.
    const { nullable: _, ...column } = readColumnDefinition(cursor);
    if (column.name.toLowerCase() !== change.name.toLowerCase())
      throw unsupported("Renaming a column", cursor.spanFrom(start));
    Object.assign(change, column);
  }
  if (cursor.acceptAny("FIRST", "AFTER")) throw unsupported("Moving a column", cursor.spanFrom(start));
  cursor.acceptAny("CASCADE", "RESTRICT");
  return change;
}
