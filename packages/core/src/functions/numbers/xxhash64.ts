/** Spark's `xxhash64`: XXH64 of each value's bytes, seeded with the hash so far. */
import { bufferOf } from "../../columns/bytes.js";
import { layoutOf, needs128Bits } from "../../columns/column.js";
import { isNested } from "../../columns/nested.js";
import { twosComplementBytes } from "../../hash/murmur3.js";
import type { DataType } from "../../types/data-type.js";
import type { Exact, Value } from "../../types/value.js";
import { innerTypes } from "../type-classes.js";

export const XXHASH_SEED = 42n;

const PRIME_1 = 0x9e3779b185ebca87n;
const PRIME_2 = 0xc2b2ae3d27d4eb4fn;
const PRIME_3 = 0x165667b19e3779f9n;
const PRIME_4 = 0x85ebca77c2b2ae63n;
const PRIME_5 = 0x27d4eb2f165667c5n;

function wrap(value: bigint): bigint {
  return BigInt.asUintN(64, value);
}

function rotate(value: bigint, bits: bigint): bigint {
  return wrap(value << bits) | (wrap(value) >> (64n - bits));
}

function round(lane: bigint, input: bigint): bigint {
  return wrap(rotate(wrap(lane + input * PRIME_2), 31n) * PRIME_1);
}

function hashStripes(bytes: Buffer, seed: bigint): bigint {
  const lanes = [seed + PRIME_1 + PRIME_2, seed + PRIME_2, seed, seed - PRIME_1];
  for (let at = 0; at + 32 <= bytes.length; at += 32) {
    for (let lane = 0; lane < 4; lane++) lanes[lane] = round(lanes[lane], bytes.readBigUInt64LE(at + 8 * lane));
  }
  const joined = rotate(lanes[0], 1n) + rotate(lanes[1], 7n) + rotate(lanes[2], 12n) + rotate(lanes[3], 18n);
  return lanes.reduce((hash, lane) => wrap((hash ^ round(0n, lane)) * PRIME_1 + PRIME_4), joined);
}

function hashBytes(bytes: Buffer, seed: bigint): bigint {
  const { length } = bytes;
  let hash = wrap((length >= 32 ? hashStripes(bytes, seed) : seed + PRIME_5) + BigInt(length));
  let at = length - (length % 32);
  for (; at + 8 <= length; at += 8)
    hash = wrap(rotate(hash ^ round(0n, bytes.readBigUInt64LE(at)), 27n) * PRIME_1 + PRIME_4);
  for (; at + 4 <= length; at += 4)
    hash = wrap(rotate(hash ^ wrap(BigInt(bytes.readUInt32LE(at)) * PRIME_1), 23n) * PRIME_2 + PRIME_3);
  for (; at < length; at++) hash = wrap(rotate(hash ^ wrap(BigInt(bytes[at]) * PRIME_5), 11n) * PRIME_1);
  hash = wrap((hash ^ (hash >> 33n)) * PRIME_2);
  hash = wrap((hash ^ (hash >> 29n)) * PRIME_3);
  return hash ^ (hash >> 32n);
}

const word = Buffer.alloc(4);
const doubleWord = Buffer.alloc(8);

function bytesOf(type: DataType, value: Value): Buffer {
  const layout = layoutOf(type);
  if (layout === "bytes") return Buffer.from(value as string);
  if (needs128Bits(type)) return bufferOf(twosComplementBytes(value as Exact));
  const number = Number.isNaN(value) ? Number.NaN : Number(value) + 0;
  if (type.kind === "float") word.writeFloatLE(number);
  else if (type.kind === "double") doubleWord.writeDoubleLE(number);
  else if (layout === "int") word.writeInt32LE(number);
  else doubleWord.writeBigInt64LE(BigInt(value as Exact));
  return layout === "int" || type.kind === "float" ? word : doubleWord;
}

/** The unsigned hash. */
export function xxhash64(type: DataType, value: Value, seed: bigint): bigint {
  if (value === null) return seed;
  if (!isNested(type)) return hashBytes(bytesOf(type, value), seed);
  const types = innerTypes(type);
  const items = type.kind === "map" ? (value as Value[][]).flat() : (value as Value[]);
  return items.reduce<bigint>((hash, item, index) => xxhash64(types[index % types.length], item, hash), seed);
}
