import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { openSession, temporaryFolder, textOf } from "../support/sessions.js";

const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));
/** Writes a little to a shuffle, and never ends. */
const ENDLESS = "select /*+ repartition(4) */ id from range(0, 1000000000000000, 1, 2) where id < 100000 or id % 7 = 9";

const confFor = (folder: string) => ({ "spark.local.dir": folder, "spillway.shuffle.inMemory": false });
const filesIn = (folder: string) => readdirSync(folder, { recursive: true }).filter((path) => path.includes("query-"));
const untilWriting = (folder: string) =>
  vi.waitUntil(() => filesIn(folder).some((path) => path.endsWith(".tmp")), { timeout: 50_000 });

async function startCli(folder: string) {
  const settings = Object.entries(confFor(folder)).flatMap(([key, value]) => ["--conf", `${key}=${value}`]);
  const env = { ...process.env, SPILLWAY_HOME: temporaryFolder() };
  const child = spawn(process.execPath, [CLI, "sql", "--threads", "1", ...settings, ENDLESS], { env, stdio: "ignore" });
  onTestFinished(() => void child.kill("SIGKILL"));
  await untilWriting(folder);
  return (signal: NodeJS.Signals) => {
    child.kill(signal);
    return once(child, "exit");
  };
}

test("an abort stops running tasks, removes their files and leaves the session usable", async () => {
  const folder = temporaryFolder();
  const session = openSession({ conf: confFor(folder) });
  const controller = new AbortController();
  const rows = textOf(session, ENDLESS, { signal: controller.signal });
  await untilWriting(folder);
  controller.abort();
  await expect(rows).rejects.toMatchObject({ code: "OPERATION_CANCELED" });
  expect(filesIn(folder)).toEqual([]);
  expect(await textOf(session, "select count(distinct id) from range(100000)")).toEqual([["100000"]]);
});

test("an abort stops a task that is stuck inside one value", async () => {
  const session = openSession();
  const controller = new AbortController();
  const sql = "select count(*) from range(100000) where concat(repeat('a', 60), id) rlike '^(a+)+$'";
  const onEvent = ({ kind }) => kind === "task-start" && setTimeout(() => controller.abort(), 200);
  await expect(textOf(session, sql, { signal: controller.signal, onEvent })).rejects.toMatchObject({
    code: "OPERATION_CANCELED",
  });
  expect(await textOf(session, "select sum(id) from range(100000)")).toEqual([["4999950000"]]);
});

test("closing the session stops its queries and removes its folder", async () => {
  const folder = temporaryFolder();
  const session = openSession({ conf: confFor(folder) });
  const rows = textOf(session, ENDLESS).catch((error) => error);
  await untilWriting(folder);
  await session.close();
  expect(await rows).toMatchObject({ code: "OPERATION_CANCELED" });
  expect(readdirSync(folder)).toEqual([]);
});

test.skipIf(process.platform === "win32")("Ctrl-C cleans up", async () => {
  const folder = temporaryFolder();
  const [status] = await (await startCli(folder))("SIGINT");
  expect(status).not.toBe(0);
  expect(readdirSync(folder)).toEqual([]);
});

test("the next run sweeps a killed process's scratch files, and never a live one's", async () => {
  const folder = temporaryFolder();
  const runNext = async () => {
    const session = openSession({ conf: confFor(folder) });
    await textOf(session, "select count(*) from range(3)");
    await session.close();
  };
  const stop = await startCli(folder);
  await runNext();
  expect(filesIn(folder)).not.toEqual([]);
  await stop("SIGKILL");
  expect(filesIn(folder)).not.toEqual([]);
  await runNext();
  expect(readdirSync(folder)).toEqual([]);
});

test.each(["query-start", "stage-start", "task-start", "task-end", "stage-end", "query-end"])(
  "a listener that throws at %s fails only its query",
  async (at) => {
    const folder = temporaryFolder();
    const session = openSession({ conf: confFor(folder) });
    const sql = "select count(distinct id) from range(0, 50000, 1, 4)";
    const onEvent = ({ kind }) => {
      if (kind === at) throw new Error("from the listener");
    };
    await expect(textOf(session, sql, { onEvent })).rejects.toThrow("from the listener");
    expect(filesIn(folder)).toEqual([]);
    expect(await textOf(session, sql)).toEqual([["50000"]]);
  },
);
