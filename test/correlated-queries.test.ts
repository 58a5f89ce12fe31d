import { Session } from "spillway";
import { afterAll, beforeAll, expect, test } from "vitest";
import { findDifference } from "./support/compare-rows.mjs";
import { correlatedQuery, TABLES } from "./support/correlated-queries.js";
import { openDuckDb } from "./support/duckdb.mjs";
import { seeds } from "./support/seeds.js";

let duckdb: Awaited<ReturnType<typeof openDuckDb>>;
let session: Session;

beforeAll(async () => {
  duckdb = await openDuckDb({}, { threads: "1" });
  session = new Session({ threads: 2, conf: { "spark.sql.shuffle.partitions": 3 } });
  for (const [name, rows] of Object.entries(TABLES)) {
    const files = [rows.slice(0, 3), rows.slice(3)].filter((part) => part.length > 0);
    const inserts = files.map((part) => `INSERT INTO ${name} VALUES (${part.join("), (")})`);
    for (const sql of [`CREATE TABLE ${name} (a INT, b INT, s STRING)`, ...inserts]) {
      await duckdb.query(sql);
      await session.sql(sql);
    }
  }
});

afterAll(async () => {
  await session.close();
  duckdb.close();
});

test.for(seeds)("correlated query %i agrees with DuckDB", async (seed, { skip }) => {
  const sql = correlatedQuery(seed);
  await session.sql(`SET spark.sql.autoBroadcastJoinThreshold = ${seed % 2 === 0 ? -1 : "10m"}`);
  const rows = await (await session.sql(sql)).toText().catch((cause) => Promise.reject(new Error(sql, { cause })));
  const expected = await duckdb.query(sql).catch((error) => {
    skip(error.message.startsWith("Not implemented"), "DuckDB cannot run this query");
    throw new Error(sql, { cause: error });
  });
  expect(findDifference(rows, expected, { ordered: false }), sql).toBeUndefined();
});
