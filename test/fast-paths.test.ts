/** Each fast path has a query that takes it. The query must give the same rows when the switch turns all paths off. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Session } from "spillway";
import { afterAll, expect, test } from "vitest";
import { FAST_PATHS } from "../packages/core/src/base/fast-paths.js";
import { RULE_PATHS } from "../packages/planner/src/optimize/optimize.js";
import { openDuckDb, sqlString } from "./support/duckdb.mjs";

const listOf = (count, item) => Array.from({ length: count }, (_, index) => item(index + 2)).join(", ");

/** A query, and then any settings that it needs. */
const QUERIES = {
  "distinct-by-rereading": ["select count(distinct small), count(distinct word) from facts"],
  "distinct-by-tag": [
    `select id % 3, avg(id), sum(distinct id) filter (where id > 50), count(distinct id * 90000000000000000),
      ${listOf(6, (n) => `count(distinct id % ${n}, string(id % 2)), sum(distinct id % ${n + 9})`)} from range(99) group by 1`,
  ],
  "key-filter": ["select sum(facts.id) from facts join range(10) few on facts.id = few.id"],
  "stage-reuse": ["select count(*) from facts join range(9) a on small = a.id join range(9) b on facts.id % 20 = b.id"],
  "shared-repeat": [
    "with sums as (select small, sum(id) from facts group by 1) select * from sums union all select * from sums",
  ],
  "kept-partitioning": [
    "select small, max(n) from (select small, rank() over (partition by small order by id) n from facts) group by 1",
  ],
  "top-n": ["select id from facts order by id % 1000, id limit 5"],
  "single-task-sort": ["select id from range(100) order by -id"],
  "limit-at-result": ["select id from range(100) limit 3 offset 2"],
  "range-join": ["select count(*), sum(a.id) from range(300) a join range(300) b on a.id between b.id and b.id + 3"],
  "calling-thread": ["select 1"],
  "early-sharing": ["select count(*), sum(few.id) from facts join range(10) few on facts.id = few.id"],
  "split-skipping": ["select sum(small) from facts where id between 20000 and 20100"],
  "leading-splits": ["select * from facts order by id desc limit 3"],
  "kept-pages": ["select count(*) from facts where note = (select max(note) from facts where small < 9)"],
  "quick-cells": ["select sum(id), max(day), min(word) from json_rows"],
  "plain-csv-rows": ["select sum(id), max(day), min(word) from csv_rows"],
  "narrow-snappy": ["select sum(id), sum(wide % 7) from facts"],
  "single-leaf": ["select lines.b from facts where id % 100 = 0"],
  "scan-cutoff": ["select id, word from facts order by small desc, id limit 3"],
  "filter-reordering": [
    "select sum(id) from (select id, hash(id) h from range(0, 90000, 1, 1) limit 90000) where id > 5 and h > 2000000000",
  ],
  subdivision: [
    "select count(*), sum(n) from (select id * 1000003, count(*) n from range(400000) group by 1)",
    "spark.sql.shuffle.partitions = 8",
  ],
  "sampled-selection": [
    `select median(n), percentile(n * 7919 % 100003 / -7, 0.01), percentile(n % 3, 0.5), percentile(n % 24 / 3, 1),
      percentile(hash(n), array(0.1, 0.9)) from numbers`,
  ],
  "dense-grouping": ["select small, sum(id) from facts group by small"],
  "ungrouped-rows": [
    "select count(*), sum(n) from (select id * 1000003, sum(id) n from range(0, 90000, 1, 1) group by 1)",
  ],
  "dense-join": ["select sum(a.id) from range(1000) a join range(0, 900, 7) b on a.id = b.id"],
  "join-dictionary": [
    "select name, count(*) from facts join (select id, string(id % 3) name from range(9)) names on small = names.id group by 1",
  ],
  "packed-column": ["select count(*), max(wide) from (select /*+ repartition(2) */ wide from facts)"],
  "shared-loops": ["select small, min(word), max(day), sum(id * 2), avg(wide) from facts group by 1"],
  "number-test": [
    "select count(*), sum(id) from facts where small in (3, 5, 70) and id > 17 and 30000 >= id and wide > -5 and day is not null",
  ],
  "dictionary-test": ["select count(*), sum(id) from facts where word in ('word 3', 'word 5') or word is null"],
  "plain-totals": [
    "select small, count(*), count(word), sum(id), avg(id), avg(wide), sum(id / 8) from facts group by 1",
  ],
  "frame-tree": ["select sum(m) from (select max(id % 97) over (order by id rows 200 preceding) m from range(1000))"],
  "once-per-entry": ["select count_if(upper(word) like '%3') from facts"],
  "like-sieve": ["select count(*), sum(id) from facts where note like '%w 12%3' or note not like '%e o_ r%'"],
  "leading-field": ["select max(struct(id % 7, id)) from range(100)"],
  "summed-quotient": ["select small, avg(id / (small + 0.000000007)) from facts group by small"],
  "explode-split": ["select posexplode(split(note, ' ')) from facts where id < 2000"],
  "once-per-day": ["select count(distinct date_format(day, 'yyyy MMM')) from facts"],
  "function-shortcut": ["select sum(cast(cast(id as string) as int)) from range(100)"],

  "rule:gather-percentiles": ["select percentile(id, 0.3) from facts"],
  "rule:list-distinct-values": ["select sort_array(collect_set(small)) from facts"],
  "rule:simplify-expressions": ["select id + (1 + 2) from range(3)"],
  "rule:share-accumulators": ["select sum(id + 2), sum(id + (1 + 1)) from range(9)"],
  "rule:merge-projects": ["select sum(twice) from (select id * 2 twice from range(9))"],
  "rule:drop-empty-inputs": ["select id from facts where false union all select 1"],
  "rule:mark-used-fields": ["select sum(line.a) from facts lateral view explode(lines) as line"],
  "rule:scan-fields": ["select sum(nested.a) from facts"],
  "rule:imply-from-disjunctions": [
    "select * from range(9) a join range(9) b on a.id = 1 and b.id = 2 or a.id = 3 and b.id = 4",
  ],
  "rule:infer-predicates": ["select * from range(9) a join range(9) b on a.id = b.id where a.id < 3"],
  "rule:push-semi-joins": [
    "select count(*) from facts join range(20) r on small = r.id where facts.id in (select id from range(5))",
  ],
  "rule:aggregate-before-joins": [
    "select r.id, count(word) from facts join range(200) r on small = r.id % 20 group by r.id",
  ],
  "rule:free-scalar-subqueries": [
    "select count(*) from facts join range(20) r on small = r.id where r.id = (select distinct small from facts where id = 7)",
  ],
  "rule:compute-before-joins": [
    "select upper(name), count(*) from range(30000) a join values (1, 'a'), (2, null) v(id, name) on a.id >= 0 group by 1",
  ],
  "rule:bound-join-keys": ["select count(*), sum(n) from facts join numbers on small = n"],
  "rule:aggregate-before-computing": ["select word || copy, sum(id) from facts, range(25) r(copy) group by 1"],
  "rule:join-partition-totals": [
    `select sum(n % 9 * total), sum(mean), count(*) from (select n, sum(n) over w total, floor(avg(n) over w) mean
      from numbers window w as (partition by nullif(pmod(n, 7), 3) > 2, n > 0))`,
  ],
  "rule:drop-repeated-keys": ["select id from range(30) where id in (select id % 20 from range(200000))"],
  "rule:aggregate-before-expanding": ["select small, count(*) from facts group by rollup(small)"],
  "rule:limit-rankings": [
    "select * from (select id, rank() over (partition by small order by id) n from facts) where n < 3",
  ],
  "rule:find-anti-joins": ["select * from range(9) a left join range(5) b on a.id = b.id where b.id is null"],
  "rule:partition-for-windows": [
    "select small, sum(count(*)) over (partition by small) from facts group by small, word",
  ],
  "rule:merge-totals": [
    "select (select sum(id) from facts where small = 1), (select max(word) from facts where small = 1)",
  ],
  "rule:limit-sorts": ["select upper(word) from facts order by id limit 3"],
  "rule:bundle-window-results": [
    `select ${listOf(11, (n) => `lag(string(id), ${n}) over (order by id % ${n}, id), min(-double(id)) over (partition by id % ${n})`)}
      from range(30)`,
  ],
  "rule:read-extremes": ["select min(id), max(id), count(*) from facts"],
  "rule:sort-before-windows": [
    "select sum(n * (id % 3)) from (select id, row_number() over (order by id) n from range(500000))",
  ],
};

const folder = mkdtempSync(join(tmpdir(), "spillway-fast-paths-"));
const tables = {
  facts: join(folder, "facts.parquet"),
  numbers: join(folder, "numbers.parquet"),
  csv_rows: join(folder, "rows.csv"),
  json_rows: join(folder, "rows.json"),
};
const duckdb = await openDuckDb();
await duckdb.query(`
  create table facts as
  select i id, i % 20 small, 'word ' || i % 50 word, 'a note on row ' || i note, date '2020-01-01' + (i % 900)::int "day",
    (hash(i) >> 1)::bigint wide, {a: i, b: 'b'} nested, [nested, null] lines
  from range(40000) rows(i);
  copy facts to ${sqlString(tables.facts)} (row_group_size 10240);
  copy (from range(-5, 100000) rows(n)) to ${sqlString(tables.numbers)};
  copy (select id, word, day from facts limit 500) to ${sqlString(tables.csv_rows)};
  copy (select id, word, day from facts limit 500) to ${sqlString(tables.json_rows)}`);
duckdb.close();
const session = new Session({ tables, threads: 2 });

afterAll(async () => {
  await session.close();
  rmSync(folder, { recursive: true });
});

async function run(sql, settings) {
  await session.sql("reset");
  for (const setting of settings) await session.sql(`set ${setting}`);
  const taken = [];
  const onEvent = (event) => taken.push(...(event.fastPaths ?? []));
  const rows = await (await session.sql(sql, { onEvent })).toText();
  return { rows: rows.map((row) => JSON.stringify(row)).sort(), taken };
}

test("every fast path has a query", () => {
  expect(new Set(Object.keys(QUERIES))).toEqual(new Set([...FAST_PATHS, ...RULE_PATHS]));
});

test("a query that no rule improves takes none of them", async () => {
  const sql = "select a.id from range(3) a join range(3) b on a.id = b.id union all select id from range(2)";
  expect((await run(sql, [])).taken.filter((path) => path.startsWith("rule:"))).toEqual([]);
});

test.each(Object.entries(QUERIES))("%s is taken, and changes no row", async (path, [sql, ...settings]) => {
  const fast = await run(sql, settings);
  expect(fast.taken).toContain(path);
  expect(fast.rows).not.toEqual([]);
  expect(await run(sql, [...settings, "spillway.internal.fastPaths = false"])).toEqual({ rows: fast.rows, taken: [] });
});
