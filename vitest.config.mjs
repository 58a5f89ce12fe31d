import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { LongFilesFirst } from "./test/support/long-files-first.mjs";

const sourceOf = (name, file = "index") => fileURLToPath(new URL(`packages/${name}/src/${file}.ts`, import.meta.url));

export default defineConfig({
  resolve: {
    alias: [
      { find: "@spillway/core/errors", replacement: sourceOf("core", "base/errors") },
      { find: /^@spillway\/core\/(plan|engine|stores)$/, replacement: sourceOf("core", "entries/$1") },
      { find: "@spillway/core/events", replacement: sourceOf("core", "events/index") },
      { find: /^@spillway\/(\w+)$/, replacement: sourceOf("$1") },
    ],
  },
  test: {
    include: ["{packages,apps}/*/src/**/*.test.ts", "test/**/*.test.ts"],
    // Vitest's module runner turns every imported binding into a getter, which is too slow for the bundled engine.
    server: { deps: { external: [/\/dist\//] } },
    globalSetup: "scripts/build-kernels.mjs",
    // A test that names an S3 path by mistake must find no credentials, and ask no server for any.
    env: { AWS_EC2_METADATA_DISABLED: "true", AWS_CONFIG_FILE: "/dev/null", AWS_SHARED_CREDENTIALS_FILE: "/dev/null" },
    // By default vitest keeps a core for itself, which it hardly uses. On two cores the files would run one at a time.
    maxWorkers: availableParallelism(),
    sequence: { sequencer: LongFilesFirst },
    testTimeout: 60_000,
    hookTimeout: 120_000,
  },
});
