// Installs and builds with nothing but Node and npm: npx fetches the pinned pnpm and puts it on turbo's PATH.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

const { packageManager } = JSON.parse(readFileSync("package.json", "utf8"));
const env = {
  ...process.env,
  CHECKPOINT_DISABLE: "1",
  NEXT_TELEMETRY_DISABLED: "1",
  TURBO_NO_UPDATE_NOTIFIER: "1",
  TURBO_TELEMETRY_DISABLED: "1",
};

function pnpm(command) {
  // Output goes to stderr so that `npm start -- sql …` can be piped.
  const { status } = spawnSync(`npx --yes ${packageManager} ${command}`, { env, shell: true, stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

pnpm("install --frozen-lockfile --ignore-scripts --config.confirmModulesPurge=false");
pnpm("exec turbo run build bundle --output-logs=errors-only");
