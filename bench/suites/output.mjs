import { join } from "node:path";
import { sqlString } from "../../test/support/duckdb.mjs";
import { check, compareQuery, timeRuns } from "../measure.mjs";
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

/** DuckDB has no ORC, so it does the same work in Parquet. */
async function compareOrc({ session, duckdb, scratch }, { name, timed }, runs) {
  const [ourPath, theirPath] = ["spillway.orc", "duckdb.parquet"].map((file) => join(scratch, file));
  const summaryOf = (path) =>
    `select count(*), sum(id), sum(account), max(email), max(category), max(amount), max(day), count(note) from ${sqlString(path)}`;
  const writeRuns = timed === "write" ? runs : 1;
  const theirs = await timeRuns(writeRuns, () => duckdb.query(`copy (${ALL}) to ${sqlString(theirPath)}`));
  const ours = await timeRuns(writeRuns, async () => (await session.sql(ALL)).toFile(ourPath));
  const query = { name, sql: summaryOf(ourPath), duckdbSql: summaryOf(theirPath) };
  const read = await compareQuery({ session, duckdb }, query, timed === "read" ? runs : 1);
  return timed === "read" ? read : { spillway: ours.time, duckdb: theirs.time };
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
  { name: "write-orc", label: "Write ORC, against Parquet in DuckDB", timed: "write", compare: compareOrc },
  { name: "read-orc", label: "Read it back, against Parquet in DuckDB", timed: "read", compare: compareOrc },
  { name: "stream", label: "Stream into JS objects", compare: compareStreaming },
];

export function output(options) {
  const works = WORKS.map((work) => ({ ...work, tables: ["events"] }));
  return queryTable("Getting 5M rows out", works, options, (engines, work, runs) => work.compare(engines, work, runs));
}
