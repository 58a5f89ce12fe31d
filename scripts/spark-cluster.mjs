// Starts a standalone Spark master, two workers and a Spark Connect server on loopback, until it is interrupted.
// Usage: SPARK_HOME=… node scripts/spark-cluster.mjs [--port 15002] [--folder DIR] [--conf KEY=VALUE]...
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { startSparkCluster } from "../test/support/spark-cluster.mjs";

const { values } = parseArgs({
  options: {
    port: { type: "string", default: "15002" },
    folder: { type: "string" },
    conf: { type: "string", multiple: true, default: [] },
  },
});
const folder = values.folder ?? mkdtempSync(join(tmpdir(), "spillway-cluster-"));
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit());
const { url, eventLogs } = await startSparkCluster({ folder, port: Number(values.port), conf: values.conf });
console.log(`spillway sql --remote ${url}\nspillway history --logs ${eventLogs}\nCtrl-C stops the cluster.`);
