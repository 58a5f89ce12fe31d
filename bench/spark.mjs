import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { median } from "./measure.mjs";

/** Runs a Python or Scala script on a local Spark. It reads `job.json` and writes `result.json`, which is returned. */
export function runSparkScript(script, job, { threads, conf }) {
  const folder = mkdtempSync(join(tmpdir(), "spillway-bench-"));
  const settings = {
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.ui.enabled": false,
    "spark.log.level": "ERROR",
    ...conf,
  };
  const [command, ...args] = script.endsWith(".py")
    ? ["spark-submit", script, "job.json", "result.json"]
    : ["spark-shell", "-i", script];
  try {
    writeFileSync(join(folder, "job.json"), JSON.stringify(job));
    execFileSync(
      join(process.env.SPARK_HOME, "bin", command),
      [
        ...["--master", `local[${threads}]`, "--driver-memory", "12g"],
        ...Object.entries(settings).flatMap(([key, value]) => ["--conf", `${key}=${value}`]),
        ...args,
      ],
      { cwd: folder, env: { ...process.env, SPARK_LOCAL_IP: "127.0.0.1" }, encoding: "utf8", stdio: "pipe" },
    );
    return JSON.parse(readFileSync(join(folder, "result.json"), "utf8"));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Each query's median time and rows on a local Spark, tuned for one machine. */
export function timeSpark(tables, queries, { threads, runs }) {
  const conf = { "spark.sql.shuffle.partitions": threads * 2, "spark.sql.autoBroadcastJoinThreshold": "64m" };
  const script = fileURLToPath(new URL("spark_queries.py", import.meta.url));
  const results = runSparkScript(
    script,
    { tables, runs, queries: queries.map((query) => query.sql) },
    { threads, conf },
  );
  return results.map(({ times, rows }) => ({ time: median(times), rows }));
}
