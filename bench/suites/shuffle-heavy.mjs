import { compareQuery } from "../measure.mjs";
import { queryTable } from "./query-table.mjs";

const GROUP = {
  name: "group",
  label: "GROUP BY, 20M rows into 10M groups",
  tables: ["grouped"],
  sql: "select count(*), sum(total), max(total), max(n) from (select k, sum(v) as total, count(*) as n from grouped group by k) g",
};

const JOIN = {
  name: "join",
  label: "Join of 20M × 20M rows on random keys",
  tables: ["lefts", "rights"],
  sql: "select count(*), sum(l.v * r.v) from lefts l join rights r on l.k = r.k",
};

const CSV = {
  name: "csv",
  label: "Aggregate over a 750 MB CSV",
  tables: ["events_csv"],
  sql: "select category, count(*), sum(amount), max(day) from events_csv group by category order by category",
};

export function shuffleHeavy(options) {
  return queryTable("Large shuffles and scans", [GROUP, JOIN, CSV], options);
}

export function limitedMemory(options) {
  return queryTable(
    "Both engines limited to 256 MB",
    [GROUP, JOIN],
    { ...options, memoryMegabytes: 256 },
    compareWithinLimit,
  );
}

/** When DuckDB cannot finish within the limit, it gives the expected rows without one, and no time. */
async function compareWithinLimit(engines, query, runs) {
  try {
    return await compareQuery(engines, query, runs);
  } catch (error) {
    if (!error.message.startsWith("Out of Memory Error")) throw error;
    await engines.duckdb.query("set memory_limit = '4GB'");
    return { ...(await compareQuery(engines, query, runs)), duckdb: undefined };
  }
}
