import { isAscii } from "node:buffer";
import type { Expr } from "../../../base/plan/expression.js";
import { STRING } from "../../../base/types/data-type.js";
import type { Value } from "../../../base/types/value.js";
import { fail, mismatch } from "../../../base/value-errors.js";
import type { ByteWriter } from "../../../data/columns/byte-writer.js";
import { isConstantIn } from "../constants.js";
import { builder, integer, type Options, plain } from "../declare.js";
import type { FunctionContext, ScalarFunction } from "../definition.js";
import { remembered } from "../remembered.js";
import { charactersOf, editDistance, soundex } from "../text/characters.js";
import { bytesOf } from "./comparison.js";
import { bytesOrStrings } from "./string-bytes.js";

type Text = string | Uint8Array;

/** Lets a function on strings serve binary values too, as one character per byte. */
function onEither<Args extends (Value | undefined)[]>(run: (...args: Args) => string): (...args: Args) => Text {
  return (...args) => {
    if (!(args[0] instanceof Uint8Array)) return run(...args);
    const texts = args.map((arg) => (arg instanceof Uint8Array ? Buffer.from(arg).toString("latin1") : arg));
    return new Uint8Array(Buffer.from(run(...(texts as Args)), "latin1"));
  };
}

/** Casts the arguments at some positions to all binary or all strings. */
function alike(...positions: number[]) {
  return (args: Expr[], context: FunctionContext) => {
    const texts = bytesOrStrings(
      args.filter((_, index) => positions.includes(index)),
      context,
    );
    return args.map((arg, index) => texts[positions.indexOf(index)] ?? arg);
  };
}

function cut(value: string, start: number, end?: number): string {
  const part = charactersOf(value).slice(start, end);
  return typeof part === "string" ? part : part.join("");
}

function overlay(value: string, replacement: string, position: number, length = -1): string {
  const resume = position + (length >= 0 ? length : charactersOf(replacement).length);
  return cut(value, 0, Math.max(0, position - 1)) + replacement + cut(value, resume > 0 ? resume - 1 : resume);
}

function substringIndex(value: string, delimiter: string, count: number): string {
  if (delimiter === "" || count === 0) return "";
  let at = count > 0 ? -1 : value.length;
  for (let left = Math.abs(count); left > 0; left--) {
    at = count > 0 ? value.indexOf(delimiter, at + 1) : at === 0 ? -1 : value.lastIndexOf(delimiter, at - 1);
    if (at < 0) return value;
  }
  return count > 0 ? value.slice(0, at) : value.slice(at + delimiter.length);
}

const positionsIn = remembered(
  (characters) => new Map([...characters].map((item, at) => [item, at] as const).reverse()),
);

function translate(value: string, from: string, to: string): string {
  const positions = positionsIn(from);
  const replacements = charactersOf(to);
  let result = "";
  for (const character of value) {
    const position = positions.get(character);
    result += position === undefined ? character : (replacements[position] ?? "");
  }
  return result;
}

const DROPPED = -1;

function putTranslated(out: ByteWriter, table: Int16Array, source: Uint8Array, start: number, end: number): void {
  out.reserve(end - start);
  const { bytes } = out;
  let to = out.length;
  for (let from = start; from < end; from++) if (table[source[from]] !== DROPPED) bytes[to++] = table[source[from]];
  out.length = to;
}

/** ASCII characters are single bytes, so a table of bytes translates them in any text. */
const translationShortcut: Options["shortcut"] = (code, [input], { args }) => {
  const [from, to] = args.slice(1).map((arg) => (arg.kind === "literal" ? arg.value : null));
  if (typeof from !== "string" || typeof to !== "string" || !isAscii(Buffer.from(from + to))) return undefined;
  const table = Int16Array.from(
    { length: 256 },
    (_, byte) => translate(String.fromCharCode(byte), from, to).codePointAt(0) ?? DROPPED,
  );
  const write = (out: string) =>
    code.line(`${code.bind(putTranslated)}(${out}, ${code.bind(table)}, ${bytesOf(input)});`);
  return { when: "true", result: () => code.written(STRING, write) };
};

function capitalizeWords(value: string): string {
  return value.toLowerCase().replace(/(?<=^| )./gsu, (first) => {
    const [initial, ...rest] = first.toUpperCase();
    return initial + rest.join("").toLowerCase();
  });
}

function passesLuhn(digits: string): boolean {
  if (!/^\d+$/.test(digits)) return false;
  const weighted = [...digits].reverse().map((digit, place) => Number(digit) * (1 + (place % 2)));
  return weighted.reduce((sum, value) => sum + (value > 9 ? value - 9 : value), 0) % 10 === 0;
}

type Mask = string | null;

function mask(value: Mask, upper: Mask = "X", lower: Mask = "x", digit: Mask = "n", other: Mask = null): Mask {
  const replacement = (_: string, isUpper?: string, isLower?: string, isDigit?: string) =>
    isUpper ? upper : isLower ? lower : isDigit ? digit : other;
  return (
    value?.replace(/(\p{Lu})|(\p{Ll})|(\p{Nd})|./gsu, (...match: [string]) => replacement(...match) ?? match[0]) ?? null
  );
}

function checkMasks(args: Expr[]): Expr[] {
  const isTooLong = (arg: Expr) => arg.kind === "literal" && typeof arg.value === "string" && arg.value.length !== 1;
  return args.slice(1).some(isTooLong) ? mismatch("Each replacement of `mask` must be one character.") : args;
}

export function stringFunctions(): ScalarFunction[] {
  return [
    plain("translate(string, string, string) -> string", translate, { shortcut: translationShortcut }),
    plain("overlay(string|binary, string|binary, int, int?) -> same", onEither(overlay), { adjust: alike(0, 1) }),
    plain("substring_index(string, string, int) -> string", substringIndex),
    plain("find_in_set(string, string) -> int", (item: string, list: string) => list.split(",").indexOf(item) + 1),
    plain("initcap(string) -> string", capitalizeWords),
    plain(
      "elt(int, string|binary, string|binary...) -> string or error",
      (index: number | null, ...choices: Value[]) => {
        if (index === null || (index >= 1 && index <= choices.length)) return index && choices[index - 1];
        return fail("INVALID_ARRAY_INDEX", `The index ${index} is outside the ${choices.length} choices of \`elt\`.`);
      },
      {
        acceptsNull: true,
        nullUnlessAnsi: true,
        adjust: ([index, ...choices], context) => [index, ...bytesOrStrings(choices, context)],
        returns: (args) => args[1].type,
      },
    ),
    plain("ascii(string) -> int", (value: string) => value.codePointAt(0) ?? 0),
    plain(
      "chr(bigint) -> string",
      (code: number | bigint) => (code < 0 ? "" : String.fromCharCode(Number(BigInt(code) & 0xffn))),
      {
        aliases: ["char"],
      },
    ),
    plain(
      "levenshtein(string, string, int?) -> int",
      (left: string, right: string, limit = Infinity) => {
        const distance = editDistance(left, right);
        return distance > limit ? -1 : distance;
      },
      {
        mayRunLong: () => true,
        // Spark gives null for a threshold that is the constant NULL, but takes a null in a row as 0.
        adjust: (args, context) =>
          args.map((arg, position) =>
            position < 2 || isConstantIn(context.functions, arg) ? arg : builder(context)("coalesce", arg, integer(0)),
          ),
      },
    ),
    plain("soundex(string!) -> string", soundex),
    plain("luhn_check(string) -> boolean", passesLuhn),
    plain("quote(string) -> string", (value: string) => `'${value.replaceAll("'", "\\'")}'`),
    plain("mask(string!, const string?, const string?, const string?, const string?) -> string", mask, {
      acceptsNull: true,
      adjust: checkMasks,
      parameters: [
        { name: "str" },
        { name: "upperChar", default: "X" },
        { name: "lowerChar", default: "x" },
        { name: "digitChar", default: "n" },
        { name: "otherChar", default: null },
      ],
    }),
  ];
}
