import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { writeRun } from "../../packages/history/src/testing/write-run.js";
import { cli, startDashboard } from "./dashboard.mjs";
import { runWorkloads, sparkHome, sparkVersion, startSparkHistoryServer, waitFor } from "./spark/spark.mjs";

if (!sparkHome) console.warn("Skipping the comparisons with Spark: set SPARK_HOME to run them.");

const THRESHOLD = "spark.shuffle.sort.bypassMergeThreshold";
const single = (codec) => ({
  "spark.eventLog.compress": "true",
  "spark.eventLog.compression.codec": codec,
  "spark.eventLog.rolling.enabled": "false",
});
const rolling = (codec) => ({ ...single(codec), "spark.eventLog.rolling.enabled": "true" });

/** Between them, the runs use every codec and both layouts. */
const RUNS = {
  mixed: { workload: "mixed", conf: { ...rolling("zstd"), "spark.shop.url": "jdbc:postgresql://me:hunter2@db/shop" } },
  "lost-executor": { workload: "lostExecutor", conf: { "spark.master": "local-cluster[2,1,1024]" } },
  healthy: { workload: "healthy", conf: single("lz4") },
  "bypass-narrowly-missed": { workload: "repartition", conf: rolling("snappy") },
  "bypass-too-many-partitions": { workload: "wideRepartition", conf: { ...single("snappy"), [THRESHOLD]: "2000" } },
  skew: {
    workload: "skew",
    conf: { "spark.eventLog.compress": "false", "spark.sql.adaptive.advisoryPartitionSizeInBytes": "2m" },
  },
  "missed-broadcast": {
    workload: "broadcast",
    conf: { ...rolling("lz4"), "spark.sql.autoBroadcastJoinThreshold": "10k" },
  },
  "useless-partial-aggregation": { workload: "distinctKeys", conf: single("zstd") },
};
const CURABLE = ["bypass-narrowly-missed", "bypass-too-many-partitions", "skew", "missed-broadcast"];
const WRITER_OF_HANDLE = {
  BypassMergeSortShuffleHandle: "bypass",
  SerializedShuffleHandle: "serialized",
  BaseShuffleHandle: "sort",
};

describe.skipIf(!sparkHome)("against real Spark", () => {
  let scratch: string;
  let ours: Awaited<ReturnType<typeof startDashboard>>;
  let theirs: Awaited<ReturnType<typeof startSparkHistoryServer>>;
  let ownLog: ReturnType<typeof writeRun>;
  const logOf = (run) => join(scratch, run, "logs");
  const advise = (run) =>
    JSON.parse(execFileSync(process.execPath, [cli, "advise", logOf(run), "--format", "json"], { encoding: "utf8" }));
  const findingsOf = (run, rule) => advise(run).findings.filter((finding) => finding.rule === rule);

  beforeAll(async () => {
    scratch = mkdtempSync(join(tmpdir(), "spillway-spark-"));
    await runWorkloads(
      scratch,
      Object.entries(RUNS).map(([name, run]) => ({ ...run, folder: join(scratch, name) })),
    );
    const all = join(scratch, "all");
    mkdirSync(all);
    for (const run of Object.keys(RUNS)) cpSync(logOf(run), all, { recursive: true });
    ownLog = writeRun(all, {
      stages: [{ writer: "bypass", failures: ["io", "worker-lost", "fetch"] }, { writer: "sort" }, {}],
    });
    execFileSync(process.execPath, [cli, "demo"], { env: { ...process.env, SPILLWAY_HOME: join(scratch, "demo") } });
    cpSync(join(scratch, "demo", "events"), all, { recursive: true });
    ours = await startDashboard(join(scratch, "home"), ["--logs", all]);
    theirs = await startSparkHistoryServer(all);
    const count = readdirSync(all).filter((name) => !name.startsWith(".")).length;
    for (const { url } of [ours, theirs])
      await waitFor(`${url}/api/v1/applications?status=completed`, (body) => JSON.parse(body).length === count);
    await waitFor(ours.url, (page) => !page.includes("See progress"));
  }, 900_000);

  afterAll(async () => {
    await Promise.all([ours?.stop(), theirs?.stop()]);
    rmSync(scratch, { recursive: true, force: true });
  });

  /** Every field that we answer with must equal Spark's, bar those that `adjust` sets aside. */
  async function expectSame(path, adjust = (answer) => answer) {
    const [a, b] = await Promise.all([ours, theirs].map(({ url }) => get(`${url}/api/v1/applications/${path}`)));
    expect(a.status, path).toBe(b.status);
    if (!b.ok) return undefined;
    const [actual, expected] = [adjust(await a.json()), adjust(await b.json())];
    expect(actual, path).toEqual(restrictTo(actual, expected));
    return expected;
  }

  async function expectSameTasks(stage) {
    const tasks = await expectSame(`${stage}/taskList?length=2000`, (all) => all.map(normaliseTask));
    const succeeded = tasks.filter((task) => task.status === "SUCCESS");
    await expectSame(`${stage}/taskList?offset=1&length=3&status=success`);
    // Spark stores a failed task's metrics negated, and sorts by that.
    await expectSame(`${stage}/taskList?sortBy=-runtime&status=success`, (all) =>
      all.map((task) => task.taskMetrics.executorRunTime),
    );
    // Where tasks failed, Spark lets them into these figures, and its maximum can be below a successful task's.
    // There the reference is its own list of the successful tasks.
    const mixedUp = succeeded.length < tasks.length ? ["duration", "schedulerDelay", "gettingResultTime"] : [];
    await expectSame(`${stage}/taskSummary`, without(...mixedUp));
    if (!(await expectSame(`${stage}/taskSummary?quantiles=0,0.25,0.5,0.75,1`, without(...mixedUp)))) return;
    const extremes = await (await get(`${ours.url}/api/v1/applications/${stage}/taskSummary?quantiles=0,1`)).json();
    for (const figure of mixedUp) {
      const values = succeeded.map((task) => task[figure]);
      expect(extremes[figure]).toEqual([Math.min(...values), Math.max(...values)]);
    }
  }

  async function expectSameApplication(id) {
    await expectSame(id, ({ attempts, ...application }) => ({
      ...application,
      attempts: attempts.map(without("lastUpdated", "lastUpdatedEpoch")),
    }));
    await expectSame(`${id}/jobs`);
    await expectSame(`${id}/jobs?status=failed`);
    await expectSame(`${id}/jobs/0`);
    await expectSame(`${id}/jobs/9999`);
    await expectSame(`${id}/allexecutors`, (all) =>
      all.map(normaliseExecutor).sort((a, b) => a.id.localeCompare(b.id)),
    );
    const stages = await expectSame(`${id}/stages`, (all) => all.map(normaliseStage));
    for (const { stageId, attemptId } of stages) await expectSameTasks(`${id}/stages/${stageId}/${attemptId}`);
    await expectSame(`${id}/stages/${stages[0].stageId}`, (all) => all.map(normaliseStage));
    // When a stage is retried, Spark forgets the operator figures of its earlier attempts' surviving tasks.
    const details = stages.every((stage) => stage.attemptId === 0);
    await expectSame(`${id}/sql?length=100&details=${details}`, (queries) => queries.map(normaliseQuery));
    return stages;
  }

  test.each(Object.keys(RUNS))(
    "REST figures equal the History Server's: %s",
    async (run) => {
      const stages = await expectSameApplication(advise(run).application.appId);
      expect(stages.length).toBeGreaterThan(1);
    },
    300_000,
  );

  test("the mixed run holds a split skewed partition, recovered tasks and a failed job", async () => {
    const api = `${ours.url}/api/v1/applications/${advise("mixed").application.appId}`;
    const jobs = await (await get(`${api}/jobs`)).json();
    expect(jobs.filter((job) => job.numFailedTasks > 0).map((job) => job.status)).toEqual(["FAILED", "SUCCEEDED"]);
    expect(await (await get(`${api}/sql`)).text()).toContain("SortMergeJoin(skew=true)");
  });

  test("operator figures count each partition once after an executor is lost", async () => {
    const [query] = await (
      await get(`${ours.url}/api/v1/applications/${advise("lost-executor").application.appId}/sql`)
    ).json();
    expect(query.nodes.find((node) => node.nodeName === "Range").metrics).toEqual([
      { name: "number of output rows", value: "1,000" },
    ]);
  });

  test("the environment equals the History Server's, but for secrets that Spark lets through", async () => {
    const path = `/api/v1/applications/${advise("mixed").application.appId}/environment`;
    const [actual, expected] = await Promise.all([ours, theirs].map(async ({ url }) => (await get(url + path)).json()));
    expect(JSON.stringify(expected)).toContain("hunter2");
    expect(JSON.stringify(actual)).not.toContain("hunter2");
    expect(actual.runtime).toEqual(expected.runtime);
    for (const section of ["sparkProperties", "hadoopProperties", "systemProperties", "classpathEntries"]) {
      const hidden = new Set(actual[section].filter(([, value]) => value.includes("(redacted)")).map(([key]) => key));
      const visible = (pairs) => pairs.filter(([key]) => !hidden.has(key));
      expect(visible(actual[section])).toEqual(visible(expected[section]));
      expect(hidden.size).toBeLessThan(actual[section].length / 5);
    }
  });

  test("the History Server opens our log and shows the same stages and tasks", async () => {
    const stages = await expectSameApplication(ownLog.appId);
    expect(stages.map((stage) => [stage.numCompleteTasks, stage.numFailedTasks])).toEqual([
      [4, 0],
      [4, 0],
      [4, 3],
    ]);
  });

  test("the History Server shows the demo's runs as we do", async () => {
    const runs = readdirSync(join(scratch, "demo", "events"));
    expect(runs).toHaveLength(4);
    for (const appId of runs) await expectSameApplication(appId);
  }, 300_000);

  test("inferred writers equal the shuffle handles that Spark used", () => {
    const seen = new Set();
    for (const run of Object.keys(RUNS)) {
      const { shuffles } = advise(run);
      for (const [stageId, handle] of Object.entries(
        JSON.parse(readFileSync(join(scratch, run, "handles.json"), "utf8")),
      )) {
        const shuffle = shuffles.find((found) => found.stageId === Number(stageId));
        expect(shuffle.writer, `${run}, stage ${stageId}`).toBe(WRITER_OF_HANDLE[handle as string]);
        expect(shuffle.certainty).toBe(shuffle.queryId === null ? "guess" : "inferred");
        seen.add(`${shuffle.writer} ${shuffle.certainty}`);
      }
    }
    expect([...seen].sort()).toEqual(["bypass guess", "bypass inferred", "serialized inferred", "sort guess"]);
  });

  test("a healthy run gets no advice, and each unhealthy one gets its own", () => {
    expect(advise("healthy").findings).toEqual([]);
    expect(findingsOf("mixed", "repeated-failures")).toHaveLength(2);
    for (const rule of [...CURABLE, "useless-partial-aggregation"])
      expect(findingsOf(rule, rule), rule).toHaveLength(1);
  });

  test("applying the advice clears the finding", async () => {
    const cured = (rule) => ({
      folder: join(scratch, `cured-${rule}`),
      workload: RUNS[rule].workload,
      conf: { ...RUNS[rule].conf, ...findingsOf(rule, rule)[0].settings },
    });
    await runWorkloads(scratch, CURABLE.map(cured));
    for (const rule of CURABLE) expect(findingsOf(`cured-${rule}`, rule), rule).toEqual([]);
  }, 600_000);
});

function without(...keys) {
  return (object) => Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));
}

/** The tests block for long spells, in which a server may close a connection that was kept open. */
function get(url) {
  return fetch(url, { headers: { connection: "close" } });
}

function normaliseExecutor(executor) {
  // For the driver, the History Server reports its age and the server's own time collecting garbage.
  if (executor.id === "driver") return without("totalDuration", "totalGCTime")(executor);
  // It can miss the end of a task that is logged after its executor's removal.
  return executor.isActive ? executor : without("activeTasks", "failedTasks", "totalDuration")(executor);
}

/** We word a lost executor and a failed fetch ourselves. An exception's text is Spark's. */
function normaliseTask(task) {
  const errorMessage = task.errorMessage?.replace(/^(ExecutorLostFailure|FetchFailed).*/s, "$1");
  if (task.status === "SUCCESS" || !task.taskMetrics || !sparkVersion.startsWith("3."))
    return { ...task, errorMessage };
  // Spark 3 loses what a failed task read locally.
  const shuffleReadMetrics = without("localBlocksFetched", "localBytesRead")(task.taskMetrics.shuffleReadMetrics);
  return { ...task, errorMessage, taskMetrics: { ...task.taskMetrics, shuffleReadMetrics } };
}

function normaliseStage({ shuffleWriter, tasks, ...stage }) {
  return tasks ? { ...stage, tasks: Object.values(tasks).map(normaliseTask) } : stage;
}

/** `expected` without the fields that `actual` lacks. Lists keep their length, so nothing can go missing from one. */
function restrictTo(actual, expected) {
  if (Array.isArray(expected)) return expected.map((item, at) => restrictTo(actual?.[at], item));
  if (!actual || !expected || typeof expected !== "object") return expected;
  return Object.fromEntries(Object.keys(actual).map((key) => [key, restrictTo(actual[key], expected[key])]));
}

function normaliseQuery(query) {
  const ascending = (a, b) => a - b;
  return {
    ...query,
    successJobIds: query.successJobIds.sort(ascending),
    edges: query.edges.sort((a, b) => a.fromId - b.fromId || a.toId - b.toId),
    nodes: query.nodes
      .sort((a, b) => a.nodeId - b.nodeId)
      // Several tasks can share the maximum, and either may be named.
      .map((node) => ({
        ...node,
        metrics: node.metrics
          .map(({ name, value }) => `${name}: ${value.replace(/ \((stage \d+\.\d+: task \d+|driver)\)/, "")}`)
          .sort(),
      })),
  };
}
