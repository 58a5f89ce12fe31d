/** Literals whose text needs more than the SQL grammar to read. */

import { type LiteralExpr, literalExpr } from "../../base/plan/expression.js";
import { BINARY, DATE, TIME, TIMESTAMP, TIMESTAMP_NTZ } from "../../base/types/data-type.js";
import { toExact } from "../../base/types/value.js";
import { fail, quoted } from "../../base/value-errors.js";
import { type IntervalUnit, intervalSpanning, parseIntervalFields, UNIT_SIZES } from "../../data/time/interval-text.js";
import {
  namesZone,
  parseDate,
  parseSpecialDatetime,
  parseTimestamp,
  parseTimestampNtz,
} from "../../data/time/parse.js";
import { parseTime } from "../../data/time/time-of-day.js";
import { timeZoneOf } from "../../data/time/time-zone.js";
import { fitsType, parseScaled } from "../../data/values/exact.js";
import type { FunctionContext } from "./definition.js";
import { parseHex } from "./text/hex.js";

type TypedLiteralKind = "date" | "time" | "timestamp" | "timestamp_ltz" | "timestamp_ntz" | "binary";

/** `DATE '2020-01-01'` and its kin. A binary literal's text is its hexadecimal digits. */
export function typedLiteral(kind: TypedLiteralKind, text: string, context: FunctionContext): LiteralExpr {
  const literal = readTypedLiteral(kind, text, context);
  if (literal.value === null) fail("INVALID_TYPED_LITERAL", `${quoted(text)} is not a valid ${kind.toUpperCase()}.`);
  return literal;
}

function readTypedLiteral(kind: TypedLiteralKind, text: string, context: FunctionContext): LiteralExpr {
  if (kind === "binary") return literalExpr(parseHex(text), BINARY);
  if (kind === "time") return literalExpr(parseTime(text), TIME);
  // A text that names a zone is an instant, whatever TIMESTAMP stands for.
  const isLocal = kind === "timestamp_ntz" || (kind === "timestamp" && context.modes.timestampNtz && !namesZone(text));
  const type = kind === "date" ? DATE : isLocal ? TIMESTAMP_NTZ : TIMESTAMP;
  const special = parseSpecialDatetime(text, type, context);
  if (special !== null) return literalExpr(special, type);
  if (kind === "date") return literalExpr(parseDate(text), type);
  if (isLocal) return literalExpr(parseTimestampNtz(text), type);
  return literalExpr(parseTimestamp(text, timeZoneOf(context.timeZone)), type);
}

type LiteralUnit = IntervalUnit | "week" | "millisecond" | "microsecond";

export interface IntervalLiteralPart {
  /** A signed number, or with `to` a text such as `-1 02:03`. */
  readonly text: string;
  readonly unit: LiteralUnit;
  readonly to?: LiteralUnit;
}

function fieldOf(unit: LiteralUnit): { field: IntervalUnit; size: number } {
  if (unit === "week") return { field: "day", size: 7 * UNIT_SIZES.day };
  if (unit === "millisecond") return { field: "second", size: 1000 };
  return unit === "microsecond" ? { field: "second", size: 1 } : { field: unit, size: UNIT_SIZES[unit] };
}

export function intervalLiteral(parts: readonly IntervalLiteralPart[]): LiteralExpr {
  const type = intervalSpanning(parts.flatMap(({ unit, to }) => [fieldOf(unit).field, fieldOf(to ?? unit).field]));
  if (!type)
    fail(
      "INVALID_INTERVAL_FORMAT",
      "An interval literal cannot mix years or months with days or time. Use make_interval.",
    );
  const invalid = (text: string) => fail("INVALID_INTERVAL_FORMAT", `${quoted(text)} is not valid in this interval.`);
  let total = 0n;
  for (const { text, unit, to } of parts) {
    if (to) {
      total += BigInt(parseIntervalFields(text, type) ?? invalid(text));
    } else {
      const isSeconds = unit === "second";
      const amount = text.trim().replace(/^([+-])\s+/, "$1");
      if (!(isSeconds ? /^[+-]?(\d{1,20}(\.\d{0,9})?|\.\d{1,9})$/ : /^[+-]?\d{1,20}$/).test(amount)) invalid(text);
      total += isSeconds ? BigInt(parseScaled(amount, 6, "down")) : BigInt(amount) * BigInt(fieldOf(unit).size);
    }
  }
  if (!fitsType(total, type)) invalid(parts.map((part) => part.text).join(" "));
  return literalExpr(toExact(total), type);
}
