import { formatBytes, MEBIBYTE } from "../../units.js";
import { type Rule, sizeSetting, spread, taskCountSettings } from "../rule.js";

const MIN_BYTES = 16 * MEBIBYTE;

export const spill: Rule = {
  id: "spill",
  title: "Spill to disk",
  stage(stage, work) {
    if (stage.diskBytesSpilled < MIN_BYTES) return;
    const worst = spread(stage, "memoryBytesSpilled").max;
    const evidence = `Tasks spilled ${formatBytes(stage.diskBytesSpilled)} to disk. The worst spilled ${formatBytes(worst)} of memory, and the peak held by one task was ${formatBytes(stage.peakTaskMemory)}.`;
    if (work.engine === "spillway") {
      const needed = (worst + stage.peakTaskMemory) * Math.max(1, stage.busiestCores) * 2;
      return {
        evidence,
        action: "Give the engine a larger budget, if the machine has it.",
        settings: { "spillway.memory": sizeSetting(needed) },
      };
    }
    const factor = Math.min(16, Math.max(2, Math.ceil(worst / Math.max(1, stage.peakTaskMemory)) + 1));
    return {
      evidence,
      action: `Cut the stage into ${factor} times as many tasks so that each fits in memory, or raise spark.executor.memory.`,
      settings: taskCountSettings(stage, work, stage.numTasks * factor),
    };
  },
};
