import { type CallExpr, callExpr, type Expr, type LiteralExpr, literalExpr } from "../../../base/plan/expression.js";
import { type DataType, isNested, STRING, sameType } from "../../../base/types/data-type.js";
import {
  containsKind,
  everyInnerPair,
  isDatetime,
  isExactNumeric,
  isFloating,
  isIntegral,
  isInterval,
  isNumeric,
  scaleOf,
} from "../../../base/types/type-classes.js";
import { fail, isAboutInput, mismatch, orNull, sqlName } from "../../../base/value-errors.js";
import { canCast } from "../../../data/casts/can-cast.js";
import { type CastMode, converter } from "../../../data/casts/convert.js";
import { canCastLegacy, printsExponent } from "../../../data/casts/legacy.js";
import { parseSpecialDatetime } from "../../../data/time/parse.js";
import { timeZoneOf, zoneFor } from "../../../data/time/time-zone.js";
import { fitsType, MAX_DOUBLE_POWER, powerOfTen, rangeOf, safeLimit, shiftDigits } from "../../../data/values/exact.js";
import { type Emitter, type Operand, operand } from "../../codegen/emitter.js";
import { evaluateOnce } from "../../codegen/projection.js";
import { isConstantIn } from "../constants.js";
import type { FunctionContext, ScalarFunction } from "../definition.js";
import { emitEither, formula, shifted } from "../shortcut.js";
import { dayCode, instantCode, localCode, midnightCode } from "../time/zone-code.js";
import { emitVariantCast } from "../variant/read-code.js";
import { legacyName } from "../variants.js";
import { emitFromText, emitToText } from "./text-code.js";

export type { CastMode };

/** Whether every value converts. */
export function castAlwaysSucceeds(from: DataType, to: DataType): boolean {
  if (from.kind === "void" || to.kind === "string" || sameType(from, to)) return true;
  if (from.kind === "variant" || to.kind === "variant") return to.kind === "variant";
  if (isNested(from)) return everyInnerPair(from, to, castAlwaysSucceeds);
  if (from.kind === "string") return to.kind === "binary";
  if (isFloating(to) || to.kind === "boolean" || to.kind === "date") return true;
  if (isInterval(from) && isInterval(to)) return true;
  if (!isExactNumeric(to) || !(isExactNumeric(from) || from.kind === "boolean")) return false;
  const { least, greatest } = from.kind === "boolean" ? { least: 0, greatest: 1 } : rangeOf(from);
  return [least, greatest].every((bound) => fitsType(shiftDigits(bound, scaleOf(to) - scaleOf(from)), to));
}

/** Whether a cast outside ANSI mode can raise an error. */
export function legacyCastCanFail(from: DataType, to: DataType): boolean {
  const isStrict = (type: DataType) => containsKind(type, "year-month-interval", "day-time-interval", "variant");
  return (isStrict(from) || isStrict(to)) && !castAlwaysSucceeds(from, to);
}

/** The function that makes a cast. It is the plain one wherever the modes agree, since the optimiser knows that best. */
function castName(from: DataType, to: DataType, mode: CastMode): string {
  if (mode === "ansi") return "cast";
  if (mode === "try") return castAlwaysSucceeds(from, to) ? "cast" : "try_cast";
  const printsAlike = !printsExponent(from) || !containsKind(to, "string");
  return canCast(from, to) && castAlwaysSucceeds(from, to) && printsAlike ? "cast" : legacyName("cast");
}

/** A literal is converted at once, unless that fails: the error must wait until a row reaches the cast. */
export function castTo(
  expr: Expr,
  type: DataType,
  context: FunctionContext,
  mode: CastMode = context.modes.ansi ? "ansi" : "legacy",
): Expr {
  if (sameType(expr.type, type)) return expr;
  if (!(mode === "legacy" ? canCastLegacy : canCast)(expr.type, type)) {
    mismatch(`${sqlName(expr.type)} cannot be cast to ${sqlName(type)}.`);
  }
  // A literal's string cannot hold bytes that are not UTF-8.
  if (expr.kind === "literal" && expr.type.kind !== "binary") {
    const { value } = expr;
    const special = typeof value === "string" && isDatetime(type) ? parseSpecialDatetime(value, type, context) : null;
    const converted = special ?? orNull(() => converter(expr.type, type, context.timeZone, mode)(value));
    if (converted !== null || value === null) return literalExpr(converted, type);
  }
  const needsZone = [expr.type, type].some((side) => containsKind(side, "timestamp", "variant"));
  const zone = needsZone ? [literalExpr(context.timeZone, STRING)] : [];
  return callExpr(castName(expr.type, type, mode), type, expr, ...zone);
}

/** A cast that the statement itself asks for. */
export function explicitCast(expr: Expr, type: DataType, context: FunctionContext, isTry = false): Expr {
  // A word such as 'today' counts wherever it is known when the query is planned.
  const mayBeWord = expr.kind === "call" && expr.type.kind === "string" && isDatetime(type);
  const word =
    mayBeWord && isConstantIn(context.functions, expr) ? orNull(() => evaluateOnce(context.functions, expr)) : null;
  const cast = castTo(word === null ? expr : literalExpr(word, STRING), type, context, isTry ? "try" : undefined);
  return cast.kind === "literal" && isIntegral(type) ? { ...cast, isTyped: true } : cast;
}

/** For common casts of numbers: source that gives the result whenever `guard` holds. */
function fastPath(code: Emitter, { type: from, value }: Operand, to: DataType): [guard: string, result: string] | null {
  if (isFloating(from) && isFloating(to)) return ["true", to.kind === "float" ? `Math.fround(${value})` : value];
  if (!isNumeric(from) || !isNumeric(to)) return null;
  const isNumber = `typeof ${value} === "number"`;
  const shift = scaleOf(to) - scaleOf(from);
  if (Math.abs(shift) > MAX_DOUBLE_POWER) return null;
  const power = Number(powerOfTen(Math.abs(shift)));
  if (isFloating(to)) return to.kind === "double" ? [isNumber, shift === 0 ? value : `${value} / ${power}`] : null;
  const limit = safeLimit(to);
  if (isFloating(from)) {
    return to.kind === "decimal" ? null : [`Math.abs(${value}) <= ${limit}`, `Math.trunc(${value}) + 0`];
  }
  if (shift < 0) return null;
  if (shift === 0 && castAlwaysSucceeds(from, to)) return ["true", value];
  const scaled = code.constant(`${isNumber} ? ${value} * ${power} : NaN`);
  return [`Math.abs(${scaled}) <= ${limit}`, scaled];
}

/** Casts an operand that is not null. */
export function emitConversion(code: Emitter, input: Operand, to: DataType, timeZone: string, mode: CastMode): Operand {
  const from = input.type;
  const isText = (type: DataType) => type.kind === "string" || type.kind === "binary";
  if (sameType(from, to) || (isText(from) && isText(to))) return { ...input, type: to };
  if (from.kind === "void") return code.evaluate(literalExpr(null, to));
  const general = () => emitGeneralConversion(code, input, to, timeZone, mode);
  if (to.kind === "string" && mode === "legacy" && printsExponent(from)) return general();
  if (to.kind === "string") return emitToText(code, input, timeZone, general);
  if (from.kind === "string") return emitFromText(code, input, to, timeZone, general);
  const source = roundingCastSource(code, input, to) ?? timeCastSource(code, input, to, timeZone);
  return emitEither(code, to, source ? formula(code, to, source) : undefined, general);
}

function roundingCastSource(code: Emitter, { type: from, value }: Operand, to: DataType): string | undefined {
  const shift = scaleOf(to) - scaleOf(from);
  if (!isExactNumeric(from) || !isExactNumeric(to) || shift >= 0) return undefined;
  return shifted(code, value, shift, to.kind === "decimal" ? "half-up" : "down");
}

function timeCastSource(code: Emitter, { type: from, value }: Operand, to: DataType, timeZone: string) {
  if (from.kind === "timestamp" && isIntegral(to)) return shifted(code, value, -6, "floor");
  if (isIntegral(from) && to.kind === "timestamp") return shifted(code, value, 6);
  if (!isDatetime(from) || !isDatetime(to)) return undefined;
  const zone = timeZoneOf(timeZone);
  const local = from.kind === "date" ? midnightCode(code, value) : localCode(code, zoneFor(from, zone), value);
  return to.kind === "date" ? dayCode(code, local) : instantCode(code, zoneFor(to, zone), local);
}

function emitGeneralConversion(code: Emitter, input: Operand, to: DataType, timeZone: string, mode: CastMode): Operand {
  const from = input.type;
  const fast = fastPath(code, input, to);
  if (fast?.[0] === "true") return operand(to, code.constant(fast[1]));
  const slow = `${code.bind(converter(from, to, timeZone, mode))}(${code.box(input)})`;
  const nullable =
    mode !== "ansi" ||
    (isFloating(from) && to.kind === "decimal") ||
    from.kind === "variant" ||
    to.kind === "calendar-interval";
  // The unary plus tells V8 that both branches give a double.
  return code.unbox(to, fast ? `${fast[0]} ? ${fast[1]} : ${isFloating(to) ? "+" : ""}${slow}` : slow, nullable);
}

function emitCast(code: Emitter, call: CallExpr, mode: CastMode): Operand {
  const [value, zone] = call.args;
  const timeZone = zone?.kind === "literal" ? (zone.value as string) : "UTC";
  if (value.type.kind === "variant" && call.type.kind !== "variant")
    return emitVariantCast(code, value, call.type, timeZone, mode);
  return code.strict({ ...call, args: [value] }, ([input]) => emitConversion(code, input, call.type, timeZone, mode));
}

/**
 * A cast to the type of a table's column. It follows the store assignment policy, whether or not ANSI mode is on. Unless
 * that policy is LEGACY, a number that does not fit raises an error that names the column.
 */
export function castToColumn(expr: Expr, type: DataType, column: string, context: FunctionContext): Expr {
  if (context.modes.storeAssignment === "LEGACY") return castTo(expr, type, context, "legacy");
  const cast = castTo(expr, type, context, "ansi");
  const canOverflow = isNumeric(expr.type) && isExactNumeric(type) && !castAlwaysSucceeds(expr.type, type);
  return canOverflow && cast.kind !== "literal"
    ? callExpr("_cast_to_column", type, expr, literalExpr(column, STRING))
    : cast;
}

function emitCastToColumn(code: Emitter, call: CallExpr): Operand {
  const [value, column] = call.args;
  const overflow = (error: unknown) => {
    if (!isAboutInput(error)) throw error;
    const target = `the ${sqlName(call.type)} column ${(column as LiteralExpr).value}`;
    fail(
      "CAST_OVERFLOW_IN_TABLE_INSERT",
      `A ${sqlName(value.type)} value does not fit ${target}. Use try_cast to store NULL instead.`,
    );
  };
  return code.strict({ ...call, args: [value] }, ([input]) => {
    const result = code.declare(call.type, true);
    code.block("try", () => code.assign(result, emitConversion(code, input, call.type, "UTC", "ansi")));
    code.block("catch (error)", () => code.line(`${code.bind(overflow)}(error);`));
    return result;
  });
}

function formatAs(keyword: string): ScalarFunction["format"] {
  return ([input], { type }) => `${keyword}(${input} AS ${sqlName(type)})`;
}

export function castFunctions(): ScalarFunction[] {
  return [
    { name: "_cast_to_column", emit: emitCastToColumn, canFail: () => true, propagatesNull: true },
    {
      name: "cast",
      monotonic: true,
      format: formatAs("CAST"),
      emit: (code, call) => emitCast(code, call, "ansi"),
      canFail: (call) => !castAlwaysSucceeds(call.args[0].type, call.type),
      propagatesNull: true,
    },
    {
      name: legacyName("cast"),
      monotonic: true,
      format: formatAs("CAST"),
      emit: (code, call) => emitCast(code, call, "legacy"),
      canFail: (call) => legacyCastCanFail(call.args[0].type, call.type),
      propagatesNull: true,
    },
    {
      name: "try_cast",
      format: formatAs("TRY_CAST"),
      emit: (code, call) => emitCast(code, call, "try"),
      propagatesNull: true,
    },
  ];
}
