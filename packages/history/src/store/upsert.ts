import type { Prisma } from "../generated/sqlite/client.js";
import type { Database } from "./database.js";

/** An escaped backslash, or an escape that a database cannot store as text: NUL and lone surrogates. */
const UNSTORABLE = /\\(?:\\|u0000|ud[89a-f][\da-f]{2})/g;
const ROWS_PER_STATEMENT = 2000;

/**
 * Inserts or replaces one log's rows. They travel as one JSON parameter, which is many times faster than
 * `createMany`. Column names come from our own record types, never from a log.
 */
export async function upsert<Row extends object>(
  { client, provider }: Database,
  table: Prisma.ModelName,
  key: readonly (keyof Row & string)[],
  logId: number,
  rows: readonly Row[],
): Promise<void> {
  const [first] = rows;
  if (!first) return;
  const columns = Object.keys(first);
  const list = (names: readonly string[]) => names.map((name) => `"${name}"`).join(", ");
  const source =
    provider === "sqlite"
      ? `SELECT CAST(? AS INTEGER), ${columns.map((_, at) => `value ->> ${at}`).join(", ")} FROM json_each(?) WHERE true`
      : `SELECT $1::int, ${list(columns)} FROM json_populate_recordset(NULL::"${table}", $2::text::json)`;
  const updates = columns
    .filter((name) => !key.some((part) => part === name))
    .map((name) => `"${name}" = excluded."${name}"`);
  const sql = `INSERT INTO "${table}" (${list(["logId", ...columns])}) ${source} ON CONFLICT (${list(["logId", ...key])}) DO UPDATE SET ${updates.join(", ")}`;
  for (let start = 0; start < rows.length; start += ROWS_PER_STATEMENT) {
    const batch = rows.slice(start, start + ROWS_PER_STATEMENT);
    const json = JSON.stringify(
      provider === "sqlite" ? batch.map((row) => columns.map((name) => row[name as keyof Row])) : batch,
    );
    await client.$executeRawUnsafe(
      sql,
      logId,
      json.replace(UNSTORABLE, (found) => (found.length === 2 ? found : "\ufffd")),
    );
  }
}
