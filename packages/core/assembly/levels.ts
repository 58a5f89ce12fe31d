/**
 * A Parquet page stores no value for a null. These find which rows are null from their definition levels, and where
 * each row's value lies. A null row takes the value before it, or the first, so that it has something valid to convert.
 */
import { unpack } from "./bit-packing";
import { OUT_OF_RANGE, openRun, READ, Runs } from "./runs";

/** Multiplying eight bytes of 0 or 1 by this gives, in each byte, their sum up to there. */
const EACH_BYTE: u64 = (u64(0x01010101) << 32) | 0x01010101;

/** For each byte of eight packed levels of one bit, the eight bytes that mark its zeros. */
const NULLS_OF_BITS = memory.data(256 * 8, 8);
for (let bit: u32 = 0; bit < 256 * 8; bit++) store<u8>(NULLS_OF_BITS + bit, ~((bit >> 3) >> (bit & 7)) & 1);

/** Reads `count` levels, and sets a byte for each: 1 unless it is `defined`. `spare` has room for a word for each. */
export function readNulls(runs: Runs, count: u32, defined: u32, to: usize, spare: usize): i32 {
  const end = to + count;
  while (to < end) {
    if (runs.used === runs.length && runs.width > 0 && runs.width <= 8) to = markShortRuns(runs, defined, to, end);
    if (to === end) break;
    const status = openRun(runs);
    if (status !== READ) return status;
    const step = min(u32(end - to), runs.length - runs.used);
    if (runs.packedAt === 0) {
      const marks = i8x16.splat(i8(runs.value !== defined));
      for (let at: u32 = 0; at < step; at += 16) v128.store(to + at, marks);
    } else if (runs.width === 1 && defined === 1) {
      markBits(runs.packedAt + (runs.used >> 3), runs.used & 7, step, to);
    } else {
      if (unpack(runs.packedAt, runs.width, runs.used, step, spare) >= runs.limit) return OUT_OF_RANGE;
      for (let at: u32 = 0; at < step; at++) store<u8>(to + at, load<u32>(spare + (at << 2)) !== defined);
    }
    runs.used += step;
    to += step;
  }
  return READ;
}

/** Takes whole runs of one repeated level, without a branch on their length, which is under 64. */
function markShortRuns(runs: Runs, defined: u32, to: usize, end: usize): usize {
  const limit = runs.limit;
  const last = runs.end - 1;
  let at = runs.nextRun;
  for (; at < last; at += 2) {
    const header: u32 = load<u8>(at);
    const level: u32 = load<u8>(at, 1);
    const next = to + (header >> 1);
    if ((header & 0x81) !== 0 || next > end || level >= limit) break;
    const marks = i8x16.splat(i8(level !== defined));
    v128.store(to, marks);
    v128.store(to, marks, 16);
    v128.store(to, marks, 32);
    v128.store(to, marks, 48);
    to = next;
  }
  runs.nextRun = at;
  return to;
}

function markBits(at: usize, shift: u32, count: u32, to: usize): void {
  for (const end = to + count; to < end; to += 8, at++) {
    store<u64>(to, load<u64>(NULLS_OF_BITS + (((u32(load<u16>(at)) >> shift) & 255) << 3)));
  }
}

/** Returns how many rows are not null. `before` gets a word for each eight rows: how many rows before them are null. */
export function countValues(nulls: usize, count: u32, before: usize): u32 {
  store<u64>(nulls + count, 0);
  let total: u32 = 0;
  for (const end = nulls + count; nulls < end; nulls += 8, before += 4) {
    store<u32>(before, total);
    total += u32((load<u64>(nulls) * EACH_BYTE) >> 56);
  }
  return count - total;
}

/** For each pattern of nulls among four rows of words, and then among two of 8 bytes, where each byte comes from. */
const WORD_SOURCES = memory.data(16 * 16, 16);
const PAIR_SOURCES = memory.data(4 * 16, 16);
listSources(WORD_SOURCES, 4);
listSources(PAIR_SOURCES, 8);

/** The bytes are counted from the value of the first row, which is the value before if that row is null. */
function listSources(table: usize, width: u32): void {
  for (let at: u32 = 0; at < 16 << (16 / width); at++) {
    const row = (at & 15) / width;
    const nullsAfterFirst = popcnt((at >> 4) & ((2 << row) - 2));
    store<u8>(table + at, (row - nullsAfterFirst) * width + (at % width));
  }
}

/**
 * Moves the `defined` values of `width` bytes, 4 or 8, to their rows, where they lie. It works from the end, so that no
 * value is overwritten before it has moved. `countValues` must have been called, and the first row's value is put in
 * all the null rows before it.
 */
export function spreadValues(values: usize, width: u32, nulls: usize, count: u32, defined: u32): void {
  const first = load<u64>(values);
  const rows = (count + 3) & ~3;
  let from = values + (defined + rows - count) * width;
  let to = values + rows * width;
  if (width === 4) {
    for (let at = nulls + rows - 4; to > values; at -= 4) {
      const marks = load<u32>(at);
      from -= 16 - (((marks * 0x01010101) >> 24) << 2);
      to -= 16;
      const sources = v128.load(WORD_SOURCES + (((marks * 0x01020408) >> 24) << 4));
      v128.store(to, v128.swizzle(v128.load(from - ((marks & 1) << 2)), sources));
    }
  } else {
    for (let at = nulls + rows - 2; to > values; at -= 2) {
      const marks: u32 = load<u16>(at);
      from -= 16 - (((marks & 1) + (marks >> 8)) << 3);
      to -= 16;
      const sources = v128.load(PAIR_SOURCES + (((marks | (marks >> 7)) & 3) << 4));
      v128.store(to, v128.swizzle(v128.load(from - ((marks & 1) << 3)), sources));
    }
  }
  for (; load<u8>(nulls) !== 0; nulls++, to += width) {
    if (width === 4) store<u32>(to, u32(first));
    else store<u64>(to, first);
  }
}

/** Replaces each of `rows` by the position of its value, and gathers their bytes of `nulls`. Says whether any is null. */
export function pickRanks(nulls: usize, before: usize, rows: usize, count: u32, to: usize): bool {
  let any: u32 = 0;
  for (const end = to + count; to < end; to++, rows += 4) {
    const row = load<u32>(rows);
    // The shift drops the rows after this one, and leaves its own byte at the top.
    const marks = load<u64>(nulls + (row & ~7)) << ((~row & 7) << 3);
    const rank = i32(row - load<u32>(before + ((row >> 3) << 2)) - u32((marks * EACH_BYTE) >> 56));
    store<u32>(rows, rank & ~(rank >> 31));
    store<u8>(to, u32(marks >> 56));
    any |= u32(marks >> 56);
  }
  return any !== 0;
}
