import { datasets } from "../datasets.mjs";
import { compareFirstAndWarm, FIRST_RUN_COLUMNS, firstRunRow, withTotal } from "../first-runs.mjs";
import { withEngines } from "../measure.mjs";

/** Each large result is reduced to a few totals, so that printing it is no part of the time. */
const query = (name, label, sql, totals) => ({
  name,
  label,
  ordered: false,
  sql: totals ? `select count(*), ${totals} from (${sql}) result` : sql,
});

/** What people ask of a data frame of sensor readings: groupings, joins and reshaping, in the manner of db-benchmark. */
const QUERIES = [
  query("regions", "Sum by 100 strings", "select region, sum(level) from readings group by region"),
  query(
    "models",
    "Sum by two strings, 10,000 groups",
    "select region, model, sum(level) as total from readings group by region, model",
    "max(total)",
  ),
  query(
    "sensors",
    "Sum and mean by 50,000 strings",
    "select sensor, sum(level) as total, avg(value) as mean from readings group by sensor",
    "max(total), max(mean)",
  ),
  query(
    "lines",
    "Three means by 100 integers",
    "select line, avg(level), avg(alarms), avg(value) from readings group by line",
  ),
  query(
    "spreads",
    "Greatest less least, by 50,000 integers",
    "select site, max(level) - min(alarms) as spread from readings group by site",
    "sum(spread)",
  ),
  query(
    "quantiles",
    "Median and deviation in 10,000 groups",
    "select line, shift, median(value) as middle, stddev(value) as spread from readings group by line, shift",
    "max(middle), max(spread)",
  ),
  query(
    "leaders",
    "The two greatest values of 50,000 groups",
    `select * from (select site, value, row_number() over (partition by site order by value desc) as place
      from readings where value is not null) r where place <= 2`,
    "min(value)",
  ),
  query(
    "correlation",
    "Correlation in 10,000 groups",
    "select model, line, pow(corr(serial, value), 2) as fit from readings group by model, line having count(value) > 1",
    "max(fit)",
  ),
  query(
    "everything",
    "Sum by six keys, nearly all distinct",
    "select sum(value) as total, count(*) as n from readings group by region, model, sensor, line, shift, site",
    "max(n), max(total)",
  ),
  query(
    "lookup",
    "Join on a string to 50,000 rows",
    "select owner, value * weight as load from readings join sensors on readings.sensor = sensors.sensor",
    "max(load), max(owner)",
  ),
  query(
    "outer",
    "Left join on an integer to 50,000 rows",
    "select owner, value, weight from readings left join sensors on readings.site = sensors.site",
    "count(owner), max(value + weight)",
  ),
  query(
    "neighbours",
    "Join of 5M rows to 5M, by a unique integer",
    "select a.value - b.value as step from readings a join readings b on a.serial = b.serial + 1",
    "max(step)",
  ),
  query(
    "moving",
    "A moving mean in 50,000 partitions",
    "select avg(value) over (partition by site order by serial rows 4 preceding) as mean from readings",
    "max(mean)",
  ),
  query(
    "pivot",
    "Five conditional sums by 100 strings",
    `select region, ${[1, 2, 3, 4, 5].map((level) => `sum(case when level = ${level} then alarms end)`)}
      from readings group by region`,
  ),
  query(
    "unique",
    "Distinct pairs of a string and an integer",
    "select distinct model, site from readings",
    "sum(site)",
  ),
  query(
    "above",
    "Rows above their group's mean",
    "select * from (select value, avg(value) over (partition by model) as mean from readings) r where value > mean + 45",
    "min(value)",
  ),
];

export async function frames(options) {
  const results = await withEngines(await datasets(options, ["readings", "sensors"]), options, (engines) =>
    compareFirstAndWarm(engines, QUERIES.filter(options.wants), options.runs),
  );
  const title = "Data-frame work over 5M rows of zstd Parquet";
  return { title, columns: FIRST_RUN_COLUMNS, rows: withTotal(results).map(firstRunRow) };
}
