/** Writes the keys that `src/execution/rows/sort-keys.ts` describes, and compares them. */
import {
  BYTES,
  Column,
  canonicalBits,
  columnAt,
  DESCENDS,
  FLOAT,
  highBitsOf,
  INT,
  IS_128_BITS,
  IS_ORDERED,
  isWideAt,
  NULLS_FIRST,
  PACKED,
  setWord,
  wordAt,
} from "./column";
import { compareBytes, firstBytes, sameBytes } from "./strings";

const SIGN = u64(1) << 63;

/** Writes each row's key after the last one's, from the start of `bytes`, and where each ends. */
export function encodeSortKeys(columns: usize, columnCount: u32, count: u32, bytes: usize, ends: usize): void {
  let at = bytes;
  for (let row: u32 = 0; row < count; row++) {
    for (let index: u32 = 0; index < columnCount; index++) {
      const column = columnAt(columns, index);
      const traits = column.traits;
      if (column.nulls !== 0 && load<u8>(column.nulls + row) !== 0) {
        store<u8>(at++, (traits & NULLS_FIRST) !== 0 ? 0 : 2);
        continue;
      }
      store<u8>(at++, 1);
      const flip = i8x16.splat((traits & DESCENDS) !== 0 ? -1 : 0);
      at = column.form === BYTES ? putString(column, row, at, flip) : putNumber(column, row, at, flip);
    }
    setWord(ends, row, u32(at - bytes));
  }
}

/** Writes the highest byte first. */
function putBits(at: usize, bits: u64, flip: v128): void {
  const lanes = i64x2.splat(bits);
  v128.store(at, v128.xor(i8x16.shuffle(lanes, lanes, 7, 6, 5, 4, 3, 2, 1, 0, 15, 14, 13, 12, 11, 10, 9, 8), flip));
}

function putNumber(column: Column, row: u32, at: usize, flip: v128): usize {
  const form = column.form;
  if (form === INT) {
    const word = wordAt(column.values, row);
    putBits(at, (u64(word) << 32) ^ SIGN, flip);
    return at + 4;
  }
  let bits = load<i64>(column.values + (row << 3));
  if (form === FLOAT) {
    bits = canonicalBits(reinterpret<f64>(bits));
    bits ^= (bits >> 63) & ~SIGN;
  } else if (form !== PACKED) {
    bits = isWideAt(column, row) ? load<i64>(column.wide + (row << 4)) : i64(reinterpret<f64>(bits));
  }
  if ((column.traits & IS_128_BITS) === 0) {
    putBits(at, bits ^ SIGN, flip);
    return at + 8;
  }
  putBits(at, highBitsOf(column, row, bits) ^ SIGN, flip);
  putBits(at + 8, bits, flip);
  return at + 16;
}

/** A string ends with a 0, and has its bytes 0 and 1 escaped. Nested values need neither. */
function putString(column: Column, row: u32, at: usize, flip: v128): usize {
  const entry = column.codes === 0 ? row : wordAt(column.codes, row);
  let from = column.values + wordAt(column.starts, entry);
  const end = column.values + wordAt(column.ends, entry);
  const isOrdered = (column.traits & IS_ORDERED) !== 0;
  const flipByte = u32(i8x16.extract_lane_u(flip, 0));
  while (from < end) {
    const step = min<u32>(16, u32(end - from));
    const bytes = v128.load(from);
    if (isOrdered || !v128.any_true(v128.and(i8x16.le_u(bytes, i8x16.splat(1)), firstBytes(step)))) {
      v128.store(at, v128.xor(bytes, flip));
      at += step;
      from += step;
      continue;
    }
    for (const last = from + step; from < last; from++) {
      const byte: u32 = load<u8>(from);
      if (byte <= 1) store<u8>(at++, 1 ^ flipByte);
      store<u8>(at++, (byte + u32(byte <= 1)) ^ flipByte);
    }
  }
  if (!isOrdered) store<u8>(at++, flipByte);
  return at;
}

/** Sets the mark of each row but the first whose key differs from the one before it. Key `n` starts at `offsets[n]`. */
export function markChanges(bytes: usize, offsets: usize, count: u32, mark: u32, marks: usize): void {
  for (let row: u32 = 1; row < count; row++) {
    const before = wordAt(offsets, row - 1);
    const start = wordAt(offsets, row);
    const length = wordAt(offsets, row + 1) - start;
    if (length !== start - before || !sameBytes(bytes + before, bytes + start, length)) setWord(marks, row, mark);
  }
}

/** Lists the rows whose key sorts before the bound, and returns their count. */
export function selectKeysBelow(
  bytes: usize,
  offsets: usize,
  count: u32,
  bound: usize,
  boundLength: u32,
  kept: usize,
): u32 {
  let passed: u32 = 0;
  for (let row: u32 = 0; row < count; row++) {
    const start = wordAt(offsets, row);
    setWord(kept, passed, row);
    passed += u32(compareBytes(bytes + start, wordAt(offsets, row + 1) - start, bound, boundLength) < 0);
  }
  return passed;
}
