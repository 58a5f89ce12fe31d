// Builds the package in the current folder: its entry points (the arguments) and its type declarations.
import { execSync } from "node:child_process";
import { rmSync } from "node:fs";
import { bundle } from "./bundle.mjs";

rmSync("dist", { recursive: true, force: true });
await bundle(process.argv.slice(2), { packages: "external" });
execSync("tsc -p .", { stdio: "inherit" });
