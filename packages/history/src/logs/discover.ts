import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { SpillwayError } from "@spillway/core/errors";

export interface LogFile {
  readonly path: string;
  /** The file's number in a rolling log. */
  readonly index: number;
  readonly size: number;
}

/** One application's log: a single file, or a rolling folder's files in order. */
export interface LogSource {
  /** Without `.inprogress`, so that it stays the same when the application ends. */
  readonly path: string;
  readonly files: readonly LogFile[];
  readonly size: number;
  readonly modifiedTime: number;
}

const ROLLING_FOLDER = /^eventlog_v2_/;
const ROLLING_FILE = /^events_(\d+)_/;

/** Checks a path that the user gave, and makes it absolute. */
export function resolveLogPath(path: string): string {
  const scheme = /^([a-z][a-z\d+.-]+):\/\//i.exec(path)?.[1];
  if (scheme && scheme !== "file") {
    throw new SpillwayError(
      "REMOTE_LOG_PATH",
      `Logs are read from the local file system, not from ${scheme}://. Copy them here (aws s3 sync, hdfs dfs -get) or mount the store, and give that folder.`,
    );
  }
  const absolute = resolve(path.startsWith("file:/") ? fileURLToPath(path) : path);
  if (!statSync(absolute, { throwIfNoEntry: false })) {
    throw new SpillwayError("PATH_NOT_FOUND", `There is no event log or folder at ${absolute}.`);
  }
  return absolute;
}

/** The logs at `root`, which is one log or a folder of them. Throws when `root` itself cannot be read. */
export function discoverLogs(root: string): LogSource[] {
  // A log given by its own name is renamed when its application ends.
  const path = existsSync(root) ? root : finishedName(root);
  if (!statSync(path).isDirectory() || ROLLING_FOLDER.test(basename(path))) return describeLog(path);
  const names = readdirSync(path).filter((name) => !name.startsWith("."));
  return names.flatMap((name) => describeLog(join(path, name)));
}

function finishedName(path: string): string {
  return path.replace(/\.inprogress$/, "");
}

function describeLog(path: string): LogSource[] {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats?.isDirectory() && ROLLING_FOLDER.test(basename(path))) return [describeRollingLog(path)];
    if (!stats?.isFile()) return [];
    const { size, mtimeMs } = stats;
    return [{ path: finishedName(path), files: [{ path, index: 0, size }], size, modifiedTime: mtimeMs }];
  } catch {
    // Reading this entry fails the same way, and is reported against this log alone.
    return [{ path, files: [{ path, index: 0, size: 1 }], size: 1, modifiedTime: 0 }];
  }
}

function describeRollingLog(folder: string): LogSource {
  const all = readdirSync(folder).flatMap((name) => {
    const index = Number(ROLLING_FILE.exec(name)?.[1]);
    const path = join(folder, name);
    const stats = Number.isNaN(index) ? undefined : statSync(path, { throwIfNoEntry: false });
    return stats
      ? [{ path, index, size: stats.size, modifiedTime: stats.mtimeMs, compact: name.endsWith(".compact") }]
      : [];
  });
  all.sort((a, b) => a.index - b.index || Number(a.compact) - Number(b.compact));
  // A compacted file stands for every file before it.
  const files = all.slice(
    Math.max(
      0,
      all.findLastIndex((file) => file.compact),
    ),
  );
  return {
    path: folder,
    files,
    size: files.reduce((sum, file) => sum + file.size, 0),
    modifiedTime: files.reduce((latest, file) => Math.max(latest, file.modifiedTime), 0),
  };
}
