import type { ast } from "@spillway/planner";
import type { Rows } from "../../backend.js";
import type { StatementContext } from "../../local/statement-context.js";
import { noRows } from "../../results/rows.js";
import { alter } from "./alter.js";
import { changeRows } from "./change-rows.js";
import { positionOf } from "./columns.js";
import { createTable } from "./create-table.js";
import { createView } from "./create-view.js";
import { alterDatabase, createDatabase, describeDatabase, dropDatabase, use } from "./databases.js";
import { columnsOf, describeTable } from "./describe.js";
import { describeHistory } from "./describe-history.js";
import { drop, truncate } from "./drop.js";
import { insert, insertDirectory, multiInsert } from "./insert.js";
import { loadData } from "./load-data.js";
import { show, showOfTable } from "./show.js";
import { writableTarget } from "./target.js";
import { withoutLocations } from "./without-locations.js";

/** A statement that another session's commit overtakes has changed nothing, so it starts again from its names. */
export async function executeTableStatement(written: ast.TableStatement, context: StatementContext): Promise<Rows> {
  const statement = context.settings.get("spillway.sql.ignoreLocations") ? withoutLocations(written) : written;
  if (!statement) return noRows();
  if (statement.kind === "multi-insert") {
    await multiInsert(statement, context);
    return noRows();
  }
  return context.withRestarts(async () => (await answer(statement, context)) ?? noRows());
}

type Single = Exclude<ast.TableStatement, ast.MultiInsert>;

async function answer(statement: Single, context: StatementContext): Promise<Rows | undefined> {
  switch (statement.kind) {
    case "show":
      return show(statement, context);
    case "show-of-table":
      return showOfTable(statement, context);
    case "describe-database":
      return describeDatabase(statement, context);
    case "describe-history":
      return describeHistory(statement, context);
    case "describe-table":
      return describeTable(statement, context);
    default:
      await command(statement, context);
      return undefined;
  }
}

type Command = Exclude<
  Single,
  ast.Show | ast.ShowOfTable | ast.DescribeDatabase | ast.DescribeHistory | ast.DescribeTable
>;

function command(statement: Command, context: StatementContext): Promise<void> | void {
  switch (statement.kind) {
    case "use":
      return use(statement, context);
    case "create-database":
      return createDatabase(statement, context);
    case "alter-database":
      return alterDatabase(statement, context);
    case "drop-database":
      return dropDatabase(statement, context);
    case "create-view":
      return createView(statement, context);
    case "create-table":
      return createTable(statement, context);
    case "alter":
      return alter(statement, context);
    case "drop":
      return drop(statement, context);
    case "truncate":
      return truncate(statement, context);
    case "insert":
      return insert(statement, context);
    case "change-rows":
      return changeRows(statement, context);
    case "insert-directory":
      return insertDirectory(statement, context);
    case "load-data":
      return loadData(statement, context);
    case "cache":
      // Spark computes a cached table again when its inputs change, so caching changes no result.
      if (statement.view) return createView(statement.view, context);
      context.state.catalog.require(statement.name);
      return;
    case "maintain":
      return maintain(statement, context);
  }
}

/** Every query lists its files and takes its statistics from them, and a commit deletes the files that it replaces. */
async function maintain({ table, columns, writes, span }: ast.Maintain, context: StatementContext): Promise<void> {
  if (table && writes) await writableTarget(table, writes, context);
  else if (table) context.state.catalog.require(table);
  if (!table || !columns) return;
  const present = await columnsOf({ kind: "table", name: table, options: new Map(), span }, context);
  for (const name of columns) positionOf(name, present, "COLUMN_NOT_FOUND", context.functionContext.modes);
}
