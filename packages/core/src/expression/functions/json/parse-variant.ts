/** Turns the bytes of standard JSON straight into the bytes of a variant. */
import {
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  COLON,
  JsonFault,
  JsonReader,
  NULL_START,
  OPEN_ARRAY,
  OPEN_OBJECT,
  QUOTE,
} from "../../../data/cells/json-reader.js";
import { unescapeInPlace } from "../../../data/cells/json-unescape.js";
import { ByteWriter } from "../../../data/columns/byte-writer.js";
import { viewOf } from "../../../data/columns/bytes.js";
import { SAFE_DIGITS } from "../../../data/values/exact.js";
import { VariantBuilder } from "../../../data/variant/builder.js";
import { putValue } from "../../../data/variant/encode.js";
import { PRIMITIVE } from "../../../data/variant/format.js";
import { variantOfJson } from "./to-variant.js";
import { MAX_DEPTH } from "./tree.js";

const MINUS = 45;
const POINT = 46;
const ZERO = 48;
const LETTER_E = 101;
const FALSE_START = 102;
const TRUE_START = 116;

const builder = new VariantBuilder();
const reader = new JsonReader();
/** The buffer of the last document, which usually holds the next too. */
const source = { bytes: reader.bytes, view: reader.view };
/** A copy of the document, which can be padded and have its strings unescaped in place. */
const text = new ByteWriter();
const encoded = new ByteWriter();

/**
 * Appends the variant of the first value in the text, and ignores what follows it, as Spark does. It gives false when the
 * text is malformed, and fails on an object that has a key twice.
 */
export function writeParsedVariant(out: ByteWriter, bytes: Buffer, start: number, end: number): boolean {
  text.length = 0;
  if (bytes !== source.bytes) Object.assign(source, { bytes, view: viewOf(bytes) });
  text.appendRange(source.view, start, end);
  // `JsonReader` needs a zero and four more bytes after its text.
  text.reserve(5);
  text.bytes[text.length] = 0;
  reader.moveTo(text.bytes, 0);
  builder.begin();
  try {
    const first = reader.peek();
    readValue(0);
    // Inside a container, whatever is glued to a word or a number is found in place of the comma.
    const isBare = first !== OPEN_OBJECT && first !== OPEN_ARRAY && first !== QUOTE;
    if (isBare && /[\w.]/.test(String.fromCharCode(reader.bytes[reader.at]))) return false;
  } catch (error) {
    if (error instanceof JsonFault) return false;
    throw error;
  }
  builder.finish(out);
  return true;
}

/** The bytes of the variant that a text stands for, or undefined when the text is malformed. */
export function parseVariant(json: string): Uint8Array | undefined {
  encoded.length = 0;
  encoded.text(json);
  const { bytes, length } = encoded;
  // The text is copied before anything is written over it.
  encoded.length = 0;
  return writeParsedVariant(encoded, bytes, 0, length) ? encoded.copy() : undefined;
}

function readValue(depth: number): void {
  if (depth > MAX_DEPTH) throw new JsonFault(reader.at, "less nesting");
  const byte = reader.peek();
  const start = reader.at;
  const first = builder.items;
  if (byte === QUOTE) {
    const end = readString();
    builder.startString(end - start - 1);
    builder.value.appendRange(reader.view, start + 1, end);
  } else if (byte === OPEN_OBJECT) {
    for (let more = reader.enter(CLOSE_OBJECT); more; more = reader.hasMore(CLOSE_OBJECT)) {
      readKey();
      readValue(depth + 1);
    }
    builder.endObject(first);
  } else if (byte === OPEN_ARRAY) {
    for (let more = reader.enter(CLOSE_ARRAY); more; more = reader.hasMore(CLOSE_ARRAY)) {
      builder.element();
      readValue(depth + 1);
    }
    builder.endArray(first);
  } else if (byte === NULL_START || byte === TRUE_START || byte === FALSE_START) {
    reader.skipValue(0);
    builder.primitive(byte === NULL_START ? PRIMITIVE.null : byte === TRUE_START ? PRIMITIVE.true : PRIMITIVE.false);
  } else readNumber(reader.bytes, start);
}

/** Moves past a string, and gives where its unescaped content ends. */
function readString(): number {
  const start = reader.at + 1;
  reader.skipString();
  return reader.escaped ? unescapeInPlace(reader.bytes, start, reader.at - 1) : reader.at - 1;
}

function readKey(): void {
  if (reader.peek() !== QUOTE) throw new JsonFault(reader.at, "a key in double quotes");
  const start = reader.at + 1;
  builder.member(builder.keyAt(reader.bytes, reader.view, start, readString()));
  reader.expect(COLON);
}

function isDigit(byte: number): boolean {
  return (byte - ZERO) >>> 0 <= 9;
}

/** Standard JSON has no NaN, no infinities and no leading zeros, all of which the reader would let pass. */
function readNumber(bytes: Buffer, start: number): void {
  const first = bytes[start] === MINUS ? start + 1 : start;
  const startsWithZero = bytes[first] === ZERO;
  if (!isDigit(bytes[first]) || (startsWithZero && isDigit(bytes[first + 1]))) throw new JsonFault(start, "a number");
  let unscaled = 0;
  let at = first;
  for (; isDigit(bytes[at]); at++) unscaled = unscaled * 10 + (bytes[at] - ZERO);
  const point = at;
  if (bytes[at] === POINT) for (at++; isDigit(bytes[at]); at++) unscaled = unscaled * 10 + (bytes[at] - ZERO);
  const scale = at - point - 1;
  const precision = (startsWithZero ? 0 : point - first) + Math.max(0, scale);
  if (scale === 0 || precision > SAFE_DIGITS || (bytes[at] | 32) === LETTER_E) {
    putValue(builder, variantOfJson({ kind: "number", text: reader.raw() }));
    return;
  }
  reader.at = at;
  if (first > start) unscaled = 0 - unscaled;
  if (at === point) builder.integer(unscaled);
  else builder.signed(unscaled, builder.startDecimal(precision, scale));
}
