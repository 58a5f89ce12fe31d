import { readdirSync, rmSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { type QueryEvent, Session, SpillwayError } from "@spillway/session";
import { untilInterrupted } from "../interrupts.js";
import { writeOut } from "../output/stdout.js";
import { type DemoRun, type Measurement, PARTITIONS, RUNS } from "./runs.js";
import { tablePaths } from "./tables.js";

/** Does one run and prints its measurement as JSON, for the process that started this one. */
export async function reportRun(name: string, folder: string): Promise<void> {
  const run = RUNS.find((candidate) => candidate.name === name);
  if (!run) throw new SpillwayError("INVALID_ARGUMENTS", `The demo has no run named ${name}.`);
  await untilInterrupted(async (signal) => writeOut(JSON.stringify(await measure(run, folder, signal))));
}

async function measure(run: DemoRun, folder: string, signal: AbortSignal): Promise<Measurement> {
  const session = new Session({
    tables: tablePaths(folder),
    conf: {
      "spark.app.name": `Spillway demo: ${run.title}`,
      "spillway.demo.run": run.name,
      "spark.eventLog.enabled": true,
      "spillway.eventLog.revealHotKeys": true,
      "spark.local.dir": folder,
      "spark.sql.shuffle.partitions": PARTITIONS,
      "spark.sql.autoBroadcastJoinThreshold": -1,
      "spark.shuffle.sort.bypassMergeThreshold": run.threshold,
      "spillway.shuffle.inMemory": false,
    },
  });
  const events: QueryEvent[] = [];
  let deletedFile: string | undefined;
  const onEvent = (event: QueryEvent) => {
    events.push(event);
    if (run.deletesFile && event.kind === "stage-end") deletedFile ??= deleteMapOutput(folder, events, event.stageId);
  };
  try {
    const start = performance.now();
    const result = await session.sql(run.sql, { signal, onEvent });
    const rows = await result.toFile(join(folder, `${run.name}-result.parquet`));
    const wallTime = performance.now() - start;
    return {
      ...summarize(events),
      rows,
      wallTime,
      deletedFile,
      peakProcessMemory: process.resourceUsage().maxRSS * 1024,
    };
  } finally {
    await session.close();
  }
}

/** Deletes a data file that the stage has just written, before any task reads it. */
function deleteMapOutput(folder: string, events: readonly QueryEvent[], stageId: number): string | undefined {
  const start = events.find((event) => event.kind === "stage-start" && event.stageId === stageId);
  if (start?.kind !== "stage-start" || !start.shuffle) return undefined;
  const prefix = `shuffle_${start.shuffle.shuffleId}_`;
  const file = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((path) => join(folder, path))
    .find((path) => basename(path).startsWith(prefix) && path.endsWith(".data") && statSync(path).size > 0);
  if (file) rmSync(file);
  return file && basename(file);
}

function summarize(events: readonly QueryEvent[]) {
  const shuffles = events.flatMap((event) => (event.kind === "stage-start" && event.shuffle) || []);
  const tasks = events.filter((event) => event.kind === "task-end");
  const mapTasks = tasks.flatMap(({ metrics, failure, stageId, index }) =>
    metrics?.shuffleWrite && !failure ? { metrics, write: metrics.shuffleWrite, id: `${stageId}/${index}` } : [],
  );
  const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
  return {
    writers: [...new Set(shuffles.map((shuffle) => shuffle.writer))],
    reasons: [...new Set(shuffles.map((shuffle) => shuffle.reason))],
    mapTaskTime: sum(mapTasks.map((task) => task.metrics.runTime)),
    writeTime: sum(mapTasks.map((task) => task.write.writeTime)),
    shuffleBytes: sum(mapTasks.map((task) => task.write.bytes)),
    peakMapTaskMemory: Math.max(0, ...mapTasks.map((task) => task.metrics.peakMemoryBytes)),
    spilledBytes: sum(tasks.map((task) => task.metrics?.diskBytesSpilled ?? 0)),
    failedTasks: tasks.filter((task) => task.failure && task.failure.cause !== "cancelled").length,
    repeatedMapTasks: mapTasks.length - new Set(mapTasks.map((task) => task.id)).size,
  };
}
