/** Reads well-formed JSON as values of a type. */
import { parseDecimal } from "../../functions/casts/from-text.js";
import { type DataType, decimal } from "../../types/data-type.js";
import type { Value } from "../../types/value.js";
import { type TextSettings, textParser } from "../text/settings.js";
import { TypeGuess } from "../text/type-guess.js";
import { CLOSE_ARRAY, CLOSE_OBJECT, type JsonReader, NULL_START, OPEN_ARRAY, OPEN_OBJECT, QUOTE } from "./reader.js";

/** Undefined, with the reader left anywhere, when the value does not fit. */
export type ValueReader = (reader: JsonReader) => Value | undefined;

export function valueReader(type: DataType, settings: TextSettings): ValueReader {
  const read = presentReader(type, settings);
  return (reader) => {
    if (reader.peek() !== NULL_START) return read(reader);
    reader.skipValue(0);
    return null;
  };
}

function presentReader(type: DataType, settings: TextSettings): ValueReader {
  switch (type.kind) {
    case "array":
      return arrayReader(valueReader(type.element, settings));
    case "map":
      return mapReader(textParser(type.key, undefined, settings.timeZone), valueReader(type.value, settings));
    case "struct":
      return structReader(type, settings);
    case "string":
      return (reader) => (reader.peek() === QUOTE ? reader.string() : reader.raw());
    case "binary":
      return (reader) => {
        const text = reader.peek() === QUOTE ? reader.string() : "?";
        return /^[\w+/-]*={0,2}$/.test(text) ? new Uint8Array(Buffer.from(text, "base64")) : undefined;
      };
    default: {
      const parse = textParser(type, settings.patterns[type.kind], settings.timeZone);
      return (reader) => {
        const isString = reader.peek() === QUOTE;
        const text = isString ? reader.string() : reader.raw();
        if (settings.inferred && (isString || !TypeGuess.holds(type, text))) return undefined;
        // As in Spark, a number of seconds.
        if (!isString && type.kind === "timestamp") return parseDecimal(text, decimal(18, 6)) ?? undefined;
        return parse(text) ?? undefined;
      };
    }
  }
}

function arrayReader(readElement: ValueReader): ValueReader {
  return (reader) => {
    if (reader.peek() !== OPEN_ARRAY) return undefined;
    const items: Value[] = [];
    for (let more = reader.enter(CLOSE_ARRAY); more; more = reader.hasMore(CLOSE_ARRAY)) {
      const item = readElement(reader);
      if (item === undefined) return undefined;
      items.push(item);
    }
    return items;
  };
}

function mapReader(parseKey: (text: string) => Value, readValue: ValueReader): ValueReader {
  return (reader) => {
    if (reader.peek() !== OPEN_OBJECT) return undefined;
    const entries = new Map<string, Value>();
    for (let more = reader.enter(CLOSE_OBJECT); more; more = reader.hasMore(CLOSE_OBJECT)) {
      const text = reader.key();
      const key = parseKey(text);
      const value = readValue(reader);
      if (key === null || value === undefined) return undefined;
      entries.set(text, [key, value]);
    }
    return [...entries.values()];
  };
}

function structReader({ fields }: DataType & { kind: "struct" }, settings: TextSettings): ValueReader {
  const members = new Map(
    fields.map((field, position) => [field.name, { position, read: valueReader(field.type, settings) }]),
  );
  return (reader) => {
    if (reader.peek() !== OPEN_OBJECT) return undefined;
    const values: Value[] = fields.map(() => null);
    for (let more = reader.enter(CLOSE_OBJECT); more; more = reader.hasMore(CLOSE_OBJECT)) {
      const member = members.get(reader.key());
      if (!member && !settings.inferred) {
        reader.skipValue(0);
        continue;
      }
      const value = member?.read(reader);
      if (!member || value === undefined) return undefined;
      values[member.position] = value;
    }
    return values;
  };
}
