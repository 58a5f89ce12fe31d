import type { Join, JoinHint, LogicalPlan } from "../../logical/plan.js";
import { conjunction, filterBy, mapInputs } from "../../logical/traverse.js";
import { pushPredicates } from "../rules/push-predicates.js";
import type { RuleContext } from "../rules/rule.js";
import { JoinCosts, type JoinTree } from "./join-costs.js";
import { buildJoinGraph, equality, indexOf, isReorderable, singleton } from "./join-graph.js";
import { cheapestJoinTree } from "./join-search.js";

/** Rebuilds each tree of inner joins in its cheapest order. A hint stays with the relation that it names. */
export function orderJoins(plan: LogicalPlan, context: RuleContext): LogicalPlan {
  if (!isReorderable(plan)) return mapInputs(plan, (input) => orderJoins(input, context));
  const graph = buildJoinGraph(plan);
  const leaves = graph.relations.map((relation, index) => {
    const local = graph.predicates.filter(({ needs }) => needs === singleton(index)).map(({ expr }) => expr);
    return orderJoins(local.length > 0 ? pushPredicates(filterBy(relation.plan, local)) : relation.plan, context);
  });
  const costs = new JoinCosts(
    graph,
    leaves.map((leaf) => context.estimator.of(leaf)),
  );

  const hintOn = (tree: JoinTree, side: JoinHint["side"]): JoinHint[] => {
    const strategy = tree.inputs ? undefined : graph.relations[indexOf(tree.relations)].hint;
    return strategy ? [{ strategy, side }] : [];
  };
  const toPlan = (tree: JoinTree): LogicalPlan => {
    if (!tree.inputs) return leaves[indexOf(tree.relations)];
    const [left, right] = tree.inputs;
    const keys = costs
      .keysAt(left.relations, right.relations)
      .map(([first, second]) => equality(first.expr, second.expr));
    const hints = [...hintOn(right, "right"), ...hintOn(left, "left")];
    return {
      kind: "join",
      type: "inner",
      left: toPlan(left),
      right: toPlan(right),
      condition: conjunction([...keys, ...costs.conditionsAt(left.relations, right.relations)]),
      hint: hints.find((hint) => hint.strategy === "broadcast") ?? hints[0],
    } satisfies Join;
  };
  return toPlan(
    context.settings.reorderJoins
      ? cheapestJoinTree(costs)
      : costs.leaves.reduce((left, right) => costs.join(left, right)),
  );
}
