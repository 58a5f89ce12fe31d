/** Tests the rows of a column sixteen at a time. Each function lists those that pass in `kept`, and returns their count. */
import { Column, INT, int64sOf, nullsOf, setWord, wordAt } from "./column";
import { offsetsOf } from "./offsets";
import { stir } from "./strings";

/** For each byte, the positions of the bits that are set in it. */
const POSITIONS = memory.data(256 * 8, 8);
for (let marks: u32 = 0; marks < 256; marks++) {
  for (let rest = marks, at = POSITIONS + (marks << 3); rest !== 0; rest &= rest - 1) store<u8>(at++, ctz(rest));
}

function listEight(marks: u32, first: u32, to: usize): usize {
  const rows = i16x8.add(v128.load8x8_u(POSITIONS + (marks << 3)), i16x8.splat(i16(first)));
  v128.store(to, i32x4.extend_low_i16x8_u(rows));
  v128.store(to, i32x4.extend_high_i16x8_u(rows), 16);
  return to + (popcnt(marks) << 2);
}

/** Lists those of the sixteen rows from `first` whose byte of `passes` is all ones, unless they are null or past `count`. */
function listSixteen(passes: v128, nulls: usize, first: u32, count: u32, to: usize): usize {
  const present = v128.andnot(passes, i8x16.neg(v128.load(nulls + first)));
  const marks = u32(i8x16.bitmask(present)) & ((1 << min<u32>(16, count - first)) - 1);
  return listEight(marks >> 8, first + 8, listEight(marks & 255, first, to));
}

/** The sixteen words at `at`, each cut to a byte. They must fit a signed one. */
function narrowed(first: v128, second: v128, third: v128, fourth: v128): v128 {
  return i8x16.narrow_i16x8_s(i16x8.narrow_i32x4_s(first, second), i16x8.narrow_i32x4_s(third, fourth));
}

function areBelow(words: usize, limits: v128): v128 {
  return narrowed(
    i32x4.lt_u(v128.load(words), limits),
    i32x4.lt_u(v128.load(words, 16), limits),
    i32x4.lt_u(v128.load(words, 32), limits),
    i32x4.lt_u(v128.load(words, 48), limits),
  );
}

function intsWithin(at: usize, least: v128, greatest: v128): v128 {
  const values = v128.load(at);
  return v128.and(i32x4.ge_s(values, least), i32x4.le_s(values, greatest));
}

/** `pmin` gives its first operand when the second is NaN, so NaN counts as infinity, above all other numbers. */
function pairWithin(at: usize, least: v128, greatest: v128): v128 {
  const values = f64x2.pmin(f64x2.splat(Number.POSITIVE_INFINITY), v128.load(at));
  return v128.and(f64x2.ge(values, least), f64x2.le(values, greatest));
}

function doublesWithin(at: usize, least: v128, greatest: v128): v128 {
  return i32x4.shuffle(pairWithin(at, least, greatest), pairWithin(at + 16, least, greatest), 0, 2, 4, 6);
}

/** Passes the numbers from `least` to `greatest`. The column has no wide value, and the bounds of ints lie within theirs. */
export function selectRange(column: Column, count: u32, least: f64, greatest: f64, kept: usize): u32 {
  const nulls = nullsOf(column);
  const isInt = column.form === INT;
  const low = isInt ? i32x4.splat(i32(least)) : f64x2.splat(least);
  const high = isInt ? i32x4.splat(i32(greatest)) : f64x2.splat(greatest);
  let to = kept;
  for (let first: u32 = 0, at = column.values; first < count; first += 16, at += isInt ? 64 : 128) {
    const passes = isInt
      ? narrowed(
          intsWithin(at, low, high),
          intsWithin(at + 16, low, high),
          intsWithin(at + 32, low, high),
          intsWithin(at + 48, low, high),
        )
      : narrowed(
          doublesWithin(at, low, high),
          doublesWithin(at + 32, low, high),
          doublesWithin(at + 64, low, high),
          doublesWithin(at + 96, low, high),
        );
    to = inline.always(listSixteen(passes, nulls, first, count, to));
  }
  return u32(to - kept) >> 2;
}

/** The bytes of a bitmap that hold the four bits at `offsets`, each in the lowest byte of its lane. */
function bytesOfBits(bitmap: usize, offsets: usize): v128 {
  const first = (load<u64>(offsets) >> 3) & ~(u64(7) << 29);
  const second = (load<u64>(offsets, 8) >> 3) & ~(u64(7) << 29);
  let bytes = v128.load8_lane(bitmap + usize(first), i32x4.splat(0), 0);
  bytes = v128.load8_lane(bitmap + usize(first >> 32), bytes, 4);
  bytes = v128.load8_lane(bitmap + usize(second), bytes, 8);
  bytes = v128.load8_lane(bitmap + usize(second >> 32), bytes, 12);
  const bits = v128.swizzle(
    i64x2.splat((u64(0x80402010) << 32) | 0x08040201),
    v128.and(v128.load(offsets), i32x4.splat(7)),
  );
  return i32x4.ne(v128.and(bytes, bits), i32x4.splat(0));
}

/** Passes the integers whose bit is set. The bitmap has `span` bits from `base`, and then one that is clear. */
export function selectInBitmap(column: Column, count: u32, bitmap: usize, base: f64, span: u32, kept: usize): u32 {
  const nulls = nullsOf(column);
  const limits = i32x4.splat(span);
  let to = kept;
  for (let first: u32 = 0, at = offsetsOf(column, count, base, span); first < count; first += 16, at += 64) {
    if (!v128.any_true(areBelow(at, limits))) continue;
    const passes = narrowed(
      bytesOfBits(bitmap, at),
      bytesOfBits(bitmap, at + 16),
      bytesOfBits(bitmap, at + 32),
      bytesOfBits(bitmap, at + 48),
    );
    to = inline.always(listSixteen(passes, nulls, first, count, to));
  }
  return u32(to - kept) >> 2;
}

/** Sets the bits of the column's values, all of which lie in the bitmap's range. */
export function addToBitmap(column: Column, count: u32, bitmap: usize, base: f64, span: u32): void {
  const nulls = nullsOf(column);
  const offsets = offsetsOf(column, count, base, span);
  for (let row: u32 = 0; row < count; row++) {
    const at = bitmap + (wordAt(offsets, row) >> 3);
    store<u8>(at, u32(load<u8>(at)) | (u32(load<u8>(nulls + row) === 0) << (wordAt(offsets, row) & 7)));
  }
}

function hashAt(values: usize, isInt: bool, row: u32): u64 {
  return stir(stir(isInt ? i64(load<i32>(values + (row << 2))) : load<i64>(values + (row << 3))));
}

/** A Bloom filter sets three bits of one word for each key. */
function bloomBits(hash: u64): u32 {
  return (1 << u32(hash >> 59)) | (1 << u32(hash >> 54)) | (1 << u32(hash >> 49));
}

/** The filter has `wordCount` words, which is a power of two. */
export function addToBloom(column: Column, count: u32, words: usize, wordCount: u32): void {
  const nulls = nullsOf(column);
  const isInt = column.form === INT;
  const values = isInt ? column.values : int64sOf(column, 0, count);
  for (let row: u32 = 0; row < count; row++) {
    if (load<u8>(nulls + row) !== 0) continue;
    const hash = hashAt(values, isInt, row);
    const index = u32(hash) & (wordCount - 1);
    setWord(words, index, wordAt(words, index) | bloomBits(hash));
  }
}

export function selectInBloom(column: Column, count: u32, words: usize, wordCount: u32, kept: usize): u32 {
  const nulls = nullsOf(column);
  const isInt = column.form === INT;
  const values = isInt ? column.values : int64sOf(column, 0, count);
  let passed: u32 = 0;
  for (let row: u32 = 0; row < count; row++) {
    const hash = hashAt(values, isInt, row);
    const missing = bloomBits(hash) & ~wordAt(words, u32(hash) & (wordCount - 1));
    setWord(kept, passed, row);
    passed += u32((missing | load<u8>(nulls + row)) === 0);
  }
  return passed;
}
