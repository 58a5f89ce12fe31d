/** `format_string` in the manner of Java's Formatter, and `format_number`. */
import { unsupported } from "../../../base/errors.js";
import type { DataType } from "../../../base/types/data-type.js";
import { bitsOf, isFloating, isIntegral, isNumeric, scaleOf } from "../../../base/types/type-classes.js";
import type { Exact, Value } from "../../../base/types/value.js";
import { checkSize, invalidParameter, quoted, sqlName } from "../../../base/value-errors.js";
import { valueToText } from "../../../data/casts/to-text.js";
import { decimalText, parseScaled } from "../../../data/values/exact.js";
import { prepared } from "../declare.js";
import type { ScalarFunction } from "../definition.js";

const SPECIFIER = /%(?:(\d+)\$)?([-#+ 0,(<]*)(\d+)?(?:\.(\d+))?(.?)/gs;
const MAX_PLACES = 340;

function grouped(numeral: string, size = 3): string {
  const [whole, fraction] = numeral.split(".");
  const groups = whole.replace(new RegExp(`\\B(?=(?:\\d{${size}})+$)`, "g"), ",");
  return fraction === undefined ? groups : `${groups}.${fraction}`;
}

function scientific(size: number, places: number): string {
  const exponentOf = (value: number) => Number(value.toExponential().split("e")[1]);
  let exponent = exponentOf(size);
  let digits = BigInt(parseScaled(String(size), places - exponent));
  if (String(digits).length > places + 1) [digits, exponent] = [digits / 10n, exponent + 1];
  return `${decimalText(digits, places)}e${exponent < 0 ? "-" : "+"}${String(Math.abs(exponent)).padStart(2, "0")}`;
}

function signed(digits: string, negative: boolean, flags: string, width: number): string {
  const positiveSign = flags.includes("+") ? "+" : flags.includes(" ") ? " " : "";
  const [before, after] = !negative ? [positiveSign, ""] : flags.includes("(") ? ["(", ")"] : ["-", ""];
  const body = flags.includes(",") ? grouped(digits) : digits;
  return before + body.padStart(flags.includes("0") ? width - before.length - after.length : 0, "0") + after;
}

function convert(
  conversion: string,
  type: DataType,
  value: Value,
  flags: string,
  width: number,
  precision?: number,
): string {
  if (conversion === "b") return String(value !== null && value !== false);
  if (value === null) return "null".slice(0, precision);
  if (conversion === "s" && (isNumeric(type) || type.kind === "string" || type.kind === "boolean")) {
    return valueToText(type, value, "UTC").slice(0, precision);
  }
  if (isIntegral(type)) {
    const integer = BigInt(value as Exact);
    if (conversion === "d") return signed(String(integer).replace("-", ""), integer < 0n, flags, width);
    if (conversion === "c" && integer >= 0n && integer <= 0x10ffffn) return String.fromCodePoint(Number(integer));
    if (conversion === "x" || conversion === "o") {
      const prefix = flags.includes("#") ? (conversion === "x" ? "0x" : "0") : "";
      const digits = BigInt.asUintN(bitsOf(type), integer).toString(conversion === "x" ? 16 : 8);
      return prefix + signed(digits, false, flags, width - prefix.length);
    }
  }
  if ((isFloating(type) || type.kind === "decimal") && (conversion === "f" || conversion === "e")) {
    const numeral = isFloating(type) ? String(value) : decimalText(value as Exact, scaleOf(type));
    if (!Number.isFinite(Number(numeral))) return numeral;
    const size = numeral.replace(/^-/, "");
    const places = Math.min(precision ?? 6, MAX_PLACES);
    const digits =
      conversion === "e" ? scientific(Number(size), places) : decimalText(parseScaled(size, places), places);
    return signed(digits, size !== numeral || Object.is(value, -0), flags, width);
  }
  throw unsupported(`The conversion %${conversion} of ${sqlName(type)}`);
}

function formatString(format: string, types: readonly DataType[], values: readonly Value[]): string {
  let next = 0;
  let index = -1;
  return format.replace(
    SPECIFIER,
    (specifier, position?: string, flags = "", widthText = "0", precision?: string, letter = "") => {
      const width = Number(widthText);
      checkSize("string", width);
      const justify = (text: string) => (flags.includes("-") ? text.padEnd(width) : text.padStart(width));
      if (letter === "%" || letter === "n") return letter === "n" ? "\n" : justify("%");
      if (!flags.includes("<")) index = position === undefined ? next++ : Number(position) - 1;
      if (index < 0 || index >= values.length)
        invalidParameter("format_string", `${quoted(specifier)} has no argument.`);
      if (/^[DFO]$/.test(letter)) invalidParameter("format_string", `${quoted(specifier)} needs a small letter.`);
      const conversion = letter.toLowerCase();
      const text = convert(
        conversion,
        types[index],
        values[index],
        flags,
        width,
        precision === undefined ? undefined : Number(precision),
      );
      return justify(letter === conversion ? text : text.toUpperCase());
    },
  );
}

/** The exact value of a double, for rounding as Java's DecimalFormat does. */
function exactNumeral(type: DataType, value: Exact): string {
  if (!isFloating(type)) return decimalText(value, scaleOf(type));
  return Math.abs(value as number) >= 2 ** 53 ? String(value) : (value as number).toPrecision(100);
}

function formatNumber(type: DataType, value: Exact, layout: number | string): string | null {
  if (typeof layout === "number" && layout < 0) return null;
  if (typeof value === "number" && !Number.isFinite(value)) return String(value).replace("Infinity", "∞");
  const pattern = typeof layout === "string" ? layout || "#,##0" : `#,##0.${"0".repeat(Math.min(layout, MAX_PLACES))}`;
  const match = /^([^#0,.;'%‰¤]*)([#,]*[0,]*)(?:\.(0*)(#*))?([^#0,.;'%‰¤E]*)$/.exec(pattern);
  if (!match || pattern.length > 2 * MAX_PLACES) throw unsupported(`The number pattern ${quoted(pattern)}`);
  const [, prefix, whole, required = "", optional = "", suffix] = match;
  const places = required.length + optional.length;
  const rounded = decimalText(parseScaled(exactNumeral(type, value).replace(/^-/, ""), places, "half-even"), places);
  const [digits, fraction = ""] = rounded.split(".");
  const leastDigits = whole.replace(/[#,]/g, "").length || (whole !== "" && required === "" && places > 0 ? 1 : 0);
  const padded = digits.replace(/^0/, "").padStart(leastDigits, "0");
  const kept = fraction.replace(/0+$/, "").padEnd(required.length, "0");
  const groupSize = whole.includes(",") ? whole.length - whole.lastIndexOf(",") - 1 : 0;
  const body = (groupSize > 0 ? grouped(padded, groupSize) : padded) + (kept && `.${kept}`);
  return `${value < 0 || Object.is(value, -0) ? "-" : ""}${prefix}${body || "0"}${suffix}`;
}

export function printfFunctions(): ScalarFunction[] {
  return [
    prepared(
      "format_string(string, any...) -> string or error",
      ({ args }) => {
        const types = args.slice(1).map((arg) => arg.type);
        return (format: string | null, ...values: Value[]) => format && formatString(format, types, values);
      },
      { aliases: ["printf"], acceptsNull: true },
    ),
    prepared(
      "format_number(numeric!, int!|string!) -> string or error",
      ({ args }) =>
        (value: Exact, layout: number | string) =>
          formatNumber(args[0].type, value, layout),
    ),
  ];
}
