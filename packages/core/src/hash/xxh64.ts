/**
 * XXH64. V8 does BigInt arithmetic in registers when each result is cut to 64 bits and no loop carries one, so the hash
 * and the input lie in arrays.
 */
import { copyBytes } from "../columns/bytes.js";

/** The seed before `hashRange`, and the hash after it. */
export const xxh64State = new BigUint64Array(1);

const PRIMES = BigUint64Array.of(
  0n,
  0x9e3779b185ebca87n,
  0xc2b2ae3d27d4eb4fn,
  0x165667b19e3779f9n,
  0x85ebca77c2b2ae63n,
  0x27d4eb2f165667c5n,
);

const STRIPE_BYTES = 32;
const lanes = new BigUint64Array(4);
const input = new BigUint64Array(4);
const inputBytes = new Uint8Array(input.buffer);
const inputHalves = new Uint32Array(input.buffer);

function setInput(value: number): void {
  inputHalves[0] = value;
  inputHalves[1] = 0;
}

function round(lane: bigint, word: bigint): bigint {
  const sum = BigInt.asUintN(64, lane + word * PRIMES[2]);
  return BigInt.asUintN(64, ((sum << 31n) | (sum >> 33n)) * PRIMES[1]);
}

function hashStripes(bytes: Uint8Array, start: number, end: number): void {
  const seed = xxh64State[0];
  lanes[0] = BigInt.asUintN(64, seed + PRIMES[1] + PRIMES[2]);
  lanes[1] = BigInt.asUintN(64, seed + PRIMES[2]);
  lanes[2] = seed;
  lanes[3] = BigInt.asUintN(64, seed - PRIMES[1]);
  for (let at = start; at < end; at += STRIPE_BYTES) {
    copyBytes(bytes, at, at + STRIPE_BYTES, inputBytes, 0);
    for (let lane = 0; lane < 4; lane++) lanes[lane] = round(lanes[lane], input[lane]);
  }
  xxh64State[0] = BigInt.asUintN(
    64,
    ((lanes[0] << 1n) | (lanes[0] >> 63n)) +
      ((lanes[1] << 7n) | (lanes[1] >> 57n)) +
      ((lanes[2] << 12n) | (lanes[2] >> 52n)) +
      ((lanes[3] << 18n) | (lanes[3] >> 46n)),
  );
  for (let lane = 0; lane < 4; lane++)
    xxh64State[0] = BigInt.asUintN(64, (xxh64State[0] ^ round(0n, lanes[lane])) * PRIMES[1] + PRIMES[4]);
}

export function hashRange(bytes: Uint8Array, start: number, end: number): void {
  const state = xxh64State;
  const rest = (end - start) % STRIPE_BYTES;
  if (rest < end - start) hashStripes(bytes, start, end - rest);
  else state[0] = BigInt.asUintN(64, state[0] + PRIMES[5]);
  setInput(end - start);
  state[0] = BigInt.asUintN(64, state[0] + input[0]);
  copyBytes(bytes, end - rest, end, inputBytes, 0);
  for (let word = 0; word < rest >> 3; word++) {
    const mixed = BigInt.asUintN(64, state[0] ^ round(0n, input[word]));
    state[0] = BigInt.asUintN(64, ((mixed << 27n) | (mixed >> 37n)) * PRIMES[1] + PRIMES[4]);
  }
  if (rest & 4) {
    setInput(inputHalves[(rest >> 3) * 2]);
    const mixed = BigInt.asUintN(64, state[0] ^ (input[0] * PRIMES[1]));
    state[0] = BigInt.asUintN(64, ((mixed << 23n) | (mixed >> 41n)) * PRIMES[2] + PRIMES[3]);
  }
  for (let at = end - (rest & 3); at < end; at++) {
    setInput(bytes[at]);
    const mixed = BigInt.asUintN(64, state[0] ^ (input[0] * PRIMES[5]));
    state[0] = BigInt.asUintN(64, ((mixed << 11n) | (mixed >> 53n)) * PRIMES[1]);
  }
  state[0] = BigInt.asUintN(64, (state[0] ^ (state[0] >> 33n)) * PRIMES[2]);
  state[0] = BigInt.asUintN(64, (state[0] ^ (state[0] >> 29n)) * PRIMES[3]);
  state[0] = BigInt.asUintN(64, state[0] ^ (state[0] >> 32n));
}
