/** From JS values to SQL values of a known type. */

import { type DataType, type Field, STRING, TIMESTAMP, typeName } from "../../../base/types/data-type.js";
import { isDatetime } from "../../../base/types/type-classes.js";
import { toExact, type Value } from "../../../base/types/value.js";
import { converter } from "../../../data/casts/convert.js";
import { multiplyExact } from "../../../data/values/exact.js";
import { parseVariant } from "../json/parse-variant.js";
import { invalidInput, kindOf } from "./object-kinds.js";

type FromObject = (value: unknown) => Value;

export function rowConverter(fields: readonly Field[], timeZone: string, prefix = ""): (row: object) => Value[] {
  const converters = fields.map((field) => fromObject(field.type, prefix + field.name, timeZone));
  // A row without a key such as `constructor` must not get the one that every object inherits.
  const inherited = fields.map((field) => field.name in Object.prototype);
  return (row) =>
    fields.map(({ name }, index) =>
      inherited[index] && !Object.hasOwn(row, name) ? null : converters[index]((row as Record<string, unknown>)[name]),
    );
}

/** `path` names the value in the error for one that does not fit. */
export function fromObject(type: DataType, path: string, timeZone: string): FromObject {
  const convert = attempt(type, path, timeZone);
  return (value) => {
    if (value === null || value === undefined) return null;
    const converted = convert(value);
    if (converted !== null) return converted;
    const shown = typeof value === "object" && !(value instanceof Date) ? kindOf(value) : String(value).slice(0, 60);
    throw invalidInput(`The column \`${path}\` has a value that is not a valid ${typeName(type)}: ${shown}.`);
  };
}

/** Gives null for a value that does not fit. */
function attempt(type: DataType, path: string, timeZone: string): FromObject {
  switch (type.kind) {
    case "array": {
      const element = fromObject(type.element, path, timeZone);
      return (value) => (kindOf(value) === "array" ? Array.from(value as Iterable<unknown>, element) : null);
    }
    case "map": {
      const [key, item] = [type.key, type.value].map((part) => fromObject(part, path, timeZone));
      return (value) => {
        const entries =
          value instanceof Map ? [...value] : kindOf(value) === "object" ? Object.entries(value as object) : null;
        const pairs = entries?.map((entry) => [key(entry[0]), item(entry[1])]);
        return pairs?.every((pair) => pair[0] !== null) ? pairs : null;
      };
    }
    case "struct": {
      const convert = rowConverter(type.fields, timeZone, `${path}.`);
      return (value) => (kindOf(value) === "object" ? convert(value as object) : null);
    }
    default:
      return scalarAttempt(type, timeZone);
  }
}

function scalarAttempt(type: DataType, timeZone: string): FromObject {
  if (type.kind === "void") return () => null;
  // A string is a JSON text, as it is in the rows of a result.
  if (type.kind === "variant")
    return (value) => parseVariant(typeof value === "string" ? value : JSON.stringify(value)) ?? null;
  const fromText = converter(STRING, type, timeZone, "try");
  const fromInstant =
    isDatetime(type) || type.kind === "string" ? converter(TIMESTAMP, type, timeZone, "try") : () => null;
  return (value) => {
    switch (typeof value) {
      case "string":
        return type.kind === "string" ? value : fromText(value);
      case "number":
        if (type.kind === "double") return value;
        if (type.kind === "int" ? (value | 0) === value : type.kind === "bigint" && Number.isSafeInteger(value))
          return value + 0;
        return isDatetime(type) ? null : fromText(String(value));
      case "boolean":
        return type.kind === "boolean" ? value : fromText(String(value));
      case "bigint":
        if (type.kind === "bigint" && BigInt.asIntN(64, value) === value) return toExact(value);
        return isDatetime(type) ? null : fromText(String(value));
      default:
        if (value instanceof Uint8Array) return type.kind === "binary" ? value : null;
        return value instanceof Date && !Number.isNaN(value.getTime())
          ? fromInstant(multiplyExact(value.getTime(), 1000))
          : null;
    }
  };
}
