import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { median } from "./measure.mjs";

/** Each query's median time and rows on a local Spark, tuned for one machine. */
export function timeSpark(tables, queries, { threads, runs }, scratch) {
  const [jobPath, resultPath] = ["job.json", "result.json"].map((name) => join(scratch, name));
  writeFileSync(jobPath, JSON.stringify({ tables, runs, queries: queries.map((query) => query.sql) }));
  const conf = {
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.ui.enabled": false,
    "spark.log.level": "ERROR",
    "spark.sql.shuffle.partitions": threads * 2,
    "spark.sql.autoBroadcastJoinThreshold": "64m",
  };
  execFileSync(
    join(process.env.SPARK_HOME, "bin", "spark-submit"),
    [
      ...["--master", `local[${threads}]`, "--driver-memory", "4g"],
      ...Object.entries(conf).flatMap(([key, value]) => ["--conf", `${key}=${value}`]),
      ...[fileURLToPath(new URL("spark_queries.py", import.meta.url)), jobPath, resultPath],
    ],
    { cwd: scratch, env: { ...process.env, SPARK_LOCAL_IP: "127.0.0.1" }, stdio: "pipe" },
  );
  return JSON.parse(readFileSync(resultPath, "utf8")).map(({ times, rows }) => ({ time: median(times), rows }));
}
