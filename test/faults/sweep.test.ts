import { afterAll, expect, test } from "vitest";
import { faultySession } from "./faulty-session.js";

const ROWS = 5000;
const KEYS = 2500;

/** Takes the serialized writer, then bypass for both sides of a join, then the sort writer, then a range shuffle. */
const SQL = `
  select /*+ merge(a, b) */ (a.id + b.id) % ${KEYS} as k, sum(a.id) as total
  from (select /*+ repartition(3) */ id from range(0, ${ROWS}, 1, 2)) a
  join (select id * 7 % ${ROWS} as other, id from range(0, ${ROWS}, 1, 2)) b on a.id = b.other
  group by 1 order by 1`;

const CONF = {
  "spark.sql.shuffle.partitions": 2,
  "spark.sql.adaptive.enabled": false,
  "spark.shuffle.sort.bypassMergeThreshold": 2,
  "spark.shuffle.file.buffer": "12k",
  "spark.shuffle.spill.numElementsForceSpillThreshold": 1000,
  "spillway.sql.keyFilters": false,
};

const totals = new Map<number, number>();
for (let id = 0; id < ROWS; id++) {
  const other = (id * 7) % ROWS;
  totals.set((id + other) % KEYS, (totals.get((id + other) % KEYS) ?? 0) + other);
}
const EXPECTED = JSON.stringify([...totals].sort(([left], [right]) => left - right).map((row) => row.map(String)));

/** Fails every `stride`th matching operation in turn, and gives all the failed attempts. */
async function sweep(run, fault, stride = 1) {
  const { operations } = await run(SQL, { ...fault, at: -1 });
  expect(operations).toBeGreaterThan(5);
  const failures = [];
  for (let at = 0; at < operations; at += stride) {
    const outcome = await run(SQL, { ...fault, at });
    expect({ at, error: outcome.error, isRight: JSON.stringify(outcome.rows) === EXPECTED }).toEqual({
      at,
      isRight: true,
    });
    const stages = outcome.events.filter(({ kind }) => kind === "stage-start");
    for (const { stageId, failure } of outcome.failures)
      failures.push({ ...failure, planStage: stages.find((stage) => stage.stageId === stageId).planStage });
  }
  return failures;
}

const cleanUps = [];
afterAll(() => Promise.all(cleanUps.map((cleanUp) => cleanUp())));

/** A session for several tests, started by the first of them. A new process runs its first hundred queries slowly. */
function sharedSession(options) {
  let run: ReturnType<typeof faultySession> | undefined;
  return (sql: string, fault?) => {
    run ??= faultySession(options, (cleanUp) => cleanUps.push(cleanUp));
    return run(sql, fault);
  };
}

const onOneThread = sharedSession({ conf: CONF, threads: 1 });
const withPushMerge = sharedSession({
  conf: { ...CONF, "spark.shuffle.push.enabled": true, "spark.shuffle.compress": true },
});

test("the query takes all three writers, with temporary files and spills", async () => {
  const { rows, events } = await faultySession({ conf: CONF })(SQL);
  expect(JSON.stringify(rows)).toBe(EXPECTED);
  expect(new Set(events.flatMap((event) => event.shuffle?.writer ?? []))).toEqual(
    new Set(["bypass", "serialized", "sort"]),
  );
  expect(events.some(({ metrics }) => metrics?.shuffleWrite?.tempFiles > 0)).toBe(true);
  expect(events.some(({ metrics }) => metrics?.diskBytesSpilled > 0)).toBe(true);
});

test("every read and write may be short", async () => {
  const fault = { kind: "short", on: "^(read|write) ", at: 0, lasting: true };
  const { rows, failures, fired } = await faultySession({ conf: CONF })(SQL, fault);
  expect([JSON.stringify(rows), failures, fired > 100]).toEqual([EXPECTED, [], true]);
});

// One thread makes the operations' order the same in each run, so that none is missed.
test.each([
  ["error", "", ["fetch", "io"]],
  ["torn", "^write ", ["fetch", "io"]],
  ["flip", "^(read|write) ", ["fetch", "io"]],
  ["delete", "^(open|close|rename) ", ["fetch", "io"]],
])("one %s fault in any file operation gives the right rows", { timeout: 300_000 }, async (kind, on, causes) => {
  const failures = await sweep(onOneThread, { kind, on });
  expect(new Set(failures.map(({ cause }) => cause))).toEqual(new Set(causes));
});

test.each([
  ["error", "", 7],
  ["flip", "^write ", 2],
  ["wipe", "^open ", 3],
])("so does %s with two threads, push merge and compression", { timeout: 300_000 }, async (kind, on, stride) => {
  expect(await sweep(withPushMerge, { kind, on }, stride)).not.toEqual([]);
});

test("a worker may die in any stage", { timeout: 300_000 }, async () => {
  // With one thread the nth rename is the same task's in every run, so the sweep misses none.
  const run = faultySession({ conf: CONF, threads: 1 });
  const { events } = await run(SQL);
  const onWorkers = new Set(events.filter(({ workerId }) => workerId > 0).map(({ stageId }) => stageId));
  const stages = events.filter(
    ({ kind, stageId, shuffle }) => kind === "stage-start" && shuffle && onWorkers.has(stageId),
  );
  expect(stages.length).toBeGreaterThan(3);
  const failures = await sweep(run, { kind: "kill", on: "^rename .*index" });
  expect(new Set(failures.map(({ cause }) => cause))).toEqual(new Set(["worker-lost"]));
  expect(new Set(failures.map(({ planStage }) => planStage))).toEqual(
    new Set(stages.map(({ planStage }) => planStage)),
  );
});

test.each([
  ["IO_ERROR", { kind: "error", on: "^write " }],
  ["DISK_FULL", { kind: "error", on: "^write ", code: "ENOSPC" }],
  ["DISK_FULL", { kind: "error", on: "^mkdir ", code: "EDQUOT" }],
  ["FETCH_FAILED", { kind: "flip", on: "^write .*data" }],
  ["SCRATCH_FILE_CORRUPT", { kind: "flip", on: "^read .*spill_" }],
  ["WORKER_LOST", { kind: "kill", on: "^write " }],
])("a lasting fault gives %s, and the session goes on", async (code, fault) => {
  const run = faultySession({ conf: CONF });
  const { error, events } = await run(SQL, { ...fault, at: 1, lasting: true });
  expect(error).toMatchObject({ code, message: expect.stringContaining("Gave up after 4 attempts") });
  expect(events.at(-1)).toMatchObject({ kind: "query-end", failure: { code } });
  expect(JSON.stringify((await run(SQL)).rows)).toBe(EXPECTED);
});
