import type { DataType } from "../../base/types/data-type.js";
import { isInterval, someType } from "../../base/types/type-classes.js";
import type { Value } from "../../base/types/value.js";
import { duplicateKey } from "./builder.js";
import { decodeVariant } from "./decode.js";
import { scalar, VARIANT_NULL, type Variant } from "./format.js";

/** Whether a variant can hold the values of a type. */
export function isVariantType(type: DataType): boolean {
  return !someType(
    type,
    (inner) =>
      isInterval(inner) || inner.kind === "calendar-interval" || (inner.kind === "map" && inner.key.kind !== "string"),
  );
}

export function variantObject(members: readonly (readonly [string, Variant])[]): Variant {
  const seen = new Set<string>();
  for (const [key] of members) {
    if (seen.has(key)) duplicateKey(key);
    seen.add(key);
  }
  return { kind: "object", members };
}

/** Structs and maps become objects. */
export function variantOf(type: DataType, value: Value): Variant {
  if (value === null) return VARIANT_NULL;
  const items = value as readonly Value[];
  switch (type.kind) {
    case "variant":
      return decodeVariant(value as Uint8Array);
    case "array":
      return { kind: "array", items: items.map((item) => variantOf(type.element, item)) };
    case "map":
      return variantObject(
        (items as readonly Value[][]).map(([key, item]) => [key as string, variantOf(type.value, item)]),
      );
    case "struct":
      return variantObject(type.fields.map((field, index) => [field.name, variantOf(field.type, items[index])]));
    default:
      return scalar(type, value);
  }
}
