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

const [MINUS, POINT, ZERO, TRUE_START, FALSE_START] = Buffer.from("-.0tf");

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
    readValue(0);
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
  } else {
    reader.skipValue(0);
    // Inside a container, whatever is glued to a word or a number is found in place of the comma.
    if (depth === 0 && /[\w.]/.test(String.fromCharCode(reader.bytes[reader.at])))
      throw new JsonFault(start, "a value");
    if (byte === NULL_START) builder.primitive(PRIMITIVE.null);
    else if (byte === TRUE_START) builder.primitive(PRIMITIVE.true);
    else if (byte === FALSE_START) builder.primitive(PRIMITIVE.false);
    else putNumeral(reader.bytes, start, reader.at);
  }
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

/** The reader lets NaN, the infinities and leading zeros pass, which standard JSON does not have. */
function putNumeral(bytes: Buffer, start: number, end: number): void {
  const first = bytes[start] === MINUS ? start + 1 : start;
  const startsWithZero = bytes[first] === ZERO;
  if (!isDigit(bytes[first]) || (startsWithZero && isDigit(bytes[first + 1]))) throw new JsonFault(start, "a number");
  let unscaled = 0;
  let point = -1;
  let at = first;
  for (; at < end; at++) {
    if (isDigit(bytes[at])) unscaled = unscaled * 10 + (bytes[at] - ZERO);
    else if (bytes[at] === POINT) point = at;
    else break;
  }
  const precision = end - first - (point < 0 ? 0 : startsWithZero ? 2 : 1);
  if (first > start) unscaled = 0 - unscaled;
  if (at < end || precision > SAFE_DIGITS) {
    putValue(builder, variantOfJson({ kind: "number", text: bytes.toString("latin1", start, end) }));
  } else if (point < 0) builder.integer(unscaled);
  else builder.signed(unscaled, builder.startDecimal(precision, end - point - 1));
}
