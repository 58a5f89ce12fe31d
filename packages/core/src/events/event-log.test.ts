import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { EventLog } from "./event-log.js";

let directory: string;
beforeEach(() => {
  directory = mkdtempSync(join(tmpdir(), "spillway-events-"));
});
afterEach(() => rmSync(directory, { recursive: true }));

async function open(retention = {}) {
  // Logs are ordered by the millisecond in their names.
  await setTimeout(2);
  return new EventLog({ directory, appName: "test", conf: {}, retention });
}

test("no secret in settings, SQL, plans or errors reaches the file", () => {
  const log = new EventLog({ directory, appName: "test", conf: { "spark.store.secret": "hunter2" } });
  const url = "https://me:hunter2@store/a.csv";
  const plan = { root: { id: 0, name: "Scan", detail: url, planStage: 0, children: [] }, text: url };
  const failure = { code: "IO", message: `Cannot read ${url}`, cause: "io" } as const;
  const stage = { time: 1, queryId: 0, stageId: 0, stageAttempt: 0 };
  log.listener({ kind: "query-start", time: 1, queryId: 0, sql: `select * from csv.\`${url}\``, plan, conf: { url } });
  log.listener({ kind: "stage-start", ...stage, planStage: 0, name: url, taskCount: 1, parentStageIds: [] });
  log.listener({ kind: "task-end", ...stage, taskId: 0, index: 0, attempt: 0, workerId: 0, launchTime: 1, failure });
  log.listener({ kind: "stage-end", ...stage, failure });
  log.listener({ kind: "query-end", time: 2, queryId: 0, failure });
  log.close();
  const text = readFileSync(log.path, "utf8");
  expect(text).not.toContain("hunter2");
  expect(text).toContain('"Executor ID":"driver","Host":"localhost","Locality"');
  expect(text).toContain("JobFailed");
});

test.skipIf(process.platform === "win32")("the folder and the log are private", () => {
  const log = new EventLog({ directory: join(directory, "events"), appName: "test", conf: {} });
  log.close();
  expect(statSync(join(directory, "events")).mode & 0o777).toBe(0o700);
  expect(statSync(log.path).mode & 0o777).toBe(0o600);
});

test.each([{ maxLogs: 1 }, { maxBytes: 1 }])(
  "retention %j spares running logs and files that are not ours",
  async (retention) => {
    writeFileSync(join(directory, "local-123"), '{"Event":"SparkListenerApplicationEnd"}\n');
    const running = await open();
    (await open()).close();
    const newest = await open(retention);
    expect(readdirSync(directory).sort()).toEqual(["local-123", running.appId, newest.appId]);
    running.close();
    newest.close();
  },
);

test("a log that cannot be written warns once and throws nothing", () => {
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  writeFileSync(join(directory, "file"), "");
  const log = new EventLog({ directory: join(directory, "file"), appName: "test", conf: {} });
  log.listener({ kind: "worker-added", time: 1, workerId: 1 });
  log.close();
  expect(warn).toHaveBeenCalledOnce();
  warn.mockRestore();
});
