import { valueAt } from "../../columns/boxing.js";
import type { ByteWriter } from "../../columns/byte-writer.js";
import { bufferOf } from "../../columns/bytes.js";
import { layoutOf } from "../../columns/column.js";
import type { DataType } from "../../types/data-type.js";
import type { Value } from "../../types/value.js";
import type { OutputFormat, WriteRequest } from "../format.js";
import { bytesPrinter, type CellPrinter, cellPrinter, valuePrinter } from "../text/printers.js";
import { type Patterns, patternsOf } from "../text/settings.js";
import { LINE_FEED } from "../text/text-buffer.js";
import { type RowPrinter, textOutput } from "../text/text-writer.js";
import { CLOSE_OBJECT, COMMA, OPEN_OBJECT, QUOTE } from "./reader.js";
import { isQuotedType } from "./scanner.js";

interface Style {
  readonly patterns: Patterns;
  readonly timeZone: string;
  readonly omitsNulls: boolean;
}

const BARE_KINDS = new Set(["boolean", "tinyint", "smallint", "int", "bigint", "decimal"]);

function jsonPrinter(type: DataType, style: Style): (value: Value) => string {
  const print = presentPrinter(type, style);
  return (value) => (value === null ? "null" : print(value as never));
}

function presentPrinter(type: DataType, style: Style): (value: never) => string {
  switch (type.kind) {
    case "array": {
      const print = jsonPrinter(type.element, style);
      return (items: Value[]) => `[${items.map(print).join()}]`;
    }
    case "map": {
      const printKey = valuePrinter(type.key, undefined, style.timeZone);
      const print = jsonPrinter(type.value, style);
      return (entries: Value[][]) =>
        `{${entries.map(([key, value]) => `${JSON.stringify(printKey(key))}:${print(value)}`).join()}}`;
    }
    case "struct": {
      const members = type.fields.map((field) => ({
        key: JSON.stringify(field.name),
        print: jsonPrinter(field.type, style),
      }));
      const printMember = (value: Value, index: number) =>
        value === null && style.omitsNulls ? [] : `${members[index].key}:${members[index].print(value)}`;
      return (values: Value[]) => `{${values.flatMap(printMember).join()}}`;
    }
    case "binary":
      return (bytes: Uint8Array) => `"${bufferOf(bytes).toString("base64")}"`;
    default: {
      const print = valuePrinter(type, style.patterns[type.kind], style.timeZone);
      if (BARE_KINDS.has(type.kind)) return print;
      const isFloat = layoutOf(type) === "float";
      return (value: Value) => (isFloat && Number.isFinite(value) ? print(value) : JSON.stringify(print(value)));
    }
  }
}

function putString(out: ByteWriter, bytes: Buffer, start: number, end: number): void {
  out.reserve(end - start + 2);
  const target = out.bytes;
  let at = out.length;
  target[at++] = QUOTE;
  for (let from = start; from < end; from++) {
    const byte = bytes[from];
    if (byte < 32 || byte === QUOTE || byte === 92) {
      out.text(JSON.stringify(bytes.toString("utf8", start, end)));
      return;
    }
    target[at++] = byte;
  }
  target[at++] = QUOTE;
  out.length = at;
}

function columnPrinter(type: DataType, style: Style): CellPrinter {
  if (type.kind === "string") return bytesPrinter(putString);
  if (BARE_KINDS.has(type.kind)) return cellPrinter(type, undefined, style.timeZone);
  if (isQuotedType(type) && style.patterns[type.kind] === undefined) {
    const print = cellPrinter(type, undefined, style.timeZone);
    return (out, column, row) => {
      out.byte(QUOTE);
      print(out, column, row);
      out.byte(QUOTE);
    };
  }
  const print = jsonPrinter(type, style);
  return (out, column, row) => out.text(print(valueAt(type, column, row)));
}

export function jsonOutput({ schema, options, timeZone }: WriteRequest): OutputFormat {
  const style = { patterns: patternsOf(options), timeZone, omitsNulls: options.flag("ignoreNullFields") ?? false };
  const keys = schema.map(({ name }) => Buffer.from(`${JSON.stringify(name)}:`));
  const printers = schema.map(({ type }) => columnPrinter(type, style));
  const object: RowPrinter = {
    row(out, columns, row) {
      out.byte(OPEN_OBJECT);
      const start = out.length;
      for (let index = 0; index < columns.length; index++) {
        const isNull = columns[index].nulls?.[row];
        if (isNull && style.omitsNulls) continue;
        if (out.length > start) out.byte(COMMA);
        out.append(keys[index], 0, keys[index].length);
        if (isNull) out.text("null");
        else printers[index](out, columns[index], row);
      }
      out.byte(CLOSE_OBJECT);
    },
  };
  return textOutput("json", options, options.flag("array") ? asArray(object) : asLines(object));
}

function asLines(object: RowPrinter): RowPrinter {
  return {
    row(out, columns, row) {
      object.row(out, columns, row);
      out.byte(LINE_FEED);
    },
  };
}

function asArray(object: RowPrinter): RowPrinter {
  // A task can have several files open, each with its own buffer.
  const started = new WeakSet<ByteWriter>();
  return {
    start: (out) => out.text("["),
    row(out, columns, row) {
      if (started.has(out)) out.byte(COMMA);
      else started.add(out);
      out.byte(LINE_FEED);
      object.row(out, columns, row);
    },
    end: (out) => out.text("\n]\n"),
  };
}
