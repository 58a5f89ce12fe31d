// Builds the package in the current folder: its entry points (the arguments), its worker if it has one, and its type declarations.
import { execSync } from "node:child_process";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { bundle, bundleWorker } from "./bundle.mjs";

const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));

rmSync("dist", { recursive: true, force: true });
await bundle(process.argv.slice(2), { packages: "external" });
if (existsSync("src/worker.ts")) await bundleWorker("./src/worker.ts", Object.keys(dependencies));
execSync("tsc -p .", { stdio: "inherit" });
