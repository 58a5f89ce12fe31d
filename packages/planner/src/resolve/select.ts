/** A SELECT runs as FROM, WHERE, GROUP BY, HAVING, generators, windows, QUALIFY and the select list, then DISTINCT. */

import { BOOLEAN, type Expr, SpillwayError } from "@spillway/core/plan";
import { columnsIn } from "../decorrelate/free-columns.js";
import type { LogicalPlan } from "../logical/plan.js";
import { conjunction, filterBy } from "../logical/traverse.js";
import type * as ast from "../syntax/trees.js";
import { badCorrelation, hasAggregate } from "./aggregate-call.js";
import { Aggregation, type Ungrouped } from "./aggregation.js";
import { arrange, bindArrangement, expressionsOfArrangement } from "./arrangement.js";
import { bind, bindCondition } from "./bind.js";
import type { Ordering } from "./clause.js";
import { at, type Clause, clauseOver, type Environment, NO_INPUT } from "./clause.js";
import { distinctRows } from "./collated-rows.js";
import { resolveFrom } from "./from.js";
import { bindGroupBy, type GroupingKeys } from "./group-by.js";
import { applyPartitioningHints, JoinHints } from "./hints.js";
import { Identities } from "./identity.js";
import { findLocal, orOtherMeaning } from "./names.js";
import { quoteName, type Relation, Scope } from "./scope.js";
import { bindSelectList, isAttribute, ownAttribute } from "./select-list.js";
import { holdsSubquery, someSyntax } from "./syntax-walk.js";
import { withTimeWindow } from "./time-windows.js";
import { cast } from "./typing.js";

const notVisible: Ungrouped = (name) =>
  new SpillwayError(
    "UNRESOLVED_COLUMN",
    `${quoteName([name])} cannot be used here: it is neither selected, grouped nor aggregated.`,
  );

const besideSubqueryAggregate: Ungrouped = (name) =>
  badCorrelation(
    `An aggregate in a subquery reads only this query's columns, so it aggregates this query, where ${quoteName([name])} is not grouped.`,
  );

export function resolveSelect(select: ast.Select, ordering: Ordering, outside: Environment): Relation {
  const { inheritedWindows = [], ...environment } = outside;
  const namedWindows = select.windows.length > 0 ? select.windows : inheritedWindows;
  const input = select.from
    ? resolveFrom(select.from, { ...environment, inheritedWindows: namedWindows }, new JoinHints(select.hints))
    : NO_INPUT;
  const where = clauseOver(input, "WHERE", environment);
  const filtered = select.where ? where.deferred.filter(input.plan, bindCondition(select.where, where)) : input.plan;
  const windowed = withTimeWindow(select, { ...input, plan: filtered }, environment);
  const base = windowed ? clauseOver(windowed, "WHERE", environment) : where;
  const { deferred } = base;
  let plan = windowed?.plan ?? filtered;

  const listClause: Clause = { ...base, label: "SELECT", aggregateScopes: base.scopes, windows: namedWindows };
  const list = bindSelectList(select.items, listClause);
  const output = new Scope(list.items);
  const qualifyClause: Clause = { ...listClause, label: "QUALIFY", scopes: [...base.scopes, output] };
  const qualify = select.qualify ? [bindCondition(select.qualify, qualifyClause)] : [];
  const work = deferred
    .needed([...list.items.map(({ value }) => value), ...qualify])
    .map((placeholder) => placeholder.work.kind);
  if (select.qualify && !work.includes("window")) {
    const message = "QUALIFY needs a window function, in its condition or in the select list.";
    throw new SpillwayError("QUALIFY_REQUIRES_WINDOW_FUNCTION", message, { span: select.qualify.span });
  }
  const isAggregated =
    select.groupBy || select.having || work.some((kind) => kind === "measure" || kind.startsWith("grouping"));
  const identities = new Identities(deferred);
  const grouping: GroupingKeys = select.groupBy
    ? bindGroupBy(select.groupBy, list.items, base, identities)
    : { keys: [] };
  const aggregation = isAggregated ? new Aggregation(grouping, base, identities) : undefined;
  const rewrite = (expr: Expr, ungrouped?: Ungrouped) => aggregation?.rewrite(expr, ungrouped) ?? expr;

  const onlySubqueriesAggregate =
    work.includes("measure") &&
    !select.groupBy &&
    !select.having &&
    !select.items.some((item) => hasAggregate(item, environment));
  const columns = list.items.map(({ name, qualifier, value, span }) => {
    const result = at(span, () => rewrite(value, onlySubqueriesAggregate ? besideSubqueryAggregate : undefined));
    return {
      name,
      qualifier,
      value: isAttribute(result) ? result : ownAttribute({ name, qualifier, value: result }, base),
    };
  });
  const generators = list.generators.map((generator) => rewrite(generator));
  const qualifying = conjunction(qualify.map((condition) => rewrite(condition)));
  const having = aggregation && select.having && bindHaving(select.having, output, aggregation, base);

  // Spark computes windows above the aggregate, and from there a later clause sees only the aggregate's keys.
  const below = aggregation && work.includes("window") ? [aggregation.groupedColumns()] : base.scopes;
  const later: Clause = {
    ...listClause,
    windows: undefined,
    // A name that two select items share is tried on the input, and is unresolved if it is not there.
    scopes: [
      new Scope(list.items, null),
      ...below,
      new Scope(grouping.keys, null),
      new Scope(list.items, "UNRESOLVED_COLUMN"),
    ],
    aggregateScopes: aggregation && [...below, output],
  };
  const arrangement = select.distinct
    ? undefined
    : bindArrangement(ordering, list.items, later, (expr) => rewrite(expr, notVisible));
  const kept = select.distinct ? [] : unselectedColumns(ordering, output, later, (expr) => rewrite(expr, notVisible));

  if (aggregation) plan = aggregation.build(plan);
  if (having) plan = deferred.filter(plan, having);
  plan = deferred.provide(plan, generators);
  const results = [...[...columns, ...kept].map(({ value }) => value), ...expressionsOfArrangement(arrangement)];
  if (qualifying) {
    // Every window sees the rows that QUALIFY is about to drop.
    const windows = deferred.needed(results, plan).filter((placeholder) => placeholder.work.kind === "window");
    plan = deferred.provide(plan, [qualifying, ...windows.map(({ attribute }) => attribute)]);
    plan = filterBy(plan, [qualifying]);
  }
  // A hint may name a column of the input, where its rows are still there.
  const hidden = select.hints.length > 0 && !aggregation && !select.distinct ? input.columns : [];
  plan = keepingOnly(deferred.provide(plan, results), [...results, ...hidden.map(({ value }) => value)]);
  if (select.distinct)
    plan = distinctRows(
      plan,
      columns.map(({ value }) => value),
      environment.attributes,
    );

  plan = applyPartitioningHints({ plan, columns, hidden }, select.hints, environment);
  const selected: Relation = { plan, columns, hidden: kept, hint: hintOf(select, input) };
  return arrangement
    ? { ...selected, plan: arrange(selected.plan, arrangement) }
    : orderOutput(selected, ordering, environment);
}

/** The columns that an ORDER BY outside the brackets names, and that the select list does not give. */
function unselectedColumns(
  { laterNames = [] }: Ordering,
  output: Scope,
  clause: Clause,
  finish: (expr: Expr) => Expr,
): Relation["columns"] {
  return laterNames.flatMap((reference) => {
    if (findLocal(reference, { ...clause, scopes: [output] })) return [];
    const column = findLocal(reference, clause)?.column;
    const value = column && at(reference.span, () => finish(column.value));
    return column && value && isAttribute(value) ? [{ ...column, value }] : [];
  });
}

/** Orders a relation by its own columns alone. */
export function orderOutput(relation: Relation, ordering: Ordering, environment: Environment): Relation {
  const clause = clauseOver(relation, "ORDER BY", environment);
  const arrangement = bindArrangement(ordering, relation.columns, clause, (expr) => expr);
  return {
    ...relation,
    plan: arrange(clause.deferred.provide(relation.plan, expressionsOfArrangement(arrangement)), arrangement),
  };
}

/** Otherwise each of a chain of queries would carry the columns of all those before it. */
function keepingOnly(plan: LogicalPlan, results: readonly Expr[]): LogicalPlan {
  const needed = columnsIn(results);
  return plan.kind === "project"
    ? { ...plan, items: plan.items.filter(({ attribute }) => needed.has(attribute.id)) }
    : plan;
}

function hintOf(select: ast.Select, input: Relation): Relation["hint"] {
  return new JoinHints(select.hints).forWholeQuery ?? input.hint;
}

/** A name means the input's column where that is grouped or aggregated, and otherwise a select item. */
function bindHaving(
  condition: ast.Expression,
  output: Scope,
  aggregation: Aggregation,
  base: Clause,
): Expr | undefined {
  const bindWith = (node: ast.Expression, scopes: readonly Scope[]) => {
    const clause: Clause = { ...base, label: "HAVING", scopes, aggregateScopes: [...base.scopes, output] };
    const bound = at(node.span, () => cast(bind(node, clause), BOOLEAN, clause));
    if (base.deferred.needs(bound, "window", "generate")) {
      throw new SpillwayError("UNSUPPORTED_EXPR_FOR_OPERATOR", "HAVING cannot use a window or generator function.", {
        span: node.span,
      });
    }
    return at(node.span, () => aggregation.rewrite(bound, notVisible));
  };
  const bindConjunct = (node: ast.Expression) => {
    const withKeysFirst = () => bindWith(node, [aggregation.groupedColumns(), output, ...base.scopes]);
    // A subquery is bound only once, or nested ones would cost twice as much at each level.
    if (holdsSubquery(node)) return withKeysFirst();
    try {
      return bindWith(node, [...base.scopes, output]);
    } catch (error) {
      if (!(error instanceof SpillwayError)) throw error;
    }
    // Here Spark looks further for a field, but not for an element.
    if (someSyntax(node, (part) => part.kind === "subscript")) return withKeysFirst();
    return orOtherMeaning(withKeysFirst, () => bindWith(node, [output, ...base.scopes]));
  };
  const isAnd = condition.kind === "logical" && condition.operator === "and";
  return conjunction((isAnd ? condition.operands : [condition]).map(bindConjunct));
}
