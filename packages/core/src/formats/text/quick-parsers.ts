/**
 * Converts the usual spellings of values straight from bytes. Each parser takes only text that inference would give
 * its type, and leaves every other cell to the general path.
 */
import type { ColumnBuilder } from "../../columns/column-builder.js";
import { rangeOf, SAFE_DIGITS } from "../../functions/numbers/exact.js";
import { MICROS_PER_DAY, MICROS_PER_SECOND, validDays } from "../../functions/time/calendar.js";
import { timeZoneOf } from "../../functions/time/time-zone.js";
import type { DataType } from "../../types/data-type.js";

export interface Cells {
  readonly bytes: Buffer;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  readonly rows: Int32Array;
  readonly count: number;
}

/** Sets the rows of `out` from `from` on, and returns the first that it cannot take, or `cells.count`. */
export type QuickParser = (cells: Cells, from: number, out: ColumnBuilder) => number;

const MINUS = 45;
const POINT = 46;
const ZERO = 48;
const COLON = 58;
const POWERS = Float64Array.from({ length: 39 }, (_, exponent) => Number(`1e${exponent}`));

function integers(min: number, max: number): QuickParser {
  return ({ bytes, starts, ends, rows, count }, from, { layout, ints, floats }) => {
    const isInt = layout === "int";
    for (let index = from; index < count; index++) {
      const end = ends[rows[index]];
      let at = starts[rows[index]];
      const negative = bytes[at] === MINUS;
      if (negative) at++;
      if (at >= end || (bytes[at] === ZERO && end - at > 1)) return index;
      let value = 0;
      for (; at < end; at++) {
        const digit = bytes[at] - ZERO;
        if (digit >>> 0 > 9) return index;
        value = value * 10 + digit;
      }
      if (negative) value = 0 - value;
      if (value < min || value > max) return index;
      if (isInt) ints[index] = value;
      else floats[index] = value;
    }
    return count;
  };
}

/** With up to 15 digits, one division gives the nearest double. `scale` is -1 for a double. */
function fractions(scale: number, limit: number): QuickParser {
  return ({ bytes, starts, ends, rows, count }, from, { floats }) => {
    for (let index = from; index < count; index++) {
      const end = ends[rows[index]];
      let at = starts[rows[index]];
      const negative = bytes[at] === MINUS;
      if (negative) at++;
      if (at >= end || end - at > SAFE_DIGITS || (bytes[at] === ZERO && end - at > 1 && bytes[at + 1] !== POINT))
        return index;
      let value = 0;
      let places = 0;
      for (; at < end; at++) {
        const digit = bytes[at] - ZERO;
        if (digit >>> 0 <= 9) value = value * 10 + digit;
        else if (digit === POINT - ZERO && places === 0 && at + 1 < end) places = end - at - 1;
        else return index;
      }
      if (scale < 0) {
        floats[index] = (negative ? -value : value) / POWERS[places];
        continue;
      }
      if (places > scale) return index;
      value *= POWERS[scale - places];
      if (value > limit) return index;
      floats[index] = negative ? 0 - value : value;
    }
    return count;
  };
}

/** Far below zero unless both bytes are digits. */
function twoDigits(bytes: Buffer, at: number): number {
  const tens = bytes[at] - ZERO;
  const ones = bytes[at + 1] - ZERO;
  return tens >>> 0 > 9 || ones >>> 0 > 9 ? -100_000 : tens * 10 + ones;
}

const NO_DAY = -(2 ** 30);

/** Days by year, month and day, from 1900 on; 0 until known. Real data repeats few dates. */
const knownDays = new Int32Array(256 << 9);

function dayAt(bytes: Buffer, at: number): number {
  const year = twoDigits(bytes, at) * 100 + twoDigits(bytes, at + 2);
  const month = twoDigits(bytes, at + 5);
  const day = twoDigits(bytes, at + 8);
  if (year < 0 || month >>> 0 > 12 || day >>> 0 > 31 || bytes[at + 4] !== MINUS || bytes[at + 7] !== MINUS)
    return NO_DAY;
  const key = ((year - 1900) << 9) | (month << 5) | day;
  if (key >>> 0 >= knownDays.length) return validDays(year, month, day) ?? NO_DAY;
  if (knownDays[key] === 0) knownDays[key] = validDays(year, month, day) ?? NO_DAY;
  return knownDays[key];
}

const dates: QuickParser = ({ bytes, starts, ends, rows, count }, from, { ints }) => {
  for (let index = from; index < count; index++) {
    const start = starts[rows[index]];
    const days = ends[rows[index]] - start === 10 ? dayAt(bytes, start) : NO_DAY;
    if (days === NO_DAY) return index;
    ints[index] = days;
  }
  return count;
};

/** `2024-01-31 10:00:00`, with a space or a T, and with or without microseconds and a Z. */
function timestamps(timeZone: string): QuickParser {
  const zone = timeZoneOf(timeZone);
  return ({ bytes, starts, ends, rows, count }, from, out) => {
    for (let index = from; index < count; index++) {
      const start = starts[rows[index]];
      let end = ends[rows[index]];
      if (end - start < 19) return index;
      const isUtc = bytes[end - 1] === 90;
      if (isUtc) end--;
      const days = dayAt(bytes, start);
      const hour = twoDigits(bytes, start + 11);
      const minute = twoDigits(bytes, start + 14);
      const second = twoDigits(bytes, start + 17);
      if (days === NO_DAY || hour >>> 0 > 23 || minute >>> 0 > 59 || second >>> 0 > 59) return index;
      if (
        (bytes[start + 10] !== 32 && bytes[start + 10] !== 84) ||
        bytes[start + 13] !== COLON ||
        bytes[start + 16] !== COLON
      )
        return index;
      if (end - start > 19 && (bytes[start + 19] !== POINT || end - start === 20 || end - start > 26)) return index;
      let micros = 0;
      for (let at = start + 20; at < start + 26; at++) {
        const digit = at < end ? bytes[at] - ZERO : 0;
        if (digit >>> 0 > 9) return index;
        micros = micros * 10 + digit;
      }
      const local = days * MICROS_PER_DAY + (((hour * 60 + minute) * 60 + second) * MICROS_PER_SECOND + micros);
      if (Math.abs(local) > 2 ** 52) return index;
      out.floats[index] = isUtc || timeZone === "UTC" ? local : Number(zone.toInstant(local));
    }
    return count;
  };
}

const TRUE = Buffer.from("true").readInt32LE();
const FALS = Buffer.from("fals").readInt32LE();

const booleans: QuickParser = ({ bytes, starts, ends, rows, count }, from, { ints }) => {
  for (let index = from; index < count; index++) {
    const start = starts[rows[index]];
    const length = ends[rows[index]] - start;
    const word =
      bytes[start] | (bytes[start + 1] << 8) | (bytes[start + 2] << 16) | (bytes[start + 3] << 24) | 0x20202020;
    if (length === 4 && word === TRUE) ints[index] = 1;
    else if (length === 5 && word === FALS && (bytes[start + 4] | 0x20) === 101) ints[index] = 0;
    else return index;
  }
  return count;
};

/** The column points into the buffer. Strings of `nullLength` bytes may spell null, so they are left. */
function strings(nullLength: number): QuickParser {
  return ({ starts, ends, rows, count }, from, out) => {
    for (let index = from; index < count; index++) {
      const start = starts[rows[index]];
      const end = ends[rows[index]];
      if (end <= start || end - start === nullLength) return index;
      out.starts[index] = start;
      out.ends[index] = end;
    }
    return count;
  };
}

export const takesNothing: QuickParser = (_cells, from) => from;

export function quickParser(type: DataType, timeZone: string, nullText: string): QuickParser {
  if (type.kind === "string") return strings(Buffer.byteLength(nullText));
  if (/^(?:-?[\d.]|true$|false$)/i.test(nullText)) return takesNothing;
  switch (type.kind) {
    case "tinyint":
    case "smallint":
    case "int":
    case "bigint": {
      const { least: min, greatest: max } = rangeOf(type);
      return integers(Math.max(Number(min), Number.MIN_SAFE_INTEGER), Math.min(Number(max), Number.MAX_SAFE_INTEGER));
    }
    case "double":
      return fractions(-1, 0);
    case "decimal":
      return fractions(type.scale, Math.min(POWERS[type.precision] - 1, Number.MAX_SAFE_INTEGER));
    case "date":
      return dates;
    case "timestamp":
    case "timestamp_ntz":
      return timestamps(type.kind === "timestamp" ? timeZone : "UTC");
    case "boolean":
      return booleans;
    default:
      return takesNothing;
  }
}
