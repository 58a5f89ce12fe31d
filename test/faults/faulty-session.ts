import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished } from "vitest";

const pathOf = (name: string) => fileURLToPath(new URL(name, import.meta.url));

/**
 * A Session in a process of its own, with shuffles in files. Gives a function that runs a query under a fault of
 * `fs-faults.cjs`, and checks that it left no file, descriptor or page behind. The process ends with the test, or
 * when `atEnd` calls back.
 */
export function faultySession(
  { conf = {}, threads = 2, memory = "128m", maxOpenFiles = 0 } = {},
  atEnd = onTestFinished,
) {
  const folder = mkdtempSync(join(tmpdir(), "spillway-test-"));
  const options = { threads, memory, conf: { "spark.local.dir": folder, "spillway.shuffle.inMemory": false, ...conf } };
  const node = [process.execPath, "--require", pathOf("fs-faults.cjs"), pathOf("faulty-child.mjs")];
  const [command, ...args] = maxOpenFiles
    ? ["sh", "-c", `ulimit -n ${maxOpenFiles} && exec "$@"`, "sh", ...node]
    : node;
  const child = spawn(command, [...args, JSON.stringify(options)], {
    env: { ...process.env, FAULTY_FOLDER: folder },
    stdio: ["ignore", "inherit", "inherit", "ipc"],
  });
  const exit = once(child, "exit");
  atEnd(async () => {
    child.kill();
    await exit;
    rmSync(folder, { recursive: true, force: true });
  });
  return async (sql: string, fault?) => {
    child.send({ sql, fault });
    const [outcome] = await Promise.race([once(child, "message"), exit]);
    expect(outcome?.left, JSON.stringify(fault)).toEqual({ files: [], handles: [], claimedPages: 0 });
    const failures = outcome.events.filter((event) => event.kind === "task-end" && event.failure);
    return { ...outcome, failures, causes: failures.map(({ failure }) => failure.cause) };
  };
}
