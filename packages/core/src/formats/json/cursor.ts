import type { Field } from "../../types/data-type.js";
import type { Cursor } from "../table.js";
import { quickParser, takesNothing } from "../text/quick-parsers.js";
import type { TextSettings } from "../text/settings.js";
import { type CellReader, TextCursor, type TextSplit } from "../text/text-cursor.js";
import { JsonReader, QUOTE } from "./reader.js";
import { JsonScanner } from "./scanner.js";
import { valueReader } from "./values.js";

export interface JsonSplit extends TextSplit {
  /** The wanted columns. */
  readonly fields: readonly Field[];
  readonly wantsNewKeys: boolean;
}

function cellReader(field: Field, settings: TextSettings): CellReader {
  const read = valueReader(field.type, settings);
  const reader = new JsonReader();
  const moveTo = (bytes: Buffer, start: number) => reader.moveTo(bytes, bytes[start - 1] === QUOTE ? start - 1 : start);
  return {
    field,
    quick:
      settings.patterns[field.type.kind] === undefined ? quickParser(field.type, settings.timeZone, "") : takesNothing,
    value: (bytes, start) => read(moveTo(bytes, start)),
    text: (bytes, start) => moveTo(bytes, start).raw(),
  };
}

export function jsonCursor(split: JsonSplit): Cursor {
  const { fields, settings, wantsNewKeys } = split;
  const readers = fields.map((field) => cellReader(field, settings));
  return new TextCursor(split, new JsonScanner(fields, settings, wantsNewKeys), readers);
}
