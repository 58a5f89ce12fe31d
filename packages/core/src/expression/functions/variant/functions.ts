/** Making VARIANT values and reading their parts. */

import type { Expr } from "../../../base/plan/expression.js";
import { arrayOf, type DataType, INT, STRING, structOf, VARIANT } from "../../../base/types/data-type.js";
import { containsKind } from "../../../base/types/type-classes.js";
import type { Value } from "../../../base/types/value.js";
import { fail, mismatch, sqlName } from "../../../base/value-errors.js";
import type { ByteWriter } from "../../../data/columns/byte-writer.js";
import { decodeVariant } from "../../../data/variant/decode.js";
import { encodeVariant } from "../../../data/variant/encode.js";
import { isVariantNull } from "../../../data/variant/format.js";
import { isVariantType, variantOf } from "../../../data/variant/from-value.js";
import type { Emitter, Operand } from "../../codegen/emitter.js";
import { emitted, plain, prepared, rewrite, strict, text, tried } from "../declare.js";
import type { ScalarFunction } from "../definition.js";
import { malformed } from "../documents/declare.js";
import { writeParsedVariant } from "../json/parse-variant.js";
import { emitVariantGet } from "./read-code.js";

function getter(name: string, mode: "ansi" | "try"): ScalarFunction {
  const returns = ([, , target]: readonly Expr[]) => {
    // The last argument is the time zone, which is not a NULL as a type that was named is.
    const type = target.kind === "literal" && target.value === null ? target.type : VARIANT;
    return isVariantType(type) ? type : mismatch(`A VARIANT cannot be cast to ${sqlName(type)}.`);
  };
  const signature = `${name}(variant, string, any?) -> T or error`;
  const definition = emitted(signature, (code, call) => emitVariantGet(code, call, mode), {
    acceptsNull: true,
    returns,
    adjust: (args, { timeZone }) => [...args, text(timeZone)],
  });
  return { ...definition, schemaArgument: 2, isCostly: true };
}

function parseOrFail(out: ByteWriter, bytes: Buffer, start: number, end: number): void {
  if (!writeParsedVariant(out, bytes, start, end)) malformed(bytes.toString("utf8", start, end), "is not JSON");
}

function emitParse(code: Emitter, [{ value, start, end }]: Operand[]): Operand {
  return code.written(VARIANT, (out) => code.line(`${code.bind(parseOrFail)}(${out}, ${value}, ${start}, ${end});`));
}

/** What `variant_explode` walks. */
function partsOf(bytes: Uint8Array): Value {
  const variant = decodeVariant(bytes);
  if (variant.kind === "object") return variant.members.map(([key, item], index) => [index, key, encodeVariant(item)]);
  return variant.kind === "array" ? variant.items.map((item, index) => [index, null, encodeVariant(item)]) : null;
}

function checkObjectType(type: DataType): DataType {
  return isVariantType(type) && !containsKind(type, "void")
    ? VARIANT
    : mismatch(`${sqlName(type)} cannot become a VARIANT.`);
}

export function variantFunctions(): ScalarFunction[] {
  return [
    { ...strict("parse_json(string!) -> variant or error", emitParse), isCostly: true },
    rewrite("try_parse_json(string!) -> variant", (args, build) => tried(build("parse_json", ...args))),
    prepared(
      "to_variant_object(struct|map|array) -> variant or error",
      ({ args: [{ type }] }) =>
        (value: Value) =>
          encodeVariant(variantOf(type, value)),
      { returns: ([{ type }]) => checkObjectType(type) },
    ),
    getter("variant_get", "ansi"),
    getter("try_variant_get", "try"),
    // The operator `:`, whose path the parser has written as `variant_get` takes it.
    rewrite("_variant_path(any, string) -> variant", ([value, path], build) =>
      value.type.kind === "variant"
        ? build("variant_get", value, path)
        : fail(
            "COLUMN_IS_NOT_VARIANT_TYPE",
            `The operator \`:\` needs a VARIANT, but was given ${sqlName(value.type)}. Use parse_json first.`,
          ),
    ),
    plain(
      "is_variant_null(variant) -> boolean",
      (bytes: Uint8Array | null) => bytes !== null && isVariantNull(decodeVariant(bytes)),
      { acceptsNull: true, neverNull: "always" },
    ),
    plain("_variant_parts(variant) -> array", partsOf, {
      returns: () => arrayOf(structOf({ pos: INT, key: STRING, value: VARIANT })),
    }),
  ];
}
