/** Spark's Murmur3 (x86, 32 bits). Unlike the standard one, it mixes a string's last bytes one at a time, signed. */
import {
  BYTES,
  Column,
  highBitsOf,
  INT,
  IS_128_BITS,
  int64sOf,
  listOf,
  nullLanes,
  nullsOf,
  setWord,
  wordAt,
} from "./column";

import { hashBytes, stir } from "./strings";

const FIRST_SCRAMBLER: u32 = 0xcc9e2d51;
const SECOND_SCRAMBLER: u32 = 0x1b873593;
const ADDEND: u32 = 0xe6546b64;
const FIRST_FINISHER: u32 = 0x85ebca6b;
const SECOND_FINISHER: u32 = 0xc2b2ae35;

function scramble(word: u32): u32 {
  return rotl<u32>(word * FIRST_SCRAMBLER, 15) * SECOND_SCRAMBLER;
}

function mix(hash: u32, word: u32): u32 {
  return rotl<u32>(hash ^ scramble(word), 13) * 5 + ADDEND;
}

function finish(hash: u32, length: u32): u32 {
  hash ^= length;
  hash = (hash ^ (hash >> 16)) * FIRST_FINISHER;
  hash = (hash ^ (hash >> 13)) * SECOND_FINISHER;
  return hash ^ (hash >> 16);
}

export function murmur3Int(value: u32, seed: u32): u32 {
  return finish(mix(seed, value), 4);
}

export function murmur3Long(low: u32, high: u32, seed: u32): u32 {
  return finish(mix(mix(seed, low), high), 8);
}

/** Takes in the whole words among `length` bytes. */
export function updateMurmur3(at: usize, length: u32, hash: u32): u32 {
  for (const end = at + (length & ~3); at < end; at += 4) hash = mix(hash, load<u32>(at));
  return hash;
}

/** Takes in the last bytes of a value. `isStandard` asks for the published algorithm in place of Spark's. */
export function finishMurmur3(at: usize, length: u32, hash: u32, totalLength: u32, isStandard: bool): u32 {
  hash = updateMurmur3(at, length, hash);
  const end = at + length;
  at += length & ~3;
  if (isStandard) hash ^= scramble(load<u32>(at) & ((1 << ((length & 3) << 3)) - 1));
  else for (; at < end; at++) hash = mix(hash, i32(load<i8>(at)));
  return finish(hash, totalLength);
}

const BIG_ENDIAN = memory.data(16, 16);

/** Spark hashes a decimal of over 18 digits as its shortest big-endian bytes that still have a sign bit. */
function hash128Bits(low: i64, high: i64, seed: u32): u32 {
  const sign = high >> 63;
  const signBits = u32(high === sign ? 64 + clz<i64>(low ^ sign) : clz<i64>(high ^ sign));
  const length = ((128 - signBits) >> 3) + 1;
  store<i64>(BIG_ENDIAN, bswap<i64>(high));
  store<i64>(BIG_ENDIAN, bswap<i64>(low), 8);
  return finishMurmur3(BIG_ENDIAN + 16 - length, length, seed, length, false);
}

/** The four words of the unscaled value come lowest first. */
export function murmur3Decimal(first: u32, second: u32, third: u32, fourth: u32, seed: u32): u32 {
  return hash128Bits((i64(second) << 32) | first, (i64(fourth) << 32) | third, seed);
}

function rotateLanes(lanes: v128, bits: i32): v128 {
  return v128.or(i32x4.shl(lanes, bits), i32x4.shr_u(lanes, 32 - bits));
}

/** `mix` and `finish` for four rows at once. */
function mixLanes(hashes: v128, words: v128): v128 {
  const rotated = rotateLanes(i32x4.mul(words, i32x4.splat(FIRST_SCRAMBLER)), 15);
  const mixed = rotateLanes(v128.xor(hashes, i32x4.mul(rotated, i32x4.splat(SECOND_SCRAMBLER))), 13);
  return i32x4.add(i32x4.add(i32x4.shl(mixed, 2), mixed), i32x4.splat(ADDEND));
}

function finishLanes(hashes: v128, length: u32): v128 {
  hashes = v128.xor(hashes, i32x4.splat(length));
  hashes = i32x4.mul(v128.xor(hashes, i32x4.shr_u(hashes, 16)), i32x4.splat(FIRST_FINISHER));
  hashes = i32x4.mul(v128.xor(hashes, i32x4.shr_u(hashes, 13)), i32x4.splat(SECOND_FINISHER));
  return v128.xor(hashes, i32x4.shr_u(hashes, 16));
}

/**
 * Replaces each row's seed with the hash of its value. A null leaves the seed as it is. Unless `isSparks`, strings get
 * another hash, which takes a third of the time.
 */
export function hashColumn(column: Column, count: u32, isSparks: bool, hashes: usize): void {
  if (column.form === BYTES) {
    hashStrings(column, count, isSparks, hashes);
    return;
  }
  const nulls = nullsOf(column);
  const isInt = column.form === INT;
  const values = isInt ? column.values : int64sOf(column, 0, count);
  if (column.traits & IS_128_BITS) {
    for (let row: u32 = 0; row < count; row++) {
      if (load<u8>(nulls + row) !== 0) continue;
      const low = load<i64>(values + (row << 3));
      setWord(hashes, row, hash128Bits(low, highBitsOf(column, row, low), wordAt(hashes, row)));
    }
    return;
  }
  for (let row: u32 = 0; row < count; row += 4, hashes += 16) {
    const seeds = v128.load(hashes);
    let mixed: v128;
    if (isInt) mixed = mixLanes(seeds, v128.load(values + (row << 2)));
    else {
      const first = v128.load(values + (row << 3));
      const second = v128.load(values + (row << 3), 16);
      mixed = mixLanes(seeds, i32x4.shuffle(first, second, 0, 2, 4, 6));
      mixed = mixLanes(mixed, i32x4.shuffle(first, second, 1, 3, 5, 7));
    }
    const finished = finishLanes(mixed, isInt ? 4 : 8);
    v128.store(hashes, v128.bitselect(seeds, finished, nullLanes(nulls, row)));
  }
}

function hashStrings(column: Column, count: u32, isSparks: bool, hashes: usize): void {
  const nulls = nullsOf(column);
  const codes = listOf(column.codes);
  const starts = column.starts;
  const ends = column.ends;
  const bytes = column.values;
  for (let row: u32 = 0; row < count; row++) {
    if (load<u8>(nulls + row) !== 0) continue;
    const start = wordAt(starts, wordAt(codes, row));
    const length = wordAt(ends, wordAt(codes, row)) - start;
    const seed = wordAt(hashes, row);
    if (isSparks) setWord(hashes, row, inline.always(finishMurmur3(bytes + start, length, seed, length, false)));
    else setWord(hashes, row, u32(stir((u64(seed) << 32) | inline.always(hashBytes(bytes + start, length)))));
  }
}

/** Spark's `pmod(hash, partitions)` for each row. It multiplies by a reciprocal, which is exact for 31 bits. */
export function divideHashes(hashes: usize, count: u32, partitions: u32, to: usize): void {
  const shift = 63 - clz(partitions - 1);
  const reciprocals = i32x4.splat(u32(((u64(1) << shift) + partitions - 1) / partitions));
  const divisors = i32x4.splat(partitions);
  for (const end = to + (count << 2); to < end; to += 16, hashes += 16) {
    const signs = i32x4.shr_s(v128.load(hashes), 31);
    const sizes = v128.xor(v128.load(hashes), signs);
    const low = i64x2.shr_u(i64x2.extmul_low_i32x4_u(sizes, reciprocals), shift);
    const high = i64x2.shr_u(i64x2.extmul_high_i32x4_u(sizes, reciprocals), shift);
    const rests = i32x4.sub(sizes, i32x4.mul(i32x4.shuffle(low, high, 0, 2, 4, 6), divisors));
    v128.store(to, i32x4.add(v128.xor(rests, signs), v128.and(divisors, signs)));
  }
}
