import { type CallExpr, type Expr, literalExpr } from "../../../base/plan/expression.js";
import { arrayOf, BOOLEAN, type DataType, sameType } from "../../../base/types/data-type.js";
import { isExactNumeric, isFloating, scaleOf } from "../../../base/types/type-classes.js";
import { mismatch, sqlName } from "../../../base/value-errors.js";
import { converter } from "../../../data/casts/convert.js";
import { compareBytes, compareRanges, equalBytes } from "../../../data/columns/bytes.js";
import { layoutOf } from "../../../data/columns/column.js";
import { equalityKey, isOrderable } from "../../../data/values/compare-values.js";
import { anyNull, type Emitter, NEVER, type Operand, operand } from "../../codegen/emitter.js";
import { ByteSet } from "../../hash/byte-set.js";
import { type CastMode, castAlwaysSucceeds, castTo, emitConversion, legacyCastCanFail } from "../casts/cast.js";
import { commonType, comparisonType, equalityType, requireCommonType, tightType } from "../casts/coercion.js";
import { emitted, infix, literalValue, rewrite, text } from "../declare.js";
import type { FunctionContext, ScalarFunction } from "../definition.js";
import { withLegacy } from "../variants.js";

export type Comparison = "=" | "!=" | "<" | "<=" | ">" | ">=";

/** Source for the bytes of an operand, as three arguments. */
export function bytesOf({ value, start, end }: Operand): string {
  return `${value}, ${start}, ${end}`;
}

/** Source that compares two operands of one type, ignoring whether they are null. */
export function compareSource(code: Emitter, operator: Comparison, left: Operand, right: Operand): string {
  if (operator === "!=") return `!(${compareSource(code, "=", left, right)})`;
  if (operator === ">" || operator === ">=") return compareSource(code, operator === ">" ? "<" : "<=", right, left);
  if (layoutOf(left.type) === "bytes") {
    const sides = [code.normalized(left), code.normalized(right)];
    const views = operator === "=" ? [] : sides.map((side) => code.viewOf(side));
    if (views[0] && views[1]) {
      const ranges = sides.map(({ start, end }, side) => `${views[side]}, ${start}, ${end}`);
      return `${code.bind(compareRanges)}(${ranges.join(", ")}) ${operator} 0`;
    }
    const both = sides.map(bytesOf).join(", ");
    return operator === "=" ? `${code.bind(equalBytes)}(${both})` : `${code.bind(compareBytes)}(${both}) ${operator} 0`;
  }
  const [a, b] = [left.value, right.value];
  const ordinary = `${a} ${operator === "=" ? "===" : operator} ${b}`;
  if (!isFloating(left.type)) return ordinary;
  // NaN equals itself and is greater than every other number.
  if (operator === "<=") return `(${ordinary} || ${b} !== ${b})`;
  return `(${ordinary} || (${b} !== ${b} && ${a} ${operator === "=" ? "!==" : "==="} ${a}))`;
}

/** `type` with the field names of `model`, because structs are compared by position. */
function namedLike(type: DataType, model: DataType): DataType {
  if (type.kind === "array" && model.kind === "array") return arrayOf(namedLike(type.element, model.element));
  if (type.kind !== "struct" || model.kind !== "struct" || type.fields.length !== model.fields.length) return type;
  const fields = model.fields.map((field, index) => ({
    ...field,
    type: namedLike(type.fields[index].type, field.type),
  }));
  return { kind: "struct", fields };
}

/** The literal as `type`, if that loses nothing. */
function narrowed(literal: Expr, type: DataType): Expr | undefined {
  if (literal.kind !== "literal") return undefined;
  const value = converter(literal.type, type, "UTC", "try")(literal.value);
  return converter(type, literal.type, "UTC", "try")(value) === literal.value ? literalExpr(value, type) : undefined;
}

/** Casts values to one type. A column stays as it is when its type holds the literals, so that scans can prune. */
function comparable(name: string, args: readonly Expr[], context: FunctionContext, meet = comparisonType): Expr[] {
  const types = args.map((arg) => arg.type);
  const renamed = types.map((type) => namedLike(type, types[0]));
  // As in Spark, structs may differ in the names of their fields or in the types, but not in both.
  const areAlike = renamed.every((type) => type.kind === "void" || sameType(type, renamed[0]));
  const isExtreme = name === "greatest" || name === "least";
  const type = requireCommonType(name, areAlike && !isExtreme ? renamed : types, context.modes, meet);
  if (!isOrderable(type)) mismatch(`\`${name}\` cannot compare values of type ${sqlName(type)}.`);
  const widened = args.map((arg) => castTo(arg, type, context));
  const subject = args.find((arg) => arg.kind !== "literal");
  if (!subject || ![type, subject.type].every(isExactNumeric) || scaleOf(subject.type) > scaleOf(type)) return widened;
  const kept = args.map((arg, index) => (arg === subject ? arg : narrowed(widened[index], subject.type)));
  return kept.every((arg) => arg !== undefined) ? kept : widened;
}

/** Each opposite holds for doubles too, since SQL gives NaN a place in their order. */
function comparison(
  operator: Comparison,
  mirror: Comparison,
  opposite: Comparison,
  aliases?: string[],
): ScalarFunction {
  const emit = (code: Emitter, call: CallExpr) => {
    const [left, right] = call.args.map((arg) => code.evaluate(arg));
    const isNull = anyNull([left, right]);
    const test = compareSource(code, operator, left, right);
    return operand(BOOLEAN, code.constant(isNull === NEVER ? test : `!${isNull} && ${test}`), isNull);
  };
  const meet = mirror === operator ? equalityType : comparisonType;
  const adjust = (args: Expr[], context: FunctionContext) => comparable(operator, args, context, meet);
  return emitted(`${operator}(any, any) -> boolean`, emit, {
    aliases,
    adjust,
    mirror,
    opposite,
    commutative: mirror === operator,
    format: infix(operator),
  });
}

function emitNullSafeEqual(code: Emitter, call: CallExpr): Operand {
  const [left, right] = call.args.map((arg) => code.evaluate(arg));
  const equal = compareSource(code, "=", left, right);
  return operand(BOOLEAN, code.constant(`${anyNull([left, right])} ? ${left.isNull} && ${right.isNull} : ${equal}`));
}

/** For a value that would differ if each of two comparisons evaluated it. */
function emitBetween(code: Emitter, call: CallExpr): Operand {
  const [value, low, high] = call.args.map((arg) => code.evaluate(arg));
  const beyond = (operator: Comparison, bound: Operand) =>
    `(!${anyNull([value, bound])} && ${compareSource(code, operator, value, bound)})`;
  const isInside = code.constant(`!(${beyond("<", low)} || ${beyond(">", high)})`);
  return operand(BOOLEAN, isInside, code.constant(`${isInside} && ${anyNull([value, low, high])}`));
}

/** Up to this many literals, comparing each is faster than a set. */
const MAX_COMPARED_LITERALS = 12;

/** Source for whether the input, which is not null, equals one of the literals. */
function membershipSource(code: Emitter, input: Operand, literals: readonly Expr[]): string {
  const values = literals.map(literalValue);
  if (input.type.kind === "string" || input.type.kind === "binary")
    return `${code.bind(new ByteSet(values.map((value) => Buffer.from(value as string))))}.has(${bytesOf(input)})`;
  const boxed = code.box({ ...input, isNull: NEVER });
  const key = layoutOf(input.type) === "bytes" ? `${code.bind(equalityKey)}(${boxed})` : boxed;
  return `${code.bind(new Set(values.map(equalityKey)))}.has(${key})`;
}

function emitIn(code: Emitter, call: CallExpr): Operand {
  const [subject, ...items] = call.args;
  const literals = items.filter((item) => item.kind === "literal" && item.value !== null);
  const useSet = literals.length > MAX_COMPARED_LITERALS;
  const compared = useSet ? items.filter((item) => item.kind !== "literal" || item.value === null) : items;
  const input = code.evaluate(subject);
  if (items.length === 0) return operand(BOOLEAN, "false");
  const operands = [input];
  const found = code.name("found");
  const settled = code.name("settled");
  code.line(`let ${found} = true, ${found}IsNull = ${input.isNull};`);
  code.block(`${settled}: if (!${input.isNull})`, () => {
    if (useSet) code.line(`if (${membershipSource(code, input, literals)}) break ${settled};`);
    for (const item of compared) {
      const candidate = code.evaluate(item);
      operands.push(candidate);
      code.line(`if (!${candidate.isNull} && ${compareSource(code, "=", input, candidate)}) break ${settled};`);
    }
    code.line(`${found} = false; ${found}IsNull = ${anyNull(operands)};`);
  });
  return operand(BOOLEAN, found, anyNull(operands) === NEVER ? NEVER : `${found}IsNull`);
}

/** The value is evaluated once, and cast only to be compared. The last argument is the time zone for that. */
function emitNullIf(code: Emitter, { type, args }: CallExpr, mode: CastMode): Operand {
  const input = code.evaluate(args[0]);
  const result = code.declare(type, true);
  code.unless(input.isNull, () => {
    const present = { ...input, isNull: NEVER };
    const other = code.evaluate(args[1]);
    const converted = emitConversion(code, present, other.type, literalValue(args[2]) as string, mode);
    const differs = `${anyNull([converted, other])} || ${compareSource(code, "!=", converted, other)}`;
    code.block(`if (${differs})`, () => code.assign(result, present));
  });
  return result;
}

/** `least` and `greatest`, which skip nulls. */
function extreme(name: string, beats: Comparison): ScalarFunction {
  const emit = (code: Emitter, call: CallExpr) => {
    const best = code.declare(call.type, true);
    for (const arg of call.args) {
      const next = code.evaluate(arg);
      const wins = `!${next.isNull} && (${best.isNull} || ${compareSource(code, beats, next, best)})`;
      code.block(`if (${wins})`, () => code.assign(best, next));
    }
    return best;
  };
  return emitted(`${name}(any, any, any...) -> same`, emit, {
    commutative: true,
    acceptsNull: true,
    adjust: (args, context) => comparable(name, args, context, tightType),
  });
}

export function comparisonFunctions(): ScalarFunction[] {
  return [
    comparison("=", "=", "!=", ["=="]),
    comparison("!=", "!=", "=", ["<>"]),
    comparison("<", ">", ">="),
    comparison("<=", ">=", ">"),
    comparison(">", "<", "<="),
    comparison(">=", "<=", "<"),
    emitted("<=>(any, any) -> boolean", emitNullSafeEqual, {
      aliases: ["equal_null"],
      mirror: "<=>",
      commutative: true,
      neverNull: "always",
      format: infix("<=>"),
      acceptsNull: true,
      adjust: (args, context) => comparable("<=>", args, context, equalityType),
    }),
    emitted("in(any, any...) -> boolean", emitIn, {
      propagatesFirstNull: true,
      format: ([subject, ...items]) => `(${subject} IN (${items.join(", ")}))`,
      acceptsNull: true,
      adjust: (args, context) => comparable("in", args, context, commonType),
    }),
    rewrite("between(any, any, any) -> boolean", ([value, low, high], build, { functions }) =>
      functions.isDeterministic(value)
        ? build("and", build(">=", value, low), build("<=", value, high))
        : build("_between", value, low, high),
    ),
    emitted("_between(any, any, any) -> boolean", emitBetween, {
      acceptsNull: true,
      adjust: (args, context) => comparable("between", args, context),
    }),
    ...withLegacy((isLegacy) =>
      emitted("nullif(any, any) -> same", (code, call) => emitNullIf(code, call, isLegacy ? "legacy" : "ansi"), {
        acceptsNull: true,
        adjust: (args, context) => [
          args[0],
          comparable("nullif", args, context, equalityType)[1],
          text(context.timeZone),
        ],
        canFail: ({ args: [{ type: from }, { type: to }] }) =>
          isLegacy ? legacyCastCanFail(from, to) : !castAlwaysSucceeds(from, to),
      }),
    ),
    extreme("least", "<"),
    extreme("greatest", ">"),
  ];
}
