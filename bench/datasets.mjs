import { existsSync, mkdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { openDuckDb, sqlString } from "../test/support/duckdb.mjs";

/** A number below `limit` that looks random, and is the same for the same `seed`. */
const random = (seed, limit) => `(hash(${seed}) % ${limit})::bigint`;
const randomKey = (seed) => `(hash(${seed}) >> 2)::bigint`;
const word = (seed) =>
  `['amber', 'brisk', 'cedar', 'delta', 'ember', 'fjord', 'grove', 'heron'][1 + ${random(seed, 8)}]`;

const events = (rows) => `
  select i as id,
    ${random("i, 1", 100_000)} as account,
    'user-' || ${random("i, 2", 1_000_000)} || '@example.com' as email,
    ${word("i, 3")} as category,
    (${random("i, 4", 100_000)} / 100)::double as amount,
    date '2020-01-01' + ${random("i, 5", 1500)}::int as day,
    ${word("i, 6")} || ' ' || ${word("i, 7")} || ' order ' || ${random("i, 8", 100_000)} || ' ' || ${word("i, 9")} as note
  from range(${rows}) t(i)`;

/** With nulls, a skewed key, doubles of 17 digits, and strings that need quotes. */
const visits = (rows) => `
  select i as id,
    md5(${random("i, 1", 2_000_000)}::varchar) as visitor,
    case when ${random("i, 2", 10)} > 0 then ${random("i, 3", 50_000)}::int end as shop,
    (${random("i, 4", 10_000_000)} / 100)::decimal(15, 2) as price,
    ${random("i, 5", 2 ** 50)} / 1125899906842597 as score,
    timestamp '2023-01-01' + to_seconds(${random("i, 6", 30_000_000)}) as seen,
    'https://www.example.org/' || ${word("i, 7")} || '/' || ${random("i, 8", 300_000)} as url,
    case when ${random("i, 9", 5)} = 0 then 'Desk, "large" ' else 'Büro ' end || ${random("i, 10", 100_000)} as item,
    floor(pow(${random("i, 11", 1_000_000)} / 1e6, 6) * 1e6)::bigint as page
  from range(${rows}) t(i)`;

/** A number below `limit`. The higher the `power`, the more often it is one of the smallest. */
const skewed = (seed, limit, power) => `floor(pow(${random(seed, 1_000_000)} / 1e6, ${power}) * ${limit})::bigint`;

/** A web site's log over 90 days, in order of time. A few visitors, pages and countries have most of the rows. */
const hits = (rows) => `
  select i as id,
    timestamp '2024-01-01' + to_seconds(i * 7776000 // ${rows}) as seen,
    ${randomKey("person")} as visitor,
    'country ' || ${skewed("person, 1", 200, 4)} as country,
    ${word("person, 2")} as device,
    case when ${random("i, 3", 10)} < 8 then 'view' when ${random("i, 4", 4)} < 3 then 'cart' else 'buy' end as kind,
    'https://www.example.org/' || ${word("page")} || '/' || page as url,
    case when ${random("i, 5", 8)} = 0 then ${word("i, 6")} || ' ' || ${skewed("i, 7", 50_000, 3)} else '' end as phrase,
    ${skewed("i, 8", 60_000, 3)}::int as millis,
    case when kind = 'buy' then (${random("i, 9", 50_000)} / 100)::decimal(9, 2) end as price
  from (select i, ${skewed("i, 10", rows / 6, 2)} as person, ${skewed("i, 11", rows / 5, 5)} as page from range(${rows}) t(i))`;

/** Keys of 100 and of 50,000 values, as strings and as integers, in no order. A twentieth of the values are null. */
const readings = (rows) => `
  select i * 7919 % ${rows} as serial,
    'region ' || ${random("i, 1", 100)} as region,
    'model ' || ${random("i, 2", 100)} as model,
    'sensor-' || (1000000 + ${random("i, 3", Math.ceil(rows / 100))}) as sensor,
    ${random("i, 4", 100)}::int as line,
    ${random("i, 5", 100)}::int as shift,
    ${random("i, 6", Math.ceil(rows / 100))}::int as site,
    1 + ${random("i, 7", 5)}::int as level,
    ${random("i, 8", 15)}::int as alarms,
    case when ${random("i, 9", 20)} > 0 then ${random("i, 10", 100_000_000)} / 1e6 end as value
  from range(${rows}) t(i)`;

/** A tenth of the readings have no sensor here. */
const sensors = (rows) => `
  select 'sensor-' || (1000000 + i) as sensor, i::int as site, ${word("i")} || ' ' || ${random("i, 1", 500)} as owner,
    ${random("i, 2", 1000)} / 1000 as weight
  from range(${Math.ceil(rows / 10)}, ${Math.ceil(rows * 1.1)}) t(i) order by hash(i, 3)`;

/** Low numbers are far more common than high ones. */
const lopsided = (seed, limit) => `floor(pow(${random(seed, 1_000_000)} / 1e6, 3) * ${limit})::bigint`;
const REVIEWS = [
  "great ride thanks",
  "late again",
  "Driver was friendly and quick",
  "car smelled of smoke",
  "lost my bag, please call",
];

/** In about the order of their times. Each has a random token, and a twelfth have a review. */
const trips = (rows, riders) => `
  select i as trip_id,
    ${lopsided("i, 1", 40_000)} as driver_id,
    ${lopsided("i, 2", riders)} as rider_id,
    timestamp '2024-01-01' + to_seconds(i * 5 + ${random("i, 3", 600)}) as pickup,
    pickup + to_seconds(120 + ${lopsided("i, 4", 5000)}) as dropoff,
    (1 + ${lopsided("i, 5", 262)})::int as from_zone,
    (1 + ${lopsided("i, 6", 262)})::int as to_zone,
    case when ${random("i, 7", 30)} > 0 then (1 + ${lopsided("i, 8", 6)})::int end as passengers,
    round(${lopsided("i, 9", 3000)} / 100 + 0.3, 2) as miles,
    round(3 + ${lopsided("i, 9", 3000)} / 35, 2)::decimal(8, 2) as fare,
    case when ${random("i, 10", 3)} > 0 then round(${lopsided("i, 11", 2000)} / 100, 2) else 0 end::double as tip,
    ['card', 'cash', 'voucher', 'dispute'][1 + ${lopsided("i, 12", 4)}] as payment,
    ${random("i, 13", 50)} = 0 as flagged,
    case when ${random("i, 14", 12)} = 0 then [${REVIEWS.map(sqlString)}][1 + ${random("i, 15", 5)}] || ' #' || ${random("i, 16", 100_000)} end as review,
    md5(i::varchar)::uuid::varchar as token
  from range(${rows}) t(i)`;

const zones = `
  select (i + 1)::int as zone_id, 'Zone ' || i as zone, ['north', 'east', 'south', 'west', 'centre'][1 + ${random("i, 1", 5)}] as borough
  from range(263) t(i)`;

const riders = (rows) => `
  select i as rider_id,
    'user' || i || '@' || ['mail', 'post', 'work', 'school'][1 + ${lopsided("i, 2", 4)}] || '.example' as email,
    date '2018-01-01' + ${random("i, 3", 2400)}::int as joined,
    ['basic', 'plus', 'business'][1 + ${lopsided("i, 4", 3)}] as plan,
    'City ' || ${lopsided("i, 5", 3000)} as city
  from range(${rows}) t(i)`;

/** Each table's extension, query and options. `n` scales a count of rows. */
const definitions = (n) => ({
  // Multiplying by a prime scatters the rows of each of the 10M keys.
  grouped: [
    "parquet",
    `select ${randomKey(`i * 7919 % ${n(10_000_000)}`)} as k, ${random("i", 1000)} as v from range(${n(20_000_000)}) t(i)`,
  ],
  lefts: ["parquet", `select ${randomKey("i")} as k, ${random("i, 1", 1000)} as v from range(${n(20_000_000)}) t(i)`],
  rights: [
    "parquet",
    `select ${randomKey(`i * 7919 % ${n(20_000_000)}`)} as k, ${random("i, 2", 1000)} as v from range(${n(20_000_000)}) t(i)`,
  ],
  // 2.9 GB once decoded.
  wide: [
    "parquet",
    `select i as id, i * 7919 % ${n(50_000_000)} as k, 'a note on the order numbered ' || (100000000000 + k) as note from range(${n(50_000_000)}) t(i)`,
  ],
  events: ["parquet", events(n(5_000_000))],
  // 750 MB.
  events_csv: ["csv", events(n(8_250_000))],
  events_json: ["jsonl", events(n(2_000_000))],
  visits: ["parquet", visits(n(5_000_000))],
  visits_zstd: ["parquet", visits(n(5_000_000)), "(compression zstd)"],
  hits: ["parquet", hits(n(5_000_000)), "(compression zstd)"],
  readings: ["parquet", readings(n(5_000_000)), "(compression zstd)"],
  sensors: ["parquet", sensors(n(50_000)), "(compression zstd)"],
  trips: ["parquet", trips(n(6_000_000), n(900_000))],
  zones: ["parquet", zones],
  riders: ["parquet", riders(n(900_000))],
  visits_nested: [
    "parquet",
    `select {shop: shop, item: item, page: {url: url, number: page}} as bought,
      list_transform(range(id % 4), lambda line: {sku: page + line, name: item}) as lines from (${visits(n(3_000_000))})`,
  ],
  visits_csv: ["csv", visits(n(3_000_000))],
  visits_json: ["jsonl", `select id, score, seen, {shop: shop, item: item} as bought from (${visits(n(2_000_000))})`],
  many_columns: [
    "parquet",
    `select ${Array.from({ length: 1000 }, (_, column) => `${random(`i, ${column}`, 1_000_000)} as c${column}`)} from range(${n(100_000)}) t(i)`,
  ],
});

/** The count for a run at `size` times the usual size. */
export const scaled = (count, size) => Math.max(1, Math.round(count * size));

/** The paths of these tables, which are made first if they are not in the folder `data`. */
export async function datasets({ data, size }, names) {
  const folder = size === 1 ? data : join(data, `size-${size}`);
  mkdirSync(folder, { recursive: true });
  const tables = {};
  for (const name of new Set(names)) {
    const [extension, sql, options = ""] = definitions((count) => scaled(count, size))[name];
    tables[name] = join(folder, `${name}.${extension}`);
    if (existsSync(tables[name])) continue;
    const staging = join(folder, `partial-${name}.${extension}`);
    const duckdb = await openDuckDb();
    await duckdb.query(`copy (${sql}) to ${sqlString(staging)} ${options}`);
    duckdb.close();
    renameSync(staging, tables[name]);
  }
  return tables;
}
