import { BOOLEAN, STRING } from "../../../base/types/data-type.js";
import { scaleOf } from "../../../base/types/type-classes.js";
import { parseScaled } from "../../../data/values/exact.js";
import { scalar, VARIANT_NULL, type Variant } from "../../../data/variant/format.js";
import { variantObject } from "../../../data/variant/from-value.js";
import { numberTypeOf } from "../documents/inferred-types.js";
import type { Json } from "./tree.js";

/** A number keeps its digits as an integer or a decimal where one can hold them. It fails on an object with a key twice. */
export function variantOfJson(json: Json): Variant {
  switch (json.kind) {
    case "array":
      return { kind: "array", items: json.items.map(variantOfJson) };
    case "object":
      return variantObject(json.members.map(([key, item]) => [key, variantOfJson(item)]));
    case "null":
      return VARIANT_NULL;
    case "boolean":
      return scalar(BOOLEAN, json.text === "true");
    case "string":
      return scalar(STRING, json.text);
    default: {
      const type = numberTypeOf(json.text, true);
      return scalar(
        type,
        type.kind === "double" ? Number(json.text.replace("INF", "Infinity")) : parseScaled(json.text, scaleOf(type)),
      );
    }
  }
}
