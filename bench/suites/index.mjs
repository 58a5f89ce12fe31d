import { analytics } from "./analytics.mjs";
import { changes } from "./changes.mjs";
import { frames } from "./frames.mjs";
import { jsFunctions } from "./js-functions.mjs";
import { lakehouse } from "./lakehouse.mjs";
import { limits } from "./limits.mjs";
import { operators } from "./operators.mjs";
import { outOfCore } from "./out-of-core.mjs";
import { output } from "./output.mjs";
import { parse } from "./parse.mjs";
import { records } from "./records.mjs";
import { s3 } from "./s3.mjs";
import { scaling } from "./scaling.mjs";
import { scriptTest } from "./script-test.mjs";
import { limitedMemory, shuffleHeavy } from "./shuffle-heavy.mjs";
import { startup } from "./startup.mjs";
import { tpcds } from "./tpcds.mjs";
import { tpch } from "./tpch.mjs";
import { trips } from "./trips.mjs";
import { varied } from "./varied.mjs";
import { pushMerge, writers } from "./writers.mjs";

/** Each takes the options and gives `{ title, columns, rows }`. */
export const SUITES = {
  tpch: (options) => tpch(1, options),
  tpch10: (options) => tpch(10, options),
  cached: async (options) => ({
    ...(await tpch(1, { ...options, conf: { ...options.conf, "spillway.cache.enabled": "true" } })),
    title: "TPC-H SF1 from Parquet, repeated with Spillway's cache on",
  }),
  s3,
  tpcds,
  analytics,
  frames,
  trips,
  shuffle: shuffleHeavy,
  memory: limitedMemory,
  outofcore: outOfCore,
  limits,
  writers,
  push: pushMerge,
  records,
  operators,
  functions: jsFunctions,
  varied,
  output,
  lakehouse,
  changes,
  startup,
  script: scriptTest,
  parse,
  scaling,
};
