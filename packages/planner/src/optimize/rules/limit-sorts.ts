import type { Limit, LogicalPlan } from "../../logical/plan.js";
import { transformUp } from "../../logical/traverse.js";

/** Moves a limit down to the ORDER BY beneath it, where the pair runs as a top-N and later projections see few rows. */
export function limitSorts(plan: LogicalPlan): LogicalPlan {
  return transformUp(plan, (node) => (node.kind === "limit" && limitSort(node, node.input)) || node);
}

function limitSort(limit: Limit, input: LogicalPlan): LogicalPlan | undefined {
  if (input.kind === "sort") return input.global ? { ...limit, input } : undefined;
  if (input.kind !== "project") return undefined;
  const limited = limitSort(limit, input.input);
  return limited && { ...input, input: limited };
}
