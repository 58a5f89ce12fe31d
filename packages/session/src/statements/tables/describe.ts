import { matchesPattern, providerNamed, withoutSecrets } from "@spillway/core/engine";
import { SpillwayError, typeName } from "@spillway/core/plan";
import { type ast, quoteName, type SourceReference, sameName, scannedColumns } from "@spillway/planner";
import type { Rows } from "../../backend.js";
import { lastPart } from "../../catalog/names.js";
import type { StoredColumn } from "../../catalog/stored.js";
import type { StatementContext } from "../../local/statement-context.js";
import { itemOf, selectOf } from "../../local/syntax-builders.js";
import { stringRows } from "../../results/rows.js";
import { positionOf } from "./columns.js";
import { describeAsJson } from "./describe-json.js";
import { partitionName, partitionsNotFound } from "./partitions.js";
import { detailsOf } from "./table-details.js";
import { partitionsOf, patternOf, targetOf } from "./target.js";

type Line = readonly (string | null)[];

const HEADINGS = ["col_name", "data_type", "comment"];
const STATISTICS = ["min", "max", "num_nulls", "distinct_count", "avg_col_len", "max_col_len", "histogram"];

function lineOf({ name, type, length, comment }: StoredColumn): Line {
  return [name, length ? `${length.kind}(${length.limit})` : typeName(type), comment ?? null];
}

function section(title: string, lines: readonly Line[]): Line[] {
  return lines.length > 0
    ? [["", "", ""], [`# ${title}`, "", ""], ...lines.map(([first, second, third = ""]) => [first, second, third])]
    : [];
}

export async function describeQuery({ query }: ast.DescribeQuery, context: StatementContext): Promise<Rows> {
  const { schema, resolved, tables } = await context.bind(query);
  const scanned = scannedColumns(resolved.plan);
  // A column that comes straight from a table keeps the comment with which it was declared.
  const commentAt = (position: number) => {
    const origin = scanned.get(resolved.columns[position].attribute.id);
    const field: StoredColumn | undefined = origin && tables.get(origin.table)?.schema[origin.ordinal];
    return field?.comment;
  };
  return stringRows(
    HEADINGS,
    schema.map((column, position) => lineOf({ ...column, comment: commentAt(position) })),
  );
}

export async function describeTable(statement: ast.DescribeTable, context: StatementContext): Promise<Rows> {
  const { table, column, extended } = statement;
  const { catalog } = context.state;
  const columns = await columnsOf(table, context);
  const line = (name: string) => lineOf(columns[positionOf(name, columns)]);
  if (column) return describeColumn(column, columns, statement, context);
  const entry = table.kind === "table" ? catalog.find(table.name) : undefined;
  if (statement.asJson) return stringRows(["json_metadata"], [[describeAsJson(entry, columns, catalog.warehouse)]]);
  const partitions = entry?.stored?.kind === "table" ? entry.stored.partitionedBy.map(line) : [];
  const ofPartition = table.kind === "table" ? await partitionDetails(table.name, statement.partition, context) : [];
  const defaults = columns.flatMap(({ name, type, defaultText }) =>
    defaultText === undefined ? [] : [[name, typeName(type), defaultText]],
  );
  return stringRows(HEADINGS, [
    ...columns.map(lineOf),
    ...(partitions.length > 0
      ? [["# Partition Information", "", ""], ["# col_name", "data_type", "comment"], ...partitions]
      : []),
    ...section("Detailed Partition Information", extended ? ofPartition : []),
    ...section(
      "Detailed Table Information",
      extended && entry?.stored ? detailsOf(entry, entry.stored, catalog.warehouse) : [],
    ),
    ...section("Column Default Values", defaults),
  ]);
}

/** Spillway keeps no statistics in its catalog, so they are shown as Spark shows those that were never computed. */
function describeColumn(
  name: ast.Name,
  columns: readonly StoredColumn[],
  { table, extended }: ast.DescribeTable,
  context: StatementContext,
): Rows {
  const isQualified =
    name.length > 1 && table.kind === "table" && sameName(name[name.length - 2], lastPart(table.name));
  const own = (isQualified ? name.slice(-1) : name).join(".");
  const values = lineOf(columns[positionOf(own, columns, "COLUMN_NOT_FOUND", context.functionContext.modes)]);
  return stringRows(
    ["info_name", "info_value"],
    [...HEADINGS, ...(extended ? STATISTICS : [])].map((heading, index) => [heading, values[index] ?? "NULL"]),
  );
}

/** Of the one partition that `partition` names. */
export async function partitionDetails(
  name: ast.Name,
  partition: ast.PartitionSpec,
  context: StatementContext,
): Promise<Line[]> {
  if (partition.length === 0 || context.state.catalog.isDryRun) return [];
  if (context.state.catalog.find(name)?.kind === "view") {
    throw new SpillwayError(
      "FORBIDDEN_OPERATION",
      `${quoteName(name)} is a view, so it has no partitions to describe.`,
    );
  }
  const target = targetOf(name, "DESCRIBE PARTITION", context);
  const pattern = patternOf(partition, target.table, context, "PARTITIONS_NOT_FOUND");
  if (pattern.includes(undefined)) {
    const message = `PARTITION must give a value for each of ${target.table.partitionedBy.join(", ")}.`;
    throw new SpillwayError("INVALID_SQL_SYNTAX", message);
  }
  const found = (await partitionsOf(target, context)).find(({ values }) => matchesPattern(values, pattern));
  if (!found) throw partitionsNotFound(pattern, target);
  return [
    ["Partition Values", `[${partitionName(found.values, target.table).replaceAll("/", ", ")}]`],
    ["Location", withoutSecrets(found.path)],
  ];
}

/** As declared, or else as `SELECT *` gives them. */
export async function columnsOf(from: SourceReference, context: StatementContext): Promise<readonly StoredColumn[]> {
  const entry = from.kind === "table" ? context.state.catalog.find(from.name) : undefined;
  const table = entry?.stored?.kind === "table" ? entry.stored : undefined;
  // The columns of a Delta or Iceberg table may have changed since they were declared.
  if (table?.columns.length && !providerNamed(table.format)) return table.columns;
  const { span } = from;
  const { selected, types, columns = selected } = entry?.kind === "view" ? entry.view : {};
  // A view that keeps its types can be described even while its query is broken.
  const { schema } =
    columns && types
      ? { schema: columns.map((name, position) => ({ name, type: types[position] })) }
      : await context.bind(selectOf([itemOf({ kind: "star", qualifier: [], except: [], span })], span, from));
  const commentAt = (index: number) =>
    entry?.kind === "view"
      ? entry.columnComments?.[index]
      : entry?.definition?.columns.find(({ name }) => sameName(name, schema[index].name))?.comment;
  return schema.map((column, index) => ({ ...column, nullable: true, comment: commentAt(index) ?? undefined }));
}
