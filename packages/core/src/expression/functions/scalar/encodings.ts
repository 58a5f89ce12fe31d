/** Between text and bytes: hexadecimal, Base64 and character sets. */
import { isUtf8 } from "node:buffer";
import { type Expr, literalExpr } from "../../../base/plan/expression.js";
import { BINARY, STRING } from "../../../base/types/data-type.js";
import { fail, invalidParameter, mismatch, quoted } from "../../../base/value-errors.js";
import { bufferOf } from "../../../data/columns/bytes.js";
import type { Emitter, Operand } from "../../codegen/emitter.js";
import { castTo } from "../casts/cast.js";
import { type Build, literalValue, plain, rewrite, strict, text, tried } from "../declare.js";
import type { FunctionContext, ScalarFunction } from "../definition.js";
import { wrongArgumentCount } from "../signature.js";
import { parseHex, putHexBytes, putHexWords } from "../text/hex.js";
import { bytesOf } from "./comparison.js";

interface Charset {
  encode(value: string): Buffer | null;
  decode(bytes: Buffer): string | null;
}

function singleByte(outside: RegExp): Charset {
  return {
    encode: (value) => (outside.test(value) ? null : Buffer.from(value, "latin1")),
    decode: (bytes) => (outside.test(bytes.toString("latin1")) ? null : bytes.toString("latin1")),
  };
}

function decodeUtf16(bytes: Buffer, bigEndian: boolean): string | null {
  if (bytes.length % 2 !== 0) return null;
  const value = (bigEndian ? Buffer.from(bytes).swap16() : bytes).toString("utf16le");
  return /\p{Surrogate}/u.test(value) ? null : value;
}

function encodeUtf32(value: string): Buffer {
  return bufferOf(Uint32Array.from(value, (character) => character.codePointAt(0) as number)).swap32();
}

function decodeUtf32(bytes: Buffer): string | null {
  if (bytes.length % 4 !== 0) return null;
  const isLittleEndian = bytes.length > 0 && bytes.readUInt32LE(0) === 0xfeff;
  const read = (_: unknown, index: number) =>
    isLittleEndian ? bytes.readUInt32LE(4 * index) : bytes.readUInt32BE(4 * index);
  const points = Array.from({ length: bytes.length / 4 }, read);
  if (points.some((point) => point > 0x10ffff)) return null;
  return points
    .map((point) => String.fromCodePoint(point))
    .join("")
    .replace(/^\ufeff/, "");
}

const CHARSETS: ReadonlyMap<string, Charset> = new Map<string, Charset>([
  ["us-ascii", singleByte(/[^\0-\x7f]/)],
  ["iso-8859-1", singleByte(/[^\0-\xff]/)],
  ["utf-8", { encode: (value) => Buffer.from(value), decode: (bytes) => (isUtf8(bytes) ? bytes.toString() : null) }],
  ["utf-16le", { encode: (value) => Buffer.from(value, "utf16le"), decode: (bytes) => decodeUtf16(bytes, false) }],
  [
    "utf-16be",
    { encode: (value) => Buffer.from(value, "utf16le").swap16(), decode: (bytes) => decodeUtf16(bytes, true) },
  ],
  [
    "utf-16",
    {
      encode: (value) => Buffer.from(value && `\ufeff${value}`, "utf16le").swap16(),
      decode: (bytes) => decodeUtf16(bytes, bytes[0] !== 0xff || bytes[1] !== 0xfe)?.replace(/^\ufeff/, "") ?? null,
    },
  ],
  ["utf-32", { encode: encodeUtf32, decode: decodeUtf32 }],
]);

function charsetNamed(name: string): Charset {
  const problem = () => `${quoted(name)} is not one of the character sets ${[...CHARSETS.keys()].join(", ")}.`;
  return CHARSETS.get(name.toLowerCase()) ?? invalidParameter("charset", problem());
}

function malformedCoding(charset: string): never {
  return fail("MALFORMED_CHARACTER_CODING", `The value is not valid in ${quoted(charset)}.`);
}

/** With two arguments `decode` reads bytes; with more it is Oracle's CASE. */
function resolveDecode(args: Expr[], build: Build): Expr {
  if (args.length < 2) wrongArgumentCount("decode", "2 or more", args.length);
  if (args.length === 2) return build("_decode", ...args);
  const [subject, ...rest] = args;
  const branches = rest.map((arg, index) =>
    index % 2 === 0 && index + 1 < rest.length ? build("<=>", subject, arg) : arg,
  );
  return build("case", ...branches, ...(rest.length % 2 === 0 ? [literalExpr(null, STRING)] : []));
}

function decodeBase64(value: string): Uint8Array | null {
  // Other characters are skipped, except between the two signs of the padding.
  if (/=[^=]+=/.test(value)) return null;
  const digits = value.replace(/[^A-Za-z0-9+/=]/g, "");
  const paddingAt = digits.includes("=") ? digits.indexOf("=") : digits.length;
  const padding = digits.slice(paddingAt);
  const isWhole = padding === "" ? paddingAt % 4 !== 1 : /^==?$/.test(padding) && digits.length % 4 === 0;
  return isWhole ? new Uint8Array(Buffer.from(digits, "base64")) : null;
}

function parseBinary(value: string, format: string): Uint8Array {
  const bytes = format === "hex" ? parseHex(value) : /[^A-Za-z0-9+/=\s]|=[^=]/.test(value) ? null : decodeBase64(value);
  return (
    bytes ??
    fail(
      "CONVERSION_INVALID_INPUT",
      `${quoted(value)} is not valid ${format}. Use \`try_to_binary\` to get NULL instead.`,
    )
  );
}

function resolveToBinary([value, format]: Expr[], build: Build, context: FunctionContext, lenient: boolean): Expr {
  const name = format ? (literalValue(format) as string | null)?.toLowerCase() : "hex";
  if (name === "utf-8" || name === "utf8") return castTo(value, BINARY, context);
  if (name === "hex" || name === "base64") {
    const parsed = build("_parse_binary", value, text(name));
    return lenient ? tried(parsed) : parsed;
  }
  if (name === undefined || lenient) return literalExpr(null, BINARY);
  return mismatch("The format of `to_binary` must be 'hex', 'base64' or 'utf-8'.");
}

function emitHex(code: Emitter, [input]: Operand[]): Operand {
  const { type, value } = input;
  return code.written(STRING, (out) => {
    if (type.kind !== "bigint") return code.line(`${code.bind(putHexBytes)}(${out}, ${bytesOf(input)});`);
    const put = (low: string, high: string) => `${code.bind(putHexWords)}(${out}, ${low} | 0, ${high} | 0);`;
    code.line(`if (typeof ${value} === "number") ${put(value, `Math.floor(${value} * ${2 ** -32})`)}`);
    code.line(`else ${put(`Number(${value} & 0xffffffffn)`, `Number(${value} >> 32n)`)}`);
  });
}

export function encodingFunctions(): ScalarFunction[] {
  // Only as bytes does a string show that it is not valid UTF-8.
  const adjust = ([value]: Expr[], context: FunctionContext) => [castTo(value, BINARY, context)];
  const utf8 = charsetNamed("utf-8");
  return [
    strict("hex(bigint|binary|string) -> string", emitHex),
    plain("unhex(string) -> binary", parseHex),
    plain("base64(binary) -> string", (bytes: Uint8Array) =>
      bufferOf(bytes)
        .toString("base64")
        .replace(/.{76}(?!$)/g, "$&\r\n"),
    ),
    plain(
      "unbase64(string) -> binary or error",
      (value: string) =>
        decodeBase64(value) ?? fail("CONVERSION_INVALID_INPUT", `${quoted(value)} is not valid Base64.`),
    ),
    plain(
      "encode(string, string) -> binary or error",
      (value: string, charset: string) => charsetNamed(charset).encode(value) ?? malformedCoding(charset),
    ),
    plain(
      "_decode(binary, string) -> string or error",
      (bytes: Uint8Array, charset: string) => charsetNamed(charset).decode(bufferOf(bytes)) ?? malformedCoding(charset),
    ),
    rewrite("decode(any...) -> string or error", resolveDecode),
    plain("_parse_binary(string, string) -> binary or error", parseBinary),
    rewrite("to_binary(string, const string?) -> binary or error", (...given) => resolveToBinary(...given, false)),
    rewrite("try_to_binary(string, const string?) -> binary", (...given) => resolveToBinary(...given, true)),
    plain("is_valid_utf8(string|binary) -> boolean", isUtf8, { adjust }),
    plain("make_valid_utf8(string) -> string", (value: string) => value),
    plain("try_validate_utf8(string|binary) -> string", (bytes: Uint8Array) => utf8.decode(bufferOf(bytes)), {
      adjust,
    }),
    plain(
      "validate_utf8(string|binary) -> string or error",
      (bytes: Uint8Array) =>
        utf8.decode(bufferOf(bytes)) ?? fail("INVALID_UTF8_STRING", "The string is not valid UTF-8."),
      { adjust },
    ),
  ];
}
