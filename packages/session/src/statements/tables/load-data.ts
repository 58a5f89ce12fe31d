import { rmSync } from "node:fs";
import { listFiles, localPath } from "@spillway/core/engine";
import { SpillwayError, unsupported } from "@spillway/core/plan";
import { type ast, quoteName } from "@spillway/planner";
import type { StatementContext } from "../../local/statement-context.js";
import { adoptOrc } from "./adopt-orc.js";
import { openColumns, partitionDestination } from "./insert.js";
import { patternOf, targetOf } from "./target.js";
import { changeFolder } from "./write-rows.js";

/** Adds files to a Hive table as they are. As in Hive, LOCAL copies them, and without it they are moved. */
export async function loadData(statement: ast.LoadData, context: StatementContext): Promise<void> {
  const { local, overwrite, span } = statement;
  const found = targetOf(statement.table, "LOAD DATA", context);
  const { table } = await adoptOrc(found, true, context);
  if (!table.serde) throw unsupported(`LOAD DATA into ${quoteName(statement.table)}, which is not a Hive table,`, span);
  // A temporary table's definition cannot be altered.
  const lacking = found.entry.stored ? table.declaredFormat : found.table.declaredFormat;
  if (lacking) throw unsupported(`Loading files in the format ${lacking}`, span);
  const pattern = patternOf(statement.partition, table, context);
  if (pattern.includes(undefined)) {
    throw new SpillwayError("INVALID_PARTITION_OPERATION", "LOAD DATA needs a value for each partition column.", {
      span,
    });
  }
  if (context.state.catalog.isDryRun) return;
  const path = localPath(statement.path, "LOAD DATA");
  const files = await listFiles({ path, mayBeMissing: true }, context.openContext);
  if (files.length === 0)
    throw new SpillwayError("LOAD_DATA_PATH_NOT_EXISTS", `There is no file to load at ${path}.`, { span });
  if (!local) for (const file of files) context.storages.confinement.checkWrite(file.path);
  const columns = openColumns(table, pattern);
  // One file of another format would make the whole table unreadable.
  if (["parquet", "orc"].includes(table.format)) await context.open({ path, format: table.format, schema: columns });
  const { entry } = found;
  if (table !== found.table && entry.stored) context.state.catalog.warehouse.alter(entry, entry.stored, table);
  const destination = {
    ...partitionDestination(targetOf(statement.table, "LOAD DATA", context), pattern, context),
    mode: overwrite ? "overwrite" : "append",
  } as const;
  await changeFolder(destination, columns, context, async (staged) => ({
    written: files.map((file, index) => staged.copyIn(file.path, index)),
  }));
  if (!local) for (const file of files) rmSync(file.path, { force: true });
}
