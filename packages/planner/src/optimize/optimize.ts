import type { FastPaths } from "@spillway/core/plan";
import type { ResolvedQuery } from "../logical/attributes.js";
import type { Attribute, LogicalPlan } from "../logical/plan.js";
import { somePlan } from "../logical/traverse.js";
import type { PlannerSettings } from "../settings.js";
import { Estimator } from "./estimate/estimator.js";
import { orderJoins } from "./join-order/order-joins.js";
import { aggregateBeforeComputing } from "./rules/aggregate-before-computing.js";
import { aggregateBeforeExpanding } from "./rules/aggregate-before-expanding.js";
import { aggregateBeforeJoins } from "./rules/aggregate-before-joins.js";
import { boundJoinKeys } from "./rules/bound-join-keys.js";
import { bundleWindowResults } from "./rules/bundle-window-results.js";
import { computeBeforeJoins } from "./rules/compute-before-joins.js";
import { computeKeys } from "./rules/compute-keys.js";
import { countDistributions } from "./rules/count-distributions.js";
import { dropEmptyInputs } from "./rules/drop-empty-inputs.js";
import { dropRepeatedKeys } from "./rules/drop-repeated-keys.js";
import { findAntiJoins } from "./rules/find-anti-joins.js";
import { freeScalarSubqueries } from "./rules/free-scalar-subqueries.js";
import { gatherPercentiles } from "./rules/gather-percentiles.js";
import { implyFromDisjunctions } from "./rules/imply-from-disjunctions.js";
import { inferPredicates } from "./rules/infer-predicates.js";
import { inlineAliases } from "./rules/inline-aliases.js";
import { joinPartitionTotals } from "./rules/join-partition-totals.js";
import { limitRankings } from "./rules/limit-rankings.js";
import { limitSorts } from "./rules/limit-sorts.js";
import { listDistinctValues } from "./rules/list-distinct-values.js";
import { markUsedFields } from "./rules/mark-used-fields.js";
import { mergeProjects } from "./rules/merge-projects.js";
import { mergeTotals } from "./rules/merge-totals.js";
import { partitionForWindows } from "./rules/partition-for-windows.js";
import { pruneColumns } from "./rules/prune-columns.js";
import { pushPredicates } from "./rules/push-predicates.js";
import { pushSemiJoins } from "./rules/push-semi-joins.js";
import { readExtremes } from "./rules/read-extremes.js";
import { optional, type Rule, type RuleContext } from "./rules/rule.js";
import { scanFields } from "./rules/scan-fields.js";
import { shareAccumulators } from "./rules/share-accumulators.js";
import { simplifyExpressions } from "./rules/simplify-expressions.js";
import { simplifyOuterJoins } from "./rules/simplify-outer-joins.js";
import { sortBeforeWindows } from "./rules/sort-before-windows.js";
import { splitDistinctAggregates } from "./rules/split-distinct-aggregates.js";
import { transposeWindows } from "./rules/transpose-windows.js";

const FIRST_RULES: readonly Rule[] = [
  optional("gather-percentiles", gatherPercentiles),
  optional("list-distinct-values", listDistinctValues),
  // Before anything rewrites the arguments in which these two look for the distinct values.
  countDistributions,
  splitDistinctAggregates,
  inlineAliases,
  pruneColumns,
  optional("simplify-expressions", simplifyExpressions),
  optional("share-accumulators", shareAccumulators),
  inlineAliases,
  simplifyOuterJoins,
  pushPredicates,
  optional("find-anti-joins", findAntiJoins),
  optional("merge-projects", mergeProjects),
  optional("simplify-expressions", simplifyExpressions),
  optional("drop-empty-inputs", dropEmptyInputs),
  optional("scan-fields", scanFields),
];

const JOIN_RULES: readonly Rule[] = [
  optional("free-scalar-subqueries", freeScalarSubqueries),
  optional("imply-from-disjunctions", implyFromDisjunctions),
  pushPredicates,
  optional("infer-predicates", inferPredicates),
  pushPredicates,
  optional("push-semi-joins", pushSemiJoins),
  orderJoins,
  optional("drop-repeated-keys", dropRepeatedKeys),
  optional("bound-join-keys", boundJoinKeys),
  optional("compute-before-joins", computeBeforeJoins),
];

const LAST_RULES: readonly Rule[] = [
  optional("join-partition-totals", joinPartitionTotals),
  optional("aggregate-before-expanding", aggregateBeforeExpanding),
  optional("aggregate-before-joins", aggregateBeforeJoins),
  optional("aggregate-before-computing", aggregateBeforeComputing),
  optional("limit-sorts", limitSorts),
  optional("limit-rankings", limitRankings),
  transposeWindows,
  optional("bundle-window-results", bundleWindowResults),
  computeKeys,
  pruneColumns,
  optional("read-extremes", readExtremes),
  optional("merge-totals", mergeTotals),
  optional("sort-before-windows", sortBeforeWindows),
  optional("partition-for-windows", partitionForWindows),
  // Last, because it must see every use of a column.
  optional("mark-used-fields", markUsedFields),
];

/** The fast paths among the rules. A test checks that each of them has a query that takes it. */
export const RULE_PATHS = [...FIRST_RULES, ...JOIN_RULES, ...LAST_RULES].flatMap((rule) => rule.fastPath ?? []);

/**
 * A query that is ready to be cut into stages. It has no right join and no DISTINCT measure, and the keys of its joins,
 * sorts and windows are plain columns.
 */
export interface OptimizedQuery {
  /** The plan's output includes `columns`, but may have them in another order, and others beside them. */
  readonly plan: LogicalPlan;
  readonly columns: readonly Attribute[];
}

export function optimize(query: ResolvedQuery, settings: PlannerSettings, fastPaths: FastPaths): OptimizedQuery {
  const context: RuleContext = {
    attributes: query.attributes,
    estimator: new Estimator(),
    settings,
    fastPaths,
    result: query.columns.map((column) => column.attribute),
  };
  const hasJoins = somePlan(query.plan, (node) => node.kind === "join");
  const rules = [...FIRST_RULES, ...(hasJoins ? JOIN_RULES : []), ...LAST_RULES];
  const plan = rules.reduce((current, rule) => rule(current, context), query.plan);
  return { plan, columns: context.result };
}
