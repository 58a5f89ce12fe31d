import type { AttributeSource } from "../../logical/attributes.js";
import type { Attribute, LogicalPlan } from "../../logical/plan.js";
import type { PlannerSettings } from "../../settings.js";
import type { Estimator } from "../estimate/estimator.js";

export interface RuleContext {
  readonly attributes: AttributeSource;
  readonly estimator: Estimator;
  readonly settings: PlannerSettings;
  /** The query's columns. A rule that renames attributes updates them. */
  result: readonly Attribute[];
}

/** Gives a plan with the same rows. Columns are found by id, so it may add some or change their order. */
export type Rule = (plan: LogicalPlan, context: RuleContext) => LogicalPlan;
