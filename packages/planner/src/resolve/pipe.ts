/** The pipe operator. Each step is resolved over the relation that the step before it gave. */
import { SpillwayError } from "@spillway/core/plan";
import type * as ast from "../syntax/trees.js";
import { hasAggregate } from "./aggregate-call.js";
import { limitRows } from "./arrangement.js";
import { bindCondition } from "./bind.js";
import { at, clauseOver, type Environment, NO_INPUT, resolveRelationOf } from "./clause.js";
import { resolveFrom } from "./from.js";
import { JoinHints } from "./hints.js";
import { checkDepth } from "./limits.js";
import { ordinalOf } from "./ordinals.js";
import type { Relation } from "./scope.js";
import { orderOutput } from "./select.js";
import { bindSelectList } from "./select-list.js";
import { expandStar } from "./star.js";

export function resolvePipe({ steps }: ast.Pipe, environment: Environment): Relation {
  return steps.reduce((piped: Relation, step) => {
    const result = at(step.span, () => resolveStep(step, piped, { ...environment, piped }));
    checkDepth(result.plan);
    return result;
  }, NO_INPUT);
}

function resolveStep(step: ast.PipeStep, input: Relation, environment: Environment): Relation {
  const without = (except: readonly ast.ColumnReference[]) => {
    const star: ast.Star = { kind: "star", qualifier: [], except, span: step.span };
    const kept = new Set(expandStar(star, clauseOver(input, "a pipe", environment)));
    return input.columns.filter((column) => kept.has(column));
  };
  switch (step.operator) {
    case "query":
      return resolveRelationOf(step.body, environment);
    case "select":
      refuseAggregates(step.select.items, "SELECT", environment);
      return resolveRelationOf(step.select, environment);
    case "from":
      return resolveFrom(step.relation, environment, new JoinHints([]));
    case "where": {
      const clause = clauseOver(input, "WHERE", environment);
      return { ...input, plan: clause.deferred.filter(input.plan, bindCondition(step.condition, clause)) };
    }
    case "order":
      return limitRows(orderOutput(input, step.organization, environment), step.organization, environment);
    case "extend":
      return extendBy(step.items, "EXTEND", input, environment);
    case "set": {
      const kept = new Set(without([step.column]));
      const item = { expression: step.value, alias: step.column.name[0], span: step.span };
      const extended = extendBy([item], "SET", input, environment);
      const added = extended.columns[input.columns.length];
      return { ...extended, columns: input.columns.map((column) => (kept.has(column) ? column : added)) };
    }
    case "drop":
      return { ...input, columns: without(step.columns) };
    case "aggregate":
      return resolveRelationOf(asSelect(step, input, environment), environment);
  }
}

function extendBy(
  nodes: readonly ast.SelectItem[],
  label: string,
  input: Relation,
  environment: Environment,
): Relation {
  refuseAggregates(nodes, label, environment);
  const clause = { ...clauseOver(input, label, environment), windows: [] };
  const { items, generators } = bindSelectList(nodes, clause);
  const plan = clause.deferred.provide(input.plan, [...generators, ...items.map(({ value }) => value)]);
  return { ...input, plan, columns: [...input.columns, ...items] };
}

/** AGGREGATE gives its keys and then its aggregates. A number among the keys is a position in the input. */
function asSelect(
  { items, keys, span }: Extract<ast.PipeStep, { operator: "aggregate" }>,
  input: Relation,
  environment: Environment,
): ast.Select {
  const plain = items.find((item) => !hasAggregate(item, environment));
  if (plain) {
    // As in Spark, a fault in the item itself is reported first.
    bindSelectList([plain], { ...clauseOver(input, "AGGREGATE", environment), windows: [] });
    const message = "Each item of |> AGGREGATE needs an aggregate function. Its keys are selected by themselves.";
    throw new SpillwayError("PIPE_OPERATOR_AGGREGATE_EXPRESSION_CONTAINS_NO_AGGREGATE_FUNCTION", message, {
      span: plain.span,
    });
  }
  const named = keys.map((key): ast.SelectItem => {
    const column = ordinalOf(key.expression, input.columns, "GROUP_BY_POS_OUT_OF_RANGE");
    if (!column) return key;
    return { ...key, expression: { kind: "column", name: [...column.qualifier, column.name], span: key.span } };
  });
  const elements = keys.map(
    (key, index) => ({ kind: "number", text: `${index + 1}`, suffix: "", span: key.span }) as const,
  );
  return {
    kind: "select",
    hints: [],
    distinct: false,
    items: [...named, ...items],
    from: { kind: "pipe-input", span },
    groupBy: keys.length > 0 ? { elements, span } : undefined,
    windows: [],
    span,
  };
}

function refuseAggregates(items: readonly ast.SelectItem[], label: string, environment: Environment): void {
  const item = items.find((candidate) => hasAggregate(candidate, environment));
  if (!item) return;
  const message = `|> ${label} cannot hold an aggregate function. Use |> AGGREGATE.`;
  throw new SpillwayError("PIPE_OPERATOR_CONTAINS_AGGREGATE_FUNCTION", message, { span: item.span });
}
