import { join, resolve } from "node:path";
import envPaths from "env-paths";

/** Where Spillway keeps its state: `$SPILLWAY_HOME`, or the platform's data folder. */
export function spillwayHome(): string {
  return resolve(process.env.SPILLWAY_HOME || envPaths("spillway", { suffix: "" }).data);
}

/** Where event logs go unless `spark.eventLog.dir` says otherwise. */
export function defaultEventDirectory(): string {
  return join(spillwayHome(), "events");
}
