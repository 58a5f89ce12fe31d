// Runs the built `spillway history` as a user would, for the history tests and benchmark.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";

export const cli = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

/** Resolves once the server has printed its address. */
export async function startDashboard(home, args = [], env = {}) {
  const child = spawn(process.execPath, [cli, "history", "--port", "0", ...args], {
    env: { ...process.env, SPILLWAY_HOME: home, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  let errors = "";
  child.stderr.on("data", (chunk) => {
    errors += chunk;
  });
  const closed = once(child, "close");
  const [greeting] = await Promise.race([once(child.stdout, "data"), closed]);
  const url = /http:\S+/.exec(greeting)?.[0];
  if (!url) throw new Error(errors);
  return {
    url,
    pid: child.pid,
    errors: () => errors,
    async stop(signal = "SIGTERM") {
      child.kill(signal);
      return (await closed)[0];
    },
  };
}
