import { randomBytes } from "node:crypto";
import { closeSync, openSync, readdirSync, readSync, rmSync, type Stats, statSync } from "node:fs";
import { join } from "node:path";

/** How many of Spillway's own logs a folder keeps. The oldest go first. */
export interface Retention {
  readonly maxLogs: number;
  readonly maxBytes: number;
}

export const DEFAULT_RETENTION: Retention = { maxLogs: 1000, maxBytes: 2 ** 30 };

const OWN_LOG = /^spillway-\d{17}-[0-9a-f]{8}$/;
const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;

/** Names a log. Names sort by time, and retention deletes only files named this way. */
export function newApplicationId(time: number): string {
  return `spillway-${new Date(time).toISOString().replace(/\D/g, "")}-${randomBytes(4).toString("hex")}`;
}

/** Deletes the oldest logs beyond the limits, except those that a running application may still write. */
export function applyRetention(directory: string, retention: Retention): void {
  const names = readdirSync(directory).filter((name) => OWN_LOG.test(name));
  let logs = 0;
  let bytes = 0;
  for (const name of names.sort().reverse()) {
    const path = join(directory, name);
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile()) continue;
    logs++;
    bytes += stats.size;
    const beyondLimits = logs > retention.maxLogs || bytes > retention.maxBytes;
    if (beyondLimits && isFinished(path, stats)) rmSync(path, { force: true });
  }
}

function isFinished(path: string, stats: Stats): boolean {
  if (Date.now() - stats.mtimeMs > ABANDONED_AFTER_MS) return true;
  const tail = Buffer.alloc(Math.min(stats.size, 128));
  const file = openSync(path, "r");
  try {
    readSync(file, tail, 0, tail.length, stats.size - tail.length);
  } finally {
    closeSync(file);
  }
  return tail.includes("SparkListenerApplicationEnd");
}
