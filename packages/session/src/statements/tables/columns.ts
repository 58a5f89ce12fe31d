/** Finds and checks the columns that a statement names or declares. */
import {
  type DataType,
  type Field,
  innerTypes,
  isCollated,
  SpillwayError,
  suggestNearest,
  typeName,
  unsupported,
} from "@spillway/core/plan";
import {
  ANY_CASE,
  type ast,
  type Casing,
  nameKey,
  parseDataType,
  quoteName,
  sameName,
  storable,
  withUsualQuoting,
} from "@spillway/planner";
import type { StoredColumn, StoredTable } from "../../catalog/stored.js";
import type { StatementContext } from "../../local/statement-context.js";
import { defaultOf } from "./column-values.js";

export function positionOf(
  name: string,
  columns: readonly { readonly name: string }[],
  code = "UNRESOLVED_COLUMN",
  casing?: Casing,
): number {
  const exact = columns.findIndex((column) => column.name === name);
  const position = exact >= 0 ? exact : columns.findIndex((column) => sameName(column.name, name, casing));
  if (position >= 0) return position;
  const suggestion = suggestNearest(
    name,
    columns.map((column) => column.name),
  );
  throw new SpillwayError(code, `There is no column named ${quoteName([name])}.${suggestion}`);
}

export function columnsNamed(
  names: readonly string[],
  columns: readonly StoredColumn[],
  code?: string,
  casing?: Casing,
): StoredColumn[] {
  checkDistinctNames(names, casing);
  return names.map((name) => columns[positionOf(name, columns, code, casing)]);
}

export function checkDistinctNames(names: readonly string[], casing = ANY_CASE): void {
  const seen = new Set<string>();
  for (const name of names) {
    if (seen.has(nameKey(name, casing))) {
      throw new SpillwayError("COLUMN_ALREADY_EXISTS", `The column ${quoteName([name])} appears twice.`);
    }
    seen.add(nameKey(name, casing));
  }
}

/**
 * How the names of a table's own columns are told apart. Readers take a file's column in another case where the exact
 * one is missing, and so do partition folders. Names can therefore differ only in case where we write every file whole.
 */
export function casingOf(table: StoredTable, { functionContext }: StatementContext): Casing {
  const keepsCase = "managed" in table.location && ["parquet", "json"].includes(table.format) && !table.serde;
  return keepsCase && table.partitionedBy.length === 0 ? functionContext.modes : ANY_CASE;
}

/** As in Spark, no table can have a column that holds calendar intervals, or maps with collated keys. */
export function checkStorable({ name, type }: Field): void {
  const hasCollatedKeys = (part: DataType): boolean =>
    (part.kind === "map" && isCollated(part.key)) || innerTypes(part).some(hasCollatedKeys);
  if (hasCollatedKeys(type)) throw unsupported(`A collation for the map keys in ${quoteName([name])}`);
  const holdsInterval = (part: DataType): boolean =>
    part.kind === "calendar-interval" || innerTypes(part).some(holdsInterval);
  if (!holdsInterval(type)) return;
  const message = `A table cannot hold the column ${quoteName([name])} of the type ${typeName(type)}. Use INTERVAL YEAR TO MONTH or INTERVAL DAY TO SECOND.`;
  throw new SpillwayError("UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE", message);
}

/**
 * Keeps a DEFAULT as its text, once it has been seen to fit the column.
 * @param stringType A string of the table's DEFAULT COLLATION.
 */
export function storedColumn(
  { defaultValue, typeText, ...definition }: ast.ColumnDefinition,
  context: StatementContext,
  stringType?: DataType,
): StoredColumn {
  const type =
    stringType && typeText
      ? parseDataType(typeText, { ...context.functionContext.modes, stringType })
      : definition.type;
  const declared = { ...definition, type };
  checkStorable(declared);
  if (!defaultValue) return declared;
  const written = context.sql.slice(defaultValue.span.start, defaultValue.span.end);
  const column = { ...declared, defaultText: withUsualQuoting(context.functionContext.modes, written) };
  storable({ column, value: context.withoutSessionValues().constant(defaultOf(column)) }, context.functionContext);
  return column;
}
