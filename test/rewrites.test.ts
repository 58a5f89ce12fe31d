/**
 * Some rewrites pay only on tables that are larger than those of the random queries. Each query here must take its
 * rewrite, and agree with DuckDB. The tables have null keys, repeated keys, and keys without a match.
 */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Session } from "spillway";
import { afterAll, describe, expect, test } from "vitest";
import { findDifference } from "./support/compare-rows.mjs";
import { openDuckDb, sqlString } from "./support/duckdb.mjs";

const folder = mkdtempSync(join(tmpdir(), "spillway-rewrites-"));
const duckdb = await openDuckDb();
const tables = {};
for (const [name, sql] of Object.entries({
  sales: `select i id, nullif(hash(i, 1) % 300, 7)::int item, nullif(hash(i, 2) % 12, 3)::int shop,
    nullif(hash(i, 3) % 50, 0)::int units, (hash(i, 4) % 9999 / 100)::decimal(7, 2) price,
    nullif(hash(i, 5) % 4000, 1)::double / 4 - 500 score, 'note ' || hash(i, 6) % 40 note,
    case when item >= 290 then 'many' else '1' end amount from range(160000) rows(i)`,
  items:
    "select nullif(i % 290, 5)::int - 9 item_id, 'kind ' || nullif(i % 7, 0) kind, i % 4 weight from range(330) rows(i)",
  shops: "select i::int + 2 shop_id, 'city ' || i % 5 city from range(14) rows(i)",
})) {
  tables[name] = join(folder, `${name}.parquet`);
  await duckdb.query(
    `create table ${name} as ${sql}; copy ${name} to ${sqlString(tables[name])} (row_group_size 40000)`,
  );
}
const session = new Session({ tables, threads: 2 });

afterAll(async () => {
  await session.close();
  duckdb.close();
  rmSync(folder, { recursive: true });
});

/** The fast paths that the query took, once its rows have proved right. */
async function pathsOf(sql: string): Promise<string[]> {
  const taken = [];
  const rows = await (await session.sql(sql, { onEvent: (event) => taken.push(...(event.fastPaths ?? [])) })).toText();
  expect(findDifference(rows, await duckdb.query(sql), { ordered: false })).toBeUndefined();
  return taken;
}

const STAR = "sales join items on item = item_id join shops on shop = shop_id";
const TOTALS = "with totals as (select item, shop, sum(units) n from sales group by item, shop)";

const ranked = (ranking: string, test: string) =>
  `select * from (select id, ${ranking} place from sales) where place ${test}`;

const QUERIES = {
  "rule:aggregate-before-joins": [
    `select kind, city, count(*), count(units), sum(price), avg(units), min(note) from ${STAR} group by kind, city`,
    `select kind, sum(units) filter (where price > 50), count(*) filter (where price > 999) from ${STAR} group by kind`,
    `select distinct kind, city from ${STAR} where weight < shop`,
    "select city, count(*), count(units), max(price) from shops left join sales on shop = shop_id group by city",
    "select kind, count(*), sum(units) from sales left join items on item = item_id and weight > 0 group by kind",
    `select kind, city, count(*), count(price) from items left join (sales join shops on shop = shop_id) on item = item_id
      group by kind, city`,
    `select kind, sum(price) from sales join items on item = item_id
      where not exists (select 1 from shops where shop_id = shop and city = 'city 1') group by kind`,
    `select kind, city, count(*), avg(units) from ${STAR} group by cube(kind, city)`,
  ],
  "rule:drop-repeated-keys": [
    "select item_id from items where item_id in (select item from sales)",
    "select item_id, exists (select 1 from sales where item = item_id) from items",
    "select item_id from items where not exists (select 1 from sales where item = item_id and shop > weight + 8)",
    "select item_id from items except select item from sales",
    "select item_id, weight::int from items intersect select item, shop from sales",
  ],
  "rule:find-anti-joins": [
    "select item_id, city from items left join shops on item_id = shop_id and city <> 'city 1' where shop_id is null",
    `select count(*), count(kind) from sales left join items on item = item_id and weight < shop
      where item_id is null and coalesce(kind, note) <> 'note 1'`,
  ],
  "rule:merge-totals": [
    `select (select count(*) from sales where units > 9), (select avg(price) from sales where units > 9),
      (select max(note) from sales where units > 8), (select sum(price) filter (where shop = 1) from sales where units > 9)`,
    "select (select count(*) from sales where units > 99), (select min(price) from sales where units > 99)",
    `select count(kind), sum(units) from ${STAR} union all select count(city), sum(units) from ${STAR}`,
    `select sum(a.weight) from items a left join items b on a.item_id = b.item_id and a.weight < b.weight
      union all select sum(b.weight) from items a left join items b on a.item_id = b.item_id and a.weight < b.weight
      union all select sum(b.weight) from items a left join items b on a.item_id = b.item_id and b.weight < a.weight`,
  ],
  "rule:limit-rankings": [
    ranked("row_number() over (partition by shop order by score desc nulls last, id)", "<= 3"),
    ranked("row_number() over (partition by note, shop order by id desc)", "= 1"),
    ranked("rank() over (partition by note order by price)", "< 20"),
    ranked("rank() over (partition by item order by units nulls first)", "<= 12"),
    ranked("rank() over (partition by shop % 3 order by score nulls last)", "<= 50"),
    ranked("rank() over (order by score desc nulls first, id)", "<= 60"),
    ranked(
      "rank() over (partition by shop order by case when id % 9999 = 0 then 'NaN'::double else score end desc nulls last)",
      "<= 9",
    ),
    ranked("rank() over (partition by shop order by (id - 70000) * 10000000000000)", "<= 2"),
    ranked("rank() over (partition by shop order by (id + 1) * 56300000000 desc)", "<= 9"),
  ],
  "kept-partitioning": [
    `select item, visit, count(*), sum(price) from (
      select *, sum(starts) over (partition by item order by id) visit from (
        select *, case when id - lag(id) over (partition by item order by id) < 1500 then 0 else 1 end starts from sales))
      group by item, visit`,
    `select sum(n * (id % 7)) from (select id, rank() over (partition by note, shop order by m desc, id) n from (
      select *, rank() over (partition by note order by price) m from sales) where m % 3 = 0)`,
    `select sum(n * (id % 7)) from (select id, rank() over (partition by item order by price desc) + m n from (
      select *, rank() over (partition by item order by price) m from sales))`,
    `select item, shop, rank() over (partition by item order by sum(price) nulls first), avg(count(*)) over (partition by item, shop)
      from sales group by item, shop, note`,
    `${TOTALS} select item, max(n) over (partition by shop) from totals union all select shop, min(n) over (partition by item) from totals`,
    "select n, sum(m) over (partition by item, n) from (select item, count(*) n, max(id) m from sales group by item)",
  ],
  "shared-repeat": [
    `${TOTALS} select * from totals a where n > (select avg(n) * 1.2 from totals b where a.shop = b.shop)`,
    `${TOTALS} select a.item, b.n, a.n from totals a join totals b on a.item = b.shop and a.shop = b.item`,
    `${TOTALS} select n from totals join shops on shop = shop_id and city = 'city 1' union all select n from totals`,
    `${TOTALS}, best as (select shop, max(n) n from totals group by shop)
      select * from best union all select * from best union all select item, n from totals`,
    `with ranked as (select item, price, row_number() over (partition by item order by id) n from sales)
      select a.item, sum(a.price - b.price) from ranked a join ranked b on a.item = b.item and a.n = b.n + 1 group by 1`,
    `with rare as (select id, kind from sales join items on item = item_id where units = 3 and shop = 4)
      select * from rare union all select -id, upper(kind) from rare`,
    `with pairs as (select id % 150001 k, note, sum(price) n from (select * from sales union all select * from sales) group by 1, 2)
      select count(*), sum(n) from pairs where n > (select avg(n) from pairs)`,
  ],
  "rule:join-partition-totals": [
    "select id, sum(price) over (partition by shop), count(units) over (partition by shop) from sales where units is not null",
    "select id, avg(score) over w, max(note) over w from sales window w as (partition by units > 9, note)",
    "select id, price - min(price) over () from sales",
  ],
  "rule:free-scalar-subqueries": [
    "select kind, count(*) from sales, items where item = item_id and weight = (select distinct weight from items where item_id = 100) group by 1",
    "select count(*) from sales, items where item = item_id and (units = (select weight from items where item_id = 999) or weight = 1)",
  ],
  "rule:compute-before-joins": [
    "select coalesce(upper(kind), 'none'), count(*) from sales join items on item = item_id group by 1",
    "select id, lower(kind) || note, coalesce(city, '?') from sales join items on item = item_id left join shops on shop = shop_id",
  ],
  "rule:bound-join-keys": [
    "select kind, count(id) from (select weight, kind from items) left join sales on weight = id group by 1",
    "select count(*) from sales where id in (select weight from items)",
  ],
};

describe.each(Object.entries(QUERIES))("%s", (path, queries) => {
  test.each(queries)("%s", async (sql) => {
    expect(await pathsOf(sql)).toContain(path);
  });
});

test("a measure that can fail does not run on the rows that a join drops", async () => {
  await pathsOf("select kind, sum(cast(amount as int)) from sales join items on item = item_id group by kind");
});

test.each([
  ["sum(units)", "sum(item)"],
  ["min(units)", "max(units)"],
  ["sum(units + 1)", "sum(units + 2)"],
  ["count(units)", "count(units) filter (where item > 9)"],
])("aggregates that differ as %s and %s are not shared", async (first, second) => {
  const grouped = (measure) => `select shop, ${measure} from sales where item > units group by shop`;
  expect(await pathsOf(`${grouped(first)} union all ${grouped(second)}`)).not.toContain("shared-repeat");
});

test.each([
  ["rule:limit-rankings", ranked("dense_rank() over (partition by shop order by price)", "<= 2")],
  [
    "rule:limit-rankings",
    `select * from (select id, rank() over w place, lead(id) over w from sales window w as (partition by shop order by id)) where place = 1`,
  ],
  ["rule:find-anti-joins", "select item_id, kind from shops left join items on shop_id = item_id where kind is null"],
  [
    "kept-partitioning",
    "select shop, max(n) from (select shop, count(*) over (partition by shop, note) n from sales) group by shop",
  ],
  [
    "kept-partitioning",
    "select shop % 2, max(n) from (select shop, count(*) over (partition by shop) n from sales) group by 1",
  ],
])("%s would be wrong for %s", async (path, sql) => {
  expect(await pathsOf(sql)).not.toContain(path);
});
