import { type Expr, expressionKey, isDeterministic } from "@spillway/core/plan";
import type { Aggregate, Expand, LogicalPlan } from "../../logical/plan.js";
import {
  expressionsOf,
  mapAccumulator,
  outputOf,
  passThrough,
  readsOnly,
  substitute,
  transformUp,
} from "../../logical/traverse.js";
import { mayFollowRowOrder, mergesOf } from "./partial-measures.js";
import type { RuleContext } from "./rule.js";

const MIN_ROWS = 10_000;
const MIN_REDUCTION = 4;
/**
 * Keys are often correlated, so their groups are far fewer than estimated. With this many grouping sets, little is lost
 * if they are not.
 */
const MANY_SETS = 5;

/** ROLLUP, CUBE and GROUPING SETS first group by all their keys, and copy those groups in place of every row. */
export function aggregateBeforeExpanding(plan: LogicalPlan, context: RuleContext): LogicalPlan {
  return transformUp(plan, (node) =>
    node.kind === "aggregate" && node.input.kind === "expand" ? (rewrite(node, node.input, context) ?? node) : node,
  );
}

function rewrite(node: Aggregate, expand: Expand, { attributes, estimator }: RuleContext): Aggregate | undefined {
  const sourcesOf = (position: number) => expand.projections.map((projection) => projection[position]);
  const carried = new Map<number, Expr>();
  for (const [position, { id }] of expand.attributes.entries()) {
    if (new Set(sourcesOf(position).map(expressionKey)).size === 1) carried.set(id, sourcesOf(position)[0]);
  }
  const carriedIds = new Set(carried.keys());
  const inputs = expressionsOf({ ...node, keys: [] });
  if (!inputs.every((expr) => isDeterministic(expr) && readsOnly(expr, carriedIds))) return undefined;
  if (node.measures.some(({ call }) => mayFollowRowOrder(call))) return undefined;
  if (!node.keys.every(({ expr }) => expr.kind === "column")) return undefined;
  if (!expand.projections.flat().every(({ kind }) => kind === "column" || kind === "literal")) return undefined;

  const keyIds = new Set(node.keys.map(({ expr }) => expressionKey(expr)));
  const positions = expand.attributes.flatMap((attribute, position) =>
    keyIds.has(expressionKey(attribute)) ? position : [],
  );
  const used = new Set(positions.flatMap(sourcesOf).map(expressionKey));
  const keys = outputOf(expand.input).filter((attribute) => used.has(expressionKey(attribute)));
  const partials = node.measures.map(({ attribute, call }) => ({
    attribute: attributes.create(attribute.name, call.type),
    call: mapAccumulator(call, (expr) => substitute(expr, carried)),
  }));
  const early: Aggregate = { kind: "aggregate", input: expand.input, keys: passThrough(keys), measures: partials };
  const { rows } = estimator.of(expand.input);
  if (keys.length === 0 || rows < MIN_ROWS) return undefined;
  if (expand.projections.length < MANY_SETS && estimator.of(early).rows * MIN_REDUCTION > rows) return undefined;

  const copies = partials.map(({ attribute: { name, type } }) => attributes.create(name, type));
  const input: Expand = {
    kind: "expand",
    input: early,
    attributes: [...positions.map((position) => expand.attributes[position]), ...copies],
    projections: expand.projections.map((projection) => [
      ...positions.map((position) => projection[position]),
      ...partials.map(({ attribute }) => attribute),
    ]),
  };
  return { ...node, input, measures: mergesOf(node.measures, copies) };
}
