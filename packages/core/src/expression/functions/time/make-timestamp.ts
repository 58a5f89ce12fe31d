/** `make_timestamp` and its kin, which take six fields, or a date and a time. */

import { type Expr, literalExpr } from "../../../base/plan/expression.js";
import { TIME, TIMESTAMP } from "../../../base/types/data-type.js";
import type { Exact } from "../../../base/types/value.js";
import { fail } from "../../../base/value-errors.js";
import { clockMicros, MICROS_PER_MINUTE, MICROS_PER_SECOND, microsAt } from "../../../data/time/calendar.js";
import { builder, plain, text, tried } from "../declare.js";
import type { FunctionContext, ScalarFunction } from "../definition.js";
import { checked } from "../numbers/arithmetic-code.js";
import { wrongArgumentCount } from "../signature.js";
import { makeDate } from "./dates.js";
import { secondsAt } from "./units.js";

function makeLocal(year: number, month: number, day: number, hour: number, minute: number, micros: number): Exact {
  const isValid =
    hour >= 0 && hour < 24 && minute >= 0 && minute < 60 && micros >= 0 && micros < 61 * MICROS_PER_SECOND;
  if (!isValid) fail("DATETIME_FIELD_OUT_OF_BOUNDS", "The hour, minute or second is out of range.");
  if (micros > MICROS_PER_MINUTE) fail("INVALID_FRACTION_OF_SECOND", "The second 60 cannot have a fraction.");
  return checked(microsAt(makeDate(year, month, day), clockMicros(hour, minute, 0) + micros), TIMESTAMP);
}

const FIELDS = "int, int, int, int, int, numeric";

/** @param suffix Without one, a date alone is enough. With `_ntz` the result is a wall-clock time, so no zone may follow. */
function maker(prefix: "" | "try_", suffix: "" | "_ltz" | "_ntz"): ScalarFunction {
  const name = `${prefix}make_timestamp${suffix}`;
  const hasZone = suffix !== "_ntz";
  const counts = [...(suffix ? [] : [1]), ...(hasZone ? [2, 3, 6, 7] : [2, 6])];
  const resolve = (args: readonly Expr[], context: FunctionContext) => {
    if (!counts.includes(args.length)) wrongArgumentCount(name, counts.join(" or "), args.length);
    const build = builder(context);
    const hasFields = args.length >= 6;
    const finish = (call: Expr) => (hasFields && prefix ? tried(call) : call);
    const local = hasFields
      ? finish(build("_timestamp_of_fields", ...args.slice(0, 6)))
      : build("_timestamp_of_day", args[0], args[1] ?? literalExpr(0, TIME));
    const isLocal = !hasZone || (!suffix && hasFields && context.modes.timestampNtz);
    return isLocal ? local : build("_in_zone", local, args[hasFields ? 6 : 2] ?? text(context.timeZone));
  };
  const result = `${hasZone ? "timestamp" : "timestamp_ntz"}${prefix ? "" : " or error"}`;
  return { name, signature: `${name}(${FIELDS}${hasZone ? ", string?" : ""}) -> ${result}`, resolve };
}

export function makeTimestampFunctions(): ScalarFunction[] {
  return [
    plain(`_timestamp_of_fields(${FIELDS}) -> timestamp_ntz or error`, makeLocal, {
      adjust: secondsAt(5, 16),
      nullUnlessAnsi: true,
    }),
    plain("_timestamp_of_day(date!, time) -> timestamp_ntz or error", (days: number, time: number) =>
      checked(microsAt(days, time), TIMESTAMP),
    ),
    ...(["", "_ltz", "_ntz"] as const).flatMap((suffix) => [maker("", suffix), maker("try_", suffix)]),
  ];
}
