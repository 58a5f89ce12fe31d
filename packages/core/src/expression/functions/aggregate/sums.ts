import { callExpr, type Expr, literalExpr } from "../../../base/plan/expression.js";
import type { AccumulatorCall } from "../../../base/plan/stage-plan.js";
import {
  BIGINT,
  BOOLEAN,
  type DataType,
  DOUBLE,
  decimal,
  MAX_DECIMAL_PRECISION,
  STRING,
  sameType,
  VOID,
} from "../../../base/types/data-type.js";
import { isFloating, isIntegral, isInterval, isNumeric } from "../../../base/types/type-classes.js";
import { type Exact, toExact } from "../../../base/types/value.js";
import { overflow } from "../../../base/value-errors.js";
import { fitsType, MAX_SAFE, safeLimit, wrapped } from "../../../data/values/exact.js";
import { type Emitter, type Operand, operand } from "../../codegen/emitter.js";
import { castTo } from "../casts/cast.js";
import { type Build, prepared } from "../declare.js";
import type {
  Accumulator,
  AccumulatorState,
  AggregateFunction,
  FunctionContext,
  ResolvedAggregate,
  ScalarFunction,
} from "../definition.js";
import { boundedDecimal } from "../numbers/decimal-types.js";
import { legacyName } from "../variants.js";
import { accumulate, aggregate, OBJECT_BYTES, whenPresent } from "./declare.js";
import { quotientTerms } from "./quotient-terms.js";

const EXTRA_SUM_DIGITS = 10;
const EXTRA_AVERAGE_DIGITS = 4;

function counter(name: string, step: (args: Operand[]) => string): Accumulator {
  return {
    name,
    merge: "add_counts",
    totals: name === "count" ? "rows" : "counts",
    slots: () => [0],
    update(code, state, call) {
      const general = () => whenPresent(code, call, (args) => code.line(`${state.slot(0)} += ${step(args)};`));
      // An average counts its quotients too, and would make them whole for that alone.
      const terms = name === "count" && call.args.length === 1 && quotientTerms(code, call.args[0]);
      if (!terms) return general();
      code.line(`if (${terms.when}) ${state.slot(0)} += 1;`);
      code.block("else", general);
    },
    result: (code, state, call) => operand(call.type, code.constant(state.slot(0))),
  };
}

const CARRY_UNIT = 2 ** 32;
const MAX_CARRIES = 2 ** 52;

function total(boxed: bigint | undefined, recent: number, carries: number): bigint {
  return (boxed ?? 0n) + BigInt(recent) + BigInt(carries) * BigInt(CARRY_UNIT);
}

/**
 * The first slot holds the sum while it is a safe integer, and the second what outgrows that, in units of 2^32. Only wide
 * values go to the box: once V8 has seen a call made in a loop, it compiles all of the loop more cautiously.
 */
function addToSum(code: Emitter, state: AccumulatorState, { type, value }: Operand): void {
  const slot = state.slot(0);
  if (isFloating(type)) {
    code.line(`${slot} += ${value} + 0;`);
    return;
  }
  const sum = code.constant(`typeof ${value} === "number" ? ${slot} + ${value} : NaN`);
  code.line(`if (Math.abs(${sum}) <= ${code.double(MAX_SAFE)}) ${slot} = ${sum};`);
  code.block(`else if (typeof ${value} === "number" && Math.abs(${state.slot(1)}) < ${MAX_CARRIES})`, () => {
    const [held, added] = [slot, value].map((term) => code.constant(`Math.floor(${term} / ${CARRY_UNIT})`));
    code.line(`${state.slot(1)} += ${held} + ${added};`);
    code.line(`${slot} = ${slot} - ${held} * ${CARRY_UNIT} + (${value} - ${added} * ${CARRY_UNIT});`);
  });
  code.block("else", () => {
    addToBox(code, state, `BigInt(${value})`);
    code.line(`${slot} += 0;`);
  });
}

function addToBox(code: Emitter, state: AccumulatorState, bigint: string): void {
  code.line(`if (${state.boxed} === undefined) ${state.boxedBytes} += ${OBJECT_BYTES};`);
  code.line(`${state.boxed} = (${state.boxed} ?? 0n) + ${bigint};`);
}

function addRow(code: Emitter, state: AccumulatorState, call: AccumulatorCall): void {
  const general = () => whenPresent(code, call, ([input]) => addToSum(code, state, input));
  const terms = quotientTerms(code, call.args[0]);
  if (!terms) {
    general();
    return;
  }
  code.block(`if (${terms.when})`, () => {
    const [estimate, correction] = terms.emit();
    const carries = code.constant(`Math.floor(${estimate} / ${CARRY_UNIT})`);
    code.line(`${state.slot(1)} += ${carries};`);
    code.block(`if (Math.abs(${state.slot(1)}) >= ${MAX_CARRIES})`, () => {
      addToBox(code, state, `BigInt(${state.slot(1)}) * ${CARRY_UNIT}n`);
      code.line(`${state.slot(1)} = 0;`);
    });
    const rest = code.constant(`${estimate} - ${carries} * ${CARRY_UNIT} + ${correction}`);
    addToSum(code, state, operand(call.type, rest));
  });
  code.block("else", general);
}

function readSum(code: Emitter, state: AccumulatorState, { type }: AccumulatorCall, wraps = false): Operand {
  const recent = code.constant(state.slot(0));
  const isEmpty = code.constant(`Object.is(${recent}, -0)`);
  if (isFloating(type)) return operand(type, recent, isEmpty);
  const finish = (boxed: bigint | undefined, rest: number, carries: number): Exact => {
    const sum = toExact(total(boxed, rest, carries));
    return wraps || fitsType(sum, type) ? wrapped(sum, type) : overflow(type);
  };
  const isSmall = `${state.boxed} === undefined && ${state.slot(1)} === 0 && Math.abs(${recent}) <= ${code.double(safeLimit(type))}`;
  return operand(
    type,
    code.constant(`${isSmall} ? ${recent} : ${code.bind(finish)}(${state.boxed}, ${recent}, ${state.slot(1)})`),
    isEmpty,
  );
}

function countOfRow({ args }: AccumulatorCall): Expr {
  const [none, one] = [literalExpr(0, BIGINT), literalExpr(1, BIGINT)];
  if (args.length === 0) return one;
  return callExpr("case", BIGINT, ...args.flatMap((arg) => [callExpr("isnull", BOOLEAN, arg), none]), one);
}

function sumOfRow({ args: [value], type }: AccumulatorCall): Expr | undefined {
  if (sameType(value.type, type)) return value;
  return isNumeric(value.type) && isNumeric(type) ? callExpr("cast", type, value) : undefined;
}

export function sumAccumulators(): Accumulator[] {
  // No sum is -0, and adding to it changes nothing, so it marks a group without values at no cost.
  const slots = ({ type }: AccumulatorCall) => (isFloating(type) ? [-0] : [-0, 0]);
  const adding: Pick<Accumulator, "rowOrder" | "emptyResult" | "totals" | "slots" | "update" | "ofRow"> = {
    rowOrder: "rounding",
    emptyResult: null,
    totals: "values",
    slots,
    update: addRow,
    ofRow: sumOfRow,
  };
  return [
    { ...counter("count", () => "1"), ofRow: countOfRow, rowOrder: "ignored", emptyResult: 0, canRunEarly: () => true },
    counter("add_counts", ([count]) => count.value),
    {
      ...adding,
      name: "sum",
      merge: "sum",
      // A sum that has ten digits more than its terms takes billions of rows to overflow.
      canRunEarly: ({ type, args: [value] }) =>
        type.kind === "double" ||
        (isIntegral(value.type) && value.type.kind !== "bigint") ||
        (type.kind === "decimal" && type.precision < MAX_DECIMAL_PRECISION),
      result: readSum,
    },
    {
      // The sum of integers outside ANSI mode.
      ...adding,
      name: "wrapping_sum",
      merge: "wrapping_sum",
      canRunEarly: () => true,
      result: (code, state, call) => readSum(code, state, call, true),
    },
    {
      // An exact sum as a string of digits, which cannot overflow.
      name: "unbounded_sum",
      merge: "unbounded_sum",
      emptyResult: null,
      slots,
      update(code, state, call) {
        if (call.args[0].type.kind !== "string") return addRow(code, state, call);
        whenPresent(code, call, ([partial]) =>
          addToSum(code, state, operand(BIGINT, code.constant(`BigInt(${code.box(partial)})`))),
        );
      },
      result(code, state) {
        const digits = `String(${code.bind(total)}(${state.boxed}, ${state.slot(0)}, ${state.slot(1)}))`;
        return code.unbox(STRING, `Object.is(${state.slot(0)}, -0) ? null : ${digits}`, true);
      },
    },
  ];
}

export function sumHelpers(): ScalarFunction[] {
  const fit = (type: DataType) => (digits: string) => (fitsType(BigInt(digits), type) ? toExact(BigInt(digits)) : null);
  return [prepared("_fit_sum(string, any) -> T", ({ type }) => fit(type), { returns: ([, zero]) => zero.type })];
}

function sumTypeOf(type: DataType): DataType {
  if (type.kind === "decimal") return boundedDecimal(type.precision + EXTRA_SUM_DIGITS, type.scale);
  if (isInterval(type)) return type;
  return isIntegral(type) ? BIGINT : DOUBLE;
}

function asSeconds(value: Expr, context: FunctionContext): Expr {
  return value.type.kind === "timestamp" ? castTo(value, DOUBLE, context) : value;
}

/** Whether a sum outside ANSI mode must watch for a decimal that overflows. Its ten further digits prevent that, if it gets them. */
function mayOverflowToNull({ type }: Expr, { modes }: FunctionContext): boolean {
  return !modes.ansi && type.kind === "decimal" && type.precision + EXTRA_SUM_DIGITS > MAX_DECIMAL_PRECISION;
}

function resolveSum(value: Expr, build: Build, nullOnOverflow: boolean): ResolvedAggregate {
  const type = sumTypeOf(value.type);
  if (!nullOnOverflow || isFloating(type)) return accumulate("sum", type, [value]);
  return accumulate("unbounded_sum", STRING, [value], (digits) => build("_fit_sum", digits, literalExpr(0, type)));
}

function resolveAverage(
  value: Expr,
  build: Build,
  context: FunctionContext,
  nullOnOverflow: boolean,
): ResolvedAggregate {
  const { type } = value;
  const term = type.kind === "bigint" ? castTo(value, DOUBLE, context) : value;
  const sum = resolveSum(term, build, nullOnOverflow || mayOverflowToNull(value, context));
  return {
    accumulators: [...sum.accumulators, { name: "count", type: BIGINT, args: [value] }],
    finish([accumulated, count]) {
      const dividend = sum.finish([accumulated]);
      if (type.kind !== "decimal") return build("/", dividend, count);
      const result = boundedDecimal(type.precision + EXTRA_AVERAGE_DIGITS, type.scale + EXTRA_AVERAGE_DIGITS);
      const divide = nullOnOverflow || !context.modes.ansi ? legacyName("/") : "/";
      return callExpr(divide, result, dividend, castTo(count, decimal(20, 0), context));
    },
  };
}

export function sumFunctions(): AggregateFunction[] {
  return [
    aggregate("count(any...) -> bigint", (args) =>
      accumulate(
        "count",
        BIGINT,
        args.filter((arg) => arg.kind !== "literal" || arg.value === null),
      ),
    ),
    aggregate("count_if(boolean) -> bigint", ([condition], build) =>
      accumulate("count", BIGINT, [build("case", condition, condition, literalExpr(null, VOID))]),
    ),
    aggregate("sum(numeric|interval|timestamp!) -> numeric or error", ([value], build, context) =>
      isIntegral(value.type) && !context.modes.ansi
        ? accumulate("wrapping_sum", BIGINT, [value])
        : resolveSum(asSeconds(value, context), build, mayOverflowToNull(value, context)),
    ),
    aggregate("try_sum(numeric|interval|timestamp!) -> numeric", ([value], build, context) =>
      resolveSum(asSeconds(value, context), build, true),
    ),
    aggregate(
      "avg(numeric|interval|timestamp!) -> numeric or error",
      ([value], build, context) => resolveAverage(asSeconds(value, context), build, context, false),
      ["mean"],
    ),
    aggregate("try_avg(numeric|interval|timestamp!) -> numeric", ([value], build, context) =>
      resolveAverage(asSeconds(value, context), build, context, true),
    ),
  ];
}
