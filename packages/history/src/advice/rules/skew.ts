import type { Settings } from "../../records.js";
import { formatBytes, formatDuration, MEBIBYTE, plural } from "../../units.js";
import { type Rule, sizeSetting, spread, taskCountSettings } from "../rule.js";

/** Adaptive execution's own factor. */
const SKEW_FACTOR = 5;
const MIN_BYTES = 8 * MEBIBYTE;
const MIN_DURATION = 250;

export const skew: Rule = {
  id: "skew",
  title: "Skewed partitions",
  stage(stage, work) {
    const bytes = spread(stage, "shuffleReadBytes");
    const duration = spread(stage, "duration");
    // Of two tasks, the median is the larger one.
    const typical = stage.numCompleteTasks === 2 ? bytes.lowerQuartile : bytes.median;
    if (bytes.max < MIN_BYTES || bytes.max <= SKEW_FACTOR * typical || duration.max < MIN_DURATION) return;
    const hotKey = work.stages
      .flatMap((earlier) => (earlier.stageId < stage.stageId ? earlier.hotKeys : []))
      .toSorted((a, b) => b.rows - a.rows)[0];
    const hot = hotKey
      ? ` The query's hottest key, ${hotKey.key ?? `hash ${hotKey.hash}`}, has about ${plural(hotKey.rows, "row")}.`
      : "";
    const evidence = `The largest of ${plural(stage.numCompleteTasks, "task")} read ${formatBytes(bytes.max)} against a typical ${formatBytes(typical)}, and the longest took ${formatDuration(duration.max)}.${hot}`;
    const joins = work.graph.nodes.some(
      (node) => /Join/.test(node.name) && !/Broadcast/.test(node.name) && node.stageIds.includes(stage.stageId),
    );
    if (!joins) {
      return {
        evidence,
        action:
          "More partitions separate large keys that share one. If a single key is to blame, filter it out or add a salt column to it.",
        settings: taskCountSettings(stage, work, stage.numTasks * 4),
      };
    }
    const target = sizeSetting(Math.min(64 * MEBIBYTE, Math.max(typical, bytes.max / 16)));
    const settings: Settings = {
      "spark.sql.adaptive.enabled": "true",
      "spark.sql.adaptive.skewJoin.enabled": "true",
      "spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes": target,
      "spark.sql.adaptive.advisoryPartitionSizeInBytes": target,
    };
    if (work.engine === "spark") settings["spark.sql.adaptive.forceOptimizeSkewedJoin"] = "true";
    return {
      evidence,
      action:
        "Let adaptive execution split the large partitions. It cannot split a full outer join, or the side that an outer join fills with nulls.",
      settings,
    };
  },
};
