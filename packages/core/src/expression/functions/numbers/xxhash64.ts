/** Spark's `xxhash64`: XXH64 of each value's bytes, seeded with the hash so far. */

import type { DataType } from "../../../base/types/data-type.js";
import { isNested } from "../../../base/types/data-type.js";
import { innerTypes } from "../../../base/types/type-classes.js";
import type { Exact, Value } from "../../../base/types/value.js";
import { bufferOf } from "../../../data/columns/bytes.js";
import { layoutOf, needs128Bits } from "../../../data/columns/column.js";
import { hashedAs, isHashedAsOther, twosComplementBytes } from "../../hash/hashed-as.js";
import { hashInt, hashLong, hashRange } from "../../hash/xxh64.js";

const bits = new DataView(new ArrayBuffer(8));

function hashFloating(type: DataType, value: number): void {
  const number = Number.isNaN(value) ? Number.NaN : value + 0;
  if (type.kind === "float") {
    bits.setFloat32(0, number);
    hashInt(bits.getInt32(0));
  } else {
    bits.setFloat64(0, number);
    hashLong(bits.getInt32(4), bits.getInt32(0));
  }
}

/** Adds a value to the hash that is in progress. */
export function hashValue(type: DataType, value: Value): void {
  if (value === null) return;
  if (isHashedAsOther(type)) {
    hashValue(...hashedAs(type, value));
    return;
  }
  if (isNested(type)) {
    const types = innerTypes(type);
    const items = type.kind === "map" ? (value as Value[][]).flat() : (value as Value[]);
    for (const [index, item] of items.entries()) hashValue(types[index % types.length], item);
    return;
  }
  const layout = layoutOf(type);
  if (layout === "bytes" || needs128Bits(type)) {
    const bytes = layout === "bytes" ? Buffer.from(value as string) : bufferOf(twosComplementBytes(value as Exact));
    hashRange(bytes, 0, bytes.length);
  } else if (layout === "float") hashFloating(type, value as number);
  else if (layout === "int") hashInt(Number(value));
  else if (typeof value === "bigint") hashLong(Number(BigInt.asIntN(32, value)), Number(value >> 32n));
  else hashLong((value as number) | 0, Math.floor((value as number) / 2 ** 32) | 0);
}
