import { randomUUID } from "node:crypto";
import { listFiles, providerNamed } from "@spillway/core/engine";
import { SpillwayError, STRING, sameType, typeName, unsupported, withStrings } from "@spillway/core/plan";
import { type ast, quoteName, sameName } from "@spillway/planner";
import { checkStoredName, isGlobalNamespace, lastPart } from "../../catalog/names.js";
import { formatOfSerde, storedAsOf } from "../../catalog/serdes.js";
import type { CatalogEntry } from "../../catalog/session-catalog.js";
import type { StoredColumn, StoredTable } from "../../catalog/stored.js";
import { sourceOfTable } from "../../catalog/table-source.js";
import type { StatementContext } from "../../local/statement-context.js";
import { adoptOrc, bringsFiles } from "./adopt-orc.js";
import { checkDistinctNames, positionOf, storedColumn } from "./columns.js";
import { createView, keptSchema } from "./create-view.js";
import { columnsOf } from "./describe.js";
import { alterPartitions } from "./partitions.js";
import { withProperties } from "./properties.js";
import { canRewriteColumns, dropColumns, renameColumn, rewriteTable } from "./rewrite-columns.js";
import { refuseOnTableFormat } from "./table-format.js";
import { partitionsOf, type Target, targetOf } from "./target.js";

export async function alter(statement: ast.Alter, context: StatementContext): Promise<void> {
  const { object, name, change, span } = statement;
  const { catalog } = context.state;
  const entry = catalog.require(name);
  if (entry.stored && entry.kind !== object) {
    const code = object === "table" ? "EXPECT_TABLE_NOT_VIEW" : "EXPECT_VIEW_NOT_TABLE";
    throw new SpillwayError(code, `${quoteName(name)} is a ${entry.kind}. Use ALTER ${entry.kind.toUpperCase()}.`);
  }
  if (change.action === "rename") return rename(entry, name, change.to, context);
  if (change.action === "set-query") {
    const { comment, properties = {} } = entry.stored ?? {};
    const schemaMode = entry.kind === "view" ? entry.view.schemaMode : undefined;
    const header = { name, orReplace: true, ifNotExists: false, temporary: !entry.stored };
    const global = !entry.stored && isGlobalNamespace(name.slice(0, -1));
    const details = { global, comment, properties: new Map(Object.entries(properties)), schemaMode };
    const place = global ? { name: name.slice(1) } : {};
    return createView(
      { kind: "create-view", ...header, ...place, ...details, query: change.query, queryText: change.queryText, span },
      context,
    );
  }
  if (!entry.stored) {
    throw new SpillwayError(
      object === "table" ? "EXPECT_TABLE_NOT_VIEW" : "EXPECT_PERMANENT_VIEW_NOT_TEMP",
      `${quoteName(name)} is temporary, and cannot be altered in this way.`,
    );
  }
  const { stored } = entry;
  if (stored.kind === "table" && change.action !== "set-location") refuseOnTableFormat(stored, "This change");
  if (change.action === "set-properties") {
    return catalog.warehouse.alter(entry, stored, withProperties(stored, change.set, change.unset));
  }
  if (change.action === "set-schema-mode") {
    if (entry.kind !== "view" || stored.kind !== "view") return;
    const schema = await columnsOf({ kind: "table", name, options: new Map(), span }, context);
    // Those columns have the view's own names, which may not be its query's.
    const selected = stored.selected ?? schema.map((column) => column.name);
    const fields = schema.map(({ type }, position) => ({ name: selected[position], type }));
    const kept = keptSchema({ ...entry.view, schemaMode: change.schemaMode }, fields, catalog);
    return catalog.warehouse.alter(entry, stored, { ...stored, ...kept });
  }
  const found = targetOf(name, "ALTER TABLE", context);
  const keepsFiles = change.action !== "set-location" || found.table.partitionedBy.length > 0;
  const altered = await alteredTable(
    change,
    bringsFiles(change) ? await adoptOrc(found, keepsFiles, context) : found,
    context,
  );
  if (altered) catalog.warehouse.alter(entry, stored, altered);
}

function rename(entry: CatalogEntry, from: ast.Name, to: ast.Name, { state: { catalog } }: StatementContext): void {
  if (entry.stored) {
    // As in Spark, a new name without a database stays in the old one's.
    const name = to.length === 1 ? { database: entry.database, name: lastPart(to) } : catalog.storedName(to);
    checkStoredName(name.name);
    catalog.warehouse.rename(entry, name, entry.stored);
    return;
  }
  if (to.length > 1)
    throw new SpillwayError("TEMP_VIEW_NAME_TOO_MANY_NAME_PARTS", "A temporary view's name has one part.");
  const namespace = from.slice(0, -1);
  if (catalog.findTemporary([...namespace, ...to]))
    throw new SpillwayError("TABLE_OR_VIEW_ALREADY_EXISTS", `The temporary view ${quoteName(to)} exists already.`);
  catalog.dropTemporary(from);
  catalog.putTemporary({ ...entry, name: to[0] }, isGlobalNamespace(namespace));
}

type TableAction = Exclude<ast.AlterAction, { action: "rename" | "set-query" | "set-properties" | "set-schema-mode" }>;

/** Returns nothing if the table's entry stays as it is, or if the whole table has been replaced. */
async function alteredTable(
  change: TableAction,
  target: Target,
  context: StatementContext,
): Promise<StoredTable | undefined> {
  const { table } = target;
  switch (change.action) {
    case "set-location": {
      // As in Spark, no file moves, and the partitions stay where they are. DROP TABLE will leave the new folder alone.
      const partitions =
        table.partitionedBy.length > 0 ? { listed: await partitionsOf(target, context), discovers: false } : undefined;
      return { ...table, id: randomUUID(), location: { external: context.location(change.location) }, partitions };
    }
    case "set-serde":
      return withSerde(table, change.serde, Object.fromEntries(change.properties));
    case "add-columns":
      return withNewColumns(target, change.columns, context);
    case "drop-columns":
      await dropColumns(change, target, context);
      return undefined;
    case "rename-column":
      await renameColumn(change, target, context);
      return undefined;
    case "change-columns":
      for (const { name } of change.changes) refusePartitionColumn(name, table);
      return {
        ...table,
        columns: change.changes.reduce((columns, each) => withChange(columns, each, table, context), table.columns),
      };
    default: {
      const partitions = await alterPartitions(change, target, context);
      return partitions && { ...table, partitions };
    }
  }
}

function withSerde(table: StoredTable, name: string | undefined, properties: StoredTable["options"]): StoredTable {
  const { serde, format } = table;
  if (!serde) {
    if (name !== undefined) throw unsupported("SET SERDE on a table that is not a Hive table");
    return { ...table, options: { ...table.options, ...properties } };
  }
  const isText = storedAsOf(table.declaredFormat ?? format) === "textfile";
  return {
    ...table,
    format: name !== undefined && isText ? formatOfSerde(name) : format,
    serde: { name: name ?? serde.name, properties: { ...serde.properties, ...properties } },
  };
}

/** The new columns are null in the files that exist, unless those are rewritten, and come before any partition columns at the end. */
async function withNewColumns(
  target: Target,
  declared: readonly ast.NewColumn[],
  context: StatementContext,
): Promise<StoredTable | undefined> {
  const { table, path } = target;
  const added = declared.map(({ definition }) => storedColumn(definition, context, table.stringType));
  checkDistinctNames([...table.columns, ...added].map(({ name }) => name));
  if (added.some(({ nullable }) => !nullable)) throw unsupported("Adding a NOT NULL column");
  const columns = [...table.columns];
  for (const [index, { after }] of declared.entries()) columns.splice(placeFor(after, columns, table), 0, added[index]);
  const altered = { ...table, columns };
  if (added.every(({ defaultText }) => defaultText === undefined) || context.state.catalog.isDryRun) return altered;
  const files = await listFiles({ ...sourceOfTable(table, path), mayBeMissing: true }, context.openContext);
  if (files.length === 0) return altered;
  if (!canRewriteColumns(table)) throw unsupported("Adding a column with a DEFAULT to a table that has files");
  await rewriteTable(target, altered, context);
  return undefined;
}

/** As in Spark, only a table format such as Delta heeds FIRST and AFTER. */
function placeFor(after: ast.NewColumn["after"], columns: readonly StoredColumn[], table: StoredTable): number {
  if (!providerNamed(table.declaredFormat)) return columns.length - table.partitionedBy.length;
  if (after === undefined) return columns.length;
  return after === null ? 0 : positionOf(after, columns) + 1;
}

function refusePartitionColumn(name: string, { partitionedBy, declaredFormat }: StoredTable): void {
  if (providerNamed(declaredFormat) || !partitionedBy.some((column) => sameName(column, name))) return;
  throw new SpillwayError("CANNOT_ALTER_PARTITION_COLUMN", `The partition column ${quoteName([name])} cannot change.`);
}

function withChange(
  columns: readonly StoredColumn[],
  change: ast.ColumnChange,
  { stringType }: StoredTable,
  context: StatementContext,
): StoredColumn[] {
  const old = columns[positionOf(change.name, columns, "UNRESOLVED_COLUMN", context.functionContext.modes)];
  const { type, length, comment = old.comment, nullable = old.nullable, defaultValue } = change;
  // A collation is not in the files, so it can change.
  const keepsFiles = type && sameType(withStrings(type, STRING), withStrings(old.type, STRING));
  if (keepsFiles && stringType && !sameType(type, old.type))
    throw unsupported("Changing a column's collation in a table with a DEFAULT COLLATION");
  if (type && !(keepsFiles && JSON.stringify(length) === JSON.stringify(old.length))) {
    const message = `The type of ${quoteName([old.name])} cannot change from ${typeName(old.type)}, because its files do not.`;
    throw new SpillwayError("NOT_SUPPORTED_CHANGE_COLUMN", message);
  }
  if (old.nullable && !nullable) throw unsupported("Making a column NOT NULL");
  const kept = {
    ...old,
    type: type ?? old.type,
    comment,
    nullable,
    defaultText: change.dropsDefault ? undefined : old.defaultText,
  };
  return columns.map((column) => (column === old ? storedColumn({ ...kept, defaultValue }, context) : column));
}
