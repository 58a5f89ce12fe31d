/**
 * A collation says which strings are equal and how they are ordered. The engine only ever compares bytes, so a collated
 * value is replaced by its key wherever it is compared: a plain value whose bytes compare as the collation asks.
 */

import { unsupported } from "../../../base/errors.js";
import { callExpr, type Expr } from "../../../base/plan/expression.js";
import { arrayOf, COLLATIONS, type Collation, type DataType, STRING, typeName } from "../../../base/types/data-type.js";
import { innerTypes, isCollated, someType } from "../../../base/types/type-classes.js";
import type { Value } from "../../../base/types/value.js";
import { fail, quoted } from "../../../base/value-errors.js";
import { followsLanguage, languageCollation } from "./languages.js";

export const BINARY_COLLATION = "UTF8_BINARY";

/** The type of strings with the collation of this name. */
export function collatedString(written: string): DataType {
  const name = written.toUpperCase().replace(/^(SYSTEM\.)?BUILTIN\./, "");
  const collation = COLLATIONS.includes(name) ? name : languageCollation(name);
  if (collation) return { kind: "string", collation };
  if (name === BINARY_COLLATION) return STRING;
  return fail(
    "COLLATION_INVALID_NAME",
    `${quoted(written)} is not a collation. Some are ${BINARY_COLLATION}, UTF8_LCASE and UNICODE_CI.`,
  );
}

/** The type with each of its strings replaced. */
export function withStrings(type: DataType, string: DataType): DataType {
  if (type.kind === "array") return arrayOf(withStrings(type.element, string));
  if (type.kind === "map")
    return { ...type, key: withStrings(type.key, string), value: withStrings(type.value, string) };
  if (type.kind !== "struct") return type.kind === "string" ? string : type;
  return { ...type, fields: type.fields.map((field) => ({ ...field, type: withStrings(field.type, string) })) };
}

/** An expression whose values compare by their bytes as those of `expr` do by their collations. */
export function collationKey(expr: Expr): Expr {
  if (someType(expr.type, (inner) => inner.kind === "string" && followsLanguage(inner.collation))) {
    throw unsupported(`Sorting, grouping or searching ${typeName(expr.type)}, unlike UTF8_LCASE,`);
  }
  return isCollated(expr.type) ? callExpr("_collation_key", withStrings(expr.type, STRING), expr) : expr;
}

/** The Greek sigma has two small forms, which must have one key. */
export function foldCase(text: string): string {
  return text.toLowerCase().replaceAll("ς", "σ");
}

/** Drops the trailing spaces, if the collation ignores them. */
export function withoutPadding(collation: string, text: string): string {
  let end = text.length;
  while (collation.endsWith("RTRIM") && text[end - 1] === " ") end--;
  return text.slice(0, end);
}

function textKey(collation: Collation, text: string): string {
  const kept = withoutPadding(collation, text);
  return collation.includes("LCASE") ? foldCase(kept) : kept;
}

export function keyOfValue(type: DataType, value: Value): Value {
  if (value === null) return null;
  if (type.kind === "string") return type.collation ? textKey(type.collation, value as string) : value;
  const types = innerTypes(type);
  const ofParts = (parts: Value) =>
    (parts as Value[]).map((part, index) => keyOfValue(types[index % types.length], part));
  if (type.kind === "map") return (value as Value[]).map(ofParts);
  return types.length > 0 ? ofParts(value) : value;
}
