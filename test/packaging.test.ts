/** Installs the tarballs into empty folders outside the checkout, and uses them as their users would. */
import { exec, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";

const scratch = mkdtempSync(join(tmpdir(), "spillway-packaging-"));
const env = { ...process.env, SPILLWAY_HOME: join(scratch, "home") };
const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));
const shell = async (command, cwd) => (await promisify(exec)(command, { cwd, env })).stdout;
const node = async (args, cwd) => (await promisify(execFile)(process.execPath, args, { cwd, env })).stdout;
const INSTALL_TIMEOUT_MS = 300_000;

afterAll(() => rmSync(scratch, { recursive: true }));

async function install(folder, sources) {
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), "{}");
  const tarballs = sources.map((_, index) => `./${index}.tgz`);
  // The build is already there, and other tests are using it.
  const pack = `npx --yes ${readJson("package.json").packageManager} --config.ignore-scripts=true pack`;
  for (const [index, source] of sources.entries())
    await shell(`${pack} --out "${join(folder, tarballs[index])}"`, source);
  await shell(`npm install --prefer-offline --no-audit --no-fund --ignore-scripts ${tarballs.join(" ")}`, folder);
}

function installedPackages(folder) {
  return Object.entries(readJson(join(folder, "package-lock.json")).packages).map(([path, facts]) => ({
    path,
    ...facts,
  }));
}

function runFile(folder, name, source) {
  writeFileSync(join(folder, name), source);
  return node([name], folder);
}

describe("spillway", () => {
  const folder = join(scratch, "whole");
  const installed = join(folder, "node_modules", "spillway");
  beforeAll(() => install(folder, ["."]), INSTALL_TIMEOUT_MS);

  test("needs no install script and none of our other packages, and carries its licences", () => {
    expect(
      installedPackages(folder).filter(({ path, hasInstallScript }) => hasInstallScript || path.includes("@spillway")),
    ).toEqual([]);
    expect(readFileSync(join(installed, "LICENSE"), "utf8")).toContain("Apache License");
    expect(readFileSync(join(installed, "dist", "THIRD-PARTY-NOTICES.txt"), "utf8")).toContain("node-sql-parser");
  });

  test.each([
    ["import", "query.mjs", 'import { Session } from "spillway";'],
    ["require", "query.cjs", 'const { Session } = require("spillway");'],
  ])("runs a query on worker threads through %s", async (_, name, load) => {
    const source = `${load}
      const session = new Session({ threads: 2 });
      let onWorker = false;
      const onEvent = (event) => (onWorker ||= event.kind === "task-end" && event.workerId > 0);
      session
        .sql("select id % 2, sum(id) from range(4000000) group by 1 order by 1", { onEvent })
        .then((result) => result.toText())
        .then((rows) => console.log(JSON.stringify({ rows, onWorker })))
        .finally(() => session.close());`;
    const rows = [
      ["0", String(2e6 * (2e6 - 1))],
      ["1", String(2e6 * 2e6)],
    ];
    expect(JSON.parse(await runFile(folder, name, source))).toEqual({ rows, onWorker: true });
  });

  test("has types that stand alone", async () => {
    const source = `import { type Row, Session, SpillwayError } from "spillway";
      const result = await new Session({ tables: { t: [{ a: 1 }] } }).sql("select 1", { onEvent: (event) => event.kind });
      export const rows: Row[] = await result.toArray();
      export const code: string = new SpillwayError("A", "b").code;
      // @ts-expect-error
      new Session({ threads: "many" });
      // @ts-expect-error
      (await result.toArrow()).noSuchMethod();`;
    writeFileSync(join(folder, "typed.mts"), source);
    const compiler = resolve("node_modules/typescript", readJson("node_modules/typescript/package.json").bin.tsc);
    expect(await node([compiler, "--strict", "--noEmit", "--module", "nodenext", "typed.mts"], folder)).toBe("");
  });

  test("writes and reads files, and shows the run in the dashboard", async () => {
    await shell('npx --no -- spillway sql "select id from range(10)" --output ids.parquet', folder);
    const query = 'npx --no -- spillway sql "select sum(id) as total from t" --table t=ids.parquet --format csv';
    expect(await shell(`${query} --conf spark.app.name=Packed`, folder)).toBe("total\n45\n");

    const server = spawn(process.execPath, [join(installed, "dist", "cli.js"), "history", "--port", "0"], {
      cwd: folder,
      env,
      stdio: ["ignore", "pipe", "inherit"],
    });
    onTestFinished(() => server.kill() && once(server, "exit"));
    const [line] = await once(createInterface(server.stdout), "line");
    const [url] = /http:\S+/.exec(line);
    await expect.poll(async () => (await fetch(url)).text(), { timeout: 30_000 }).toContain("Packed");
    const [asset] = /\/_next\/static\/[^"]+/.exec(await (await fetch(url)).text());
    expect((await fetch(new URL(asset, url))).status).toBe(200);
  });
});

describe.each([
  ["core", ["packages/core"]],
  ["planner", ["packages/core", "packages/planner"]],
])("@spillway/%s", (name, sources) => {
  const folder = join(scratch, name);
  beforeAll(() => install(folder, sources), INSTALL_TIMEOUT_MS);

  test("needs no install script, Next or Prisma", () => {
    expect(
      installedPackages(folder).filter(({ path, hasInstallScript }) => hasInstallScript || /\/next$|prisma/.test(path)),
    ).toEqual([]);
  });

  test("runs the examples of its README", async () => {
    const readme = readFileSync(join(folder, "node_modules", "@spillway", name, "README.md"), "utf8");
    const examples = [...readme.matchAll(/^```js\n(.*?)^```/gms)];
    expect(examples).not.toEqual([]);
    for (const [, source] of examples) expect(await runFile(folder, "example.mjs", source)).not.toBe("");
  });
});
