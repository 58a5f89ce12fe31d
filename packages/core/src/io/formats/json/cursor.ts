import type { FastPaths } from "../../../base/fast-paths.js";
import type { Field } from "../../../base/types/data-type.js";
import { JsonReader, QUOTE } from "../../../data/cells/json-reader.js";
import { unescapeInPlace } from "../../../data/cells/json-unescape.js";
import { quickParser, takesNothing } from "../../../data/cells/quick-parsers.js";
import type { Cursor } from "../table.js";
import { type CellReader, TextCursor } from "../text/text-cursor.js";
import { JsonScanner } from "./scanner.js";
import type { JsonSplit } from "./split.js";
import { type ValueSettings, valueReader } from "./values.js";
import { columnAtEnd } from "./wanted-keys.js";

/** A marked span is a string in its quotes. Without its escapes it is shorter, so it fits where it was. */
const unescapeCell: CellReader["direct"] = ({ bytes }, start, end, out, row) => {
  if (end >= 0) return false;
  out.starts[row] = start + 1;
  out.ends[row] = unescapeInPlace(bytes, start + 1, ~end - 1);
  return true;
};

function cellReader(path: readonly Field[], settings: ValueSettings): CellReader {
  const { field, parents } = columnAtEnd(path);
  const read = valueReader(field.type, settings);
  const reader = new JsonReader();
  const moveTo = (bytes: Buffer, start: number) => reader.moveTo(bytes, bytes[start - 1] === QUOTE ? start - 1 : start);
  return {
    field,
    parents,
    quick:
      settings.patterns[field.type.kind] === undefined ? quickParser(field.type, settings.timeZone, "") : takesNothing,
    direct: field.type.kind === "string" ? unescapeCell : undefined,
    value: (bytes, start) => read(moveTo(bytes, start)),
    text: (bytes, start) => moveTo(bytes, start).raw(),
  };
}

export function jsonCursor(split: JsonSplit, fastPaths: FastPaths): Cursor {
  const settings = { ...split.settings, skipsNewKeys: split.skipsNewKeys };
  const readers = split.columns.map((path) => cellReader(path, settings));
  return new TextCursor(split, new JsonScanner(split), readers, fastPaths);
}
