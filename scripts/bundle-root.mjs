// Builds the `spillway` package: the library, the CLI and the worker. Only the root's dependencies stay outside.
import { readFileSync, rmSync } from "node:fs";
import { bundle } from "./bundle.mjs";

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));

rmSync("dist", { recursive: true, force: true });
await bundle(
  { index: "packages/session/src/index.ts", cli: "apps/cli/src/main.ts", worker: "packages/core/src/worker.ts" },
  {
    conditions: ["spillway-source"],
    external: Object.keys(dependencies),
    // Bundled CommonJS libraries call `require` for Node's own modules.
    banner: {
      js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
    },
  },
);
