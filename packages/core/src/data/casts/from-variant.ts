/** Casts from VARIANT. What a variant holds is known only when it is read, so each value chooses its own cast. */

import { type DataType, isNested, sameType, typeName } from "../../base/types/data-type.js";
import { innerTypes } from "../../base/types/type-classes.js";
import type { Value } from "../../base/types/value.js";
import { fail, quoted, sqlName } from "../../base/value-errors.js";
import { encodeVariant } from "../variant/encode.js";
import { isVariantNull, type Variant, type VariantScalar } from "../variant/format.js";
import { canCast } from "./can-cast.js";
import { variantToJson } from "./to-text.js";

export interface VariantCastOptions {
  readonly timeZone: string;
  /** A part that does not convert becomes null instead of raising an error. */
  readonly isTry: boolean;
  /** The ordinary cast between two types, which gives null for a value that does not convert. */
  tryCast(from: DataType, to: DataType): (value: Value) => Value;
}

/** Gives undefined for a variant that does not convert. */
type Attempt = (variant: Variant) => Value | undefined;

export function variantConverter(to: DataType, options: VariantCastOptions): (variant: Variant) => Value {
  if (to.kind === "variant") return encodeVariant;
  const attempt = isNested(to) ? toNested(to, options) : toAtom(to, options);
  return (variant) => {
    if (isVariantNull(variant)) return null;
    const value = attempt(variant);
    if (value !== undefined || options.isTry) return value ?? null;
    const problem = `The variant ${quoted(variantToJson(variant, options.timeZone))} cannot be cast to ${sqlName(to)}`;
    return fail("INVALID_VARIANT_CAST", `${problem}. Use \`try_variant_get\` to get NULL instead.`);
  };
}

function toAtom(to: DataType, { timeZone, tryCast }: VariantCastOptions): Attempt {
  const casts = new Map<string, (value: Value) => Value>();
  const castFrom = (type: DataType) => {
    const key = typeName(type);
    const cast = casts.get(key) ?? (canCast(type, to) ? tryCast(type, to) : () => null);
    casts.set(key, cast);
    return cast;
  };
  // Row after row usually holds the same type, which spares the search by name.
  let last: { readonly type: DataType; readonly cast: (value: Value) => Value } | undefined;
  const convert = ({ type, value }: VariantScalar) => {
    if (!last || (last.type !== type && !sameType(last.type, type))) last = { type, cast: castFrom(type) };
    return last.cast(value) ?? undefined;
  };
  return (variant) => {
    if (variant.kind === "scalar") return convert(variant);
    return to.kind === "string" ? variantToJson(variant, timeZone) : undefined;
  };
}

function toNested(to: DataType, options: VariantCastOptions): Attempt {
  if (to.kind === "struct") {
    const converters = to.fields.map((field) => variantConverter(field.type, options));
    return (variant) => {
      if (variant.kind !== "object") return undefined;
      const members = new Map(variant.members);
      return to.fields.map(({ name }, index) => {
        const member = members.get(name);
        return member ? converters[index](member) : null;
      });
    };
  }
  const convert = variantConverter(innerTypes(to).at(-1) as DataType, options);
  if (to.kind === "array") return (variant) => (variant.kind === "array" ? variant.items.map(convert) : undefined);
  return (variant) =>
    variant.kind === "object" ? variant.members.map(([key, item]) => [key, convert(item)]) : undefined;
}
