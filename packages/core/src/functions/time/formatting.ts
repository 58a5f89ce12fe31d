/** Functions between text and time. */
import type { CallExpr, Expr } from "../../plan/expression.js";
import { DATE, type DataType, STRING, TIMESTAMP, TIMESTAMP_NTZ } from "../../types/data-type.js";
import type { Exact } from "../../types/value.js";
import { castTo } from "../casts/cast.js";
import { type Build, plain, remembered, rewrite, text, truth, zoned } from "../declare.js";
import type { FunctionContext, ScalarFunction } from "../definition.js";
import { fail, orNull, quoted } from "../failures.js";
import { divideExact } from "../numbers/exact.js";
import { isDatetime } from "../type-classes.js";
import { MICROS_PER_SECOND } from "./calendar.js";
import { tokenize } from "./pattern.js";
import { timestampFormatter } from "./pattern-format.js";
import { timestampParser } from "./pattern-parse.js";

const DEFAULT_PATTERN = "yyyy-MM-dd HH:mm:ss";

function parser(type: DataType): ScalarFunction {
  return zoned(`_parse_${type.kind}(string, string, boolean) -> ${type.kind} or error`, (zone) => {
    const compile = remembered((pattern) => timestampParser(pattern, type === TIMESTAMP ? zone : undefined));
    return (value: string, pattern: string, lenient: boolean) =>
      compile(pattern)(value) ??
      (lenient
        ? null
        : fail("CANNOT_PARSE_TIMESTAMP", `${quoted(value)} is not a time of the form ${quoted(pattern)}.`));
  });
}

function converterTo(type: DataType, lenient = false) {
  return ([value, pattern]: Expr[], build: Build, context: FunctionContext): Expr => {
    const source = type === TIMESTAMP || isDatetime(value.type) ? value : castTo(value, STRING, context);
    if (!pattern || isDatetime(value.type)) return castTo(source, type, context, lenient ? "try" : "ansi");
    const parse = type === TIMESTAMP_NTZ ? "_parse_timestamp_ntz" : "_parse_timestamp";
    return castTo(build(parse, value, pattern, truth(lenient)), type, context);
  };
}

function hasInvalidPattern({ args: [, pattern] }: CallExpr): boolean {
  return pattern.kind !== "literal" || orNull(() => tokenize(String(pattern.value))) === null;
}

export function formattingFunctions(): ScalarFunction[] {
  const toTimestamp = converterTo(TIMESTAMP);
  const toSeconds = ([value, pattern]: Expr[], build: Build, context: FunctionContext) =>
    build("_whole_seconds", toTimestamp([value ?? build("now"), pattern ?? text(DEFAULT_PATTERN)], build, context));
  return [
    parser(TIMESTAMP),
    parser(TIMESTAMP_NTZ),
    zoned(
      "date_format(timestamp, string) -> string or error",
      (zone) => {
        const compile = remembered((pattern) => timestampFormatter(pattern, zone));
        return (timestamp: Exact, pattern: string) => compile(pattern)(timestamp);
      },
      { canFail: hasInvalidPattern },
    ),
    rewrite("from_unixtime(bigint, string?) -> string or error", ([seconds, pattern], build) =>
      build("date_format", build("timestamp_seconds", seconds), pattern ?? text(DEFAULT_PATTERN)),
    ),
    rewrite("to_date(any, string?) -> date or error", converterTo(DATE)),
    rewrite("try_to_date(any, string?) -> date", converterTo(DATE, true)),
    rewrite("to_timestamp(any, string?) -> timestamp or error", toTimestamp, ["to_timestamp_ltz"]),
    rewrite("try_to_timestamp(any, string?) -> timestamp", converterTo(TIMESTAMP, true)),
    rewrite("to_timestamp_ntz(any, string?) -> timestamp_ntz or error", converterTo(TIMESTAMP_NTZ)),
    plain("_whole_seconds(timestamp) -> bigint", (timestamp: Exact) =>
      divideExact(timestamp, MICROS_PER_SECOND, "down"),
    ),
    rewrite("unix_timestamp(any?, string?) -> bigint or error", toSeconds),
    rewrite("to_unix_timestamp(any, string?) -> bigint or error", toSeconds),
  ];
}
