import { describe, expect, onTestFinished, test } from "vitest";
import { openDuckDb } from "./support/duckdb.mjs";
import { loggedEvents, openSession, temporaryFolder, textOf } from "./support/sessions.js";

/** Checks the rows against DuckDB's, and gives what the event log holds. */
async function runLogged(sql: string, conf = {}, memory = "256m") {
  const logs = temporaryFolder();
  const session = openSession({
    memory,
    conf: { ...conf, "spark.eventLog.enabled": true, "spark.eventLog.dir": logs },
  });
  const duckdb = await openDuckDb();
  onTestFinished(() => duckdb.close());
  const theirs = sql.replace(/range\(0, (\d+), 1, \d+\)/g, "range($1) r(id)").replace(/left (semi|anti)/, "$1");
  const { rows: expected } = await duckdb.query(theirs);
  expect(await textOf(session, sql)).toEqual(expected);
  await session.close();
  const events = loggedEvents(logs);
  const stages = events
    .filter(({ Event }) => Event === "SparkListenerStageCompleted")
    .map((event) => event["Stage Info"]);
  const spilled = events.reduce((sum, event) => sum + (event["Task Metrics"]?.["Disk Bytes Spilled"] ?? 0), 0);
  return { stages, spilled, decisions: events.flatMap((event) => event.Spillway?.decision ?? []) };
}

const HOT = "(select id, case when id % 4 > 0 then 7 else nullif(id % 1000, 8) end as k from range(0, 40000, 1, 8))";
const EVEN = "(select id, nullif(id % 600 * 7, 14) as k from range(0, 1800, 1, 3))";
const JOIN_TYPES = ["inner", "left", "right", "full", "left semi", "left anti"];

function joinSql(type: string, left: string, right: string, hint = "", condition = "(a.id + b.id) % 5 < 2") {
  const ofRight = type.startsWith("left ") ? "" : ", count(b.id), sum(b.id)";
  return `select ${hint} count(*), count(a.id), sum(a.id)${ofRight} from ${left} a ${type} join ${right} b on a.k = b.k and ${condition}`;
}

describe("a skewed partition", () => {
  const conf = {
    "spark.sql.shuffle.partitions": 16,
    "spark.sql.autoBroadcastJoinThreshold": -1,
    "spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes": "1k",
    "spark.sql.adaptive.advisoryPartitionSizeInBytes": "64k",
    "spillway.sql.keyFilters": false,
  };

  test.each(JOIN_TYPES)("on the left of a %s join is split only where that is sound", async (type) => {
    const { decisions } = await runLogged(joinSql(type, HOT, EVEN), conf);
    expect(decisions.includes("split-skew")).toBe(!["right", "full"].includes(type));
  });

  test.each(JOIN_TYPES)("on the right of a %s join is split only where that is sound", async (type) => {
    const { decisions } = await runLogged(joinSql(type, EVEN, HOT), conf);
    expect(decisions.includes("split-skew")).toBe(["inner", "right"].includes(type));
  });

  test("on both sides is split into all pairs of parts", async () => {
    const hot = "(select id, case when id % 4 > 0 then 7 else id end as k from range(0, 2000, 1, 4))";
    const small = { ...conf, "spark.sql.adaptive.advisoryPartitionSizeInBytes": "4k" };
    expect((await runLogged(joinSql("inner", hot, hot), small)).decisions).toContain("split-skew");
  });

  test("is split beside merged outputs", async () => {
    const pushed = { ...conf, "spark.shuffle.push.enabled": true, "spillway.shuffle.inMemory": false };
    const { decisions } = await runLogged(joinSql("left", HOT, EVEN), pushed);
    expect(decisions).toEqual(expect.arrayContaining(["push-merge", "split-skew"]));
  });

  test("does not repeat groups of an aggregate on the join's key", async () => {
    const groups = `select a.k, count(*) as n from ${HOT} a join ${EVEN} b on a.k = b.k and a.id > b.id group by a.k`;
    expect((await runLogged(`select count(*), max(n) from (${groups}) g`, conf)).decisions).toContain("split-skew");
  });

  test("is logged with its size and its key's hash", async () => {
    const { stages } = await runLogged(joinSql("full", HOT, EVEN), conf);
    const { partitionBytes, hotKeys } = stages
      .map((stage) => stage.Spillway)
      .find((extras) => extras.hotKeys?.[0]?.rows > 10_000);
    expect(partitionBytes[hotKeys[0].partition]).toBe(Math.max(...partitionBytes));
    expect(hotKeys[0].key).toBeUndefined();
  });
});

describe("one key larger than memory", () => {
  const wide = "(select id, id % 100000 > 10 as k, repeat('x', 150) || id as s from range(0, 120000, 1, 2))";
  const few = "(select id, id % 3 > 0 as k, 'x' || id as s from range(0, 6, 1, 1))";
  const conf = { "spark.sql.autoBroadcastJoinThreshold": -1 };

  test.each(JOIN_TYPES)("%s joins from disk", async (type) => {
    const sql = joinSql(type, few, wide, "/*+ shuffle_hash(b) */", "length(a.s || b.s) + a.id > 160");
    expect((await runLogged(sql, conf, "16m")).spilled).toBeGreaterThan(2 ** 24);
  });

  test("a hinted broadcast that cannot fit becomes a shuffle", async () => {
    const sql = joinSql("left", few, wide, "/*+ broadcast(b) */", "length(a.s || b.s) + a.id > 160");
    expect((await runLogged(sql, {}, "16m")).decisions).toContain("switch-to-shuffle");
  });
});

test("small partitions are read together, unless that is turned off", async () => {
  const sql =
    "select count(*), sum(n) from (select id % 500 as k, count(*) as n from range(0, 9000, 1, 2) group by 1) t";
  const conf = { "spark.sql.shuffle.partitions": 50 };
  const on = await runLogged(sql, conf);
  const off = await runLogged(sql, { ...conf, "spark.sql.adaptive.coalescePartitions.enabled": false });
  expect([on.decisions, on.stages[1]["Number of Tasks"]]).toEqual([["coalesce"], 1]);
  expect([off.decisions, off.stages[1]["Number of Tasks"]]).toEqual([[], 50]);
});

describe("a join's strategy follows the real sizes", () => {
  const conf = { "spark.sql.autoBroadcastJoinThreshold": "200k" };
  const large = "(select id, id as k from range(0, 600000, 1, 2))";
  const filtered = (condition: string, rows: number) =>
    `(select id, id * 3 as k from range(0, ${rows}, 1, 2) where ${condition})`;

  test("to a broadcast", async () => {
    const { decisions } = await runLogged(joinSql("inner", large, filtered("id % 1000 < 1", 300_000)), conf);
    expect(decisions).toContain("switch-to-broadcast");
  });

  test("to a shuffle", async () => {
    const always = "id % 1 = 0 and id * 0 = 0 and sign(id + 1) = 1";
    const { decisions } = await runLogged(joinSql("inner", large, filtered(always, 300_000)), conf);
    expect(decisions).toContain("switch-to-shuffle");
  });
});

test("SPARK-4019: 10 rows survive 2,001 partitions", async () => {
  await runLogged("select count(*), sum(id) from (select /*+ repartition(2001) */ id from range(0, 10, 1, 3)) t");
});
