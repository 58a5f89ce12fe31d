/** Aggregates whose partial states are merged across tasks, against DuckDB. */
import { Session } from "spillway";
import { afterAll, expect, test } from "vitest";
import { findDifference } from "./support/compare-rows.mjs";
import { openDuckDb } from "./support/duckdb.mjs";

const COLUMNS = `id % 7 as k, nullif((id * 7919) % 1009, 3) as n, cast((id * id) % 977 as double) / 8 + 1e6 as x,
  id * 900719925474099 as wide, cast(id % 313 as decimal(9,0)) * 0.01 as d, concat('v', (id * 31) % 101) as s, id`;

const session = new Session({ threads: 2, conf: { "spark.sql.shuffle.partitions": "3" } });
const duckdb = await openDuckDb();
afterAll(async () => {
  await session.close();
  duckdb.close();
});

test.each([
  ["count(n), count_if(n > 500), sum(n), avg(n), sum(d), sum(x)"],
  ["sum(cast(wide as decimal(20,0))), min(wide), max(wide), min(s), max(s), min(x), bool_or(n > 1007)"],
  ["bit_and(n | 64), bit_or(n), bit_xor(wide), max_by(s, id), min_by(n, wide)"],
  ["stddev_samp(x), var_pop(n), corr(x, n), covar_samp(x, n), regr_slope(x, n), regr_intercept(x, n)"],
  ["kurtosis(n)", "kurtosis_pop(n)"],
  ["skewness(n)", "skewness(n) * (count(n) - 2) / sqrt(count(n) * (count(n) - 1))"],
  [
    "median(x), percentile(n, 0.9), percentile_approx(n, 0.25)",
    "median(x), quantile_cont(n, 0.9), quantile_disc(n, 0.25)",
  ],
  ["size(collect_list(n)), size(collect_set(s)), try_sum(wide)", "count(n), count(distinct s), null"],
  ["listagg(s, ',') within group (order by id desc)", "string_agg(s, ',' order by id desc)"],
  ["approx_count_distinct(id, 0.01) between 0.95 * count(*) and 1.05 * count(*)", "count(*) > 0"],
])("%s", async (ours, theirs = ours) => {
  for (const grouping of ["", "group by k"]) {
    const result = await session.sql(`select ${ours} from (select ${COLUMNS} from range(0, 10000, 1, 5)) ${grouping}`);
    const expected = await duckdb.query(
      `select ${theirs} from (select ${COLUMNS} from range(10000) t(id)) ${grouping}`,
    );
    expect(findDifference(await result.toText(), expected, { ordered: false })).toBeUndefined();
  }
});

test("seeded random values repeat from run to run, and differ from task to task", async () => {
  const sql = `select count(distinct r), count(distinct u), count(distinct m), count(distinct p), max(r)
    from (select rand(1) r, uuid() u, monotonically_increasing_id() m, spark_partition_id() p from range(0, 30000, 1, 3))`;
  const [first, second] = [await (await session.sql(sql)).toText(), await (await session.sql(sql)).toText()];
  expect(first[0].slice(0, 4)).toEqual(["30000", "30000", "30000", "3"]);
  expect(second).toEqual(first);
});

test("BETWEEN and nullif draw a random value once", async () => {
  const sql = `select round(avg(int(inside)), 1), count_if(coin = 0)
    from (select rand(1) between 0.4 and 0.6 inside, nullif(floor(rand(2) * 2), 0) coin from range(5000))`;
  expect(await (await session.sql(sql)).toText()).toEqual([["0.2", "0"]]);
});
