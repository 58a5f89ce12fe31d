import { formatDuration, plural } from "../../units.js";
import { type Rule, spread, taskCountSettings } from "../rule.js";

const MIN_TASKS = 500;
const TINY_RUN_TIME = 50;
const TARGET_RUN_TIME = 1000;

export const tinyTasks: Rule = {
  id: "tiny-tasks",
  title: "Tiny tasks",
  stage(stage, work) {
    const tasks = stage.numCompleteTasks;
    if (tasks < Math.max(MIN_TASKS, stage.cores * 4) || stage.executorRunTime / tasks >= TINY_RUN_TIME) return;
    const wanted = Math.max(1, stage.cores * 2, Math.ceil(stage.executorRunTime / TARGET_RUN_TIME));
    const settings = taskCountSettings(stage, work, wanted);
    // Each file is charged an opening cost when files are packed into tasks, which keeps small files apart.
    if (settings["spark.sql.files.maxPartitionBytes"] && work.engine === "spark")
      settings["spark.sql.files.openCostInBytes"] = "16k";
    return {
      evidence: `${plural(tasks, "task")} ran for a median of ${formatDuration(spread(stage, "executorRunTime").median)} each, so starting them is a large part of the stage's ${formatDuration(stage.duration ?? 0)}.`,
      action: `Use about ${plural(wanted, "task")}.`,
      settings,
    };
  },
};
