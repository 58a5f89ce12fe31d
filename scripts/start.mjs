// `npm start` runs the demo and then serves its runs. `npm start -- ARGS` runs `spillway ARGS`.
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const cli = new URL("../dist/cli.js", import.meta.url);

// npm runs scripts in the package's folder, but paths in the arguments are relative to where the user is.
process.chdir(process.env.INIT_CWD ?? ".");
if (process.argv.length === 2) {
  const { status } = spawnSync(process.execPath, [fileURLToPath(cli), "demo"], { stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
  process.argv.push("history");
}
// The CLI runs in this process, so that signals and the exit code are its own.
process.argv[1] = fileURLToPath(cli);
await import(cli.href);
