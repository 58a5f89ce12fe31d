import { join } from "node:path";
import { sqlString } from "../../test/support/duckdb.mjs";
import { check, timeRuns } from "../measure.mjs";
import { queryTable } from "./query-table.mjs";

const ALL = "select * from events";
const digestOf = (source) =>
  `select count(*), sum(hash(id, account, email, category, amount, day, note)) from ${source}`;

async function compareWriting({ session, duckdb, scratch }, { name, extension }, runs) {
  const [ourPath, theirPath] = ["spillway", "duckdb"].map((engine) => join(scratch, `${engine}.${extension}`));
  const theirs = await timeRuns(runs, () => duckdb.query(`copy (${ALL}) to ${sqlString(theirPath)}`));
  const ours = await timeRuns(runs, async () => (await session.sql(ALL)).toFile(ourPath));
  const written = await duckdb.query(digestOf(sqlString(ourPath)));
  check(name, [written.rows], await duckdb.query(digestOf("events")));
  return { spillway: ours.time, duckdb: theirs.time };
}

async function compareStreaming({ session, duckdb }, { name }, runs) {
  const sql = "select id, account, email, category, amount from events";
  const weigh = (row) =>
    Number(row.id) + Number(row.account) + row.email.length + row.category.length + Math.floor(row.amount);
  const theirs = await timeRuns(runs, async () => {
    let total = 0;
    for await (const rows of (await duckdb.connection.stream(sql)).yieldRowObjects()) {
      for (const row of rows) total += weigh(row);
    }
    return [[String(total)]];
  });
  const ours = await timeRuns(runs, async () => {
    let total = 0;
    for await (const row of await session.sql(sql)) total += weigh(row);
    return [[String(total)]];
  });
  check(name, ours.results, { rows: theirs.results[0], inexact: [] });
  return { spillway: ours.time, duckdb: theirs.time };
}

const WORKS = [
  { name: "write-parquet", label: "Write Parquet", extension: "parquet", compare: compareWriting },
  { name: "write-csv", label: "Write CSV", extension: "csv", compare: compareWriting },
  { name: "stream", label: "Stream into JS objects", compare: compareStreaming },
];

export function output(options) {
  const works = WORKS.map((work) => ({ ...work, tables: ["events"] }));
  return queryTable("Getting 5M rows out", works, options, (engines, work, runs) => work.compare(engines, work, runs));
}
