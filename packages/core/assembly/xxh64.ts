/** XXH64. Each value is hashed with the hash so far as its seed, as Spark's `xxhash64` does. One hash is in progress at a time. */

const PRIME_1: u64 = (u64(0x9e3779b1) << 32) | 0x85ebca87;
const PRIME_2: u64 = (u64(0xc2b2ae3d) << 32) | 0x27d4eb4f;
const PRIME_3: u64 = (u64(0x165667b1) << 32) | 0x9e3779f9;
const PRIME_4: u64 = (u64(0x85ebca77) << 32) | 0xc2b2ae63;
const PRIME_5: u64 = (u64(0x27d4eb2f) << 32) | 0x165667c5;

const STRIPE_BYTES: u32 = 32;
/** Four words, each of which takes in every fourth word of a long value. */
const LANES = memory.data(STRIPE_BYTES, 16);

let current: u64 = 0;

export function seedXxh64(seed: u32): void {
  current = seed;
}

export function currentXxh64(): i64 {
  return current;
}

/** For HyperLogLog: the hash's first `bits` times 256, plus the position from 1 of the first one among the others. */
export function rankXxh64(bits: u32): u32 {
  const rest = (current << bits) | (u64(1) << (bits - 1));
  return (u32(current >> (64 - bits)) << 8) | (u32(clz<u64>(rest)) + 1);
}

function round(lane: u64, word: u64): u64 {
  return rotl<u64>(lane + word * PRIME_2, 31) * PRIME_1;
}

function addLong(hash: u64, word: u64): u64 {
  return rotl<u64>(hash ^ round(0, word), 27) * PRIME_1 + PRIME_4;
}

function addInt(hash: u64, word: u32): u64 {
  return rotl<u64>(hash ^ (u64(word) * PRIME_1), 23) * PRIME_2 + PRIME_3;
}

function finish(hash: u64): void {
  hash = (hash ^ (hash >> 33)) * PRIME_2;
  hash = (hash ^ (hash >> 29)) * PRIME_3;
  current = hash ^ (hash >> 32);
}

export function xxh64Int(word: u32): void {
  finish(addInt(current + PRIME_5 + 4, word));
}

export function xxh64Long(low: u32, high: u32): void {
  finish(addLong(current + PRIME_5 + 8, (u64(high) << 32) | low));
}

/** Takes in the whole stripes among `length` bytes, which come after `done` bytes of the same value. */
export function updateXxh64(at: usize, length: u32, done: u32): void {
  if (done === 0) {
    v128.store(LANES, i64x2(current + PRIME_1 + PRIME_2, current + PRIME_2));
    v128.store(LANES, i64x2(current, current - PRIME_1), 16);
  }
  for (let offset: u32 = 0; offset < (length & ~(STRIPE_BYTES - 1)); offset += 8) {
    const lane = LANES + (offset & (STRIPE_BYTES - 1));
    store<u64>(lane, round(load<u64>(lane), load<u64>(at + offset)));
  }
}

function joinLanes(): u64 {
  let hash = rotl<u64>(load<u64>(LANES), 1) + rotl<u64>(load<u64>(LANES, 8), 7);
  hash += rotl<u64>(load<u64>(LANES, 16), 12) + rotl<u64>(load<u64>(LANES, 24), 18);
  for (let lane = LANES; lane < LANES + STRIPE_BYTES; lane += 8)
    hash = (hash ^ round(0, load<u64>(lane))) * PRIME_1 + PRIME_4;
  return hash;
}

/** Takes in the last bytes of a value. */
export function finishXxh64(at: usize, length: u32, done: u32): void {
  const end = at + length;
  let hash = current + PRIME_5;
  if (done + length >= STRIPE_BYTES) {
    updateXxh64(at, length, done);
    hash = joinLanes();
  }
  hash += done + length;
  for (at += length & ~(STRIPE_BYTES - 1); at + 8 <= end; at += 8) hash = addLong(hash, load<u64>(at));
  if (at + 4 <= end) {
    hash = addInt(hash, load<u32>(at));
    at += 4;
  }
  for (; at < end; at++) hash = rotl<u64>(hash ^ (u64(load<u8>(at)) * PRIME_5), 11) * PRIME_1;
  finish(hash);
}
