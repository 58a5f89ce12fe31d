import { datasets } from "../datasets.mjs";
import { compareFirstAndWarm, FIRST_RUN_COLUMNS, firstRunRow, withTotal } from "../first-runs.mjs";
import { withEngines } from "../measure.mjs";

/** What an analyst asks of a table of taxi trips: reports, lookups, joins and a few windows. */
const QUERIES = Object.entries({
  hourly: "select hour(pickup) h, count(*), avg(fare), avg(tip) from trips group by 1",
  monthly: `select year(pickup) y, month(pickup) m, payment, count(*), sum(fare), max(miles) from trips group by 1,
    2, 3`,
  routes: `select a.borough, b.borough, count(*), sum(fare) from trips join zones a on from_zone = a.zone_id join
    zones b on to_zone = b.zone_id group by 1, 2`,
  toproutes: `select from_zone, to_zone, count(*) n, avg(miles) from trips group by 1, 2 order by n desc, 1, 2 limit
    20`,
  buckets: `select case when miles < 1 then 'short' when miles < 5 then 'medium' when miles < 15 then 'long' else
    'far' end k, count(*), avg(tip / fare) from trips group by 1`,
  rounded: "select passengers, round(miles) d, count(*) from trips group by 1, 2",
  doubles: "select count(*), sum(tip) from trips where miles between 2.5 and 7.5 and tip > 1.0 and not flagged",
  ors: `select count(*), sum(fare) from trips where (from_zone in (4, 12, 13, 24) or to_zone in (132, 138)) and
    payment <> 'cash'`,
  point: "select * from trips where rider_id = 876543",
  tokens: "select count(distinct token) from trips",
  prefix: "select count(*) from trips where token like 'ab%' or token like '%ff'",
  reviews: "select lower(split_part(review, ' ', 1)) w, count(*) from trips where review is not null group by 1",
  domains: `select split_part(email, '@', 2) dom, plan, count(*), sum(fare) from trips join riders using (rider_id)
    group by 1, 2`,
  cities: `select city, count(distinct driver_id) n from trips join riders using (rider_id) where joined >= date
    '2023-01-01' group by 1 order by n desc, 1 limit 10`,
  idle: `select count(*) from riders r where not exists (select 1 from trips t where t.rider_id = r.rider_id and
    t.fare > 30)`,
  loyal: `select count(*), avg(n) from (select rider_id, count(*) n, min(pickup) a, max(pickup) b from trips group
    by 1 having count(*) >= 10) x`,
  running: `select max(s) from (select sum(fare) over (partition by driver_id order by pickup, trip_id) s from
    trips) x`,
  gaps: `select count(*) from (select pickup, lag(dropoff) over (partition by driver_id order by pickup, trip_id)
    p from trips) x where p > pickup`,
  best: `select count(*), sum(t) from (select driver_id, max_by(trip_id, fare * 10000000 + trip_id) t from trips
    group by 1) x`,
  above: `select count(*) from trips t where fare > 3 * (select avg(fare) from trips u where u.from_zone =
    t.from_zone)`,
  setop: `select count(*) from (select rider_id from trips where payment = 'cash' except select rider_id from
    trips where payment = 'dispute') x`,
  spread: `select payment, stddev(fare), min(tip), max(tip), count(passengers), count_if(flagged) from trips group
    by 1`,
  deciles: `select d, count(*), min(fare) from (select fare, ntile(10) over (order by fare, trip_id) d from trips
    where from_zone < 20) x group by 1`,
  expensive: "select trip_id, token, fare, tip from trips order by fare + tip desc, trip_id limit 50",
  dupes: `select count(*) from (select driver_id, rider_id, cast(pickup as date) d from trips group by all having
    count(*) > 1) x`,
  concat: "select count(distinct concat(payment, '-', from_zone, '-', to_zone)) from trips",
  nulls: `select count(*), sum(coalesce(passengers, 1) * miles), sum(case when review is null then 1 else 0 end)
    from trips`,
}).map(([name, sql]) => ({ name, sql, ordered: false }));

export async function trips(options) {
  const results = await withEngines(await datasets(options, ["trips", "zones", "riders"]), options, (engines) =>
    compareFirstAndWarm(engines, QUERIES.filter(options.wants), options.runs),
  );
  const title = "Everyday queries over 6M taxi trips in snappy Parquet";
  return { title, columns: FIRST_RUN_COLUMNS, rows: withTotal(results).map(firstRunRow) };
}
