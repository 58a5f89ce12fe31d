import type { Exact, Value } from "../../../base/types/value.js";
import { twosComplementBytes } from "../../../expression/hash/hashed-as.js";
import { standardMurmur3 } from "../../../expression/hash/murmur3.js";
import type { Shape } from "../snapshot/shapes.js";

/** The bucket of a value, by the hash that the specification defines for its type. */
export function bucketOf(field: Shape, value: Value, buckets: number): number | undefined {
  const bytes = hashedBytes(field, value);
  return bytes && buckets > 0 ? (standardMurmur3(bytes) & 0x7fffffff) % buckets : undefined;
}

function hashedBytes({ type, isUuid }: Shape, value: Value): Uint8Array | undefined {
  if (typeof value === "string") return isUuid ? Buffer.from(value.replaceAll("-", ""), "hex") : Buffer.from(value);
  if (value instanceof Uint8Array) return value;
  if (type.kind === "decimal") return twosComplementBytes(value as Exact);
  if (!["int", "bigint", "date", "time", "timestamp", "timestamp_ntz"].includes(type.kind)) return undefined;
  const bytes = Buffer.alloc(8);
  bytes.writeBigInt64LE(BigInt.asIntN(64, BigInt(value as Exact)));
  return bytes;
}
