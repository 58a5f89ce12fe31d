import { formatDuration, plural } from "../../units.js";
import { type Rule, taskCountSettings } from "../rule.js";

const MIN_DURATION = 10_000;

export const idleCores: Rule = {
  id: "idle-cores",
  title: "Idle cores",
  stage(stage, work) {
    const { duration, cores, busiestCores, numTasks } = stage;
    // A later attempt reruns only the missing tasks, so its count says nothing.
    if (stage.attempt > 0 || (duration ?? 0) < MIN_DURATION || Math.max(numTasks, busiestCores) > cores / 2) return;
    return {
      evidence: `The stage ran ${plural(numTasks, "task")} for ${formatDuration(duration ?? 0)}, while at most ${busiestCores} of ${plural(cores, "core")} had work.`,
      action:
        "Give it a task for every core. A gzip file, or a window without PARTITION BY, cannot be split by any setting.",
      settings: taskCountSettings(stage, work, cores * 2),
    };
  },
};
