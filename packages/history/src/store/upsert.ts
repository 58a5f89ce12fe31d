import type { Prisma } from "../generated/sqlite/client.js";
import type { Database } from "./database.js";

/** An escaped backslash, or an escape that a database cannot store as text: NUL and lone surrogates. */
const UNSTORABLE = /\\(?:\\|u0000|ud[89a-f][\da-f]{2})/g;
const ROWS_PER_STATEMENT = 2000;

type Values = Readonly<Record<string, unknown>>;

/** A SELECT that gives the log's id and then `columns` for each row, with its parameters after that id. */
type Source = (table: string, columns: readonly string[], rows: readonly Values[]) => [sql: string, ...json: string[]];

const SOURCES: Record<Database["provider"], Source> = {
  sqlite(_, columns, rows) {
    // Taking a value out of JSON is most of the cost, and most of a task's figures are the same throughout a batch.
    const first = rows[0] ?? {};
    const varying = columns.filter((name) => rows.some((row) => row[name] !== first[name]));
    const fixed = columns.filter((name) => !varying.includes(name));
    const terms = columns.map((name) => (varying.includes(name) ? `value ->> ${varying.indexOf(name)}` : "? ->> '$'"));
    return [
      `SELECT CAST(? AS INTEGER), ${terms.join(", ")} FROM json_each(?) WHERE true`,
      ...fixed.map((name) => toJson(first[name])),
      toJson(rows.map((row) => varying.map((name) => row[name]))),
    ];
  },
  postgresql: (table, columns, rows) => [
    `SELECT $1::int, ${list(columns)} FROM json_populate_recordset(NULL::"${table}", $2::text::json)`,
    toJson(rows),
  ],
};

/**
 * Inserts or replaces one log's rows. They travel as JSON, which is many times faster than `createMany`.
 * Column names come from our own record types, never from a log.
 */
export async function upsert<Row extends object>(
  { client, provider }: Database,
  table: Prisma.ModelName,
  key: readonly (keyof Row & string)[],
  logId: number,
  rows: readonly Row[],
): Promise<void> {
  const columns = Object.keys(rows[0] ?? {});
  const updates = columns
    .filter((name) => !key.some((part) => part === name))
    .map((name) => `"${name}" = excluded."${name}"`);
  const onConflict = `ON CONFLICT (${list(["logId", ...key])}) DO UPDATE SET ${updates.join(", ")}`;
  for (let start = 0; start < rows.length; start += ROWS_PER_STATEMENT) {
    const [select, ...json] = SOURCES[provider](
      table,
      columns,
      rows.slice(start, start + ROWS_PER_STATEMENT) as Values[],
    );
    await client.$executeRawUnsafe(
      `INSERT INTO "${table}" (${list(["logId", ...columns])}) ${select} ${onConflict}`,
      logId,
      ...json,
    );
  }
}

function list(names: readonly string[]): string {
  return names.map((name) => `"${name}"`).join(", ");
}

function toJson(value: unknown): string {
  return JSON.stringify(value).replace(UNSTORABLE, (found) => (found.length === 2 ? found : "\ufffd"));
}
