/**
 * `f(DISTINCT x)` becomes two aggregates: the first groups by x as well, and the second applies f to those groups and
 * merges the other measures. With several different x, a plain table is read once for each; from any other input, each
 * row is first expanded into one tagged row per x.
 */

import {
  BOOLEAN,
  type CallExpr,
  callExpr,
  type Expr,
  expressionKey,
  INT,
  isDeterministic,
  literalExpr,
  mapChildren,
  mergeCall,
} from "@spillway/core/plan";
import type { AttributeSource } from "../../logical/attributes.js";
import type { Aggregate, Assignment, Attribute, LogicalPlan, Measure } from "../../logical/plan.js";
import { isCheapToReread, onlyWhen, withoutRepeats } from "../../logical/predicates.js";
import {
  conjunction,
  conjunctsOf,
  copyPlan,
  expressionsOf,
  mapAccumulator,
  outputIdsOf,
  passThrough,
  substitute,
  TRUE,
  transformUp,
} from "../../logical/traverse.js";
import { mergesOf, partialsOf } from "./partial-measures.js";
import type { RuleContext } from "./rule.js";

const FEW_SETS = 8;

/** Measures over the same distinct values, under the same filter. */
interface DistinctSet {
  /** The values and the filter, as columns of the first aggregate. */
  readonly columns: readonly Assignment[];
  /** The measures, rewritten to read those columns. */
  readonly measures: readonly Measure[];
}

export function splitDistinctAggregates(plan: LogicalPlan, { attributes, fastPaths }: RuleContext): LogicalPlan {
  return transformUp(plan, (node) => {
    if (node.kind !== "aggregate") return node;
    const sets = distinctSets(node.measures, attributes);
    if (sets.length === 0) return node;
    if (sets.length === 1) return splitOne(node, sets[0], attributes);
    if (isWorthRereading(node, sets) && fastPaths.take("distinct-by-rereading"))
      return splitByRereading(node, sets, attributes);
    const split = splitSeveral(node, sets, attributes);
    return sets.length > FEW_SETS && fastPaths.take("distinct-by-tag") ? groupByTagFirst(split, attributes) : split;
  });
}

/** An aggregate over the groups of another. */
export interface SplitAggregate extends Aggregate {
  readonly input: Aggregate;
}

/** @param kindOf Measures of different kinds do not share a set. */
export function distinctSets(
  measures: readonly Measure[],
  attributes: AttributeSource,
  kindOf = (_: Attribute) => "",
): DistinctSet[] {
  const sets = new Map<string, { columns: Assignment[]; byKey: Map<string, Attribute>; measures: Measure[] }>();
  for (const { attribute, call, distinct } of measures) {
    if (!distinct) continue;
    const { filter } = call;
    const values = withoutRepeats(distinct.filter((value) => value.kind !== "literal"));
    const key = [
      ...values.map(expressionKey).sort(),
      `where ${filter && expressionKey(filter)}`,
      kindOf(attribute),
    ].join();
    let set = sets.get(key);
    if (!set) {
      set = { columns: [], byKey: new Map(), measures: [] };
      sets.set(key, set);
      for (const value of filter ? [...values, filter] : values.length > 0 ? values : [literalExpr(0, INT)]) {
        const column = attributes.create(nameOf(value), value.type);
        set.columns.push({ attribute: column, expr: filter && value !== filter ? onlyWhen(filter, value) : value });
        if (value.kind !== "literal" || value === filter) set.byKey.set(expressionKey(value), column);
      }
    }
    const { byKey } = set;
    const readColumns = (expr: Expr): Expr => byKey.get(expressionKey(expr)) ?? mapChildren(expr, readColumns);
    set.measures.push({ attribute, call: mapAccumulator(call, readColumns) });
  }
  return [...sets.values()];
}

function nameOf(expr: Expr): string {
  return expr.kind === "column" && "name" in expr ? String(expr.name) : "distinct";
}

export function splitOne(node: Aggregate, set: DistinctSet, attributes: AttributeSource): SplitAggregate {
  const { partials, merges } = splitPlain(node.measures, attributes);
  return {
    kind: "aggregate",
    input: { ...node, keys: [...node.keys, ...set.columns], measures: partials },
    keys: passThrough(node.keys.map((key) => key.attribute)),
    measures: [...merges, ...set.measures],
  };
}

function splitPlain(measures: readonly Measure[], attributes: AttributeSource) {
  const plain = measures.filter((measure) => !measure.distinct);
  const partials = partialsOf(plain, attributes);
  return {
    partials,
    merges: mergesOf(
      plain,
      partials.map(({ attribute }) => attribute),
    ),
  };
}

/** The first aggregate's keys are the node's, the tag, and the columns that the sets share. */
export function splitSeveral(
  node: Aggregate,
  sets: readonly DistinctSet[],
  attributes: AttributeSource,
): SplitAggregate {
  const assign = (name: string, expr: Expr): Assignment => ({ attribute: attributes.create(name, expr.type), expr });
  const tag = attributes.create("distinct_set", INT);
  const inSet = (index: number) => (measure: Measure) => {
    const { filter } = measure.call;
    const isInSet = callExpr("=", BOOLEAN, tag, literalExpr(index, INT));
    return { ...measure, call: { ...measure.call, filter: conjunction(filter ? [isInSet, filter] : [isInSet]) } };
  };

  const { partials, merges } = splitPlain(node.measures, attributes);
  const plainColumns: Assignment[] = [];
  const carry = (expr: Expr, filter?: Expr): Expr => {
    if (expr.kind === "literal") return expr;
    const column = assign(nameOf(expr), filter && expr !== filter ? onlyWhen(filter, expr) : expr);
    plainColumns.push(column);
    return column.attribute;
  };
  const carried = partials.map(({ attribute, call }) => ({
    attribute,
    call: mapAccumulator(call, (expr) => carry(expr, call.filter)),
  }));

  // The keys are computed ahead of the expansion, so that a nondeterministic one is the same in every copy of a row.
  const groups = [...sets.map((set) => set.columns), ...(partials.length > 0 ? [plainColumns] : [])];
  const keys = node.keys.map(({ attribute, expr }) => assign(attribute.name, expr));
  const { shared, sharedOf } = shareColumns(sets, attributes);
  const columns = [...shared, ...plainColumns.map((column) => column.attribute)];
  const values = groups.map(
    (group) =>
      new Map(
        group.map(({ attribute, expr }) => [sharedOf.get(attribute.id) ?? attribute, assign(attribute.name, expr)]),
      ),
  );
  const expandedKeys = keys.map(({ attribute }) => attributes.create(attribute.name, attribute.type));
  const expanded: LogicalPlan = {
    kind: "expand",
    input: { kind: "project", input: node.input, items: [...keys, ...values.flatMap((group) => [...group.values()])] },
    attributes: [...expandedKeys, tag, ...columns],
    projections: values.map((group, index) => [
      ...keys.map((key) => key.attribute),
      literalExpr(index, INT),
      ...columns.map((column) => group.get(column)?.attribute ?? literalExpr(null, column.type)),
    ]),
  };
  const readShared = ({ attribute, call }: Measure): Measure => ({
    attribute,
    call: mapAccumulator(call, (expr) => substitute(expr, sharedOf)),
  });
  return {
    kind: "aggregate",
    input: {
      kind: "aggregate",
      input: expanded,
      keys: passThrough([...expandedKeys, tag, ...shared]),
      measures: carried.map(inSet(sets.length)),
    },
    keys: node.keys.map(({ attribute }, index) => ({ attribute, expr: expandedKeys[index] })),
    measures: [
      ...merges.map(inSet(sets.length)),
      ...sets.flatMap((set, index) => set.measures.map(readShared).map(inSet(index))),
    ],
  };
}

/**
 * Lets the sets share columns of the same type, since the tag tells their rows apart. With a column for each, the
 * expanded rows would grow in width as well as in number. `sharedOf` gives the shared column by the id of a set's own.
 */
function shareColumns(sets: readonly DistinctSet[], attributes: AttributeSource) {
  const shared: Attribute[] = [];
  const sharedOf = new Map<number, Attribute>();
  for (const { columns } of sets) {
    const free = new Set(shared);
    for (const { attribute } of columns) {
      const known = [...free].find(({ type }) => JSON.stringify(type) === JSON.stringify(attribute.type));
      if (known) free.delete(known);
      else shared.push(attributes.create(attribute.name, attribute.type));
      sharedOf.set(attribute.id, known ?? shared[shared.length - 1]);
    }
  }
  return { shared, sharedOf };
}

/**
 * After `splitSeveral`, each distinct value is tested against the tag of every measure. With many sets, it is faster to
 * group by the tag first, with one accumulator for all the measures that differ only in their tag.
 */
function groupByTagFirst(split: SplitAggregate, attributes: AttributeSource): Aggregate {
  const keys = split.input.keys.slice(0, split.keys.length + 1).map((key) => key.attribute);
  const kinds = new Map<string, { attribute: Attribute; call: Measure["call"]; tags: Expr[] }>();
  const measures = split.measures.map(({ attribute, call }) => {
    const [isInSet, ...others] = conjunctsOf(call.filter) as [CallExpr, ...Expr[]];
    const whole = callExpr(call.name, call.type, conjunction(others) ?? TRUE, ...call.args);
    const key = whole.args.every(isDeterministic) ? expressionKey(whole) : String(attribute.id);
    const kind = kinds.get(key) ?? {
      attribute: attributes.create(attribute.name, call.type),
      call: { ...call, filter: conjunction(others) },
      tags: [],
    };
    kinds.set(key, kind);
    kind.tags.push(isInSet.args[1]);
    return { attribute, call: { ...mergeCall(call, kind.attribute), filter: isInSet } };
  });
  // An accumulator skips the rows of other sets, whose values could make it overflow.
  const partials = [...kinds.values()].map(({ attribute, call, tags }) => {
    const hasTag = callExpr("in", BOOLEAN, keys[keys.length - 1], ...tags);
    return { attribute, call: { ...call, filter: conjunction([hasTag, ...conjunctsOf(call.filter)]) } };
  });
  return {
    ...split,
    input: { kind: "aggregate", input: split.input, keys: passThrough(keys), measures: partials },
    measures,
  };
}

/**
 * Whether to read the input once for each set. Grouping by one set's own columns is several times faster than grouping
 * expanded rows, which repays reading a plain table a few times.
 */
function isWorthRereading(node: Aggregate, sets: readonly DistinctSet[]): boolean {
  return sets.length <= FEW_SETS && expressionsOf(node).every(isDeterministic) && isCheapToReread(node.input);
}

/** Aggregates each set on its own, the plain measures with the first, and merges the results by key. */
function splitByRereading(node: Aggregate, sets: readonly DistinctSet[], attributes: AttributeSource): Aggregate {
  const plain = node.measures.filter((measure) => !measure.distinct);
  const parts = sets.map((set, index) => splitOne({ ...node, measures: index === 0 ? plain : [] }, set, attributes));
  const measures = parts.flatMap((part) => part.measures);
  const wanted = [...node.keys, ...measures].map(({ attribute }) => attribute);
  const inputs = parts.map((part) => {
    const { plan, renamed } = copyPlan(part, attributes);
    const given = outputIdsOf(part);
    const items = wanted.map(({ id, name, type }) => ({
      attribute: attributes.create(name, type),
      expr: (given.has(id) && renamed.get(id)) || literalExpr(null, type),
    }));
    return { plan: { kind: "project", input: plan, items } as const, columns: items.map((item) => item.attribute) };
  });
  const united = wanted.map(({ name, type }) => attributes.create(name, type));
  return {
    kind: "aggregate",
    input: { kind: "union", attributes: united, inputs },
    keys: node.keys.map(({ attribute }, index) => ({ attribute, expr: united[index] })),
    measures: mergesOf(measures, united.slice(node.keys.length)),
  };
}
