/** `to_number` and `to_char`, with formats such as `$9,990.00MI`. */
import type { Expr } from "../../../base/plan/expression.js";
import { type DataType, type DecimalType, decimal, MAX_DECIMAL_PRECISION } from "../../../base/types/data-type.js";
import { isDatetime, isFloating, scaleOf } from "../../../base/types/type-classes.js";
import type { Exact } from "../../../base/types/value.js";
import { fail, invalidParameter, quoted } from "../../../base/value-errors.js";
import { decimalText, parseScaled } from "../../../data/values/exact.js";
import { type Build, literalValue, plain, prepared, rewrite, text, tried } from "../declare.js";
import type { FunctionContext, ScalarFunction } from "../definition.js";
import { remembered } from "../remembered.js";
import { requireConstant } from "../signature.js";
import { castTo } from "./cast.js";

interface NumberFormat {
  /** S, MI and $, in the order written. */
  readonly prefix: readonly string[];
  /** 0, 9 and commas. */
  readonly whole: string;
  readonly hasPoint: boolean;
  readonly suffix: readonly string[];
  readonly type: DecimalType;
}

const FORMAT = /^((?:S|MI|\$)*)([09,]*)(?:(\.)([09]*))?((?:S|MI|PR)*)$/;

const parseFormat = remembered((source): NumberFormat => {
  const invalid = () => fail("INVALID_FORMAT", `${quoted(source)} is not a valid number format.`);
  const [, before, whole, point, fraction = "", after] =
    FORMAT.exec(source.toUpperCase().replaceAll("G", ",").replaceAll("D", ".")) ?? invalid();
  const [prefix, suffix] = [before, after].map((part) => part.match(/S|MI|PR|\$/g) ?? []);
  const precision = whole.replaceAll(",", "").length + fraction.length;
  const repeats = new Set([...prefix, ...suffix]).size < prefix.length + suffix.length;
  if (repeats || precision === 0 || precision > MAX_DECIMAL_PRECISION || /^,|,,|,$/.test(whole)) invalid();
  return { prefix, whole, hasPoint: point !== undefined, suffix, type: decimal(precision, fraction.length) };
});

const numberPattern = remembered((source) => {
  const { prefix, hasPoint, suffix } = parseFormat(source);
  const marks = (tokens: readonly string[]) =>
    tokens.map((token) => ({ S: "[+-]?", MI: "-?", PR: ">?", $: "\\$" })[token]).join("");
  const opening = suffix.includes("PR") ? "<?" : "";
  return new RegExp(`^${opening}${marks(prefix)}([\\d,]*)${hasPoint ? "(?:\\.(\\d*))?" : ""}${marks(suffix)}$`);
});

/** Groups are matched from the right. One that starts with 0 must be full. */
function fitsGroups(digits: string, whole: string): boolean {
  const actual = digits.split(",").reverse();
  const expected = whole.split(",").reverse();
  const fits = (group: string, index: number) => {
    const { length } = actual[index] ?? "";
    return group.startsWith("0") ? length === group.length : length <= group.length;
  };
  return actual.length <= expected.length && expected.every(fits);
}

function toNumber(value: string, source: string): Exact {
  const { whole, type } = parseFormat(source);
  const compact = value.replace(/\s/g, "");
  const [matched, digits = "", fraction = ""] = numberPattern(source).exec(compact) ?? [];
  const isBalanced = compact.includes("<") === compact.includes(">");
  if (!matched || !/\d/.test(compact) || !isBalanced || fraction.length > type.scale || !fitsGroups(digits, whole)) {
    fail("INVALID_FORMAT", `${quoted(value)} does not match the format ${quoted(source)}.`);
  }
  return parseScaled(`${/[-<]/.test(compact) ? "-" : ""}${digits.replaceAll(",", "")}.${fraction}`, type.scale);
}

function formatWhole(whole: string, digits: string): string {
  const places = whole.replaceAll(",", "").length;
  if (digits.length > places) return whole.replace(/\d/g, "#").replaceAll(",", " ");
  const queue = [...digits.padStart(places)];
  let result = "";
  for (const group of whole.split(",")) {
    if (result !== "") result += /\d$/.test(result) ? "," : " ";
    const taken = queue.splice(0, group.length).join("");
    result += group.startsWith("0") ? taken.replaceAll(" ", "0") : taken;
  }
  return result;
}

function toChar(unscaled: Exact, scale: number, source: string): string {
  const { prefix, whole, hasPoint, suffix, type } = parseFormat(source);
  const negative = unscaled < 0;
  const [allDigits, allFraction = ""] = decimalText(unscaled, scale).replace("-", "").split(".");
  const fraction = allFraction.replace(/0+$/, "");
  const digits = allDigits.replace(/^0/, "");
  const overflows = digits.length > type.precision - type.scale || fraction.length > type.scale;
  const wholeText = overflows
    ? formatWhole(whole, "#".repeat(type.precision + 1))
    : formatWhole(whole, digits || (hasPoint && whole !== "" ? "0" : ""));
  const fractionText = overflows ? "#".repeat(type.scale) : fraction.padEnd(type.scale, "0");
  const body = wholeText + (hasPoint ? (type.scale > 0 ? `.${fractionText}` : " ") : "");
  const mark = (token: string) =>
    ({ S: negative ? "-" : "+", MI: negative ? "-" : " ", PR: negative ? ">" : "  ", $: "$" })[token];
  const opening = negative && suffix.includes("PR") ? "<" : "";
  // A sign moves right, past blanks, to stand beside the number.
  return (opening + prefix.map(mark).join("") + body).replace(/([-+<])( +)/, "$2$1") + suffix.map(mark).join("");
}

function resolveToChar([value, format]: Expr[], build: Build, context: FunctionContext): Expr {
  if (isDatetime(value.type)) return build("date_format", value, format);
  if (value.type.kind !== "binary") {
    const floating = value.type.kind === "float" ? decimal(14, 7) : decimal(30, 15);
    return build("_format_decimal", isFloating(value.type) ? castTo(value, floating, context) : value, format);
  }
  const name = String(requireConstant("to_char", format, context).value).toLowerCase();
  if (name === "utf-8") return build("decode", value, text(name));
  if (name === "hex" || name === "base64") return build(name, value);
  return invalidParameter("to_char", "the format of a binary value must be 'base64', 'hex' or 'utf-8'.");
}

function typeOfFormat([, format]: readonly Expr[]): DataType {
  const source = literalValue(format) as string | null;
  return source === null ? decimal(10, 0) : parseFormat(source).type;
}

export function numberFormatFunctions(): ScalarFunction[] {
  return [
    plain("to_number(string, const string) -> decimal or error", toNumber, { returns: typeOfFormat }),
    rewrite("try_to_number(string, const string) -> decimal", (args, build) => tried(build("to_number", ...args))),
    prepared(
      "_format_decimal(decimal, const string) -> string or error",
      ({ args }) =>
        (value: Exact, format: string) =>
          toChar(value, scaleOf(args[0].type), format),
    ),
    rewrite("to_char(any, string) -> string or error", resolveToChar, ["to_varchar"]),
  ];
}
