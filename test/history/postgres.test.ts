import { execFileSync } from "node:child_process";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../../packages/history/src/testing/scratch.js";
import { writeRun } from "../../packages/history/src/testing/write-run.js";
import { freePort } from "../support/free-port.mjs";
import { startDashboard } from "./dashboard.mjs";
import { waitFor } from "./spark/spark.mjs";

const DEBIAN = "/usr/lib/postgresql";
const packaged = existsSync(DEBIAN) ? readdirSync(DEBIAN).map((version) => join(DEBIAN, version, "bin")) : [];
const programs = [...packaged, ...(process.env.PATH ?? "").split(delimiter)].find((folder) =>
  existsSync(join(folder, "initdb")),
);
if (!programs) console.warn("Skipping the PostgreSQL test: initdb is not installed.");

/** Starts a server of the test's own on loopback. PostgreSQL refuses to run as root. */
async function startPostgres(): Promise<string> {
  const folder = mkdtempSync(join(tmpdir(), "spillway-postgres-"));
  const idOf = (flag: string) => Number(execFileSync("id", [flag, "nobody"]));
  const user = process.getuid?.() === 0 ? { uid: idOf("-u"), gid: idOf("-g") } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  const run = (program: string, ...args: string[]) =>
    execFileSync(join(programs, program), ["-D", join(folder, "data"), ...args], {
      ...user,
      cwd: folder,
      stdio: "ignore",
    });
  const port = await freePort();
  run("initdb", "-U", "test", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync");
  run("pg_ctl", "start", "-o", `-p ${port} -h 127.0.0.1 -k "" -F`);
  onTestFinished(() => {
    run("pg_ctl", "stop", "-m", "immediate");
    rmSync(folder, { recursive: true });
  });
  return `postgresql://test:hunter2@127.0.0.1:${port}/postgres`;
}

test.skipIf(!programs)(
  "PostgreSQL gives the same answers as SQLite, to two servers that start at once",
  async () => {
    const logs = scratchFolder();
    const { appId } = writeRun(logs, {
      name: "Nightly \0 é😀 \ud800 \\u0000",
      sql: "select '\0', 'it''s'",
      conf: { "spark.odd": "\0" },
      queries: 2,
      stages: [{ writer: "serialized", partitions: 210, tasks: 120, failures: ["io", "io", "fetch"] }, {}],
    });
    const database = await startPostgres();
    const servers = await Promise.all(
      [[], ["--database", database], ["--database", database]].map((args) =>
        startDashboard(scratchFolder(), ["--logs", logs, ...args]),
      ),
    );
    onTestFinished(() => Promise.all(servers.map((server) => server.stop())));
    for (const { url } of servers) await waitFor(`${url}/logs?status=read`, (page) => page.includes(appId), 60_000);

    const answers = (path: string) =>
      Promise.all(servers.map(async ({ url }) => (await fetch(`${url}/api/v1/applications/${appId}${path}`)).json()));
    for (const path of [
      "",
      "/jobs",
      "/stages",
      "/stages/0/0",
      "/stages/0/0/taskList?sortBy=-runtime",
      "/stages/0/0/taskSummary",
      "/allexecutors",
      "/environment",
      "/sql",
    ]) {
      const [sqlite, ...postgres] = await answers(path);
      expect(postgres, path).toEqual([sqlite, sqlite]);
    }
    expect((await answers(""))[1].name).toBe("Nightly \ufffd é😀 \ufffd \\u0000");

    const pages = {
      "/?search=NIGHTLY": appId,
      "/?search=%5C": "Applications",
      "/queries?search=SELECT": `${appId}/queries/1`,
      [`/compare?a=${appId}&b=${appId}`]: "Both runs had the same settings",
      [`/apps/${appId}`]: "Bypass narrowly missed",
      [`/apps/${appId}/queries/0`]: "as sketched",
      [`/apps/${appId}/stages/0?search=AWAY&task=0`]: "A retry recovered",
      [`/apps/${appId}/failures`]: "recovered by task 1",
      [`/apps/${appId}/settings`]: "spark.odd",
    };
    for (const [path, text] of Object.entries(pages))
      expect(await (await fetch(servers[1].url + path)).text(), path).toContain(text);

    const refusal = await startDashboard(scratchFolder(), ["--database", `${database}-missing`]).catch(
      (error) => error.message,
    );
    expect(refusal).toContain("Cannot open the database");
    expect(refusal).not.toContain("hunter2");
  },
  180_000,
);
