import { type PlanDescription, type Query, type StagePlan, type TaskMetrics, unsupported } from "@spillway/core";
import type { ResolvedQuery } from "./logical/attributes.js";
import type { PlannerSettings } from "./settings.js";

/** `plan`, `description` and `replan` are the engine's `Query` fields of the same names. It serves one run. */
export interface PlannedQuery {
  /** The last stage gives the resolved query's columns, in order. */
  readonly plan: StagePlan;
  readonly description: PlanDescription;
  readonly replan: Query["replan"];
  /** EXPLAIN ANALYZE: the plan as last re-planned, with the figures of the run's successful tasks. */
  explainAnalyze(tasks: readonly TaskMetrics[]): string;
}

export function planQuery(_query: ResolvedQuery, _settings: Partial<PlannerSettings> = {}): PlannedQuery {
  throw unsupported("Planning");
}
