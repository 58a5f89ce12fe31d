import {
  BOOLEAN,
  collationKey,
  type Expr,
  expressionKey,
  isAggregateFunction,
  isCollated,
  isConstant,
  literalExpr,
  type ResolvedAggregate,
  resolveAggregate,
  SpillwayError,
  unsupported,
} from "@spillway/core/plan";
import { conjunction } from "../logical/traverse.js";
import type * as ast from "../syntax/trees.js";
import { bindAll, bindCondition, bindSortKey } from "./bind.js";
import type { Clause, Environment } from "./clause.js";
import { findLocal } from "./names.js";
import { type SyntaxNode, someSyntax } from "./syntax-walk.js";

export function bindAggregate(call: ast.Call, clause: Clause): Expr {
  const { outer } = clause.environment;
  if (outer && !readsColumnOf(clause, call) && readsColumnOf(outer, call)) {
    // An aggregate of nothing but an enclosing query's columns is that query's.
    if (outer.aggregateScopes || clause.label === "WHERE") return bindAggregate(call, outer);
    throw badCorrelation(
      `${call.name} reads only the outer query's columns, and ${outer.label} there cannot aggregate.`,
    );
  }
  if (!clause.aggregateScopes) {
    // As in Spark, a fault in the arguments is reported first.
    bindArguments(call, clause);
    const readsOuter = (part: SyntaxNode) =>
      outer !== undefined && part.kind === "column" && !findLocal(part, clause) && Boolean(findLocal(part, outer));
    if (!someSyntax(call, readsOuter)) throw misplaced(call, clause.label);
    throw badCorrelation(`In ${clause.label}, ${call.name} cannot mix a subquery's columns with the outer query's.`);
  }
  const { deferred } = clause;
  const inside: Clause = {
    ...clause,
    label: "an aggregate",
    scopes: clause.aggregateScopes,
    aggregateScopes: undefined,
    windows: undefined,
    variables: undefined,
  };
  const { accumulators, finish, args } = bindAccumulators(call, inside);
  const reads = accumulators.flatMap((accumulator) => [
    ...accumulator.args,
    ...(accumulator.filter ? [accumulator.filter] : []),
  ]);
  if (reads.some((expr) => deferred.needs(expr, "measure", "window", "grouping", "grouping_id", "generate")))
    throw misplaced(call, inside.label);
  const varying = args.filter((arg) => !isConstant(arg));
  const distinct = call.distinct ? (varying.length > 0 ? varying : args) : undefined;
  return finish(
    accumulators.map((accumulator) => {
      const measure = { call: accumulator, distinct };
      return deferred.share(measure, () =>
        deferred.define(deferred.attributes.create(call.name, accumulator.type), { kind: "measure", measure }),
      );
    }),
  );
}

/** Whether the item calls an aggregate function outside its subqueries. */
export function hasAggregate({ expression }: ast.SelectItem, { context }: Environment): boolean {
  return someSyntax(
    expression,
    (part) => part.kind === "call" && !part.over && isAggregateFunction(part.name, context.functions),
  );
}

function readsColumnOf(clause: Clause, call: ast.Call): boolean {
  return someSyntax(call, (part) => part.kind === "column" && findLocal(part, clause) !== undefined);
}

export function badCorrelation(message: string): SpillwayError {
  return new SpillwayError("UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY", message);
}

function misplaced({ name }: ast.Call, label: string): SpillwayError {
  const codes: Partial<Record<string, string>> = {
    WHERE: "INVALID_WHERE_CONDITION",
    "GROUP BY": "GROUP_BY_AGGREGATE",
    "a function's body": "USER_DEFINED_FUNCTIONS",
    "an aggregate": "NESTED_AGGREGATE_FUNCTION",
  };
  return new SpillwayError(
    codes[label] ?? "UNSUPPORTED_EXPR_FOR_OPERATOR",
    `The aggregate function ${name} cannot be used in ${label}.`,
  );
}

function distinctArgument({ name }: ast.Call, arg: Expr): Expr {
  if (name === "count" || !isCollated(arg.type)) return collationKey(arg);
  throw unsupported(`DISTINCT in ${name}, on strings with a collation,`);
}

/** Resolves an aggregate function with its FILTER, for a group or a window. */
export function bindAccumulators(
  call: ast.Call,
  clause: Clause,
): ResolvedAggregate & { readonly args: readonly Expr[] } {
  const given = bindArguments(call, clause);
  const args = call.distinct ? given.map((arg) => distinctArgument(call, arg)) : given;
  const order = call.withinGroup?.map((item) => bindSortKey(item, clause));
  if (call.distinct && order?.some(({ expr }) => !args.map(expressionKey).includes(expressionKey(expr)))) {
    throw new SpillwayError(
      "INVALID_WITHIN_GROUP_EXPRESSION",
      "With DISTINCT, WITHIN GROUP can order only by the argument.",
    );
  }
  const { accumulators, finish } = resolveAggregate(call.name, args, clause.environment.context, order);
  const filters = [clause.aggregateFilter ?? [], call.filter ? bindCondition(call.filter, clause) : []].flat();
  const filtered = accumulators.map((accumulator) => ({
    ...accumulator,
    filter: conjunction([filters, accumulator.filter ?? []].flat()),
  }));
  return { accumulators: filtered, finish, args };
}

function bindArguments(call: ast.Call, clause: Clause): Expr[] {
  const [first] = call.args;
  if (call.name === "count" && !call.distinct && call.args.length === 1 && first.kind === "star") {
    if (first.qualifier.length + first.except.length === 0) return [];
    throw new SpillwayError(
      "INVALID_USAGE_OF_STAR_OR_REGEX",
      "count takes a plain *. Name the columns that must not be null.",
    );
  }
  if (call.name === "count" && !first) throw new SpillwayError("WRONG_NUM_ARGS", "count needs an argument, or *.");
  const args = bindAll(call.args, clause);
  if (call.nulls && !clause.environment.context.functions.aggregates.get(call.name)?.takesIgnoreNulls) {
    throw new SpillwayError("INVALID_SQL_SYNTAX", `${call.name} does not take IGNORE NULLS or RESPECT NULLS.`);
  }
  return call.nulls === "ignore" ? [...args.slice(0, 1), literalExpr(true, BOOLEAN)] : args;
}
