/**
 * The types that text is read as. Each holds its values unharmed: what a number would lose, such as a leading zero or
 * a 20th digit, makes the column a string or a decimal.
 */
import { parseInteger } from "../../functions/casts/from-text.js";
import { parseDate, parseTimestampNtz } from "../../functions/time/parse.js";
import {
  BIGINT,
  BOOLEAN,
  DATE,
  type DataType,
  DOUBLE,
  decimal,
  INT,
  MAX_DECIMAL_PRECISION,
  STRING,
  TIMESTAMP,
} from "../../types/data-type.js";
import { losslessLeafType, mergeTypes } from "../adapt.js";

const INTEGER = /^-?(?:0|[1-9]\d*)$/;
const FRACTION = /^-?(?:(0|[1-9]\d*)(?:\.(\d*))?|\.(\d+))(e[+-]?\d+)?$/i;
const NOT_FINITE = /^(?:NaN|[+-]?Inf(?:inity)?|-?inf|nan)$/;
const ISO_DATE = /^\d{4}-\d\d-\d\d$/;
const ISO_TIMESTAMP = /^\d{4}-\d\d-\d\d[ T]\d\d:\d\d(?::\d\d(?:\.\d{1,9})?(?:Z| ?[+-]\d\d(?::?\d\d)?| UTC)?)?$/;

/** A double is printed with at most this many digits, so longer numerals are not doubles. */
const DOUBLE_DIGITS = 17;

/** The narrowest type for a numeral without a plus sign or a leading zero. */
export function typeOfNumeral(text: string): DataType | undefined {
  if (INTEGER.test(text)) {
    const digits = text.length - (text.startsWith("-") ? 1 : 0);
    if (digits > MAX_DECIMAL_PRECISION) return STRING;
    if (digits < 10 || parseInteger(text, INT) !== null) return INT;
    return parseInteger(text, BIGINT) === null ? decimal(MAX_DECIMAL_PRECISION, 0) : BIGINT;
  }
  const match = FRACTION.exec(text);
  if (!match) return undefined;
  const [, whole = "", after, bare, exponent] = match;
  const fraction = after ?? bare ?? "";
  if (exponent) return Number.isFinite(Number(text)) ? DOUBLE : STRING;
  if (whole.length + fraction.length > MAX_DECIMAL_PRECISION) return whole.length > DOUBLE_DIGITS ? STRING : DOUBLE;
  const digits = (whole + fraction).replace(/^0+/, "").replace(/0+$/, "");
  return digits.length <= DOUBLE_DIGITS ? DOUBLE : decimal(MAX_DECIMAL_PRECISION, fraction.length);
}

export function typeOfText(untrimmed: string): DataType {
  const text = untrimmed.trim();
  const numeric = typeOfNumeral(text);
  if (numeric) return numeric;
  if (NOT_FINITE.test(text)) return DOUBLE;
  if (/^(?:true|false)$/i.test(text)) return BOOLEAN;
  if (ISO_DATE.test(text)) return parseDate(text) === null ? STRING : DATE;
  return ISO_TIMESTAMP.test(text) && parseTimestampNtz(text) !== null ? TIMESTAMP : STRING;
}

function widenLeaves(left: DataType, right: DataType): DataType {
  const lossless = losslessLeafType(left, right);
  return lossless ?? STRING;
}

export function widenType(left: DataType, right: DataType): DataType {
  return mergeTypes(left, right, widenLeaves) ?? STRING;
}

/** What a column in which only nulls were seen is read as. */
export function settledType(type: DataType): DataType {
  return type.kind === "void" ? STRING : type;
}
