import {
  BOOLEAN,
  collationKey,
  type Expr,
  inOneCollation,
  isCollated,
  literalExpr,
  SpillwayError,
} from "@spillway/core/plan";
import { assign, extend } from "../decorrelate/builders.js";
import type { Existence } from "../decorrelate/existence.js";
import { freeColumns } from "../decorrelate/free-columns.js";
import type { Assignment } from "../logical/plan.js";
import type * as ast from "../syntax/trees.js";
import { bind, bindRow } from "./bind.js";
import type { Clause } from "./clause.js";
import { resolveRelationOf } from "./clause.js";
import type { SubqueryOrigin } from "./deferred.js";
import type { Relation } from "./scope.js";
import { apply, cast, positionalType, requireOrderable } from "./typing.js";

function resolveSubquery(query: ast.Query, clause: Clause): Relation {
  if (clause.variables) {
    throw new SpillwayError("UNSUPPORTED_SUBQUERY_EXPRESSION_CATEGORY", "A lambda cannot hold a subquery.");
  }
  return resolveRelationOf(query, { ...clause.environment, outer: clause });
}

function originOf(syntax: ast.Query, { environment }: Clause): SubqueryOrigin {
  return { syntax, args: environment.parameters?.columns.map(({ value }) => value) ?? [] };
}

export function bindScalarSubquery(query: ast.Query, clause: Clause): Expr {
  const { plan, columns } = resolveSubquery(query, clause);
  if (columns.length !== 1) {
    throw new SpillwayError(
      "INVALID_SUBQUERY_EXPRESSION",
      `A scalar subquery must give one column, but this one gives ${columns.length}.`,
    );
  }
  return clause.deferred.define(columns[0].value, { kind: "scalar", plan, origin: originOf(query, clause) });
}

/** IN when there is an operand, otherwise EXISTS. */
export function bindExistence(
  query: ast.Query,
  operand: ast.Expression | undefined,
  clause: Clause,
  ifUnknown = false,
): Expr {
  const { attributes } = clause.environment;
  const { plan, columns } = resolveSubquery(query, clause);
  const written = operand ? bindOperands(operand, columns.length, clause) : [];
  const casts: Assignment[] = [];
  const pairs = written.map((given, index) => {
    const { name, value } = columns[index];
    const isPlain = !isCollated(given.type) && !isCollated(value.type);
    const [expr, listed] = isPlain
      ? [given, value]
      : inOneCollation([given, value], clause.environment.context).map(collationKey);
    const type = positionalType(expr.type, listed.type, "DATATYPE_MISMATCH", "The two sides of IN", clause);
    const converted = requireOrderable(cast(listed, type, clause));
    if (converted !== value) casts.push(assign(attributes, name, converted));
    return {
      operand: cast(expr, type, clause),
      value: converted === value ? value : casts[casts.length - 1].attribute,
    };
  });
  const test = {
    plan: extend(plan, casts),
    operands: pairs.map((pair) => pair.operand),
    values: pairs.map((pair) => pair.value),
    ifUnknown,
  };
  const define = (test: Existence) =>
    clause.deferred.define(attributes.create("exists", BOOLEAN), {
      kind: "existence",
      test,
      origin: originOf(query, clause),
    });
  const [first] = written;
  const isNull = written.length === 1 && first.kind === "literal" && first.value === null;
  const { ansi, nullInEmptyList = !ansi } = clause.environment.context.modes;
  if (isNull && nullInEmptyList) return literalExpr(null, BOOLEAN);
  if (!isNull || freeColumns(plan).length > 0) return define(test);
  // Otherwise this is the one IN to which Spark gives null: an uncorrelated `NULL IN (…)` only asks whether there is a row.
  const hasRows = define({ plan, operands: [], values: [], ifUnknown: false });
  return apply("case", [hasRows, literalExpr(null, BOOLEAN), literalExpr(false, BOOLEAN)], clause);
}

function bindOperands(operand: ast.Expression, wanted: number, clause: Clause): Expr[] {
  const isList = operand.kind === "row" && wanted > 1;
  const values = isList ? bindRow(operand, clause).map(({ value }) => value) : [bind(operand, clause)];
  if (values.length === wanted) return values;
  throw new SpillwayError(
    "DATATYPE_MISMATCH",
    `IN compares ${values.length} values with a subquery of ${wanted} columns.`,
  );
}
