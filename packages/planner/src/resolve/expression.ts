import {
  BOOLEAN,
  type Expr,
  evaluateConstant,
  explicitCast,
  isConstant,
  isDeterministic,
  isNested,
  literalExpr,
  SpillwayError,
  STRING,
  typeName,
} from "@spillway/core/plan";
import type * as ast from "../syntax/trees.js";
import { bind, bindAll, bindCondition, bindRow } from "./bind.js";
import { bindCall } from "./call.js";
import { at, type Clause } from "./clause.js";
import { bindLiteral } from "./literal.js";
import { bindColumn, bindField, fieldNames } from "./names.js";
import { structFrom } from "./star.js";
import { bindExistence, bindScalarSubquery } from "./subquery.js";
import { apply } from "./typing.js";

const UNARY_FUNCTIONS = { "-": "negative", "+": "positive", "~": "~" };

const BINARY_FUNCTIONS: Partial<Record<ast.Binary["operator"], string>> = {
  "||": "concat",
  "<<": "shiftleft",
  ">>": "shiftright",
  ">>>": "shiftrightunsigned",
};

export function bindNode(node: ast.Expression, clause: Clause, negated: boolean): Expr {
  const call = (name: string, ...operands: readonly ast.Expression[]) =>
    apply(
      name,
      operands.map((operand) => bind(operand, clause)),
      clause,
    );
  switch (node.kind) {
    case "null":
    case "boolean":
    case "string":
    case "number":
    case "typed-literal":
    case "interval":
      return bindLiteral(node, clause.environment.context);
    case "parameter":
      return bindParameter(node, clause);
    case "column":
      return bindColumn(node, clause);
    case "field":
      return bindField(bind(node.operand, clause), node.field, clause);
    case "subscript": {
      const [source, index] = [bind(node.operand, clause), bind(node.index, clause)];
      if (!isNested(source.type) && source.type.kind !== "void") {
        const message = `[…] needs an array, a map or a struct, but is used on ${typeName(source.type)}.`;
        throw new SpillwayError("INVALID_EXTRACT_BASE_FIELD_TYPE", message);
      }
      const isField = fieldNames(source.type) && index.kind === "literal" && typeof index.value === "string";
      return isField ? bindField(source, String(index.value), clause) : apply("subscript", [source, index], clause);
    }
    case "unary":
      if (node.operator === "not") return apply("not", [bind(node.operand, clause, !negated)], clause);
      return call(UNARY_FUNCTIONS[node.operator], node.operand);
    case "binary":
      if (node.operator === "=" || node.operator === "<>") {
        return bindEquality(node.operator === "=" ? "=" : "!=", node.left, node.right, clause, negated);
      }
      return call(BINARY_FUNCTIONS[node.operator] ?? node.operator, node.left, node.right);
    case "logical":
      return apply(
        node.operator,
        node.operands.map((operand) => bind(operand, clause, negated)),
        clause,
      );
    case "is":
      return bindIs(node, clause);
    case "between": {
      const [value, low, high] = [node.operand, node.low, node.high].map((operand) => bind(operand, clause));
      if (!isDeterministic(value)) return apply("between", [value, low, high], clause);
      return apply("and", [apply(">=", [value, low], clause), apply("<=", [value, high], clause)], clause);
    }
    case "in-list":
      if (node.list.length === 1 && testsSubquery(node.operand)) {
        return bindEquality("=", node.operand, node.list[0], clause, negated);
      }
      return apply("in", bindAll([node.operand, ...node.list], clause), clause);
    case "like": {
      const escapes = node.escape === undefined ? [] : [literalExpr(node.escape, STRING)];
      return apply(node.operator, [bind(node.operand, clause), bind(node.pattern, clause), ...escapes], clause);
    }
    case "case":
      return bindCase(node, clause);
    case "cast":
      return explicitCast(bind(node.operand, clause), node.type, clause.environment.context, node.isTry);
    case "collate":
      return apply("collate", [bind(node.operand, clause), literalExpr(node.collation, STRING)], clause);
    case "call":
      return bindCall(node, clause);
    case "row":
      return structFrom(bindRow(node, clause), clause);
    case "scalar-subquery":
      return bindScalarSubquery(node.query, clause);
    case "exists":
      return bindExistence(node.query, undefined, clause);
    case "in-subquery":
      return bindExistence(node.query, node.operand, clause, negated);
    case "star":
      throw new SpillwayError("INVALID_USAGE_OF_STAR_OR_REGEX", `* cannot be used here in ${clause.label}.`);
    case "named-argument":
      throw new SpillwayError(
        "NAMED_PARAMETERS_NOT_SUPPORTED",
        `This function takes no named argument (${node.name}).`,
      );
    case "lambda":
      throw new SpillwayError(
        "INVALID_LAMBDA_FUNCTION_CALL",
        "A lambda can only be an argument of a higher-order function.",
      );
  }
}

function bindParameter({ key }: ast.Parameter, clause: Clause): Expr {
  const value = clause.environment.context.parameter?.(key);
  if (value) return value;
  const marker = typeof key === "string" ? `:${key}` : `? number ${key + 1}`;
  throw new SpillwayError("UNBOUND_SQL_PARAMETER", `No value was given for the parameter ${marker}.`);
}

/**
 * Spark rewrites `test = false` as `NOT test`, and only then decides what an IN that nulls leave undecided gives. So a
 * comparison with a boolean constant counts as a NOT, or as nothing, on the way down to the IN.
 */
function bindEquality(
  name: "=" | "!=",
  left: ast.Expression,
  right: ast.Expression,
  clause: Clause,
  negated: boolean,
): Expr {
  const bindAgainst = (test: ast.Expression, other: Expr) => {
    const constant = other.type.kind === "boolean" && isConstant(other) ? evaluateConstant(other) : null;
    return bind(test, clause, constant !== null && negated !== (constant === (name === "!=")));
  };
  if (testsSubquery(left)) {
    const second = bind(right, clause);
    return apply(name, [bindAgainst(left, second), second], clause);
  }
  const first = bind(left, clause);
  return apply(name, [first, testsSubquery(right) ? bindAgainst(right, first) : bind(right, clause)], clause);
}

function testsSubquery(node: ast.Expression): boolean {
  if (node.kind === "unary") return testsSubquery(node.operand);
  if (node.kind === "binary") return testsSubquery(node.left) || testsSubquery(node.right);
  return node.kind === "logical" ? node.operands.some(testsSubquery) : node.kind === "in-subquery";
}

function bindIs({ operand, test }: ast.Is, clause: Clause): Expr {
  if (test === "null") return apply("isnull", [bind(operand, clause)], clause);
  const value = bindCondition(operand, clause);
  if (test === "unknown") return apply("isnull", [value], clause);
  return apply("<=>", [value, literalExpr(test === "true", BOOLEAN)], clause);
}

function bindCase(node: ast.Case, clause: Clause): Expr {
  const { operand } = node;
  const value = operand && bind(operand, clause);
  const bindTest = (when: ast.Expression) => {
    if (!operand || !value) return bind(when, clause);
    if (operand.kind === "in-subquery") return bindEquality("=", operand, when, clause, false);
    return apply("=", [value, bind(when, clause)], clause);
  };
  const branches = node.branches.flatMap(({ when, result }) => [
    at(when.span, () => bindTest(when)),
    bind(result, clause),
  ]);
  return apply("case", [...branches, bind(node.otherwise ?? { kind: "null", span: node.span }, clause)], clause);
}
