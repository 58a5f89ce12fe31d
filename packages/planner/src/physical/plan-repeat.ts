/** Computes once what a query has several times. */

import type { LogicalPlan } from "../logical/plan.js";
import { outputIdsOf, outputOf, planInputs, somePlan } from "../logical/traverse.js";
import { type Fragment, positionOf } from "./fragment.js";
import { combinedFraction, passesBelow } from "./key-filters.js";
import { planAggregate } from "./plan-aggregate.js";
import type { Demand, PlanningPass } from "./planning-pass.js";
import { isShareable, type Shareable } from "./repeats.js";

/**
 * Key filters make it cheaper to compute each use apart only if all uses together then keep less than this share of the
 * rows, because each of them scans the tables again.
 */
const MAX_SHARE_APART = 0.2;
/** From this many groups, merging a shared aggregate's partial values again costs more than a stage that keeps them. */
const MIN_KEPT_GROUPS = 200_000;
/** Storing a join's row and reading it back costs about as much as scanning this many. */
const SCANNED_PER_KEPT_ROW = 16;
/** A window or a join over fewer rows takes less time than a further stage. */
const MIN_SCANNED_ROWS = 100_000;

/** The copy that serves this node and its repeats, unless this one is to be computed by itself. */
export function sharedCopy(pass: PlanningPass, plan: LogicalPlan, { filters }: Demand): Shareable | undefined {
  const { exchanges, repeats } = pass.store;
  const repeat = isShareable(plan) && !exchanges.has(plan) ? repeats.of(plan) : undefined;
  if (!repeat) return undefined;
  const { shared, uses } = repeat;
  const fraction = combinedFraction(filters.filter((filter) => passesBelow(plan, filter)));
  const isPlanned = exchanges.has(shared) || pass.stagesOf(shared).length > 0;
  const pays = isPlanned || (fraction * uses > MAX_SHARE_APART && isWorthSharing(pass, plan));
  return pays && !hasStarted(pass, plan, shared) && pass.fastPaths.take("shared-repeat") ? shared : undefined;
}

/** Whether stages that serve this use alone are under way, from before the query was planned again. */
function hasStarted(pass: PlanningPass, plan: LogicalPlan, shared: Shareable): boolean {
  return (
    shared.kind !== "aggregate" &&
    somePlan(plan, (node) => pass.store.exchanges.has(node) || pass.stagesOf(node).length > 0)
  );
}

function isWorthSharing(pass: PlanningPass, plan: LogicalPlan): boolean {
  if (plan.kind === "aggregate") return true;
  const scanned = scannedRows(pass, plan);
  const kept = plan.kind === "join" ? pass.estimatedRows(plan, whole(plan)) * SCANNED_PER_KEPT_ROW : 0;
  return scanned >= Math.max(MIN_SCANNED_ROWS, kept);
}

function scannedRows(pass: PlanningPass, plan: LogicalPlan): number {
  const inputs = planInputs(plan);
  if (inputs.length === 0) return pass.estimatedRows(plan, whole(plan));
  return inputs.reduce((sum, input) => sum + scannedRows(pass, input), 0);
}

function whole(plan: LogicalPlan): Demand {
  return { required: outputIdsOf(plan), filters: [] };
}

/**
 * One use of a repeat reads the rows that its copy has left in a broadcast stage. An aggregate reads the copy's shuffle
 * instead, if its groups are few, or if a window is to run in its partitions.
 */
export function planUse(pass: PlanningPass, plan: LogicalPlan, demand: Demand, shared: Shareable): Fragment {
  if (plan.kind === "aggregate" && shared.kind === "aggregate") {
    const isKept = pass.stagesOf(shared).length > 0 || pass.estimatedRows(shared, whole(shared)) >= MIN_KEPT_GROUPS;
    if (plan.hashedKeys || !isKept) return planAggregate(pass, plan, demand, shared);
  }
  const { stage, columns } = pass.broadcast(shared, whole(shared));
  const [own, copied] = [outputOf(plan), outputOf(shared)];
  return pass.store.read({ stage, columns: columns.map(({ id }) => own[positionOf(id, copied)]) });
}
