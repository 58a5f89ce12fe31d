import { build } from "esbuild";
import { build as rolldown } from "rolldown";

/** Bundles entry points into `dist/`. A few large files load several times faster than hundreds of modules. */
export function bundle(entryPoints, options) {
  return build({
    entryPoints,
    outdir: "dist",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    logLevel: "warning",
    ...options,
  });
}

/** Options for a bundle that holds our packages and their libraries, all but `external`. */
export function standalone(external) {
  return {
    conditions: ["spillway-source"],
    external,
    // Bundled CommonJS libraries call `require` for Node's own modules.
    banner: {
      js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
    },
  };
}

/**
 * The worker is one file of its own, built by rolldown. V8 folds a module's constants into optimised loops only when
 * they are declared with `const` in the same module, and esbuild's bundles turn them into `var`.
 */
export function bundleWorker(input, external) {
  return rolldown({
    input,
    external,
    platform: "node",
    transform: { target: "node20.19" },
    output: { file: "dist/worker.js", format: "esm", codeSplitting: false, comments: false },
  });
}
