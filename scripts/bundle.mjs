import { build } from "esbuild";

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
