/** Small clauses that many statements about tables share. */
import { unsupported } from "@spillway/core/plan";
import type { Cursor } from "../cursor.js";
import { readDataType } from "../data-types.js";
import { readQuery } from "../queries.js";
import type { ColumnDefinition, PartitionSpec, SchemaMode, ViewQuery } from "./table-tree.js";

export type Mutable<T> = { -readonly [Key in keyof T]: T[Key] };

export const DATABASE_WORDS = ["DATABASE", "SCHEMA", "NAMESPACE"];

export function readComment(cursor: Cursor): string | undefined {
  return cursor.accept("COMMENT") ? cursor.string() : undefined;
}

export function readLocation(cursor: Cursor): string | undefined {
  return cursor.accept("LOCATION") ? cursor.string() : undefined;
}

/** Empty when there is no PARTITION clause. */
export function readPartitionSpec(cursor: Cursor): PartitionSpec {
  if (!cursor.accept("PARTITION")) return [];
  return cursor.bracketedList((inner) => ({
    name: inner.identifier(),
    value: inner.accept("=") ? inner.expression() : undefined,
  }));
}

export function readPropertyKey(cursor: Cursor): string {
  return cursor.atString ? cursor.string() : cursor.name().join(".");
}

export function readViewQuery(cursor: Cursor): ViewQuery {
  const query = readQuery(cursor);
  return { query, queryText: cursor.textOf(query.span) };
}

const SCHEMA_MODES: readonly SchemaMode[] = ["BINDING", "COMPENSATION", "TYPE EVOLUTION", "EVOLUTION"];

export function readSchemaMode(cursor: Cursor): SchemaMode | undefined {
  if (!cursor.accept("WITH", "SCHEMA")) return undefined;
  const mode = SCHEMA_MODES.find((words) => cursor.accept(...words.split(" ")));
  if (!mode) throw cursor.error("BINDING, COMPENSATION or EVOLUTION");
  return mode;
}

export function readColumnType(cursor: Cursor): Pick<ColumnDefinition, "type" | "length"> {
  const typeWord = cursor.peek().key;
  const limit = Number(cursor.peek(1).children?.[0]?.text);
  const type = readDataType(cursor);
  if (type.kind !== "string" || typeWord === "STRING") return { type };
  return { type, length: { kind: typeWord === "VARCHAR" ? "varchar" : "char", limit } };
}

export function readColumnDefinition(cursor: Cursor): ColumnDefinition {
  const { start } = cursor;
  const name = cursor.identifier();
  const typeStart = cursor.start;
  const column: Mutable<ColumnDefinition> = { name, ...readColumnType(cursor), nullable: true };
  column.typeText = cursor.textOf(cursor.spanFrom(typeStart));
  for (;;) {
    if (cursor.accept("NOT", "NULL")) column.nullable = false;
    else if (cursor.accept("DEFAULT")) column.defaultValue = cursor.expression();
    else if (cursor.at("COMMENT")) column.comment = readComment(cursor);
    else if (cursor.accept("GENERATED")) throw unsupported("A generated column", cursor.spanFrom(start));
    else if (cursor.acceptAny("PRIMARY", "UNIQUE", "CHECK", "REFERENCES", "CONSTRAINT"))
      throw unsupported("A constraint other than NOT NULL", cursor.spanFrom(start));
    else return column;
  }
}
