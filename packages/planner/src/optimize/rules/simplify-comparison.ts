import {
  type CallExpr,
  canFail,
  castTo,
  type DataType,
  type Expr,
  type FunctionContext,
  isExactNumeric,
  scaleOf,
} from "@spillway/core";
import { COMPARISONS, isCall } from "../../logical/predicates.js";

const MIRRORED: Readonly<Record<string, string>> = { "<": ">", "<=": ">=", ">": "<", ">=": "<=" };

/** Casts between exact numbers use neither the zone nor the clock. */
const NO_CONTEXT: FunctionContext = { timeZone: "UTC", now: 0 };

/** Brings a comparison with literals to the form that statistics and scans understand: a bare column on the left. */
export function simplifyComparison(call: CallExpr): Expr | undefined {
  if (!isCall(call, "in", ...COMPARISONS)) return undefined;
  const [subject, ...others] = call.args;
  if (call.name !== "in" && subject.kind === "literal" && others[0].kind !== "literal") {
    return { ...call, name: MIRRORED[call.name] ?? call.name, args: [others[0], subject] };
  }
  if (!isCall(subject, "cast") || !onlyWidens(subject)) return undefined;
  const [narrow] = subject.args;
  const literals = others.flatMap((other) => exactlyAs(other, narrow.type) ?? []);
  return literals.length === others.length ? { ...call, args: [narrow, ...literals] } : undefined;
}

function onlyWidens(cast: CallExpr): boolean {
  const from = cast.args[0].type;
  return isExactNumeric(from) && isExactNumeric(cast.type) && scaleOf(cast.type) >= scaleOf(from) && !canFail(cast);
}

function exactlyAs(literal: Expr, type: DataType): Expr | undefined {
  if (literal.kind !== "literal") return undefined;
  const narrowed = castTo(literal, type, NO_CONTEXT);
  const back = castTo(narrowed, literal.type, NO_CONTEXT);
  return back.kind === "literal" && back.value === literal.value ? narrowed : undefined;
}
