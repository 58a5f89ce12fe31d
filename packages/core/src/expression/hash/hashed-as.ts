/** Spark stores TIME, calendar intervals and long decimals differently from us, and its hashes are of what it stores. */

import { BIGINT, type DataType, INT, structOf } from "../../base/types/data-type.js";
import { type Exact, toExact, type Value } from "../../base/types/value.js";
import { unpackInterval } from "../../data/time/calendar-interval.js";

const INTERVAL_PARTS = structOf({ micros: BIGINT, days: INT, months: INT });

export function isHashedAsOther({ kind }: DataType): boolean {
  return kind === "time" || kind === "calendar-interval";
}

/** The type and value to hash in place of a value, not null, of such a type. */
export function hashedAs(type: DataType, value: Value): [DataType, Value] {
  if (type.kind === "time") return [BIGINT, (value as number) * 1000];
  const [months, days, micros] = unpackInterval(value as Uint8Array);
  return [INTERVAL_PARTS, [toExact(micros), Number(days), Number(months)]];
}

/** The shortest big-endian two's complement bytes, as Java's `BigInteger.toByteArray` gives them. */
export function twosComplementBytes(value: Exact): Uint8Array {
  const bytes: number[] = [];
  for (let rest = BigInt(value); ; rest >>= 8n) {
    bytes.unshift(Number(rest & 0xffn));
    if (rest >= -128n && rest <= 127n) return Buffer.from(bytes);
  }
}
