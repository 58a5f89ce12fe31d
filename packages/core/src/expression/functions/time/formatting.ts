/** Functions between text and time. */

import { type CallExpr, type Expr, literalExpr } from "../../../base/plan/expression.js";
import { BIGINT, DATE, type DataType, STRING, TIMESTAMP, TIMESTAMP_NTZ } from "../../../base/types/data-type.js";
import { isDatetime, isNumeric } from "../../../base/types/type-classes.js";
import type { Exact } from "../../../base/types/value.js";
import { fail, orNull, quoted } from "../../../base/value-errors.js";
import { microsAt } from "../../../data/time/calendar.js";
import { FixedLayout } from "../../../data/time/fixed-layout.js";
import { legacyFormatter } from "../../../data/time/legacy/format.js";
import { legacyParser } from "../../../data/time/legacy/parse.js";
import { LEGACY_HINT, legacyTokens, tokenize } from "../../../data/time/pattern.js";
import { timestampFormatter } from "../../../data/time/pattern-format.js";
import { timestampParser } from "../../../data/time/pattern-parse.js";
import { type TimeZone, UTC, zoneFor } from "../../../data/time/time-zone.js";
import { castTo } from "../casts/cast.js";
import { type Build, literalValue, type Options, prepared, rewrite, text, truth, zoned } from "../declare.js";
import type { FunctionContext, ScalarFunction } from "../definition.js";
import type { SqlModes } from "../modes.js";
import { remembered } from "../remembered.js";
import { bytesOf } from "../scalar/comparison.js";
import { formula } from "../shortcut.js";
import { instantCode, localCode } from "./zone-code.js";

type Policy = SqlModes["timeParser"];

const DEFAULT_PATTERN = "yyyy-MM-dd HH:mm:ss";
const DATE_LETTERS = "GyDMLdQqEF";

function fixedLayoutOf({ args: [, pattern] }: CallExpr): FixedLayout | undefined {
  return pattern.kind === "literal" ? FixedLayout.of(String(pattern.value)) : undefined;
}

/** Whether a pattern has only the fields and widths that every time parser policy writes, and reads from such text, alike. */
function isTimeless(pattern: Expr): boolean {
  return pattern.kind === "literal" && /^(?:yyyy(?!y)|([MdHms])\1(?!\1)|[-/:. ]|'T')+$/.test(String(pattern.value));
}

function parserUnder(policy: Policy, pattern: string, zone: TimeZone): (text: string) => Exact | null {
  if (policy === "LEGACY") return legacyParser(pattern, zone);
  const parse = timestampParser(pattern, zone);
  if (policy === "CORRECTED" || !legacyTokens(pattern)) return parse;
  const parseAsBefore = legacyParser(pattern, zone);
  return (text) => {
    const instant = parse(text);
    if (instant !== null || parseAsBefore(text) === null) return instant;
    const problem = `Only Spark 2 reads ${quoted(text)} with the pattern ${quoted(pattern)}.`;
    return fail("INCONSISTENT_BEHAVIOR_CROSS_VERSION", `${problem} ${LEGACY_HINT}`);
  };
}

/** Spark 2 had no TIMESTAMP_NTZ, so the policy applies only to TIMESTAMP. */
function parserName(type: DataType, policy: Policy): string {
  if (type === TIMESTAMP_NTZ) return "_parse_timestamp_ntz";
  return policy === "CORRECTED" ? "_parse_timestamp" : `_parse_timestamp_${policy.toLowerCase()}`;
}

function parser(type: DataType, policy: Policy = "CORRECTED"): ScalarFunction {
  return zoned(
    `${parserName(type, policy)}(string, string, boolean) -> ${type.kind} or error`,
    (zone) => {
      const compile = remembered((pattern) =>
        type === TIMESTAMP ? parserUnder(policy, pattern, zone) : timestampParser(pattern, undefined, true),
      );
      return (value: string, pattern: string, lenient: boolean) =>
        compile(pattern)(value) ??
        (lenient
          ? null
          : fail("CANNOT_PARSE_TIMESTAMP", `${quoted(value)} is not a time of the form ${quoted(pattern)}.`));
    },
    {
      shortcut(code, [value], call, zone) {
        // The shortcut would take a time that the clocks skip, which the old parser refuses.
        const suits = policy !== "LEGACY" || (isTimeless(call.args[1]) && zone.fixedOffset !== undefined);
        const layout = suits ? fixedLayoutOf(call) : undefined;
        return (
          layout &&
          formula(code, type, instantCode(code, zoneFor(type, zone), `${code.bind(layout)}.read(${bytesOf(value)})`))
        );
      },
    },
  );
}

function converterTo(type: DataType, lenient = false) {
  return ([value, pattern]: Expr[], build: Build, context: FunctionContext): Expr => {
    const source =
      (type === TIMESTAMP && isNumeric(value.type)) || isDatetime(value.type) ? value : castTo(value, STRING, context);
    if (!pattern || isDatetime(value.type)) return castTo(source, type, context, lenient ? "try" : undefined);
    const parse = parserName(type, context.modes.timeParser);
    return castTo(build(parse, value, pattern, truth(lenient || !context.modes.ansi)), type, context);
  };
}

/** Converts to the type that the word TIMESTAMP stands for. */
function converterToDefault(lenient: boolean) {
  return (args: Expr[], build: Build, context: FunctionContext): Expr =>
    converterTo(context.modes.timestampNtz ? TIMESTAMP_NTZ : TIMESTAMP, lenient)(args, build, context);
}

function hasInvalidPattern({ args: [, pattern] }: CallExpr): boolean {
  return pattern.kind !== "literal" || orNull(() => tokenize(String(pattern.value))) === null;
}

const formatShortcut: Options["shortcut"] = (code, [timestamp], call, zone) => {
  const layout = fixedLayoutOf(call);
  if (!layout) return undefined;
  const local = localCode(code, zone, timestamp.value);
  const write = (out: string) => code.line(`${code.bind(layout)}.write(${out}, ${local});`);
  return { when: `${local} === ${local}`, result: () => code.written(STRING, write) };
};

/** A pattern without a time of day is applied to the date, and so only once for each day. */
function resolveFormat([timestamp, pattern]: Expr[], build: Build, context: FunctionContext): Expr {
  if (context.modes.timeParser === "LEGACY" && !isTimeless(pattern)) return build("_format_legacy", timestamp, pattern);
  const tokens = pattern.kind === "literal" && pattern.value ? orNull(() => tokenize(String(pattern.value))) : null;
  return tokens?.every((token) => token.kind !== "field" || DATE_LETTERS.includes(token.letter))
    ? build("_format_date", castTo(timestamp, DATE, context), pattern)
    : build("_format_timestamp", timestamp, pattern);
}

export function formattingFunctions(): ScalarFunction[] {
  const toTimestamp = converterTo(TIMESTAMP);
  const toSeconds = ([value, pattern]: Expr[], build: Build, context: FunctionContext) =>
    build("_whole_seconds", toTimestamp([value ?? build("now"), pattern ?? text(DEFAULT_PATTERN)], build, context));
  return [
    parser(TIMESTAMP),
    parser(TIMESTAMP, "LEGACY"),
    parser(TIMESTAMP, "EXCEPTION"),
    parser(TIMESTAMP_NTZ),
    zoned("_format_legacy(timestamp, string) -> string or error", (zone) => {
      const compile = remembered((pattern) => legacyFormatter(pattern, zone));
      return (timestamp: Exact, pattern: string) => compile(pattern)(timestamp);
    }),
    rewrite("date_format(timestamp, string) -> string or error", resolveFormat),
    prepared("_format_date(date, const string) -> string", ({ args: [, pattern] }) => {
      const format = timestampFormatter(String(literalValue(pattern)), UTC);
      return (days: number) => format(microsAt(days));
    }),
    zoned(
      "_format_timestamp(timestamp, string) -> string or error",
      (zone) => {
        const compile = remembered((pattern) => timestampFormatter(pattern, zone));
        return (timestamp: Exact, pattern: string) => compile(pattern)(timestamp);
      },
      { canFail: hasInvalidPattern, shortcut: formatShortcut },
    ),
    rewrite("from_unixtime(bigint, string?) -> string or error", ([seconds, pattern], build, { modes }) => {
      // Outside ANSI mode the product wraps around, as Spark's does.
      const timestamp = modes.ansi
        ? build("timestamp_seconds", seconds)
        : build("timestamp_micros", build("*", seconds, literalExpr(1_000_000, BIGINT)));
      return build("date_format", timestamp, pattern ?? text(DEFAULT_PATTERN));
    }),
    rewrite("to_date(any, string?) -> date or error", converterTo(DATE)),
    rewrite("try_to_date(any, string?) -> date", converterTo(DATE, true)),
    rewrite("to_timestamp(any, string?) -> timestamp or error", converterToDefault(false)),
    rewrite("to_timestamp_ltz(any, string?) -> timestamp or error", toTimestamp),
    rewrite("try_to_timestamp(any, string?) -> timestamp", converterToDefault(true)),
    rewrite("to_timestamp_ntz(any, string?) -> timestamp_ntz or error", converterTo(TIMESTAMP_NTZ)),
    rewrite("unix_timestamp(string!|date!|timestamp!|timestamp_ntz!?, string!?) -> bigint or error", toSeconds),
    rewrite("to_unix_timestamp(string!|date!|timestamp!|timestamp_ntz!, string!?) -> bigint or error", toSeconds),
  ];
}
