/** Percentiles and modes of groups, which are computed by sorting counts, against DuckDB. */
import { Session } from "spillway";
import { afterAll, expect, test } from "vitest";
import { findDifference } from "./support/compare-rows.mjs";
import { openDuckDb } from "./support/duckdb.mjs";

const COLUMNS = `nullif(id % 7, 2) as k, nullif((id * 7919) % 1009, 3) as n, cast((id * id) % 977 as double) / 8 as x,
  id % 3 as w, concat('v', (id * id) % 11) as s, id`;

const session = new Session({ threads: 2, conf: { "spark.sql.shuffle.partitions": "3" } });
const duckdb = await openDuckDb();
afterAll(async () => {
  await session.close();
  duckdb.close();
});

const rowsOf = async (sql: string) => (await session.sql(sql)).toText();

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
    const found = await rowsOf(`select ${ours} from (select ${COLUMNS} from range(0, 3000, 1, 5)) ${grouping}`);
    const expected = await duckdb.query(`select ${theirs} from (select ${COLUMNS} from range(3000) t(id)) ${grouping}`);
    expect(findDifference(found, expected, { ordered: false }), grouping).toBeUndefined();
  }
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
