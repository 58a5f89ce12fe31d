import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Session } from "spillway";
import { onTestFinished } from "vitest";

/** Deleted when the test ends. */
export function temporaryFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "spillway-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** In UTC, and closed when the test ends. */
export function openSession(options = {}) {
  const session = new Session({
    threads: 2,
    ...options,
    conf: { "spark.sql.session.timeZone": "UTC", ...options.conf },
  });
  onTestFinished(() => session.close());
  return session;
}

export async function rowsOf(session, sql: string, options?) {
  return (await session.sql(sql, options)).toArray();
}

export async function textOf(session, sql: string, options?) {
  return (await session.sql(sql, options)).toText();
}

/** The events of every log in a folder. */
export function loggedEvents(folder: string) {
  const lines = readdirSync(folder).flatMap((name) => readFileSync(join(folder, name), "utf8").split("\n"));
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}
