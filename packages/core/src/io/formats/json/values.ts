import { type DataType, decimal, isNested } from "../../../base/types/data-type.js";
import { isIntegral } from "../../../base/types/type-classes.js";
import type { Value } from "../../../base/types/value.js";
import { orNull } from "../../../base/value-errors.js";
import { parseDecimal } from "../../../data/casts/from-text.js";
import {
  CLOSE_ARRAY,
  CLOSE_OBJECT,
  type JsonReader,
  NULL_START,
  OPEN_ARRAY,
  OPEN_OBJECT,
  QUOTE,
} from "../../../data/cells/json-reader.js";
import { SingleCell } from "../../../data/cells/single-cell.js";
import { parseVariant } from "../../../expression/functions/json/parse-variant.js";
import { losslessIfAsked } from "../text/lossless-values.js";
import { type TextSettings, textParser } from "../text/settings.js";
import { TypeGuess } from "../text/type-guess.js";
import { withoutLeadingZeros } from "./json-guess.js";
import { Key } from "./key.js";
import { isQuotedType } from "./wanted-keys.js";

export interface ValueSettings extends TextSettings {
  readonly skipsNewKeys: boolean;
}

/** Undefined, with the reader left anywhere, when the value does not fit. */
export type ValueReader = (reader: JsonReader) => Value | undefined;

export function valueReader(type: DataType, settings: ValueSettings): ValueReader {
  const read = presentReader(type, settings);
  // JSON's null is a value that a variant can hold.
  if (type.kind === "variant") return read;
  return (reader) => {
    if (reader.peek() !== NULL_START) return read(reader);
    reader.skipValue(0);
    return null;
  };
}

/** For a value inside another, which is encoded at once. So a plain string may stay a view of its bytes. */
function memberReader(type: DataType, settings: ValueSettings): ValueReader {
  const read = valueReader(type, settings);
  if (isNested(type) || settings.patterns[type.kind] !== undefined) return read;
  const cell = new SingleCell(type, settings.timeZone);
  const isQuoted = isQuotedType(type);
  return (reader) => {
    if ((reader.peek() === QUOTE) !== isQuoted) return read(reader);
    const { bytes, at } = reader;
    reader.skipValue(0);
    const [start, end] = [at + +isQuoted, reader.at - +isQuoted];
    if (!(isQuoted && reader.escaped)) {
      if (type.kind === "string") return new Uint8Array(bytes.buffer, bytes.byteOffset + start, end - start);
      if (cell.parse(bytes, start, end)) return type.kind === "boolean" ? cell.value !== 0 : cell.value;
    }
    reader.at = at;
    return read(reader);
  };
}

function presentReader(type: DataType, settings: ValueSettings): ValueReader {
  switch (type.kind) {
    case "array":
      return arrayReader(memberReader(type.element, settings));
    case "map":
      return mapReader(textParser(type.key, undefined, settings.timeZone), memberReader(type.value, settings));
    case "struct":
      return structReader(type, settings);
    case "string":
      return (reader) => (reader.peek() === QUOTE ? reader.string() : reader.raw());
    case "variant":
      return (reader) => orNull(() => parseVariant(reader.raw())) ?? undefined;
    case "binary":
      return (reader) => {
        const text = reader.peek() === QUOTE ? reader.string() : "?";
        return /^[\w+/-]*={0,2}$/.test(text) ? new Uint8Array(Buffer.from(text, "base64")) : undefined;
      };
    default: {
      const parse = losslessIfAsked(textParser(type, settings.patterns[type.kind], settings.timeZone), type, settings);
      return (reader) => {
        const isString = reader.peek() === QUOTE;
        const text = isString ? reader.string() : reader.raw();
        if (
          settings.inferred &&
          (isString !== isQuotedType(type) || !TypeGuess.holds(type, isString ? text : withoutLeadingZeros(text)))
        )
          return undefined;
        // To Spark, a whole number in quotes makes its record malformed. Only a mode that can keep going follows it.
        if (isString && isIntegral(type) && settings.mode !== "FAILFAST") return undefined;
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

function structReader({ fields }: DataType & { kind: "struct" }, settings: ValueSettings): ValueReader {
  const keys = new Map(fields.map(({ name }, position) => [name, new Key(name, position)]));
  const readers = fields.map(({ type }) => memberReader(type, settings));
  const beforeFirst = new Key("", 0);
  return (reader) => {
    if (reader.peek() !== OPEN_OBJECT) return undefined;
    const values: Value[] = fields.map(() => null);
    let previous = beforeFirst;
    for (let more = reader.enter(CLOSE_OBJECT); more; more = reader.hasMore(CLOSE_OBJECT)) {
      reader.peek();
      const key = previous.next?.consume(reader) ? previous.next : keys.get(reader.key());
      if (!key && settings.skipsNewKeys) {
        reader.skipValue(0);
        continue;
      }
      const value = key && readers[key.column](reader);
      if (!key || value === undefined) return undefined;
      values[key.column] = value;
      previous.next = key;
      previous = key;
    }
    return values;
  };
}
