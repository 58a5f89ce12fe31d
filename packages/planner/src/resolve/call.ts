import {
  BIGINT,
  type Expr,
  isAggregateFunction,
  lambdaParameterTypes,
  SpillwayError,
  TINYINT,
  takesLambdaAt,
  type VariableExpr,
} from "@spillway/core/plan";
import type * as ast from "../syntax/trees.js";
import { bindAggregate } from "./aggregate-call.js";
import { bind, bindAll } from "./bind.js";
import { at, type Clause } from "./clause.js";
import { isGenerator } from "./generator.js";
import { bindInputFileCall } from "./input-file-call.js";
import { positionalArguments } from "./named-arguments.js";
import { nullOfSchema } from "./schema-argument.js";
import { nameKey } from "./scope.js";
import { bindSqlFunction } from "./sql-function.js";
import { bindTimeWindowCall, TIME_WINDOW_FUNCTIONS } from "./time-windows.js";
import { apply } from "./typing.js";
import { bindWindow, WINDOW_FUNCTIONS } from "./window.js";

export function bindCall(written: ast.Call, clause: Clause): Expr {
  const { functions, catalog } = clause.environment.context;
  const inSql = catalog.function?.(written);
  if (inSql) return checkPlain(written, bindSqlFunction(written, inSql, clause));
  const name = functions.keyOf(written.name);
  const definition = functions.scalars.get(name) ?? functions.aggregates.get(name);
  const call = { ...written, name, args: positionalArguments(written, definition?.parameters) };
  const isAggregate = isAggregateFunction(name, functions);
  if (isGenerator(written.name, clause) && !definition) {
    throw new SpillwayError(
      "UNSUPPORTED_GENERATOR",
      `${name} must be a whole select item, or stand in FROM or LATERAL VIEW.`,
    );
  }
  if (WINDOW_FUNCTIONS.includes(name) || isAggregate) {
    if (call.over) return bindWindow(call, call.over, clause);
    if (isAggregate) return bindAggregate(call, clause);
    throw new SpillwayError("WINDOW_FUNCTION_WITHOUT_OVER_CLAUSE", `${name} needs an OVER clause.`);
  }
  return checkPlain(call, bindScalar(call, clause));
}

function bindScalar(call: ast.Call, clause: Clause): Expr {
  const { name } = call;
  if (name === "grouping" || name === "grouping_id") return bindGrouping(name, call, clause);
  if (TIME_WINDOW_FUNCTIONS.includes(name)) return bindTimeWindowCall(call, clause);
  return bindInputFileCall(call, clause) ?? apply(name, bindArguments(call, clause), clause);
}

/** The call has been bound already, so that a function that does not exist is reported as that. */
function checkPlain(call: ast.Call, result: Expr): Expr {
  const { name } = call;
  if (call.over)
    throw new SpillwayError("UNSUPPORTED_EXPR_FOR_WINDOW", `${name} is not a window or aggregate function.`);
  if (call.distinct || call.filter || call.withinGroup || call.nulls) {
    throw new SpillwayError(
      "INVALID_SQL_SYNTAX",
      `${name} is not an aggregate, so it takes no DISTINCT, FILTER, WITHIN GROUP or IGNORE NULLS.`,
    );
  }
  return result;
}

function bindGrouping(kind: "grouping" | "grouping_id", call: ast.Call, clause: Clause): Expr {
  const { aggregateScopes: scopes, deferred } = clause;
  if (!scopes) throw new SpillwayError("UNSUPPORTED_GROUPING_EXPRESSION", `${kind} cannot be used in ${clause.label}.`);
  const args = bindAll(call.args, { ...clause, scopes });
  if (kind === "grouping" && args.length !== 1) throw new SpillwayError("WRONG_NUM_ARGS", "grouping takes 1 argument.");
  return deferred.define(deferred.attributes.create(kind, kind === "grouping" ? TINYINT : BIGINT), { kind, args });
}

/** A lambda's parameters take their types from the arguments before it. */
function bindArguments({ name, args }: ast.Call, clause: Clause): Expr[] {
  const bound: Expr[] = [];
  for (const written of args) {
    const arg = asLambda(name, written, bound, clause) ?? written;
    if (arg.kind === "lambda") bound.push(at(arg.span, () => bindLambda(name, arg, bound, clause)));
    else bound.push(...bindAll([arg], clause));
  }
  const position = clause.environment.context.functions.scalars.get(name)?.schemaArgument ?? Infinity;
  return position < bound.length
    ? bound.with(position, nullOfSchema(bound[position], clause.environment.context.modes))
    : bound;
}

/** Where a function takes a lambda, any other expression is the body of one that ignores its parameters. */
function asLambda(name: string, body: ast.Expression, before: readonly Expr[], clause: Clause): ast.Lambda | undefined {
  const definition = clause.environment.context.functions.scalars.get(name);
  if (body.kind === "lambda" || !definition?.lambdaParameters || !takesLambdaAt(definition, before.length)) {
    return undefined;
  }
  // The parameters get names that no column has, so that they hide none.
  const parameters = definition
    .lambdaParameters(before, 1, clause.environment.context)
    .map((_, index) => "\0".repeat(index + 1));
  return { kind: "lambda", parameters, body, span: body.span };
}

function bindLambda(name: string, lambda: ast.Lambda, before: readonly Expr[], clause: Clause): Expr {
  const names = lambda.parameters.map((parameter) => nameKey(parameter, clause.environment.context.modes));
  if (new Set(names).size < names.length) {
    throw new SpillwayError("INVALID_LAMBDA_FUNCTION_CALL", "A lambda's parameters need different names.");
  }
  const parameters = lambdaParameterTypes(name, before.length, before, names.length, clause.environment.context).map(
    (type, index): VariableExpr => ({
      kind: "variable",
      type,
      id: clause.environment.attributes.create(names[index], type).id,
    }),
  );
  const variables = new Map([
    ...(clause.variables ?? []),
    ...parameters.map((variable, index) => [names[index], variable] as const),
  ]);
  const body = bind(lambda.body, { ...clause, variables, windows: undefined });
  return { kind: "lambda", type: body.type, parameters, body };
}
