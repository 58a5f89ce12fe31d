/** Spark's Murmur3 of any value. The arithmetic is in `assembly/murmur3.ts`. */

import type { DataType } from "../../base/types/data-type.js";
import { isNested } from "../../base/types/data-type.js";
import type { Exact, Value } from "../../base/types/value.js";
import { layoutOf, needs128Bits } from "../../data/columns/column.js";
import { writeWide } from "../../data/columns/wide.js";
import { wasm } from "../../data/wasm/instance.js";
import { REACH_BYTES, reach } from "../../data/wasm/reach.js";
import type { Emitter, Operand } from "../codegen/emitter.js";
import { hashedAs, isHashedAsOther } from "./hashed-as.js";

export const MURMUR3_SEED = 42;

function hashInt(value: number, seed: number): number {
  return wasm().murmur3Int(value, seed) | 0;
}

function hashHalves(low: number, high: number, seed: number): number {
  return wasm().murmur3Long(low, high, seed) | 0;
}

function hashLong(value: Exact, seed: number): number {
  if (typeof value === "number") return hashHalves(value | 0, Math.floor(value / 2 ** 32) | 0, seed);
  return hashHalves(Number(BigInt.asIntN(32, value)), Number(value >> 32n), seed);
}

const wideWords = new Int32Array(4);

function hashDecimal(value: Exact, seed: number): number {
  if (typeof value === "number") {
    const sign = value < 0 ? -1 : 0;
    return wasm().murmur3Decimal(value | 0, Math.floor(value / 2 ** 32) | 0, sign, sign, seed) | 0;
  }
  writeWide(wideWords, 0, value);
  return wasm().murmur3Decimal(wideWords[0], wideWords[1], wideWords[2], wideWords[3], seed) | 0;
}

const bits = new DataView(new ArrayBuffer(8));

function hashFloat(value: number, seed: number): number {
  bits.setFloat32(0, value + 0);
  return hashInt(Number.isNaN(value) ? 0x7fc00000 : bits.getInt32(0), seed);
}

function hashDouble(value: number, seed: number): number {
  if (Number.isNaN(value)) return hashHalves(0, 0x7ff80000, seed);
  bits.setFloat64(0, value + 0);
  return hashHalves(bits.getInt32(4), bits.getInt32(0), seed);
}

export function murmur3Bytes(bytes: Uint8Array, start: number, end: number, seed: number, isStandard = false): number {
  let [at, hash] = [start, seed];
  for (; end - at > REACH_BYTES; at += REACH_BYTES)
    hash = wasm().updateMurmur3(reach(bytes, at, at + REACH_BYTES), REACH_BYTES, hash);
  return wasm().finishMurmur3(reach(bytes, at, end), end - at, hash, end - start, +isStandard) | 0;
}

/** The published algorithm with the seed 0, as Iceberg uses it. Spark's differs in how it takes the last few bytes. */
export function standardMurmur3(bytes: Uint8Array): number {
  return murmur3Bytes(bytes, 0, bytes.length, 0, true);
}

function hashValue(type: DataType, value: Value, seed: number): number {
  if (value === null) return seed;
  if (isHashedAsOther(type)) return hashValue(...hashedAs(type, value), seed);
  const items = value as readonly Value[];
  switch (type.kind) {
    case "array":
      return items.reduce<number>((hash, item) => hashValue(type.element, item, hash), seed);
    case "struct":
      return type.fields.reduce((hash, field, index) => hashValue(field.type, items[index], hash), seed);
    case "map":
      return (items as readonly Value[][]).reduce(
        (hash, [key, item]) => hashValue(type.value, item, hashValue(type.key, key, hash)),
        seed,
      );
    case "float":
      return hashFloat(value as number, seed);
    case "double":
      return hashDouble(value as number, seed);
  }
  if (layoutOf(type) === "int") return hashInt(Number(value), seed);
  if (layoutOf(type) === "exact") return (needs128Bits(type) ? hashDecimal : hashLong)(value as Exact, seed);
  const bytes = Buffer.from(value as string);
  return murmur3Bytes(bytes, 0, bytes.length, seed);
}

/** Generates the hash of an operand, which is `seed` for null, and returns its name. */
export function emitMurmur3(code: Emitter, input: Operand, seed: string): string {
  const { type, value } = input;
  let hash: string;
  if (isNested(type) || isHashedAsOther(type))
    hash = `${code.bind(hashValue)}(${code.bind(type)}, ${code.box(input)}, ${seed})`;
  else if (layoutOf(type) === "bytes")
    hash = `${code.bind(murmur3Bytes)}(${value}, ${input.start}, ${input.end}, ${seed})`;
  else if (layoutOf(type) === "int") hash = `${code.bind(hashInt)}(${value} | 0, ${seed})`;
  else if (layoutOf(type) === "exact")
    hash = `${code.bind(needs128Bits(type) ? hashDecimal : hashLong)}(${value}, ${seed})`;
  else hash = `${code.bind(type.kind === "float" ? hashFloat : hashDouble)}(${value}, ${seed})`;
  return code.constant(`${input.isNull} ? ${seed} : ${hash}`);
}

/** Whether Spark hashes a value of this type as it lies in our columns, so that the kernel `hashColumn` can take it. */
export function isHashedAsStored(type: DataType): boolean {
  return !isNested(type) && !isHashedAsOther(type) && type.kind !== "float";
}
