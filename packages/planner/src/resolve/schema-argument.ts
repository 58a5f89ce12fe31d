/** The argument in which `from_json` and its kin are given a type as text. */
import {
  arrayOf,
  type DataType,
  type Expr,
  literalExpr,
  mapOf,
  SpillwayError,
  type SqlModes,
} from "@spillway/core/plan";
import { parseDataType, parseSchema } from "../syntax/index.js";
import { constantOf } from "./typing.js";

/** Functions read no SQL, so the schema reaches them as a NULL of that type. */
export function nullOfSchema(schema: Expr, modes: SqlModes): Expr {
  const text = constantOf(schema, "A schema", "INVALID_SCHEMA");
  if (typeof text !== "string") throw new SpillwayError("INVALID_SCHEMA", "A schema must be a string.");
  return literalExpr(null, /^\s*\{/.test(text) ? parseJsonSchema(text) : parseTypeOrSchema(text, modes));
}

/** A type as `schema.json()` describes it in Spark's other languages. */
type Described =
  | string
  | { readonly type: "array"; readonly elementType: Described }
  | { readonly type: "map"; readonly keyType: Described; readonly valueType: Described }
  | { readonly type: "struct"; readonly fields: readonly { readonly name: string; readonly type: Described }[] };

function describedType(described: Described): DataType {
  if (typeof described === "string") return parseDataType(described);
  if (described.type === "array") return arrayOf(describedType(described.elementType));
  if (described.type === "map") return mapOf(describedType(described.keyType), describedType(described.valueType));
  return {
    kind: "struct",
    fields: described.fields.map(({ name, type }) => ({
      name: name.toString(),
      type: describedType(type),
      nullable: true,
    })),
  };
}

function parseJsonSchema(text: string): DataType {
  try {
    return describedType(JSON.parse(text));
  } catch (error) {
    throw error instanceof SpillwayError
      ? error
      : new SpillwayError("PARSE_SYNTAX_ERROR", "The schema is not a type in Spark's JSON.");
  }
}

/** Reads a type, such as `array<int>`, or else a list of columns, such as `a int, b string`. */
function parseTypeOrSchema(text: string, modes: SqlModes): DataType {
  try {
    return parseDataType(text, modes);
  } catch (error) {
    try {
      return { kind: "struct", fields: parseSchema(text, modes) };
    } catch (second) {
      const isList = error instanceof SpillwayError && second instanceof SpillwayError && /^\s*\S+\s+\w/.test(text);
      throw isList ? new SpillwayError("PARSE_SYNTAX_ERROR", `The schema is not valid. ${second.message}`) : error;
    }
  }
}
