/** A managed table that is declared ORC holds Parquet, until a statement gives it files that others have written. */
import { randomUUID } from "node:crypto";
import { listFiles } from "@spillway/core/engine";
import { SpillwayError } from "@spillway/core/plan";
import { type ast, quoteName } from "@spillway/planner";
import { sourceOfTable } from "../../catalog/table-source.js";
import type { StatementContext } from "../../local/statement-context.js";
import type { Target } from "./target.js";

export function bringsFiles(change: ast.AlterAction): boolean {
  if (change.action === "add-partitions") return change.partitions.some(({ location }) => location !== undefined);
  return change.action === "set-location" || change.action === "locate-partition";
}

/**
 * Gives the table as it must be stored to take ORC files. Any table but such a managed one stays as it is.
 * @param keepsFiles False when the statement makes the table leave all its present files behind.
 */
export async function adoptOrc(target: Target, keepsFiles: boolean, context: StatementContext): Promise<Target> {
  const { entry, table, path } = target;
  if (table.declaredFormat !== "orc") return target;
  const isLooking = keepsFiles && !context.state.catalog.isDryRun;
  if (isLooking && (await listFiles(sourceOfTable(table, path), context.openContext)).length > 0) {
    const message = `${quoteName([entry.name])} already holds Parquet files in place of ORC, so ORC files cannot join them. Create it with a LOCATION.`;
    throw new SpillwayError("UNSUPPORTED_FEATURE", message);
  }
  // The new id stops any write of Parquet that is under way from committing.
  return { ...target, table: { ...table, id: randomUUID(), format: "orc", declaredFormat: undefined } };
}
