import { describe, expect, test } from "vitest";
import { loggedEvents, temporaryFolder } from "../support/sessions.js";
import { faultySession } from "./faulty-session.js";

const ROWS = 40_000;
const SUM = String((ROWS * (ROWS - 1)) / 2);
const IDS = `range(0, ${ROWS}, 1, 4)`;
const BY_ID = `select count(*), sum(id) from (select /*+ repartition(5, id) */ id from ${IDS}) t`;
const READING = "^open .*shuffle_.*data$";

const startsOf = (events) => events.filter(({ kind }) => kind === "stage-start");
const reruns = (events) => startsOf(events).filter(({ stageAttempt }) => stageAttempt > 0);

test("a deleted block reruns only its map task, and the log says why", async () => {
  const logs = temporaryFolder();
  const run = faultySession({ conf: { "spark.eventLog.enabled": true, "spark.eventLog.dir": logs } });
  const { rows, events } = await run(BY_ID, { kind: "delete", on: READING, at: 2 });
  expect(rows).toEqual([[String(ROWS), SUM]]);
  expect(reruns(events)[0]).toMatchObject({ stageId: startsOf(events)[0].stageId, taskCount: 1 });
  const reasons = loggedEvents(logs).flatMap((event) => event["Task End Reason"] ?? []);
  expect(reasons).toContainEqual(expect.objectContaining({ Reason: "FetchFailed", "Shuffle ID": 0 }));
});

test("SPARK-32003: when all outputs are lost at once, one attempt replaces them all", async () => {
  const { rows, events } = await faultySession()(BY_ID, { kind: "wipe", on: READING, at: 0 });
  expect(rows).toEqual([[String(ROWS), SUM]]);
  const { stageId } = startsOf(events)[0];
  expect(reruns(events).filter((start) => start.stageId === stageId)).toMatchObject([{ taskCount: 4 }]);
});

test("SPARK-5945: a block that is always lost ends the query", async () => {
  const { error, events } = await faultySession()(BY_ID, { kind: "delete", on: READING, at: 0, lasting: true });
  expect(error.code).toBe("FETCH_FAILED");
  expect(Math.max(...startsOf(events).map(({ stageAttempt }) => stageAttempt))).toBeLessThanOrEqual(4);
});

test.each([
  [
    "round-robin",
    `select /*+ repartition(7) */ id from (select /*+ repartition(3, id) */ id from ${IDS}) s where id >= 0`,
  ],
  ["a random key", `select id from (select /*+ repartition(7, r) */ id, rand() as r from ${IDS}) s`],
  ["uuid", `select id from (select /*+ repartition(7, r) */ id, uuid() as r from ${IDS}) s`],
  ["a random order", `select id from ${IDS} order by rand()`],
])("SPARK-23207, SPARK-23243: %s gives each row once after a loss", async (_, sql) => {
  const run = faultySession();
  const { operations } = await run(sql, { kind: "delete", on: READING, at: -1 });
  for (const at of [0, operations >> 1, operations - 1]) {
    const { rows, error, causes } = await run(sql, { kind: "delete", on: READING, at });
    expect([error, rows?.length, new Set(rows?.flat()).size]).toEqual([undefined, ROWS, ROWS]);
    expect(causes).toContain("fetch");
  }
});

test("a result file that is corrupt near its end is computed again before any of it is delivered", async () => {
  const run = faultySession({ memory: "16m" });
  const sql = "select id, repeat('x', 1000 + id % 2) from range(0, 8000, 1, 1)";
  const fault = { kind: "flip", on: "^write .*result_.*data" };
  const { operations } = await run(sql, { ...fault, at: -1 });
  const { rows, fired } = await run(sql, { ...fault, at: operations - 1 });
  expect(fired).toBe(1);
  expect(rows.map(([id]) => Number(id))).toEqual([...Array(8000).keys()]);
});

test("a user's error fails once", async () => {
  const sql = `select /*+ repartition(5) */ cast(if(id = 7, 'x', '1') as int) from ${IDS}`;
  const { error, causes } = await faultySession()(sql);
  expect(error.code).toBe("CAST_INVALID_INPUT");
  expect(causes.filter((cause) => cause !== "cancelled")).toEqual(["user"]);
});

test("a full disk says what to do", async () => {
  const { error } = await faultySession()(BY_ID, {
    kind: "error",
    code: "ENOSPC",
    on: "^write ",
    at: 0,
    lasting: true,
  });
  expect(error).toMatchObject({ code: "DISK_FULL", message: expect.stringContaining("spark.local.dir") });
});

describe.skipIf(process.platform === "win32")("SPARK-4480: with 100 descriptors", () => {
  const conf = { "spark.shuffle.file.buffer": "1k", "spark.shuffle.spill.numElementsForceSpillThreshold": 1 };
  const ids = "range(0, 1000000, 1, 2)";

  test.each([
    ["bypass's temporary files", `select /*+ repartition(200, id) */ id from ${ids}`, "tempFiles"],
    ["the serialized writer's spills", `select /*+ repartition(201, id) */ id from ${ids}`, "spills"],
    ["the sort writer's spills", `select distinct id + 0 as id from ${ids}`, "spills"],
    ["a sort's runs", `select id from ${ids} order by -id limit 1000000`, "spills"],
  ])("%s", async (_, sql, metric) => {
    const { rows, events, failures } = await faultySession({ conf, maxOpenFiles: 100 })(
      `select sum(id) from (${sql}) t`,
    );
    expect([rows, failures]).toEqual([[["499999500000"]], []]);
    const counts = events.map(({ metrics }) => ({ ...metrics, ...metrics?.shuffleWrite })[metric] ?? 0);
    expect(Math.max(...counts)).toBeGreaterThan(100);
  });
});

describe("push merge", () => {
  const conf = { "spark.shuffle.push.enabled": true };
  const sql = `select /*+ repartition(20, id) */ id from range(0, ${ROWS}, 1, 40)`;
  const notes = (events) => events.filter(({ decision }) => decision === "push-merge").map(({ detail }) => detail);
  const blocks = (events) => events.reduce((sum, { metrics }) => sum + (metrics?.shuffleReadBlocks ?? 0), 0);

  test("gives the same rows in the same order from fewer blocks, and is logged", async () => {
    const logs = temporaryFolder();
    const plain = await faultySession()(sql);
    const logged = { ...conf, "spark.eventLog.enabled": true, "spark.eventLog.dir": logs };
    const merged = await faultySession({ conf: logged })(sql);
    expect(merged.rows.join()).toBe(plain.rows.join());
    expect([blocks(plain.events), blocks(merged.events)]).toEqual([40 * 20, 2 * 20]);
    expect(notes(loggedEvents(logs).map((event) => event.Spillway ?? {})).sort()).toEqual([
      expect.stringContaining("maps 0 to 31 of shuffle 0 were merged"),
      expect.stringContaining("maps 32 to 39 of shuffle 0 were merged"),
    ]);
  });

  test.each([
    ["is cut off by an error", { kind: "error", on: "^write .*Merged.*data", at: 1 }, "are read unmerged"],
    ["is cut off by a dead worker", { kind: "kill", on: "^write .*Merged.*data", at: 1 }, "are read unmerged"],
    ["is left short", { kind: "torn", on: "^write .*Merged.*data", at: 0 }, "the original blocks are read"],
    ["is deleted", { kind: "delete", on: "^open .*Merged.*data$", at: 9 }, "the original blocks are read"],
  ])("SPARK-34840: a merge that %s falls back to the originals", async (_, fault, note) => {
    const { rows, events } = await faultySession({ conf })(sql, fault);
    expect([rows.length, new Set(rows.flat()).size]).toEqual([ROWS, ROWS]);
    expect(notes(events)).toContainEqual(expect.stringContaining(note));
    expect(reruns(events).filter(({ shuffle }) => shuffle)).toEqual([]);
  });
});
