import type {
  ApplicationRecord,
  Finding,
  PlanGraph,
  Settings,
  StageDetailRecord,
  StageRecord,
  TaskFigure,
} from "../records.js";
import type { FailureCause } from "../replay/state.js";
import { MEBIBYTE } from "../units.js";

export type FinishedStage = StageRecord & StageDetailRecord;

export interface Context {
  readonly engine: ApplicationRecord["engine"];
  readonly settings: Settings;
}

/** A query, or a job outside any query, which has an empty graph. */
export interface WorkContext extends Context {
  readonly queryId: number | null;
  readonly graph: PlanGraph;
  readonly stages: readonly FinishedStage[];
}

export type Advice = Pick<Finding, "evidence" | "action" | "settings">;
export type PlacedAdvice = Advice & Pick<Finding, "stageId">;

/** One kind of problem. A rule looks at whichever level shows it, and stays silent when the cost is too small to matter. */
export interface Rule {
  readonly id: string;
  readonly title: string;
  stage?(stage: FinishedStage, work: WorkContext): Advice | undefined;
  plan?(work: WorkContext): PlacedAdvice[];
  failures?(causes: ReadonlyMap<string, FailureCause>, context: Context): PlacedAdvice[];
}

export function spread(
  stage: FinishedStage,
  figure: TaskFigure,
): { lowerQuartile: number; median: number; max: number } {
  const [, lowerQuartile = 0, median = 0, , max = 0] = stage.quartiles[figure] ?? [];
  return { lowerQuartile, median, max };
}

/** A size as a setting's value, rounded up to whole mebibytes. */
export function sizeSetting(bytes: number): string {
  return `${Math.max(1, Math.ceil(bytes / MEBIBYTE))}m`;
}

/** The settings that cut a stage into about `tasks` tasks, by what it reads. */
export function taskCountSettings(stage: FinishedStage, work: WorkContext, tasks: number): Settings {
  if (work.queryId === null) return { "spark.default.parallelism": String(tasks) };
  if (stage.shuffleReadBytes > 0) {
    return {
      "spark.sql.shuffle.partitions": String(tasks),
      // Without this, adaptive execution would merge the partitions again.
      "spark.sql.adaptive.advisoryPartitionSizeInBytes": sizeSetting(stage.shuffleReadBytes / tasks),
    };
  }
  if (stage.inputBytes > 0) return { "spark.sql.files.maxPartitionBytes": sizeSetting(stage.inputBytes / tasks) };
  return { "spark.sql.leafNodeDefaultParallelism": String(tasks) };
}
