/** Percentiles and modes of groups against DuckDB, both by gathering values and by sorting counts. */
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { Session } from "spillway";
import { afterAll, describe, expect, test } from "vitest";
import { findDifference } from "./support/compare-rows.mjs";
import { openDuckDb } from "./support/duckdb.mjs";
import { fileOf, folder } from "./support/formats.js";
import { openSession, textOf } from "./support/sessions.js";

const COLUMNS = `nullif(id % 7, 2) as k, nullif((id * 7919) % 1009, 3) as n, cast((id * id) % 977 as double) / 8 as x,
  id % 3 as w, concat('v', (id * id) % 11) as s, id`;

const session = new Session({ threads: 2, conf: { "spark.sql.shuffle.partitions": "3" } });
const duckdb = await openDuckDb();
afterAll(async () => {
  await session.close();
  duckdb.close();
});

const rowsOf = async (sql: string) => (await session.sql(sql)).toText();
const gathers = async (sql: string, runner = session) =>
  (await textOf(runner, `explain ${sql}`))[0][0].includes("packed_values");

/** The same ids. Nothing bounds the rows of a generator, so percentiles over it sort. */
const sources = (rows: number) => [
  `range(0, ${rows}, 1, 5)`,
  `(select explode(array(id)) as id from range(0, ${rows}, 1, 5))`,
];

test.each([
  ["median(n)"],
  ["median(n), median(x), median(distinct x), median(5), count(distinct s), sum(n), count(*)"],
  [
    "median(x) filter (where w = 1), median(x), median(n) filter (where id < 0), median(distinct n) filter (where w > 0)",
  ],
  ["percentile_cont(0.13) within group (order by x desc), percentile_cont(0.13) within group (order by x)"],
  ["percentile_disc(0.31) within group (order by n desc), percentile_disc(1.0) within group (order by n)"],
  [
    "percentile(x, array(0.9, 0, 0.333))[0], percentile(x, array(0.9, 0, 0.333))[2], approx_percentile(n, 0.01)",
    "quantile_cont(x, 0.9), quantile_cont(x, 0.333), quantile_disc(n, 0.01)",
  ],
  [
    "percentile(x, 0.4, w), percentile(w, 0.4)",
    "list_aggregate(flatten(list(repeat([x], w))), 'quantile_cont', 0.4), quantile_cont(w, 0.4)",
  ],
  [
    "mode(s), mode() within group (order by s desc), mode(n) filter (where id < 0), median(n)",
    `first_of_mode(list(s), 'asc'), first_of_mode(list(s), 'desc'), null, median(n)`,
  ],
])("%s", async (ours, theirs = ours) => {
  await duckdb.query(`create or replace macro first_of_mode(items, direction) as (
    select item from unnest(items) u(item) group by item
    order by count(*) desc, case when direction = 'asc' then item end, item desc limit 1)`);
  for (const grouping of ["", "where id < 0", "group by k", "group by rollup(k, w)", "group by id % 500"]) {
    const expected = await duckdb.query(`select ${theirs} from (select ${COLUMNS} from range(3000) t(id)) ${grouping}`);
    for (const source of sources(3000)) {
      const found = await rowsOf(`select ${ours} from (select ${COLUMNS} from ${source}) ${grouping}`);
      expect(findDifference(found, expected, { ordered: false }), `${source} ${grouping}`).toBeUndefined();
    }
  }
});

describe.each([
  ["in memory", {}],
  ["with spills", { "spark.shuffle.spill.numElementsForceSpillThreshold": 2, "spillway.shuffle.inMemory": false }],
])("ranks among many values, %s", (_, conf) => {
  const FRACTIONS = [0, 0.001, 0.125, 0.25, 0.5, 0.75, 0.875, 0.999, 1];
  const SCATTERED = "(id * 7919 % 40009 - 20000)";
  const runner = new Session({ threads: 2, conf: { "spark.sql.session.timeZone": "UTC", ...conf } });
  afterAll(() => runner.close());

  test.each([
    `cast(${SCATTERED} * 100000 as int)`,
    "cast(id % 3 as tinyint)",
    `${SCATTERED} * 400000000000001`,
    `9000000000000000000 + ${SCATTERED}`,
    `cast(${SCATTERED} as decimal(38, 0)) * 1234567890123456789012345`,
    `cast(${SCATTERED} as decimal(9, 2))`,
    `cast(${SCATTERED} as float)`,
    `cast(${SCATTERED} as double) * power(2, id % 200 - 100)`,
    `case id % 7 when 0 then cast('NaN' as double) when 1 then cast('-Infinity' as double)
      when 2 then cast('-0.0' as double) when 3 then null else cast(${SCATTERED} as double) end`,
    `date '2020-01-01' + cast(${SCATTERED} as int)`,
    `cast(date '1970-01-01' + cast(${SCATTERED} as int) as timestamp)`,
  ])("%s", async (value) => {
    // The rows that hold each picked value are compared, so the two engines need not print it alike.
    const rows = (source: string) => `select id % 3 * (id % 2) as k, id, ${value} as v from ${source}`;
    const expected = await duckdb.query(`
      with t as (${rows("range(40000) r(id)")}),
        picked as (select k, unnest(quantile_disc(v, [${FRACTIONS}]::double[])) as v from t group by k)
      select k, count(*), sum(id) from t join picked using (k, v) group by k order by k`);
    const picks = (source: string) =>
      `select k, approx_percentile(v, array(${FRACTIONS})) as picks from (${rows(source)}) group by k`;
    expect(await Promise.all(sources(40000).map((source) => gathers(picks(source))))).toEqual([true, false]);
    const found = await textOf(
      runner,
      `select k, count(*), sum(id) from (${rows("range(40000)")})
       join (select k, explode(picks) as v from (${picks(sources(40000)[0])})) using (k, v) group by k order by k`,
    );
    expect(findDifference(found, expected)).toBeUndefined();
  });
});

test("values are gathered only where their number is surely small", async () => {
  const small = openSession({ memory: "128m" });
  const file = (name: string, content: string | Buffer) => `'${fileOf(name, content)}'`;
  const lines = (count: number) => `id\n${"1\n".repeat(count)}`;
  const parquet = async (count: number) => {
    const path = `'${join(folder, `${count}.parquet`)}'`;
    await duckdb.query(`copy (select 1::bigint as id from range(${count})) to ${path}`);
    return path;
  };
  for (const [source, expected] of [
    [file("few.csv", lines(1000)), true],
    [file("many.csv", lines(2_000_000)), false],
    [file("many.csv.gz", gzipSync(lines(2_000_000))), false],
    [file("gzipped.csv", gzipSync(lines(2_000_000))), false],
    [await parquet(1000), true],
    [await parquet(2_000_000), false],
    ["range(2000000) where id % 1000 = 7", false],
    ["range(2000) join range(2000) using (id)", false],
    ["range(2000) semi join range(2000) using (id)", true],
  ] as const)
    expect(await gathers(`select median(id) from ${source}`, small), source).toBe(expected);
});

test("other aggregates keep the order of their rows", async () => {
  const sql =
    "select median(x), first(x), last(x), array_join(collect_list(string(x)), '') from values 3, 1, 4, 2 t(x)";
  expect(await rowsOf(sql)).toEqual([["2.5", "3", "2", "3142"]]);
});

test("a random argument is drawn once for each row", async () => {
  const [median, middle] = [
    await rowsOf("select median(rand(1)), count(*) from range(0, 999, 1, 3)"),
    await rowsOf("select sort_array(collect_list(rand(1)))[499], count(*) from range(0, 999, 1, 3)"),
  ];
  expect(median).toEqual(middle);
});

test("a negative frequency is refused, unless its row is left out", async () => {
  const from = "from values (1, -1), (1, 2), (5, 0) t(x, f)";
  await expect(rowsOf(`select percentile(x, 1, f) ${from}`)).rejects.toThrow(/negative/);
  expect(await rowsOf(`select percentile(x, 1, f) filter (where f >= 0) ${from}`)).toEqual([["1.0"]]);
});

test("a group may have more distinct values than fit in memory", { timeout: 120_000 }, async () => {
  const small = new Session({ threads: 1, memory: "128m" });
  try {
    const result = await small.sql("select median(id), approx_percentile(id, 0.9), mode(id) from range(1000000)");
    expect(await result.toText()).toEqual([["499999.5", "899999", "0"]]);
  } finally {
    await small.close();
  }
});
