import { randomUUID } from "node:crypto";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import {
  checkEmpty,
  childPath,
  findFormat,
  listPartitions,
  providerNamed,
  schemeOf,
  statsOf,
} from "@spillway/core/engine";
import { SpillwayError, STRING, unsupported } from "@spillway/core/plan";
import { type ast, sameName } from "@spillway/planner";
import type { CatalogEntry } from "../../catalog/session-catalog.js";
import type { Location, StoredColumn, StoredTable } from "../../catalog/stored.js";
import { partitioningOf, sourceOfTable } from "../../catalog/table-source.js";
import type { StatementContext } from "../../local/statement-context.js";
import { casingOf, checkDistinctNames, checkStorable, columnsNamed, storedColumn } from "./columns.js";
import { claimName } from "./creation.js";
import { checkDeclaration, withAvroColumns } from "./declared-columns.js";
import { columnsOf } from "./describe.js";
import { deleteOwnedFiles } from "./drop.js";
import { checkProperties } from "./properties.js";
import { storeTable } from "./replace-table.js";
import { declaredFormat, formatForManaged, refuseOnTableFormat, splitPath } from "./table-format.js";
import { destinationOf, writeRows } from "./write-rows.js";

export async function createTable(statement: ast.CreateTable, context: StatementContext): Promise<void> {
  const { catalog } = context.state;
  const replaced = claimName(statement, catalog);
  if (replaced === "skip") return;
  if (statement.mustExist) catalog.require(statement.name);
  const declared = await declaredTable(statement, context);
  checkDistinctNames(
    declared.columns.map(({ name }) => name),
    casingOf(declared, context),
  );
  declared.columns.forEach(checkStorable);
  if (!statement.temporary) return createStored(statement, declared, replaced, context);
  const database = catalog.currentDatabase;
  const path = catalog.warehouse.dataPath(database, declared);
  const completed = statement.query
    ? (await fill(declared, statement.query, path, context)).table
    : await complete(declared, context);
  // A temporary view that declares no columns takes them from its files anew for each query.
  const definition = declared.columns.length > 0 || statement.query ? completed : { ...declared, partitionedBy: [] };
  const source = catalog.sourceOfTable(database, definition);
  catalog.putTemporary({ kind: "table", name: statement.name[0], source, definition }, statement.global);
}

async function createStored(
  { name: written, query }: ast.CreateTable,
  declared: StoredTable,
  replaced: CatalogEntry | undefined,
  context: StatementContext,
): Promise<void> {
  const { catalog } = context.state;
  const { warehouse } = catalog;
  const name = catalog.storedName(written);
  const { location } = declared;
  const old = replaced?.stored;
  const draft = warehouse.filesOf(name.database).begin();
  let files: readonly string[] = [];
  try {
    let table: StoredTable;
    if (query)
      ({ table, files } = await fill(
        declared,
        query,
        "managed" in location ? draft.tableFolder : location.external,
        context,
      ));
    else table = await complete(declared, context);
    storeTable(name, table, old, draft, context);
  } catch (error) {
    if ("external" in location) for (const file of files) rmSync(file, { force: true });
    throw error;
  } finally {
    draft.discard();
  }
  if (old) await deleteOwnedFiles(old, context);
}

/** All that the statement itself says of the table. Its columns are still empty if a query or the files give them. */
async function declaredTable(statement: ast.CreateTable, context: StatementContext): Promise<StoredTable> {
  const { like, comment, transforms } = statement;
  const { path, options } = splitPath(statement.location, statement.options);
  const entry = like && context.state.catalog.require(like);
  const model = entry?.kind === "table" ? entry.definition : undefined;
  const columns = like
    ? await columnsOf({ kind: "table", name: like, options: new Map(), span: statement.span }, context)
    : statement.columns.map((column) => storedColumn(column, context, statement.stringType));
  const copied = model && { format: model.declaredFormat ?? model.format, options: model.options, serde: model.serde };
  const format = declaredFormat(statement, options) ?? copied ?? { format: "parquet", options };
  const location = locationOf(path, statement, context);
  const isOurs = path === undefined;
  if (transforms.length > 0 && !(isOurs && providerNamed(format.format)))
    throw unsupported(`Partitioning by ${transforms[0]}`, statement.span);
  const partitionedBy = like ? (model?.partitionedBy ?? []) : statement.partitionedBy;
  return {
    kind: "table",
    id: randomUUID(),
    ...(isOurs && !(statement.external && format.format === "orc") ? formatForManaged(format) : format),
    // As in Hive, OpenCSVSerde makes every column a string.
    columns: withAvroColumns(columns, partitionedBy, format, statement).map((column) =>
      format.format === "opencsv" && !partitionedBy.some((name) => sameName(name, column.name))
        ? { ...column, type: STRING, length: undefined }
        : column,
    ),
    partitionedBy,
    // As in Spark, the folders of an external Hive table become partitions only by ADD PARTITION, MSCK or INSERT.
    partitions:
      format.serde && !isOurs && !statement.query && partitionedBy.length > 0
        ? { listed: [], discovers: false }
        : undefined,
    transforms: transforms.length > 0 ? transforms : undefined,
    stringType: statement.stringType,
    buckets: statement.buckets ?? model?.buckets,
    location,
    comment: comment ?? statement.properties.get("comment"),
    properties: checkProperties(statement.properties),
  };
}

function locationOf(
  path: string | undefined,
  { name, temporary, external }: ast.CreateTable,
  context: StatementContext,
): Location {
  const { catalog } = context.state;
  if (path !== undefined) return { external: context.location(path) };
  if (temporary) return { external: catalog.isDryRun ? "" : temporaryFolder(context) };
  const stored = catalog.storedName(name);
  const { location } = catalog.warehouse.requireDatabase(stored.database);
  // Hive gives an EXTERNAL table without a LOCATION the folder that a managed one would have, and never deletes it.
  if (external)
    return { external: context.location(childPath(catalog.warehouse.databasePath(stored.database), stored.name)) };
  if (location === undefined) return { managed: stored.name };
  // A table that is being replaced keeps its files until the new one is stored, so the two cannot share a folder.
  const old = catalog.warehouse.relation(stored);
  const usual = context.location(childPath(location, stored.name));
  const folder =
    old?.kind === "table" && catalog.warehouse.dataPath(stored.database, old) === usual ? `${usual}-2` : usual;
  if (!catalog.isDryRun && !schemeOf(folder)) checkEmpty(folder);
  return { external: folder, owned: true };
}

function temporaryFolder({ state }: StatementContext): string {
  const parent = join(state.scratchDirectory, "temporary");
  mkdirSync(parent, { recursive: true });
  return mkdtempSync(join(parent, "table-"));
}

/** Takes the columns from the files where none were declared. */
async function complete(table: StoredTable, context: StatementContext): Promise<StoredTable> {
  const { location } = table;
  const source = sourceOfTable({ ...table, partitionedBy: [] }, "external" in location ? location.external : "");
  if (table.columns.length > 0) {
    const declared = withColumns(table, table.columns);
    // The options are checked now, and not on the first read.
    const isHere = !context.state.catalog.isDryRun && !schemeOf(source.path) && statsOf(source.path);
    if (findFormat(table.format))
      await context.open(isHere ? sourceOfTable(declared, source.path) : { ...source, path: "", mayBeMissing: true });
    else if (isHere && providerNamed(table.format)) await checkDeclaration(declared, source, context);
    return declared;
  }
  if ("managed" in location) {
    throw new SpillwayError("UNABLE_TO_INFER_SCHEMA", "CREATE TABLE needs columns, a query or a location.");
  }
  const { schema, partitionedBy = [] } = await context.open({ ...source, mayBeMissing: false });
  // A table format keeps its own list of columns, which each query looks up again.
  if (providerNamed(table.format)) return table;
  if (table.partitionedBy.length + partitionedBy.length === 0) return { ...table, columns: schema };
  const partitioned = withColumns(
    { ...table, partitionedBy: table.partitionedBy.length > 0 ? table.partitionedBy : partitionedBy },
    schema,
  );
  // Under a glob, or with other folders between the partition folders, only a search of all of them finds the files.
  const found = await listPartitions(
    sourceOfTable(partitioned, source.path),
    partitioningOf(partitioned),
    context.openContext,
  );
  return found.length > 0 ? partitioned : { ...partitioned, partitionedBy: [] };
}

async function fill(declared: StoredTable, query: ast.Query, path: string, context: StatementContext) {
  refuseOnTableFormat(declared, "CREATE TABLE … AS SELECT");
  const bound = await context.bind(query);
  bound.schema.forEach(checkStorable);
  const table = withColumns(
    declared,
    bound.schema.map((column) => ({ ...column, nullable: true })),
  );
  const destination = {
    ...destinationOf(table, path, context),
    mode: "create",
    mustExist: false,
    isDraft: "managed" in table.location,
  } as const;
  return { table, files: await writeRows(bound, destination, context) };
}

/** Spark moves the partition columns to the end, except in a table format such as Delta. */
function withColumns(table: StoredTable, columns: readonly StoredColumn[]): StoredTable {
  const partitions = columnsNamed(table.partitionedBy, columns, "COLUMN_NOT_DEFINED_IN_TABLE");
  const others = columns.filter((column) => !partitions.includes(column));
  if (others.length === 0) {
    throw new SpillwayError(
      "ALL_PARTITION_COLUMNS_NOT_ALLOWED",
      "A table needs a column that is not a partition column.",
    );
  }
  if (table.buckets) columnsNamed(table.buckets.columns, columns, "COLUMN_NOT_DEFINED_IN_TABLE");
  const keepsOrder = providerNamed(table.declaredFormat ?? table.format);
  return {
    ...table,
    columns: keepsOrder ? columns : [...others, ...partitions],
    partitionedBy: partitions.map(({ name }) => name),
  };
}
