/** Compares, hashes and copies ranges of bytes, sixteen at a time. */
import { Column, listOf, nullsOf, setWord, wordAt } from "./column";
import { copyVectors } from "./copy";

const MASKS = memory.data(32, 16);
memory.fill(MASKS, 255, 16);

/** All ones in the first `count` bytes, of at most 16. */
export function firstBytes(count: u32): v128 {
  return v128.load(MASKS + 16 - count);
}

export function sameBytes(left: usize, right: usize, length: u32): bool {
  for (; length > 16; length -= 16, left += 16, right += 16) {
    if (v128.any_true(v128.xor(v128.load(left), v128.load(right)))) return false;
  }
  return !v128.any_true(v128.and(v128.xor(v128.load(left), v128.load(right)), firstBytes(length)));
}

/** Negative, zero or positive, as the left bytes sort before, with or after the right ones. */
export function compareBytes(left: usize, leftLength: u32, right: usize, rightLength: u32): i32 {
  const shared = min(leftLength, rightLength);
  for (let offset: u32 = 0; offset < shared; offset += 8) {
    const difference = load<u64>(left + offset) ^ load<u64>(right + offset);
    if (difference === 0) continue;
    const at = offset + (u32(ctz(difference)) >> 3);
    if (at < shared) return i32(load<u8>(left + at)) - i32(load<u8>(right + at));
  }
  return i32(leftLength - rightLength);
}

const GOLDEN_RATIO: u64 = (u64(0x9e3779b9) << 32) | 0x7f4a7c15;

/** One step of the hashes that never leave a query. Both halves of the result depend on all the bits. */
export function stir(bits: u64): u64 {
  const product = bits * GOLDEN_RATIO;
  return product ^ (product >> 32);
}

function stirVector(hash: u64, bytes: v128): u64 {
  return stir(stir(stir(hash ^ i64x2.extract_lane(bytes, 0))) ^ i64x2.extract_lane(bytes, 1));
}

export function hashBytes(at: usize, length: u32): u32 {
  let hash = u64(length) << 56;
  for (; length > 16; length -= 16, at += 16) hash = stirVector(hash, v128.load(at));
  return u32(stir(stirVector(hash, v128.and(v128.load(at), firstBytes(length)))));
}

/** Leaves the bytes after the copy as they are. */
export function copyExactly(to: usize, from: usize, length: u32): void {
  if (length <= 16) {
    v128.store(to, v128.bitselect(v128.load(from), v128.load(to), firstBytes(length)));
    return;
  }
  const last = length - 16;
  for (let offset: u32 = 0; offset < last; offset += 16) v128.store(to + offset, v128.load(from + offset));
  v128.store(to + last, v128.load(from + last));
}

/**
 * Writes where each row's string would end if they were laid one after another from `start`, and returns where the last
 * would. A null takes no room.
 */
export function measureStrings(column: Column, count: u32, start: u32, to: usize): f64 {
  const codes = listOf(column.codes);
  const nulls = nullsOf(column);
  const starts = column.starts;
  const ends = column.ends;
  let end = u64(start);
  for (let row: u32 = 0; row < count; row++) {
    if (load<u8>(nulls + row) === 0) end += wordAt(ends, wordAt(codes, row)) - wordAt(starts, wordAt(codes, row));
    setWord(to, row, u32(end));
  }
  return f64(end);
}

/** Copies the string of each row `n` to the range from `offsets[n]` to `offsets[n + 1]` of `bytes`. */
export function packStrings(column: Column, count: u32, offsets: usize, bytes: usize): void {
  const codes = listOf(column.codes);
  const starts = column.starts;
  const source = column.values;
  let start = wordAt(offsets, 0);
  for (let row: u32 = 0; row < count; row++) {
    const end = wordAt(offsets, row + 1);
    if (end > start) copyVectors(bytes + start, source + wordAt(starts, wordAt(codes, row)), end - start);
    start = end;
  }
}
