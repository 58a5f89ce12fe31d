/**
 * When a sorted string is its own key, as a line of text often is, only the key is stored and the value is left empty.
 * This turns such keys back into strings.
 *
 * A native call for each string is slow, and slices of one large string would keep all of it alive for as long as the
 * caller keeps any of them. So the keys are rewritten as one JSON array, which `JSON.parse` makes into separate strings.
 */
import { ByteWriter } from "../data/columns/byte-writer.js";
import { viewOf } from "../data/columns/bytes.js";
import type { Batch } from "../data/columns/column.js";
import { CHUNK_BYTES, Entries } from "./record-batch.js";
import { wideUnit } from "./text-codec.js";
import type { ValueCodec } from "./value-codec.js";

const QUOTE = 0x22;
const COMMA = 0x2c;
const OPEN = 0x5b;
const BACKSLASH = 0x5c;
const CLOSE = 0x5d;
const LETTER_U = 0x75;
const HEX_DIGITS = Buffer.from("0123456789abcdef");
const LONGEST_ESCAPE = 6;

/** Multiplying a byte by this repeats it in all four bytes of a word. */
const EACH_BYTE = 0x01010101;

/** The records of sorted batches, in arrays of bounded size. */
export function* decodeSorted<Value>(
  batches: Iterable<Batch>,
  codec: ValueCodec<Value>,
  descending: boolean,
): Generator<Value[]> {
  const json = new ByteWriter();
  for (const batch of batches) {
    if (batch.length === 0) {
      yield [];
      continue;
    }
    const [keys, values] = [Entries.keysOf(batch), Entries.valuesOf(batch)];
    const view = viewOf(keys.bytes);
    for (let from = 0, to = 0; from < batch.length; from = to) {
      json.length = 0;
      json.byte(OPEN);
      for (let bytes = 0; to < batch.length && bytes + json.length < CHUNK_BYTES; to++) {
        const size = values.size(to);
        // The text of a key lies between its type's tag and the byte that ends it.
        if (size === 0) writeJsonString(json, view, keys.start(to) + 1, keys.end(to) - 1, descending ? -1 : 0);
        bytes += size;
      }
      const strings = parseStrings(json) as Value[];
      yield strings.length === to - from ? strings : withStoredValues(strings, values, codec, from, to);
    }
  }
}

function parseStrings(json: ByteWriter): string[] {
  if (json.length === 1) return [];
  json.bytes[json.length - 1] = CLOSE;
  return JSON.parse(json.bytes.toString("latin1", 0, json.length));
}

function withStoredValues<Value>(
  strings: readonly Value[],
  values: Entries,
  codec: ValueCodec<Value>,
  from: number,
  to: number,
): Value[] {
  const records: Value[] = [];
  for (let row = from, next = 0; row < to; row++)
    records.push(values.size(row) === 0 ? strings[next++] : values.value(row, codec));
  return records;
}

/** Writes a key's text in quotes, and then a comma. A `mask` of -1 undoes the inversion of a descending key. */
function writeJsonString(json: ByteWriter, key: DataView, start: number, end: number, mask: number): void {
  json.reserve((end - start) * LONGEST_ESCAPE + 3);
  const { bytes, view } = json;
  let length = json.length;
  bytes[length++] = QUOTE;
  for (let at = start; at < end; ) {
    for (; at + 4 <= end; at = (at + 4) | 0, length = (length + 4) | 0) {
      const word = key.getInt32(at, true) ^ mask;
      const characters = (word - EACH_BYTE) | 0;
      if (((word | escapeBits(characters)) & 0x80808080) !== 0) break;
      view.setInt32(length, characters, true);
    }
    if (at === end) break;
    const byte = (key.getUint8(at++) ^ mask) & 0xff;
    const unit = byte < 0x80 ? byte - 1 : wideUnit(byte, key.getUint8(at++) ^ mask, key.getUint8(at++) ^ mask);
    if (unit >= 0x20 && unit <= 0xff && unit !== QUOTE && unit !== BACKSLASH) bytes[length++] = unit;
    else length = writeEscape(bytes, length, unit);
  }
  bytes[length++] = QUOTE;
  bytes[length++] = COMMA;
  json.length = length;
}

/**
 * Has the top bit of some byte set if any of four ASCII characters is a control character, a quote or a backslash.
 * Each subtraction borrows only where it meets one of those.
 */
function escapeBits(characters: number): number {
  return (
    (characters - 0x20 * EACH_BYTE) |
    ((characters ^ (QUOTE * EACH_BYTE)) - EACH_BYTE) |
    ((characters ^ (BACKSLASH * EACH_BYTE)) - EACH_BYTE)
  );
}

/** Returns where the escape ends. */
function writeEscape(bytes: Buffer, at: number, unit: number): number {
  bytes[at] = BACKSLASH;
  if (unit === QUOTE || unit === BACKSLASH) {
    bytes[at + 1] = unit;
    return at + 2;
  }
  bytes[at + 1] = LETTER_U;
  for (let digit = 0; digit < 4; digit++) bytes[at + 2 + digit] = HEX_DIGITS[(unit >> (12 - 4 * digit)) & 15];
  return at + LONGEST_ESCAPE;
}
