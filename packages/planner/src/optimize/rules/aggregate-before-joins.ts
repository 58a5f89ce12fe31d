/**
 * An aggregate over joins can also run lower down, on the input that all its measures read, grouped by the columns that
 * the joins and its keys need of that input. The joins then see groups in place of rows, and the strings that they fetch
 * are grouped by once for each group. The aggregate on top merges the partial values, which the joins may have repeated.
 */

import {
  accumulator,
  callExpr,
  columnIdsOf,
  type DataType,
  type Expr,
  isDeterministic,
  layoutOf,
  literalExpr,
  mergeCall,
} from "@spillway/core/plan";
import type { Aggregate, Join, LogicalPlan, Measure } from "../../logical/plan.js";
import { isSafe, keepsValueAsKey } from "../../logical/predicates.js";
import { expressionsOf, mapInputs, outputIdsOf, outputOf, passThrough, readsOnly } from "../../logical/traverse.js";
import type { Estimator } from "../estimate/estimator.js";
import { partialsOf } from "./partial-measures.js";
import type { RuleContext } from "./rule.js";

/** Costs, where looking up one row's group costs 1. */
const JOINED_ROW_COST = 2;
const SHUFFLED_GROUP_COST = 6;
const STAGE_COST = 100_000;
const MEASURE_COST = 0.2;
const keyCost = (type: DataType) => (layoutOf(type) === "bytes" ? 1 : 0.3);
/** Estimates are rough, so the saving must exceed the cost by this factor. */
const MARGIN = 1.3;

/** An input somewhere beneath the aggregate's joins. */
interface Place {
  readonly input: LogicalPlan;
  /** The joins above it, from the top, each with the side that leads here. */
  readonly path: readonly { readonly join: Join; readonly side: "left" | "right" }[];
  /** Whether an outer join adds rows of nulls to it. */
  readonly isPadded: boolean;
}

export function aggregateBeforeJoins(plan: LogicalPlan, context: RuleContext): LogicalPlan {
  const node = mapInputs(plan, (input) => aggregateBeforeJoins(input, context));
  if (node.kind !== "aggregate" || node.keys.length === 0 || !expressionsOf(node).every(isDeterministic)) return node;
  let best: { place: Place; early: Aggregate; gain: number } | undefined;
  for (const place of placesBelow({ input: node.input, path: [], isPadded: false }, node.measures)) {
    const early = groupedAt(place, node);
    const gain = early ? gainOf(place, early, node, context.estimator) : 0;
    if (early && gain > (best?.gain ?? 0)) best = { place, early, gain };
  }
  return best ? split(node, best.place, best.early, context) : node;
}

function* placesBelow({ input: join, path, isPadded }: Place, measures: readonly Measure[]): Generator<Place> {
  if (join.kind !== "join" || join.hint || join.type === "full" || !expressionsOf(join).every(isDeterministic)) return;
  for (const side of join.type === "inner" || join.type === "left"
    ? (["right", "left"] as const)
    : (["left"] as const)) {
    const place = {
      input: join[side],
      path: [...path, { join, side }],
      isPadded: isPadded || (side === "right" && join.type === "left"),
    };
    if (!measures.every((measure) => canPrecompute(measure, place))) continue;
    yield place;
    yield* placesBelow(place, measures);
  }
}

/**
 * Whether a measure can be computed before the joins. It then also sees rows that they would drop, so nothing in it may
 * fail. Where rows of nulls are added later, they must be rows that the measure would skip, or only count.
 */
function canPrecompute({ call }: Measure, { input, isPadded }: Place): boolean {
  const { name, args, filter } = call;
  if (!accumulator(name).canRunEarly?.(call) || (filter && isPadded)) return false;
  const canMove = (expr: Expr) => (isPadded ? expr.kind === "column" : isSafe(expr));
  return [...args, ...(filter ? [filter] : [])].every((expr) => canMove(expr) && readsOnly(expr, outputIdsOf(input)));
}

/** The input, grouped by those of its columns that are needed above it. It has no measures yet. */
function groupedAt({ input, path }: Place, node: Aggregate): Aggregate | undefined {
  const used = new Set<number>();
  for (const expr of [...path.flatMap(({ join }) => expressionsOf(join)), ...node.keys.map((key) => key.expr)])
    columnIdsOf(expr, used);
  const keys = outputOf(input).filter(({ id }) => used.has(id));
  if (keys.length === 0 || !keys.every(keepsValueAsKey)) return undefined;
  return { kind: "aggregate", input, keys: passThrough(keys), measures: [] };
}

function gainOf({ input, path }: Place, early: Aggregate, node: Aggregate, estimator: Estimator): number {
  const rowsOf = (plan: LogicalPlan) => estimator.of(plan).rows;
  const groupingCost = ({ keys, input }: Aggregate) =>
    rowsOf(input) * keys.reduce((sum, { expr }) => sum + keyCost(expr.type), 1 + node.measures.length * MEASURE_COST);
  // Key filters drop most of the rows without a match before a join sees them, so a join costs what it gives.
  const joining = path.reduce((sum, { join }) => sum + rowsOf(join) * JOINED_ROW_COST, 0);
  const saving = (1 - rowsOf(early) / rowsOf(input)) * (joining + groupingCost(node));
  return saving - MARGIN * (groupingCost(early) + rowsOf(early) * SHUFFLED_GROUP_COST) - STAGE_COST;
}

function split(node: Aggregate, { path, isPadded }: Place, early: Aggregate, { attributes }: RuleContext): Aggregate {
  const partials = partialsOf(node.measures, attributes);
  const measures = node.measures.map(({ attribute, call }, index) => {
    let partial: Expr = partials[index].attribute;
    if (isPadded && accumulator(call.name).emptyResult === 0) {
      const countsPadding = call.args.length === 0;
      partial = callExpr("coalesce", call.type, partial, literalExpr(countsPadding ? 1 : 0, call.type));
    }
    return { attribute, call: mergeCall(call, partial) };
  });
  const input = path.reduceRight<LogicalPlan>((below, { join, side }) => ({ ...join, [side]: below }), {
    ...early,
    measures: partials,
  });
  return { ...node, input, measures };
}
