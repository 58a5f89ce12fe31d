// Files large enough for the tasks to encode them, and for a query to keep the pages that it reads twice.
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { Session } from "spillway";
import { afterAll, describe, expect, test } from "vitest";
import { findDifference } from "./support/compare-rows.mjs";
import { openDuckDb, sqlString } from "./support/duckdb.mjs";

const folder = mkdtempSync(join(tmpdir(), "spillway-large-"));
const tables = { t: join(folder, "t.parquet"), c: join(folder, "c.csv"), p: join(folder, "p") };
const ROWS = 200_000;
const SOURCE = `select i as id, (hash(i) % 50000)::bigint as k, i % 3 as part, (i / 8)::decimal(12,3) as amount,
  case when i % 11 > 0 then 'a,"' || md5((i % 70001)::varchar) end as text, 'w' || (i % 9) as word from range(${ROWS}) t(i)`;

const writer = await openDuckDb();
await writer.query(`copy (${SOURCE}) to ${sqlString(tables.t)} (row_group_size 30000)`);
await writer.query(`copy (${SOURCE}) to ${sqlString(tables.c)}`);
await writer.query(`copy (${SOURCE}) to ${sqlString(tables.p)} (format parquet, partition_by part)`);
writer.close();
const duckdb = await openDuckDb({ ...tables, p: join(tables.p, "*", "*.parquet") });
const session = new Session({ tables, threads: 2 });

afterAll(async () => {
  await session.close();
  duckdb.close();
  rmSync(folder, { recursive: true });
});

/** Returns the number of rows, and how many of them the tasks encoded. */
async function write(sql, path, options) {
  let encoded = 0;
  const onEvent = (event) => {
    if (event.kind === "task-end") encoded += event.metrics.outputRows;
  };
  const rows = await (await session.sql(sql, { onEvent })).toFile(path, { options });
  return { rows, encoded };
}

/** A hash of each row that also depends on its place. */
async function fingerprint(from) {
  const row = "hash(n, id::bigint, k::bigint, amount::decimal(12,3), text, word)";
  const sql = `select count(*), sum(${row}) from (select row_number() over () as n, * from (${from}))`;
  return (await duckdb.query(sql)).rows;
}

describe.each(["parquet", "csv", "jsonl", "csv.gz"])("one %s file", (extension) => {
  const path = join(folder, `out.${extension}`);

  test.each(["select * from t", "select * from t order by k desc, id", "select * from c"])("%s", async (sql) => {
    expect(await write(sql, path)).toEqual({ rows: ROWS, encoded: ROWS });
    expect(await fingerprint(`from ${sqlString(path)}`)).toEqual(await fingerprint(sql));
  });

  test("keeps to a limit and an offset", async () => {
    const sql = "select * from t order by id desc limit 150000 offset 7";
    expect((await write(sql, path)).rows).toBe(150_000);
    expect(await fingerprint(`from ${sqlString(path)}`)).toEqual(await fingerprint(sql));
  });
});

test("the bounds of row groups from every task are right", async () => {
  const path = join(folder, "bounds.parquet");
  await write("select id, array(word, text) as nested from t", path);
  const sql = `select id, nested[1] from ${sqlString(path)} where id % 1000 = 0 and id between 90000 and 170000`;
  const expected = "select id, word from t where id % 1000 = 0 and id between 90000 and 170000";
  expect((await duckdb.query(sql)).rows).toEqual((await duckdb.query(expected)).rows);
});

test("tasks without rows add nothing", async () => {
  const path = join(folder, "few.csv.gz");
  await write("select id from t union all select id from t where k + id < 0", path);
  const lines = gunzipSync(readFileSync(path)).toString().split("\n");
  expect(lines).toEqual(["id", ...Array.from({ length: ROWS }, (_, id) => String(id)), ""]);
});

test("a JSON array is one array", async () => {
  const path = join(folder, "array.json");
  await write("select id from t", path, { array: "true" });
  expect(JSON.parse(readFileSync(path, "utf8"))).toEqual(Array.from({ length: ROWS }, (_, id) => ({ id })));
});

test("a failure in a late task leaves the old file, and nothing else", async () => {
  const directory = join(folder, "failing");
  mkdirSync(directory);
  const path = join(directory, "out.csv");
  writeFileSync(path, "old");
  await expect(write("select 1 / (id - 190000) from t", path)).rejects.toMatchObject({ code: "DIVIDE_BY_ZERO" });
  expect([readdirSync(directory), readFileSync(path, "utf8")]).toEqual([["out.csv"], "old"]);
});

test("a type that a late row widens starts the file again", async () => {
  const [from, to] = [join(folder, "late.csv"), join(folder, "late.parquet")];
  const values = Array.from({ length: 900_000 }, (_, row) => (row === 700_001 ? "x" : String(row)));
  writeFileSync(from, `v,w\n${values.map((value) => `${value},1`).join("\n")}\n`);
  session.registerTable("late", from);
  expect(await write("select v from late", to)).toMatchObject({ rows: values.length });
  const found = await duckdb.query(`select count(distinct v), max(v) from ${sqlString(to)}`);
  expect(found.rows).toEqual([["900000", "x"]]);
});

test.each(
  ["t", "p"].flatMap((table) => [
    `select count(*), sum(a.amount), max(b.text) from ${table} a join ${table} b on a.k = b.id where b.part < 2`,
    `select part, count(*), min(text) from ${table} where amount > (select avg(amount) from ${table} where text > 'a,"8')
     and k < (select max(k) - 900 from ${table} where id % 2 = 0) group by part order by part`,
    `select count(distinct k), count(distinct text), sum(distinct id % 977), sum(k), max(text) from ${table}`,
  ]),
)("reads a table again: %s", async (sql) => {
  const rows = await (await session.sql(sql)).toText();
  expect(findDifference(rows, await duckdb.query(sql))).toBeUndefined();
});
