/** From Parquet's plain values to the arrays of a column. Those that take `from` convert `count` consecutive values. */
import { wordAt } from "./column";
import { copyVectors } from "./copy";

export function copyBytes(from: usize, length: u32, to: usize): void {
  inline.always(copyVectors(to, from, length));
}

export function int32sToDoubles(from: usize, count: u32, to: usize): void {
  for (const end = to + (count << 3); to < end; to += 32, from += 16) {
    const values = v128.load(from);
    v128.store(to, f64x2.convert_low_i32x4_s(values));
    v128.store(to, f64x2.convert_low_i32x4_s(i64x2.shuffle(values, values, 1, 1)), 16);
  }
}

export function uint32sToDoubles(from: usize, count: u32, to: usize): void {
  for (const end = to + (count << 3); to < end; to += 32, from += 16) {
    const values = v128.load(from);
    v128.store(to, f64x2.convert_low_i32x4_u(values));
    v128.store(to, f64x2.convert_low_i32x4_u(i64x2.shuffle(values, values, 1, 1)), 16);
  }
}

export function floatsToDoubles(from: usize, count: u32, to: usize): void {
  for (const end = to + (count << 3); to < end; to += 16, from += 8) {
    v128.store(to, f64x2.promote_low_f32x4(v128.load64_zero(from)));
  }
}

const MAX_SAFE_INTEGER: i64 = 9007199254740991;

/** Says whether all the values are safe integers. If not, what it has written is of no use. */
export function int64sToDoubles(from: usize, count: u32, to: usize): bool {
  // From 1.5 * 2^52 the doubles are the integers for 2^51 each way, so adding to its bits adds to its value.
  const middle = f64x2.splat(6755399441055744.0);
  const offset = i64x2.splat(i64(1) << 51);
  const pairs = (count >> 1) << 4;
  let excess = i64x2.splat(0);
  for (let at: u32 = 0; at < pairs; at += 16) {
    const values = v128.load(from + at);
    excess = v128.or(excess, i64x2.add(values, offset));
    v128.store(to + at, f64x2.sub(i64x2.add(values, middle), middle));
  }
  for (let at: u32 = v128.any_true(i64x2.shr_u(excess, 52)) ? 0 : pairs; at < count << 3; at += 8) {
    const value = load<i64>(from + at);
    if (u64(value + MAX_SAFE_INTEGER) > u64(2 * MAX_SAFE_INTEGER)) return false;
    store<f64>(to + at, f64(value));
  }
  return true;
}

/**
 * Converts the big-endian two's complement numbers that the list `rows` chooses, or the first `count` if it is 0. One that
 * is no safe integer becomes NaN, with its 128 bits in `wide`. Returns how many did, or -1 if one needs more bits.
 */
export function bigEndiansToDoubles(
  base: usize,
  starts: usize,
  ends: usize,
  rows: usize,
  count: u32,
  to: usize,
  wide: usize,
): i32 {
  let wideCount = 0;
  for (let row: u32 = 0; row < count; row++) {
    const index = rows === 0 ? row : wordAt(rows, row);
    let start = base + wordAt(starts, index);
    const end = base + wordAt(ends, index);
    for (; end - start > 16; start++) if (load<i8>(start) !== load<i8>(start + 1) >> 7) return -1;
    const bits = i64(end - start) << 3;
    const first = bswap<i64>(load<i64>(start));
    const low = bits > 64 ? bswap<i64>(load<i64>(end - 8)) : bits === 0 ? 0 : first >> (64 - bits);
    const high = bits > 64 ? first >> (128 - bits) : low >> 63;
    if (high === low >> 63 && u64(low + MAX_SAFE_INTEGER) <= u64(2 * MAX_SAFE_INTEGER)) {
      store<f64>(to + (row << 3), f64(low));
      continue;
    }
    store<f64>(to + (row << 3), NaN);
    v128.store(wide + (row << 4), i64x2(low, high));
    wideCount++;
  }
  return wideCount;
}

/** Gives the ranges of `count` values of one width that start at offset `at`. */
export function locateFixed(at: i32, width: i32, count: u32, starts: usize, ends: usize): void {
  for (let index: u32 = 0; index < count << 2; index += 4) {
    store<i32>(starts + index, at);
    at += width;
    store<i32>(ends + index, at);
  }
}

/**
 * Finds `count` strings, each after its length, from offset `at` of the buffer at `base`. Returns the offset after the
 * last, or -1 if one passes `end`.
 */
export function locateStrings(base: usize, at: i32, end: i32, count: u32, starts: usize, ends: usize): i32 {
  for (let index: u32 = 0; index < count << 2; index += 4) {
    const length = load<i32>(base + at);
    at += 4;
    if (length < 0 || length > end - at) return -1;
    store<i32>(starts + index, at);
    at += length;
    store<i32>(ends + index, at);
  }
  return at;
}
