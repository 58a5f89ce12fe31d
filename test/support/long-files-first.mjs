import { BaseSequencer } from "vitest/node";

/** The test files that take more than about ten seconds, the longest first. */
const LONG_FILES = [
  "test/bench.test.ts",
  "test/history/browser.test.ts",
  "test/packaging.test.ts",
  "test/faults/sweep.test.ts",
  "test/sql/sql.test.ts",
  "test/storage/s3.test.ts",
  "test/operators.test.ts",
  "test/random-queries.test.ts",
  "test/session.test.ts",
  "test/tpcds.test.ts",
  "test/commits/kill-sweep.test.ts",
  "test/percentiles.test.ts",
  "test/faults/recovery.test.ts",
  "test/cli.test.ts",
];

/**
 * Starts the long files first, so that no core is idle while one of them ends the run alone. In a fresh checkout
 * vitest has no times to go by and starts the largest files first, but several of the longest are only a few lines.
 */
export class LongFilesFirst extends BaseSequencer {
  async sort(files) {
    const long = LONG_FILES.flatMap((path) => files.filter(({ moduleId }) => moduleId.endsWith(`/${path}`)));
    return [...long, ...(await super.sort(files.filter((file) => !long.includes(file))))];
  }
}
