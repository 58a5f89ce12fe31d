/** The functions and operators of TIME, whose values are microseconds since midnight. */

import { callExpr, type Expr, literalExpr } from "../../../base/plan/expression.js";
import { type DataType, MAX_TIME_PRECISION, TIME, timeOf } from "../../../base/types/data-type.js";
import type { Exact } from "../../../base/types/value.js";
import { fail, invalidParameter, mismatch, quoted } from "../../../base/value-errors.js";
import { clockMicros, MICROS_PER_DAY, MICROS_PER_MINUTE, microsOfDay } from "../../../data/time/calendar.js";
import { timestampParser } from "../../../data/time/pattern-parse.js";
import { parseTime, timeText } from "../../../data/time/time-of-day.js";
import { timeZoneOf } from "../../../data/time/time-zone.js";
import { castTo } from "../casts/cast.js";
import { builder, literalValue, plain, rewrite, tried } from "../declare.js";
import type { FunctionContext, ScalarFunction } from "../definition.js";
import { remembered } from "../remembered.js";
import { MICROS_PER_UNIT, secondsAt } from "./units.js";

const HOUR_TO_SECOND: DataType = { kind: "day-time-interval", from: "hour", to: "second" };

/** The meaning of `left + right` or `left - right`, if that is arithmetic on a TIME. */
export function resolveTimeArithmetic(
  operator: "+" | "-",
  left: Expr,
  right: Expr,
  context: FunctionContext,
): Expr | undefined {
  const build = builder(context);
  const isTime = (arg: Expr) => arg.type.kind === "time";
  if (!isTime(left) && !isTime(right)) return undefined;
  if (operator === "+") return isTime(left) ? build("_add_to_time", left, right) : build("_add_to_time", right, left);
  if (right.type.kind === "day-time-interval") return build("_add_to_time", left, build("negative", right));
  if ([left, right].some(({ type }) => type.kind === "variant")) return undefined;
  return callExpr("-", HOUR_TO_SECOND, castTo(left, TIME, context), castTo(right, TIME, context));
}

function addToTime(time: number, interval: Exact): number {
  const sum = time + Number(interval);
  if (sum >= 0 && sum < MICROS_PER_DAY) return sum;
  return fail("DATETIME_OVERFLOW", `Adding the interval to ${timeText(time)} gives a time outside the day.`);
}

function makeTime(hour: number, minute: number, micros: number): number {
  if (hour < 0 || hour > 23 || minute < 0 || minute > 59 || micros < 0 || micros >= MICROS_PER_MINUTE) {
    fail("DATETIME_FIELD_OUT_OF_BOUNDS", "The hour, minute or second is out of range.");
  }
  return clockMicros(hour, minute, 0) + micros;
}

function microsPer(unit: string): number {
  const size = MICROS_PER_UNIT.get(unit.toUpperCase()) ?? MICROS_PER_DAY;
  return size < MICROS_PER_DAY ? size : invalidParameter("unit", `${quoted(unit)} is not a unit of a TIME.`);
}

function currentTime([digits]: Expr[], _: unknown, context: FunctionContext): Expr {
  const precision = digits ? literalValue(digits) : MAX_TIME_PRECISION;
  if (typeof precision !== "number" || precision < 0 || precision > MAX_TIME_PRECISION) {
    mismatch(`The precision of \`current_time\` must be from 0 to ${MAX_TIME_PRECISION}.`);
  }
  const now = literalExpr(microsOfDay(timeZoneOf(context.timeZone).toLocal(context.now)), TIME);
  return castTo(now, timeOf(precision), context);
}

export function timeOfDayFunctions(): ScalarFunction[] {
  const parserOf = remembered((pattern) => timestampParser(pattern));
  const toTime = (text: string, pattern?: string) => {
    const micros = pattern === undefined ? parseTime(text) : parserOf(pattern)(text);
    if (micros !== null) return microsOfDay(micros);
    return fail(
      "CANNOT_PARSE_TIME",
      `${quoted(text)} is not a time of the form ${quoted(pattern ?? "HH:mm:ss.SSSSSS")}.`,
    );
  };
  return [
    rewrite("current_time(const int?) -> time", currentTime),
    rewrite("time(any) -> time or error", ([value], _, context) => castTo(value, TIME, context)),
    plain("make_time(int, int, numeric) -> time or error", makeTime, { adjust: secondsAt(2, 16) }),
    plain("to_time(string!, string!?) -> time or error", toTime),
    rewrite("try_to_time(string!, string!?) -> time", (args, build) => tried(build("to_time", ...args))),
    plain(
      "time_trunc(string, time) -> time or error",
      (unit: string, time: number) => time - (time % microsPer(unit)),
      {
        returns: ([, time]) => time.type,
      },
    ),
    plain(
      "time_diff(string, time, time) -> bigint or error",
      (unit: string, start: number, end: number) => Math.trunc((end - start) / microsPer(unit)) + 0,
    ),
    plain("_add_to_time(time, day-time-interval!) -> time or error", addToTime, {
      returns: ([time, { type }]) => (type.kind === "day-time-interval" && type.to === "second" ? TIME : time.type),
    }),
  ];
}
