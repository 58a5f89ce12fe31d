/** Avro's container files, with the types that Spark gives them. They are read, but not written. */
import { SpillwayError, unsupported } from "../../../base/errors.js";
import type { Field } from "../../../base/types/data-type.js";
import type { FileFormat } from "../format.js";
import { type MappedFileOpener, storedPositions } from "../mapped-fields.js";
import { byteRanges } from "../ranges.js";
import { schemaOfFiles } from "../schema-of-files.js";
import { MAGIC } from "./container.js";
import { AvroCursor, type AvroSplit, avroSplit } from "./cursor.js";
import { parseReaderSchema, withReaderSchema } from "./reader-schema.js";
import { summaryOf } from "./records.js";
import type { AvroField } from "./schema.js";

const SPLIT_BYTES = 2 ** 21;

export const avro: FileFormat<AvroSplit> = {
  names: ["avro"],
  recognizes: (firstBytes) => firstBytes.toString("latin1", 0, MAGIC.length) === MAGIC,
  open(all, request) {
    request.options.allowOnly("Avro", ["avroSchema", "avroSchemaUrl"]);
    // Jobs leave empty parts behind.
    const files = all.filter(({ size }) => size > 0);
    if (files.length > 0 && request.options.text("avroSchemaUrl") !== undefined) {
      const message = "An Avro schema at a URL is not supported. Give its text, as avroSchema or avro.schema.literal.";
      throw new SpillwayError("INVALID_OPTIONS", message);
    }
    const text = request.options.text("avroSchema");
    const described = text === undefined ? undefined : parseReaderSchema(text);
    const schema =
      request.schema ??
      described?.map(columnOf) ??
      schemaOfFiles("Avro", files, request, (file) => summaryOf(file).fields.map(columnOf));
    const fields = withReaderSchema(schema, described ?? []);
    const rowsPerByte = files.length > 0 ? summaryOf(files[0]).rows / files[0].size : 0;
    const rows = Math.round(rowsPerByte * files.reduce((bytes, { size }) => bytes + size, 0));
    return {
      schema,
      statistics: { rows, columns: schema.map(() => ({})) },
      splits: (file, columns) =>
        byteRanges(file.size, SPLIT_BYTES).map((part) => avroSplit(file, part, fields, columns, request.timeZone)),
    };
  },
  rangesOf: ({ file, part }) => ({ file, ranges: [part] }),
  openSplit: (split) => new AvroCursor(split),
  output() {
    throw unsupported("Writing Avro files");
  },
};

/** The columns that the JSON of an Avro schema describes. */
export function avroColumns(text: string): Field[] {
  return parseReaderSchema(text).map(columnOf);
}

function columnOf({ name, node }: AvroField): Field {
  return { name, type: node.type, nullable: true };
}

/** The position of a row is known only by counting from the first, so the first part of a file stands for all of it. */
export const openMappedAvro: MappedFileOpener = (file, fields, timeZone) => {
  const positions = storedPositions(fields, summaryOf(file).fields, file);
  const whole = { start: 0, end: Number.MAX_SAFE_INTEGER };
  return {
    has: (column) => positions[column] >= 0,
    splits: (columns, _ranges, part = whole) =>
      part.start > 0 ? [] : [{ split: avroSplit(file, whole, fields, columns, timeZone), firstRow: 0 }],
  };
};
