// Keys that take the engine's special paths: grids, ranked ranges, packed 64-bit values and subdivided partitions.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Session } from "spillway";
import { afterAll, describe, expect, test } from "vitest";
import { findDifference } from "./support/compare-rows.mjs";
import { openDuckDb, sqlString } from "./support/duckdb.mjs";

const folder = mkdtempSync(join(tmpdir(), "spillway-keys-"));
const tables = { t: join(folder, "t.parquet") };
const ROWS = 150_000;

const random = (seed, limit) => `(hash(i, ${seed}) % ${limit})::bigint`;
const sometimesNull = (seed, value) => `case when ${random(seed, 13)} > 0 then ${value} end`;
const huge = (seed) => `((hash(${seed})::hugeint) - 9223372036854775808)::bigint`;

const KEYS = {
  rising: "i // 3",
  falling: sometimesNull(1, "(1000 - i // 2)::int"),
  // A grid serves the first rows, and then no longer.
  scattering: `case when i < 60000 then ${random(2, 5000)} else ${random(3, 40_000)} * 1000003 end`,
  sparse: sometimesNull(4, `${random(5, 50_000)} * 97 - 2000000`),
  hashed: sometimesNull(6, huge(random(7, 70_000))),
  // Wide values start in the middle of a page and of a frame.
  mixed: `case when i % 50000 < 20011 then ${random(8, 9000)} else ${huge(random(9, 60_000))} end`,
  edge: `9007199254740980 + ${random(10, 30)}`,
  word: sometimesNull(11, `substring(md5(${random(12, 40_000)}::varchar), 1, ${random(13, 14)})`),
};

const QUERIES = [
  ...Object.keys(KEYS).flatMap((key) => [
    `select count(*), count(k), sum(n * n), sum(s * n), min(k), max(k), max(w) from (
      select ${key} as k, count(*) as n, sum(id) as s, min(word) as w from t group by ${key}) g`,
    `select count(*), sum(n * s) from (select count(*) as n, sum(id) as s from t group by ${key}, small, id % 3 = 0) g`,
    `select count(*), count(b.id), sum(a.id - b.id), max(b.hashed), min(b.mixed)
     from (select * from t where id % 1000 < 900) a left join (select * from t where id % 2 = 0 and word <> '') b
     on a.${key} = b.${key} ${key === "edge" || key === "word" ? "and a.rising = b.rising" : ""}`,
    `select count(*), sum(id) from t where ${key} in (select ${key} from t where id % 211 = 0)`,
    `select id, ${key} from t order by ${key} desc nulls first, id offset ${ROWS - 9000}`,
  ]),
  `select small, count(distinct hashed), sum(distinct sparse), count(distinct word) filter (where id > 9), max(word),
   count(*), var_pop(id) from t where id % 7 > 0 group by small order by small nulls first`,
  `select small, edge, count(*), sum(id) filter (where id > 9), min(word), var_pop(id), avg(small) from t
   group by cube(small, edge) order by grouping(small), grouping(edge), small nulls first, edge`,
  `select small, count(distinct edge), count(id) from t group by grouping sets ((small), (), (small))
   order by grouping(small), small nulls first`,
  "select count(distinct rising), max(distinct word), count(distinct mixed), sum(id) from t where id < 0",
  "select sum(cast(hashed as decimal(30,0))), sum(mixed % 1000), max(cast(mixed as string)) from t",
  "select id from t order by small nulls last, id limit 1100000 offset 140000",
];

const columns = Object.entries(KEYS).map(([name, value]) => `${value} as ${name}`);
const source = `select i as id, ${sometimesNull(14, `${random(15, 6)}::int - 2`)} as small, ${columns} from range(${ROWS}) t(i)`;
const writer = await openDuckDb();
await writer.query(`copy (${source}) to ${sqlString(tables.t)} (row_group_size 50000, dictionary_size_limit 100)`);
writer.close();
const duckdb = await openDuckDb(tables);

afterAll(() => {
  duckdb.close();
  rmSync(folder, { recursive: true });
});

describe.each([
  ["broadcast", {}],
  ["shuffled into large partitions", { "spark.sql.autoBroadcastJoinThreshold": -1, "spark.sql.shuffle.partitions": 1 }],
])("%s", (_, conf) => {
  const session = new Session({ tables, conf, threads: 2 });
  afterAll(() => session.close());

  test.each(QUERIES)("%s", async (sql) => {
    const rows = await (await session.sql(sql)).toText();
    expect(findDifference(rows, await duckdb.query(sql))).toBeUndefined();
  });
});
