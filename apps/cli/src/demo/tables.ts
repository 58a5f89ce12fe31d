import { join } from "node:path";
import { Session } from "@spillway/session";

/** A course shop in which two courses fill most of the carts. */
const TABLES = {
  courses: `
    SELECT CAST(id AS INT) AS course_id, concat('Course ', id) AS title, CAST(19 + id % 180 AS DECIMAL(7, 2)) AS price
    FROM range(1, 1001)`,
  carts: `
    SELECT id AS order_id,
           CAST(CASE WHEN id % 12 < 5 THEN 101 WHEN id % 12 < 10 THEN 103 ELSE 104 + id DIV 12 % 897 END AS INT) AS course_id,
           id * 7919 % 250000 AS user_id,
           date_add(DATE '2025-01-01', CAST(id % 365 AS INT)) AS added_on
    FROM range(1200000)`,
  payments: `
    SELECT id AS order_id, CAST(15 + id % 185 AS DECIMAL(7, 2)) AS paid
    FROM range(0, 1200000, 2)`,
};

export function tablePaths(folder: string): Record<string, string> {
  return Object.fromEntries(Object.keys(TABLES).map((name) => [name, join(folder, `${name}.parquet`)]));
}

/** Returns each table's name and row count. */
export async function generateTables(folder: string, signal: AbortSignal): Promise<[string, number][]> {
  const session = new Session();
  const paths = tablePaths(folder);
  const counts: [string, number][] = [];
  try {
    for (const [name, sql] of Object.entries(TABLES)) {
      counts.push([name, await (await session.sql(sql, { signal })).toFile(paths[name])]);
    }
    return counts;
  } finally {
    await session.close();
  }
}
