import { SpillwayError } from "@spillway/core/errors";
import { discoverLogs, resolveLogPath } from "./logs/discover.js";
import { LOG_START, readLines } from "./logs/lines.js";
import type { ApplicationRecord, Finding, Shuffle, StageRecord } from "./records.js";
import { applyLine } from "./replay/apply-line.js";
import { takeChanges } from "./replay/changes.js";
import { newState, stageKey } from "./replay/state.js";

export type { RunningServer, ServerOptions } from "./server/options.js";
export * from "./units.js";

export interface ShuffleReport extends Shuffle {
  stageId: number;
  attempt: number;
  queryId: number | null;
  mapTasks: number;
  records: number;
  bytes: number;
  stageTimeMs: number | null;
  writeTimeMs: number;
  peakTaskMemoryBytes: number;
  spilledBytes: number;
}

export interface Report {
  application: Pick<ApplicationRecord, "appId" | "name" | "engine" | "status" | "duration">;
  shuffles: ShuffleReport[];
  findings: Finding[];
  /** Lines that were damaged or too long. */
  skippedLines: number;
}

const TASKS_PER_STEP = 10_000;

/** Reads one application's log, without a database, and reports its shuffles and what to change. */
export function adviseOnLog(path: string): Report {
  const sources = discoverLogs(resolveLogPath(path));
  const [source] = sources;
  if (!source || sources.length > 1) {
    const example = source ? `, such as ${source.files[0]?.index ? source.path : source.files[0]?.path}` : "";
    throw new SpillwayError(
      "INVALID_EVENT_LOG",
      `${path} holds ${sources.length} logs. Name one application's file or eventlog_v2_ folder${example}.`,
    );
  }
  const state = newState();
  const shuffles = new Map<string, ShuffleReport>();
  const findings = new Map<string, Finding[]>();
  const collect = (final: boolean) => {
    const changes = takeChanges(state, final);
    for (const stage of changes.stages) {
      if (stage.shuffle) shuffles.set(stageKey(stage.stageId, stage.attempt), reportShuffle(stage, stage.shuffle));
    }
    for (const [scope, list] of changes.findings) findings.set(scope, list);
  };
  for (const { lines } of readLines(source, LOG_START)) {
    for (const line of lines) applyLine(state, line);
    if (state.changed.tasks.size >= TASKS_PER_STEP) collect(false);
  }
  if (!state.started)
    throw new SpillwayError("INVALID_EVENT_LOG", `${path} is not an event log: no application starts in it.`);
  collect(true);
  const { appId, name, engine, status, duration } = state.application;
  return {
    application: { appId, name, engine, status, duration },
    shuffles: [...shuffles.values()].sort((a, b) => a.stageId - b.stageId || a.attempt - b.attempt),
    findings: [...findings.values()].flat(),
    skippedLines: state.skippedLines,
  };
}

function reportShuffle(stage: StageRecord, shuffle: Shuffle): ShuffleReport {
  return {
    stageId: stage.stageId,
    attempt: stage.attempt,
    queryId: stage.queryId,
    ...shuffle,
    mapTasks: stage.numTasks,
    records: stage.shuffleWriteRecords,
    bytes: stage.shuffleWriteBytes,
    stageTimeMs: stage.duration,
    writeTimeMs: stage.shuffleWriteTime / 1e6,
    peakTaskMemoryBytes: stage.peakTaskMemory,
    spilledBytes: stage.diskBytesSpilled,
  };
}
