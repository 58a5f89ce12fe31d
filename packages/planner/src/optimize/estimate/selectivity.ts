import { type CallExpr, type Expr, layoutOf } from "@spillway/core/plan";
import { isCall, isInequality } from "../../logical/predicates.js";
import { conjunctsOf } from "../../logical/traverse.js";
import {
  asNumber,
  type ColumnEstimate,
  type Estimate,
  estimateExpression,
  product,
  withColumns,
  withRows,
} from "./estimate.js";

/** Guesses for what statistics cannot tell. */
const UNKNOWN_RANGE = 1 / 3;
const UNKNOWN_EQUALITY = 0.05;
const PATTERN = 0.1;
const UNKNOWN = 0.5;

export function estimateFilter(input: Estimate, conjuncts: readonly Expr[]): Estimate {
  const { fraction, narrowed } = applyConjuncts(input, conjuncts);
  const thinned = withRows(input, input.rows * fraction);
  return withColumns(
    thinned,
    [...narrowed].map(([id, column]) => [id, { ...column, distinct: Math.min(column.distinct, thinned.rows) }]),
  );
}

/** The fraction of the rows for which the condition is true. */
export function selectivity(condition: Expr, input: Estimate): number {
  if (condition.kind === "literal") return condition.value === true ? 1 : 0;
  if (condition.kind !== "call") return UNKNOWN;
  const [first] = condition.args;
  switch (condition.name) {
    case "and":
      return applyConjuncts(input, conjunctsOf(condition)).fraction;
    case "or":
      return 1 - product(condition.args.map((arg) => 1 - selectivity(arg, input)));
    case "not":
      return Math.max(UNKNOWN_EQUALITY, 1 - selectivity(first, input));
    case "isnull":
      return Math.max(UNKNOWN_EQUALITY, estimateExpression(first, input).nullFraction);
    case "isnotnull":
      return 1 - estimateExpression(first, input).nullFraction;
    case "=":
    case "<=>":
      return equalitySelectivity(condition.args, input);
    case "!=":
      return Math.max(UNKNOWN, 1 - equalitySelectivity(condition.args, input));
    case "in":
      return Math.min(1, (condition.args.length - 1) * equalitySelectivity([first], input));
    case "like":
    case "ilike":
    case "rlike":
    case "contains":
    case "startswith":
    case "endswith":
      return PATTERN;
    default:
      if (!isInequality(condition)) return UNKNOWN;
      return narrow(estimateExpression(first, input), condition, input)?.fraction ?? UNKNOWN_RANGE;
  }
}

function equalitySelectivity(sides: readonly Expr[], input: Estimate): number {
  const columns = sides.filter((side) => side.kind !== "literal").map((side) => estimateExpression(side, input));
  const fraction = 1 / Math.max(1, ...columns.map((column) => column.distinct));
  const isGuess = columns.length === 1 && !columns[0].counted && columns[0].min === undefined;
  return isGuess ? Math.max(fraction, UNKNOWN_EQUALITY) : fraction;
}

/** Each bound on a column narrows it for the next, so that both ends of a BETWEEN count as one range. */
function applyConjuncts(input: Estimate, conjuncts: readonly Expr[]) {
  const narrowed = new Map<number, ColumnEstimate>();
  let fraction = 1;
  for (const conjunct of conjuncts) {
    const subject = isCall(conjunct, "=", "in") || isInequality(conjunct) ? conjunct.args[0] : undefined;
    const column = subject?.kind === "column" && (narrowed.get(subject.id) ?? input.columns.get(subject.id));
    const after = column && conjunct.kind === "call" && narrow(column, conjunct, input);
    if (after) narrowed.set(subject.id, after.column);
    fraction *= after ? after.fraction : selectivity(conjunct, input);
  }
  return { fraction, narrowed };
}

function narrow(column: ColumnEstimate, bound: CallExpr, input: Estimate) {
  const [subject, ...values] = bound.args;
  const [limit] = values;
  if (limit?.kind !== "literal" || !values.every((value) => value.kind === "literal")) return undefined;
  if (bound.name === "=" || bound.name === "in") {
    const distinct = Math.min(column.distinct, values.length);
    const domain = Math.min(column.domain, values.length);
    // An earlier conjunct may have narrowed the column, so that each of its values now has a larger share.
    const known = subject.kind === "column" ? { ...input, columns: new Map([[subject.id, column]]) } : input;
    return { fraction: selectivity(bound, known), column: { ...column, distinct, domain, counted: true } };
  }
  const value = asNumber(limit.value);
  if (value === undefined || column.min === undefined || column.max === undefined) return undefined;
  const step = layoutOf(subject.type) === "float" ? 0 : 1;
  const gap = bound.name.endsWith("=") ? 0 : step;
  const min = bound.name.startsWith(">") ? Math.max(column.min, value + gap) : column.min;
  const max = bound.name.startsWith("<") ? Math.min(column.max, value - gap) : column.max;
  const width = column.max - column.min + step;
  const share = width > 0 ? Math.max(0, max - min + step) / width : 1;
  const fraction = Math.min(1, Math.max(share, 1 / column.distinct));
  const distinct = Math.max(1, column.distinct * fraction);
  return { fraction, column: { ...column, min, max, distinct, domain: Math.max(1, column.domain * fraction) } };
}
