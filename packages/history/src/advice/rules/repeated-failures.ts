import type { Settings } from "../../records.js";
import { formatDuration, plural } from "../../units.js";
import type { Advice, Context, Rule } from "../rule.js";

const MIN_ATTEMPTS = 3;

export const repeatedFailures: Rule = {
  id: "repeated-failures",
  title: "Repeated failures",
  failures(causes, context) {
    const repeated = [...causes].filter(([, { attempts }]) => attempts >= MIN_ATTEMPTS);
    return repeated.map(([cause, { attempts, lostTime, firstStageId }]) => ({
      stageId: firstStageId,
      evidence: `${plural(attempts, "task attempt")} failed the same way, wasting ${formatDuration(lostTime)}: ${cause}`,
      ...remedy(cause, context),
    }));
  },
};

function remedy(cause: string, { engine, settings }: Context): Omit<Advice, "evidence"> {
  if (engine === "spark" && /OutOfMemory|UNABLE_TO_ACQUIRE_MEMORY/.test(cause)) {
    return { action: "Give each executor more heap.", settings: doubled(settings, "spark.executor.memory", "1g") };
  }
  if (engine === "spark" && /^(ExecutorLostFailure|Resubmitted)/.test(cause)) {
    return {
      action: "Executors are often lost to their container's memory limit. The Executors page gives each one's reason.",
      settings: doubled(settings, "spark.executor.memoryOverhead", "1g"),
    };
  }
  if (engine === "spark" && cause.startsWith("FetchFailed")) {
    return {
      action: "Wait longer for busy executors, and check whether the serving executor died first.",
      settings: doubled(settings, "spark.shuffle.io.maxRetries", "3"),
    };
  }
  return {
    action:
      "Fix the cause. More attempts help only if it comes and goes; the Failures page shows whether retries recovered.",
    settings: doubled(settings, "spark.task.maxFailures", "4"),
  };
}

function doubled(settings: Settings, key: string, fallback: string): Settings {
  return { [key]: (settings[key] ?? fallback).replace(/\d+/, (number) => String(Number(number) * 2)) };
}
