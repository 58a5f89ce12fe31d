// Joins, aggregates, sorts and windows over many batches, in memory and spilling, against DuckDB.
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Session } from "spillway";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { findDifference } from "./support/compare-rows.mjs";
import { openDuckDb, sqlString } from "./support/duckdb.mjs";

const folder = mkdtempSync(join(tmpdir(), "spillway-operators-"));
const tables = { a: join(folder, "a.parquet"), b: join(folder, "b.parquet") };

const random = (seed, limit) => `(hash(i, ${seed}) % ${limit})::bigint`;
const sometimesNull = (seed, value) => `case when ${random(seed, 11)} > 0 then ${value} end`;

/** `hot` is one value in most rows; `wide` and `huge` lie on both sides of 2^53. */
const rowsOf = (count, seed) => `
  select i as id,
    ${sometimesNull(seed + 1, `${random(seed + 2, 9000)}::int`)} as k,
    (case when ${random(seed + 3, 10)} < 8 then 0 else ${random(seed + 4, 40)} end)::int as hot,
    ${sometimesNull(seed + 5, `(${random(seed + 6, 8000)} - 4000) * 3000000000001`)} as wide,
    ${sometimesNull(seed + 7, `((${random(seed + 8, 7000)} - 3500)::hugeint * (case when i % 2 = 0 then 1 else 98765432109876543210987 end))::decimal(30,0)`)} as huge,
    ${sometimesNull(seed + 9, `repeat('é', ${random(seed + 10, 3)} * 70) || ${random(seed + 11, 3000)}`)} as s,
    ${sometimesNull(seed + 12, `(${random(seed + 13, 2000)} - 1000) / 4`)} as x
  from range(${count}) t(i)`;

const JOIN_TYPES = ["inner", "left", "right", "full"];
const digest = "count(*), count(a.id), count(b.id), sum(a.id * 7 + b.id), max(a.s), min(b.huge)";
const FRAMES = [
  "rows between 3 preceding and 2 following",
  "rows between 5000 preceding and 100 preceding",
  "rows between current row and unbounded following",
  "rows between unbounded preceding and current row",
];

const UNORDERED = [
  ...JOIN_TYPES.flatMap((type) =>
    ["a.k = b.k", "a.wide = b.wide and a.id > b.id", "a.s = b.s and a.hot = b.hot", "a.huge = b.huge"].map(
      (on) => `select ${digest} from a ${type} join b on ${on}`,
    ),
  ),
  // One key holds most of the build side, so splitting by hash cannot shrink it.
  ...JOIN_TYPES.map(
    (type) =>
      `select /*+ SHUFFLE_HASH(b) */ ${digest} from (select * from a where id % 400 = 0) a ${type} join b on a.hot = b.hot and a.k < b.k - 4000`,
  ),
  ...["exists", "not exists"].map(
    (test) => `select count(*), sum(id) from a where ${test} (select 1 from b where a.s = b.s and a.x < b.x)`,
  ),
  "select count(*), sum(id) from a where id % 3 = 0 or wide in (select wide from b)",
  `select ${digest} from (select * from a where id < 30) a full join b on a.k > b.k + 8000`,
  "select k, count(*), sum(wide), sum(huge), min(s), max(x) from a group by k",
  "select wide, s, count(x) from a group by wide, s",
  "select huge, x, count(*) from a group by huge, x",
  "select hot, count(distinct s), count(distinct wide) from a group by hot",
  `select id, row_number() over w, rank() over p, dense_rank() over p, ntile(7) over w, cume_dist() over p, percent_rank() over p
   from a window w as (partition by hot order by k nulls first, id), p as (partition by hot order by k nulls first)`,
  "select id, lag(s, 2, 'none') over w, lead(huge, 5000) over w from a window w as (partition by hot order by id)",
  ...FRAMES.map(
    (frame) =>
      `select id, sum(huge) over w, count(x) over w, max(s) over w, nth_value(k, 3) over w from a window w as (partition by hot order by id ${frame})`,
  ),
  "select id, sum(x) over (partition by hot order by k desc nulls last range between 40 preceding and 7 following) from a",
  "select id, median(x) over (partition by hot), median(x) over () from a",
  "select id, sum(k) over (partition by s), min(wide) over (partition by k order by x nulls first) from a",
];

const ORDERED = [
  "select id, s, huge from a order by s desc nulls last, huge nulls first, id",
  "select id from a order by hot, x desc nulls first, wide nulls last, id desc",
  "select id, s from a order by s nulls last, id limit 5000 offset 17",
];

const MODES = {
  "in memory": {},
  spilling: {
    "spark.shuffle.spill.numElementsForceSpillThreshold": "1000",
    "spark.sql.autoBroadcastJoinThreshold": "-1",
    "spark.sql.shuffle.partitions": "2",
    "spillway.shuffle.inMemory": "false",
  },
};

const expected = new Map();

beforeAll(async () => {
  const writer = await openDuckDb();
  await writer.query(`copy (${rowsOf(40_000, 0)}) to ${sqlString(tables.a)} (row_group_size 8192)`);
  await writer.query(`copy (${rowsOf(15_000, 100)}) to ${sqlString(tables.b)}`);
  writer.close();
  const duckdb = await openDuckDb(tables);
  for (const sql of [...UNORDERED, ...ORDERED]) expected.set(sql, await duckdb.query(sql));
  duckdb.close();
});

afterAll(() => rmSync(folder, { recursive: true }));

describe.each(Object.entries(MODES))("%s", (_, conf) => {
  const scratch = mkdtempSync(join(folder, "scratch-"));
  const session = new Session({ tables, threads: 2, conf: { ...conf, "spark.local.dir": scratch } });
  afterAll(() => session.close());

  test.each([...UNORDERED, ...ORDERED])("%s", async (sql) => {
    const rows = await (await session.sql(sql)).toText();
    expect(findDifference(rows, expected.get(sql), { ordered: ORDERED.includes(sql) })).toBeUndefined();
  });

  test("leaves no scratch file", () => {
    expect(readdirSync(scratch, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())).toEqual(
      [],
    );
  });
});

test.each([
  [
    "a projection",
    "select id, repeat('x', 300000 + cast(id as int)) as text from range(4096)",
    4096 * 300000 + 4096 * 2047.5,
  ],
  [
    "a join",
    "select a.id, concat(b.text, a.id % 10) as text from range(4096) a, (select repeat('y', 300000 + cast(id as int)) text from range(1)) b",
    4096 * 300001,
  ],
])("%s gives long values in short batches", async (_, rows, total) => {
  const session = new Session({ memory: "64m" });
  const result = await session.sql(`select sum(octet_length(text)) from (select * from (${rows}) limit 5000)`);
  expect(await result.toText()).toEqual([[String(total)]]);
  await session.close();
});
