/** Spark's `xxhash64`: XXH64 of each value's bytes, seeded with the hash so far. */
import { bufferOf } from "../../columns/bytes.js";
import { layoutOf, needs128Bits } from "../../columns/column.js";
import { isNested } from "../../columns/nested.js";
import { twosComplementBytes } from "../../hash/murmur3.js";
import { hashRange } from "../../hash/xxh64.js";
import type { DataType } from "../../types/data-type.js";
import type { Exact, Value } from "../../types/value.js";
import { innerTypes } from "../type-classes.js";

export const XXHASH_SEED = 42n;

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
  else if (typeof value === "bigint") doubleWord.writeBigInt64LE(value);
  else doubleWord.writeInt32LE(Math.floor(number / 2 ** 32), doubleWord.writeInt32LE(number | 0));
  return layout === "int" || type.kind === "float" ? word : doubleWord;
}

/** Turns `xxh64State` from the seed into the hash. */
export function hashValue(type: DataType, value: Value): void {
  if (value === null) return;
  if (isNested(type)) {
    const types = innerTypes(type);
    const items = type.kind === "map" ? (value as Value[][]).flat() : (value as Value[]);
    for (const [index, item] of items.entries()) hashValue(types[index % types.length], item);
    return;
  }
  const bytes = bytesOf(type, value);
  hashRange(bytes, 0, bytes.length);
}
