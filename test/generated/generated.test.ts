/** SPILLWAY_QUERIES and SPILLWAY_SEED choose a longer or different run. */
import { DuckDBInstance } from "@duckdb/node-api";
import fc from "fast-check";
import { Session } from "spillway";
import { expect, test } from "vitest";
import { QueryGenerator, TABLES } from "./query-generator.js";

const COUNT = Number(process.env.SPILLWAY_QUERIES ?? 200);
const SEED = Number(process.env.SPILLWAY_SEED ?? 1);

const queries = fc
  .gen()
  .map((draw) => new QueryGenerator((limit) => draw(fc.nat, limit - 1)).query(1 + draw(fc.nat, 1)));

const lines = (rows) =>
  rows.map((row) => JSON.stringify(row.map((cell) => (cell === null ? null : String(cell))))).sort();

test(`${COUNT} generated queries agree with DuckDB`, { timeout: 60_000 + 500 * COUNT }, async () => {
  const database = await DuckDBInstance.create(":memory:", { threads: "1" });
  const reference = await database.connect();
  const shuffled = { "spark.sql.autoBroadcastJoinThreshold": "-1", "spark.sql.shuffle.partitions": "3" };
  const sessions = [new Session({ threads: 1 }), new Session({ threads: 2, conf: shuffled })];
  try {
    for (const [name, rows] of Object.entries(TABLES)) {
      const inserts = [rows.slice(0, 3), rows.slice(3)]
        .filter((part) => part.length > 0)
        .map((part) => `INSERT INTO ${name} VALUES (${part.join("), (")})`);
      for (const sql of [`CREATE TABLE ${name} (a INT, b INT, s STRING)`, ...inserts]) {
        await reference.run(sql);
        for (const session of sessions) await session.sql(sql);
      }
    }
    let compared = 0;
    for (const [index, sql] of fc.sample(fc.noBias(queries), { numRuns: COUNT, seed: SEED }).entries()) {
      const expected = await reference.runAndReadAll(sql).catch((error) => {
        // DuckDB cannot run some correlated outer joins.
        if (!error.message.startsWith("Not implemented")) throw new Error(sql, { cause: error });
      });
      if (!expected) continue;
      const actual = await sessions[index % sessions.length]
        .sql(sql)
        .then((result) => result.toText())
        .then(lines, String);
      expect.soft(actual, sql).toEqual(lines(expected.getRows()));
      compared++;
    }
    expect(compared).toBeGreaterThan(0.9 * COUNT);
  } finally {
    await Promise.all(sessions.map((session) => session.close()));
    reference.closeSync();
    database.closeSync();
  }
});
