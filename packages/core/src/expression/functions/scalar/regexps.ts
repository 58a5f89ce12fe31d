import type { CallExpr, Expr } from "../../../base/plan/expression.js";
import { mapOf, STRING } from "../../../base/types/data-type.js";
import { checkSize, invalidParameter, mismatch, orNull, quoted } from "../../../base/value-errors.js";
import type { Emitter, Operand } from "../../codegen/emitter.js";
import { emitBoxed, emitted, infix, plain } from "../declare.js";
import type { ScalarFunction } from "../definition.js";
import { MODEST_LENGTH } from "../growth.js";
import { endOf, JavaRegexp, type Match } from "../regexp/java-regexp.js";
import { remembered } from "../remembered.js";
import { plainSeparator, plainSeparatorOf, splitBytes } from "../text/split.js";
import { mapMaker } from "./access.js";
import { bytesOf } from "./comparison.js";

const MAX_UNCHECKED_LENGTH = 2 ** 20;

type Compile = (pattern: string) => JavaRegexp;

function withGroup(regexp: JavaRegexp, group: number): (match: Match) => string {
  const { groupCount } = regexp.syntax;
  return (match) => {
    if (group < 0 || group > groupCount)
      invalidParameter("regexp", `the pattern has ${groupCount} groups, so no group ${group}.`);
    return match[group] ?? "";
  };
}

/** `$1` and `${name}` stand for groups, and a backslash escapes. */
function expand(replacement: string, regexp: JavaRegexp, match: Match): string {
  const { groupCount, groupNames } = regexp.syntax;
  return replacement.replace(/\\(.)|\$(\d+)|\$\{(\w+)\}|[\\$]/gs, (_, escaped?: string, digits = "", name = "") => {
    if (escaped !== undefined) return escaped;
    let length = 1;
    while (length < digits.length && Number(digits.slice(0, length + 1)) <= groupCount) length++;
    const group = digits === "" ? groupNames.get(name) : Number(digits.slice(0, length));
    if (group === undefined || group > groupCount)
      invalidParameter("regexp_replace", `${quoted(replacement)} refers to no group.`);
    return (match[group] ?? "") + digits.slice(length);
  });
}

function replace(value: string, regexp: JavaRegexp, replacement: string, position = 1): string {
  if (position < 1) mismatch("The position of `regexp_replace` must be 1 or more.");
  if (position > Math.max(1, value.length)) return value;
  const subject = value.slice(position - 1);
  const isPlain = !replacement.includes("\\") && !replacement.includes("$");
  let result = value.slice(0, position - 1);
  const native = isPlain ? regexp.nativeFor(subject) : undefined;
  if (native && subject.length * replacement.length < MAX_UNCHECKED_LENGTH)
    return result + subject.replace(native, replacement);
  let from = 0;
  for (const match of regexp.findAll(subject)) {
    result += subject.slice(from, match.index) + (isPlain ? replacement : expand(replacement, regexp, match));
    checkSize("string", result.length);
    from = endOf(match);
  }
  return result + subject.slice(from);
}

function split(value: string, pattern: string, compile: Compile, limit = -1): string[] {
  const separator = limit <= 0 ? plainSeparator(pattern) : undefined;
  if (separator) return value.split(separator);
  const cuts = compile(pattern)
    .findAll(value)
    .filter((match) => endOf(match) > 0 && (pattern !== "" || match.index < value.length))
    .slice(0, limit > 0 ? limit - 1 : undefined);
  const starts = [0, ...cuts.map(endOf)];
  return starts.map((start, index) => value.slice(start, cuts[index]?.index));
}

function emitSplit(compile: Compile, code: Emitter, call: CallExpr): Operand {
  const separator = plainSeparatorOf(call);
  if (!separator)
    return emitBoxed(code, call, (value: string, given: string, most?: number) => split(value, given, compile, most));
  const [run, between] = [code.bind(splitBytes), code.bind(separator)];
  return code.strict(call, ([input]) =>
    code.written(call.type, (out) => code.line(`${run}(${bytesOf(input)}, ${between}, ${out});`)),
  );
}

export function regexpFunctions(): ScalarFunction[] {
  const compile: Compile = remembered((pattern) => new JavaRegexp(pattern));
  const canFail = ({ args: [, pattern] }: CallExpr) =>
    pattern.kind !== "literal" || orNull(() => compile(String(pattern.value))) === null;
  const isSlow = (pattern: Expr) =>
    pattern.kind !== "literal" || (orNull(() => compile(String(pattern.value)))?.nativeLimit ?? 0) < MODEST_LENGTH;
  const definitions = [
    plain(
      "rlike(string, string) -> boolean or error",
      (value: string, pattern: string) => compile(pattern).occursIn(value),
      {
        aliases: ["regexp", "regexp_like"],
        format: infix("rlike"),
        canFail,
      },
    ),
    plain(
      "regexp_extract(string, string, int?) -> string or error",
      (value: string, pattern: string, group = 1) => {
        const regexp = compile(pattern);
        const match = regexp.find(value);
        return match ? withGroup(regexp, group)(match) : "";
      },
      { displayDefaults: ["", "", "1"] },
    ),
    plain(
      "regexp_extract_all(string, string, int?) -> array<string> or error",
      (value: string, pattern: string, group = 1) =>
        compile(pattern)
          .findAll(value)
          .map(withGroup(compile(pattern), group)),
    ),
    plain(
      "regexp_replace(string, string, string, const int?) -> string or error",
      (value: string, pattern: string, replacement: string, position?: number) =>
        replace(value, compile(pattern), replacement, position),
      { displayDefaults: ["", "", "", "1"] },
    ),
    plain(
      "regexp_count(string, string) -> int or error",
      (value: string, pattern: string) => compile(pattern).findAll(value).length,
      { canFail },
    ),
    plain(
      "regexp_substr(string, string) -> string or error",
      (value: string, pattern: string) => compile(pattern).find(value)?.[0] || null,
      { canFail },
    ),
    plain(
      "regexp_instr(string, string, int?) -> int or error",
      (value: string, pattern: string) => (compile(pattern).find(value)?.index ?? -1) + 1,
      { canFail },
    ),
    emitted("split(string, string, int?) -> array<string> or error", emitSplit.bind(null, compile), {
      canFail,
      displayDefaults: ["", "", "-1"],
    }),
    ...mapMaker(
      "str_to_map(string!, string!?, string!?) -> map or error",
      (value: string, betweenPairs = ",", withinPair = ":") => {
        const pairs = split(value, betweenPairs, compile).map((pair) => split(pair, withinPair, compile, 2));
        return pairs.map(([key, item]) => [key, item ?? null]);
      },
      { returns: () => mapOf(STRING, STRING) },
    ),
  ];
  // The second argument is the pattern in all of them.
  return definitions.map((each) => ({ ...each, mayRunLong: ({ args }) => args.length > 1 && isSlow(args[1]) }));
}
