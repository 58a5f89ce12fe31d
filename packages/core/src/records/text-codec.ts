/**
 * Strings as bytes that compare as `<` compares the strings, ending in 0. Each UTF-16 unit is written on its own, in
 * one byte or three, plus one, so that unpaired surrogates and U+0000 survive.
 */
import type { ByteWriter } from "../data/columns/byte-writer.js";

const SCRATCH = Buffer.alloc(1024);

export interface Cursor {
  bytes: Buffer;
  at: number;
}

export function writeOrderedText(out: ByteWriter, text: string): void {
  out.reserve(text.length * 3 + 1);
  const { bytes } = out;
  let at = out.length;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index) + 1;
    if (unit < 0x80) {
      bytes[at++] = unit;
    } else {
      bytes[at++] = 0x80 | (unit >> 14);
      bytes[at++] = 0x80 | (unit >> 7);
      bytes[at++] = 0x80 | unit;
    }
  }
  bytes[at++] = 0;
  out.length = at;
}

/** The UTF-16 unit that is written as these three bytes. */
export function wideUnit(first: number, second: number, third: number): number {
  return (((first & 0x7f) << 14) | ((second & 0x7f) << 7) | (third & 0x7f)) - 1;
}

export function readOrderedText(cursor: Cursor): string {
  return readShortAscii(cursor) ?? readAnyText(cursor);
}

/** Most keys are short and ASCII. They need no search for their end, and only one byte for each character. */
function readShortAscii(cursor: Cursor): string | undefined {
  const { bytes, at } = cursor;
  const scratch = SCRATCH;
  for (let length = 0; length < scratch.length; length++) {
    const byte = bytes[at + length];
    if (byte >= 0x80) break;
    if (byte === 0) {
      cursor.at += length + 1;
      return scratch.toString("latin1", 0, length);
    }
    scratch[length] = byte - 1;
  }
  return undefined;
}

function readAnyText(cursor: Cursor): string {
  const { bytes } = cursor;
  const end = bytes.indexOf(0, cursor.at);
  const units = (end - cursor.at) * 2 <= SCRATCH.length ? SCRATCH : Buffer.allocUnsafe((end - cursor.at) * 2);
  let length = 0;
  for (let at = cursor.at; at < end; ) {
    const byte = bytes[at++];
    const unit = byte < 0x80 ? byte - 1 : wideUnit(byte, bytes[at++], bytes[at++]);
    units[length++] = unit;
    units[length++] = unit >> 8;
  }
  cursor.at = end + 1;
  return units.toString("utf16le", 0, length);
}
