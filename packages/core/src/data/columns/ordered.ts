/** Encodings whose bytes compare as the values do, and none of which is a prefix of another. */
import type { DataType } from "../../base/types/data-type.js";
import { type Exact, toExact } from "../../base/types/value.js";
import type { ByteWriter } from "./byte-writer.js";
import { layoutOf, needs128Bits } from "./column.js";

const SIGN = 1 << 31;
const WORD = 2 ** 32;

/** The size in bytes of a value's ordered encoding, or 0 for the types whose size varies. */
export function orderedWidth(type: DataType): number {
  const layout = layoutOf(type);
  return layout === "bytes" ? 0 : layout === "int" ? 4 : needs128Bits(type) ? 16 : 8;
}

export function writeOrderedInt(out: ByteWriter, value: number): void {
  out.reserve(4);
  out.view.setInt32(out.length, value ^ SIGN);
  out.length += 4;
}

/** Buffer's own method is too large for V8 to inline several times. */
function wordAt(bytes: Buffer, at: number): number {
  return (bytes[at] << 24) | (bytes[at + 1] << 16) | (bytes[at + 2] << 8) | bytes[at + 3];
}

export function readOrderedInt(bytes: Buffer, at: number): number {
  return wordAt(bytes, at) ^ SIGN;
}

const floatValue = new Float64Array(1);
const floatWords = new Int32Array(floatValue.buffer);

/** NaN comes last, as in Spark. -0.0 stays apart from 0.0; callers that make keys add 0 first. `flip` is -1 to invert. */
export function putOrderedFloat(view: DataView, at: number, value: number, flip: number): void {
  floatValue[0] = value;
  const isNan = Number.isNaN(value);
  const high = isNan ? 0x7ff80000 : floatWords[1];
  const low = isNan ? 0 : floatWords[0];
  view.setInt32(at, high ^ ((high >> 31) | SIGN) ^ flip);
  view.setInt32(at + 4, low ^ (high >> 31) ^ flip);
}

export function writeOrderedFloat(out: ByteWriter, value: number): void {
  out.reserve(8);
  putOrderedFloat(out.view, out.length, value, 0);
  out.length += 8;
}

/** Whether the encoding of -0.0, which is 0x7f and seven 0xff, occurs in these bytes. */
export function mayHoldNegativeZero(bytes: Buffer, start: number, end: number): boolean {
  for (let at = start; at + 8 <= end; at++) {
    if (bytes[at] === 0x7f && wordAt(bytes, at) === ~SIGN && wordAt(bytes, at + 4) === -1) return true;
  }
  return false;
}

const floatBits = new DataView(new ArrayBuffer(8));

export function readOrderedFloat(bytes: Buffer, at: number): number {
  const high = wordAt(bytes, at);
  const negative = ~high >> 31;
  floatBits.setInt32(0, high ^ (negative | SIGN));
  floatBits.setInt32(4, wordAt(bytes, at + 4) ^ negative);
  return floatBits.getFloat64(0);
}

export function writeOrderedExact(out: ByteWriter, value: Exact, width: 8 | 16): void {
  out.reserve(width);
  const { view, length } = out;
  const lowHalf = length + width - 8;
  if (typeof value === "number") {
    const high = Math.floor(value / WORD);
    view.setInt32(length, high >> 31);
    view.setInt32(length + 4, high >> 31);
    view.setInt32(lowHalf, high);
    view.setInt32(lowHalf + 4, value | 0);
  } else {
    view.setBigInt64(length, value >> 64n);
    view.setBigInt64(lowHalf, value);
  }
  out.bytes[length] ^= 0x80;
  out.length += width;
}

export function readOrderedExact(bytes: Buffer, at: number, width: 8 | 16): Exact {
  const low = at + width - 8;
  const high = width === 8 ? readOrderedInt(bytes, at) : wordAt(bytes, low);
  const fits64Bits = width === 8 || (readOrderedInt(bytes, at) === high >> 31 && wordAt(bytes, at + 4) === high >> 31);
  const rounded = high * WORD + (wordAt(bytes, low + 4) >>> 0);
  if (fits64Bits && Number.isSafeInteger(rounded)) return rounded;
  const first = bytes.readBigUInt64BE(at) - 2n ** 63n;
  return toExact(width === 8 ? first : (first << 64n) | bytes.readBigUInt64BE(at + 8));
}

/**
 * Writes a string followed by a 0, so that it sorts before the longer strings that start with it. To keep that 0
 * unique, the bytes 0 and 1 in the string are escaped as 1 1 and 1 2.
 */
export function writeOrderedBytes(out: ByteWriter, source: Uint8Array, start: number, end: number): void {
  out.reserve(2 * (end - start) + 1);
  const { bytes } = out;
  let at = out.length | 0;
  for (let from = start | 0; from < end; from = (from + 1) | 0) {
    const byte = source[from];
    if (byte > 1) {
      bytes[at] = byte;
      at = (at + 1) | 0;
    } else {
      bytes[at++] = 1;
      bytes[at++] = byte + 1;
    }
  }
  bytes[at++] = 0;
  out.length = at;
}

/** Appends the value at `start` to `out` and returns the position after it. */
export function readOrderedBytes(bytes: Buffer, start: number, out: ByteWriter): number {
  let at = start;
  while (bytes[at] > 1) at++;
  out.append(bytes, start, at);
  for (let byte = bytes[at++]; byte > 0; byte = bytes[at++]) out.byte(byte === 1 ? bytes[at++] - 1 : byte);
  return at;
}
