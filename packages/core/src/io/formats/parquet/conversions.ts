/** From plain values to columns. The values and the builder's arrays lie in the arena, for the common types' kernels. */

import { unsupported } from "../../../base/errors.js";
import { toExact } from "../../../base/types/value.js";
import { ALL_ROWS } from "../../../data/columns/column.js";
import type { ColumnBuilder } from "../../../data/columns/column-builder.js";
import { MICROS_PER_DAY, microsAt } from "../../../data/time/calendar.js";
import { uuidText } from "../../../data/values/binary-forms.js";
import type { Address } from "../../../data/wasm/exports.js";
import { wasm } from "../../../data/wasm/instance.js";
import { withBuffers } from "../../../data/wasm/pooled-buffer.js";
import { lossError } from "../losses.js";
import { damaged } from "./damage.js";
import type { Conversion } from "./leaf-type.js";
import { addressOfRows, scratch } from "./scratch.js";

/** Sets row `row` of `out`, for each below `count`, to the value at position `indices[row]` of those that start at `at`. */
export type FixedConverter = (
  view: DataView,
  at: number,
  indices: Int32Array,
  count: number,
  out: ColumnBuilder,
) => void;

/** The same for values of any length, each of which lies from its start to its end among the bytes. */
type BytesConverter = (
  values: { readonly bytes: Buffer; readonly starts: Int32Array; readonly ends: Int32Array },
  indices: Int32Array,
  count: number,
  out: ColumnBuilder,
) => void;

const WORD = 2 ** 32;
const JULIAN_DAY_OF_1970 = 2_440_588;

/** A dictionary is read whole, as `ALL_ROWS`, and may be longer than that array. */
export function positionOf(indices: Int32Array, row: number): number {
  return indices === ALL_ROWS ? row : indices[row];
}

function int64At(view: DataView, at: number): number {
  return view.getInt32(at + 4, true) * WORD + view.getUint32(at, true);
}

/** Exact, though nanoseconds since 1970 are past 2^53: the high word's remainder is carried into the low one. */
function microsOfNanos(view: DataView, at: number, row: number, out: ColumnBuilder): void {
  const high = view.getInt32(at + 4, true);
  const quotient = Math.floor(high / 1000);
  const rest = Math.floor(((high - quotient * 1000) * WORD + view.getUint32(at, true)) / 1000);
  out.setInt64(row, rest | 0, quotient);
}

function checkedTime(micros: number): number {
  if (!(micros >= 0 && micros <= MICROS_PER_DAY)) throw damaged("a time lies outside the day");
  return micros;
}

function halfToDouble(bits: number): number {
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  const special = fraction ? Number.NaN : Number.POSITIVE_INFINITY;
  const size =
    exponent === 31 ? special : exponent === 0 ? fraction * 2 ** -24 : (1024 + fraction) * 2 ** (exponent - 25);
  return bits & 0x8000 ? -size : size;
}

/** Copies the chosen values of `width` bytes, unchanged. */
function copyValues(from: Address, width: 4 | 8, indices: Int32Array, count: number, to: Address): void {
  if (indices === ALL_ROWS) wasm().copyBytes(from, count * width, to);
  else if (width === 4) wasm().gather32(from, addressOfRows(indices, count), count, to);
  else wasm().gather64(from, addressOfRows(indices, count), count, to);
}

/** Where the chosen values lie one after another. */
function consecutive(from: Address, width: 4 | 8, indices: Int32Array, count: number): Address {
  if (indices === ALL_ROWS) return from;
  copyValues(from, width, indices, count, scratch().spare);
  return scratch().spare;
}

function widening(kernel: "int32sToDoubles" | "uint32sToDoubles" | "floatsToDoubles"): FixedConverter {
  return (view, at, indices, count, { floats }) =>
    wasm()[kernel](consecutive(view.byteOffset + at, 4, indices, count), count, floats.byteOffset);
}

export function isWideAt(view: DataView, at: number): boolean {
  return Math.abs(int64At(view, at)) > Number.MAX_SAFE_INTEGER;
}

/** Gives the words of a packed column. */
export function copyInt64s(view: DataView, at: number, indices: Int32Array, count: number, out: Int32Array): void {
  copyValues(view.byteOffset + at, 8, indices, count, out.byteOffset);
}

/** For types that are too rare to need a loop of their own. */
function eachValue(
  width: number,
  set: (view: DataView, at: number, row: number, out: ColumnBuilder) => void,
): FixedConverter {
  return (view, at, indices, count, out) => {
    for (let row = 0; row < count; row++) set(view, at + positionOf(indices, row) * width, row, out);
  };
}

export const FIXED_CONVERTERS: Partial<Record<Conversion, FixedConverter>> = {
  int32: (view, at, indices, count, { ints }) => copyValues(view.byteOffset + at, 4, indices, count, ints.byteOffset),
  "int32-exact": widening("int32sToDoubles"),
  uint32: widening("uint32sToDoubles"),
  float: widening("floatsToDoubles"),
  double: (view, at, indices, count, { floats }) =>
    copyValues(view.byteOffset + at, 8, indices, count, floats.byteOffset),
  int64(view, at, indices, count, out) {
    if (wasm().int64sToDoubles(consecutive(view.byteOffset + at, 8, indices, count), count, out.floats.byteOffset))
      return;
    for (let row = 0; row < count; row++) {
      const from = at + positionOf(indices, row) * 8;
      out.setInt64(row, view.getInt32(from, true), view.getInt32(from + 4, true));
    }
  },
  nanos(view, at, indices, count, out) {
    for (let row = 0; row < count; row++) microsOfNanos(view, at + positionOf(indices, row) * 8, row, out);
  },
  millis(view, at, indices, count, out) {
    for (let row = 0; row < count; row++) {
      const from = at + positionOf(indices, row) * 8;
      const micros = int64At(view, from) * 1000;
      if (Math.abs(micros) <= Number.MAX_SAFE_INTEGER) out.floats[row] = micros;
      else out.setWide(row, fit64(view.getBigInt64(from, true) * 1000n));
    }
  },
  int96(view, at, indices, count, out) {
    for (let row = 0; row < count; row++) {
      const from = at + positionOf(indices, row) * 12;
      const micros = microsAt(
        view.getInt32(from + 8, true) - JULIAN_DAY_OF_1970,
        Math.trunc(int64At(view, from) / 1000) + 0,
      );
      // Spark lets 64 bits wrap around when it writes its latest instants, and again when it reads them.
      out.set(row, typeof micros === "number" ? micros : toExact(BigInt.asIntN(64, micros)));
    }
  },
  uint64: eachValue(8, (view, at, row, out) => out.set(row, toExact(view.getBigUint64(at, true)))),
  float16: eachValue(2, (view, at, row, out) => out.set(row, halfToDouble(view.getUint16(at, true)))),
  "time-millis": eachValue(4, (view, at, row, out) => out.set(row, checkedTime(view.getInt32(at, true) * 1000))),
  "time-micros": eachValue(8, (view, at, row, out) => out.set(row, checkedTime(int64At(view, at)))),
  "time-nanos": eachValue(8, (view, at, row, out) => out.set(row, checkedTime(Math.floor(int64At(view, at) / 1000)))),
  "unrounded-nanos": unrounded("nanos", 8),
  "unrounded-time-nanos": unrounded("time-nanos", 8),
  "unrounded-int96": unrounded("int96", 12),
};

/** For a file that is being rewritten. Each of these values starts with 64 bits that count nanoseconds. */
function unrounded(conversion: Conversion, width: number): FixedConverter {
  return (view, at, indices, count, out) => {
    for (let row = 0; row < count; row++) {
      const from = at + positionOf(indices, row) * width;
      const nanos = (view.getInt32(from + 4, true) % 1000) * WORD + view.getUint32(from, true);
      if (nanos % 1000 !== 0) throw lossError("the nanoseconds of its times");
    }
    FIXED_CONVERTERS[conversion]?.(view, at, indices, count, out);
  };
}

function fit64(micros: bigint): bigint {
  if (BigInt.asIntN(64, micros) !== micros) throw damaged("a timestamp is out of range");
  return micros;
}

export const BYTES_CONVERTERS: Partial<Record<Conversion, BytesConverter>> = {
  "decimal-bytes"({ bytes, starts, ends }, indices, count, out) {
    const { floats } = out;
    const rows = indices === ALL_ROWS ? 0 : addressOfRows(indices, count);
    withBuffers((buffer) => {
      const wide = buffer.array(Int32Array, 4 * count);
      const wideCount = wasm().bigEndiansToDoubles(
        bytes.byteOffset,
        starts.byteOffset,
        ends.byteOffset,
        rows,
        count,
        floats.byteOffset,
        wide.byteOffset,
      );
      if (wideCount < 0) throw damaged("a decimal has too many digits");
      if (wideCount > 0) out.markWide(floats.findIndex(Number.isNaN)).set(wide);
    });
  },
  uuid({ bytes, starts }, indices, count, out) {
    for (let row = 0; row < count; row++) out.set(row, uuidText(bytes, starts[positionOf(indices, row)]));
  },
  "oversized-decimal"() {
    throw unsupported("A Parquet decimal of more than 38 digits");
  },
};
