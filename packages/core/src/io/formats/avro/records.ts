/** The records of an Avro file, as rows of the values of some fields. */
import { RecentMap } from "../../../base/recent-map.js";
import type { Value } from "../../../base/types/value.js";
import { type InputFile, withFile } from "../../storage/input-file.js";
import type { ByteRange, DataFile } from "../../storage/storage.js";
import { decodingError } from "../decoding-error.js";
import { type MappedField, structField } from "../mapped-fields.js";
import { calendarOf } from "../parquet/calendar.js";
import { blocksOf, type Header, readHeader } from "./container.js";
import { type BlockDecoder, blockDecoder } from "./decoder.js";
import { Projector } from "./projection.js";
import { type AvroField, parseSchema } from "./schema.js";

/** The files of a table mostly share one schema, and making its decoder takes longer than reading a small file. */
const decoders = new RecentMap<BlockDecoder>(32);

function schemaTextOf({ metadata }: Header): string {
  const text = metadata.get("avro.schema")?.toString();
  if (text === undefined) throw new Error("it has no schema");
  return text;
}

export interface AvroSummary {
  readonly fields: readonly AvroField[];
  /** An estimate from the first block. */
  readonly rows: number;
}

export function summaryOf(file: DataFile): AvroSummary {
  try {
    return withFile(file, (input) => {
      const header = readHeader(input);
      const root = parseSchema(schemaTextOf(header));
      const before = input.bytesRead;
      const [block] = blocksOf(input, header, { start: 0, end: file.size });
      const rows = block ? Math.ceil((block.records * (file.size - header.end)) / (input.bytesRead - before)) : 0;
      return { fields: root.kind === "record" ? root.fields : [], rows };
    });
  } catch (error) {
    throw decodingError(file, "Avro", error);
  }
}

export function* recordsOf(
  input: InputFile,
  fields: readonly MappedField[],
  timeZone: string,
  part: ByteRange = { start: 0, end: input.file.size },
): Generator<readonly Value[]> {
  const { file } = input;
  try {
    const header = readHeader(input);
    // Spark marks the calendar in an Avro header as it does in a Parquet footer.
    const calendar = calendarOf(header.metadata, { datetimes: "CORRECTED", int96: "CORRECTED", timeZone });
    const legacyZone = calendar.datetimes === "LEGACY" ? calendar.timeZone : undefined;
    const text = schemaTextOf(header);
    const key = JSON.stringify([text, legacyZone, fields], (_, value) =>
      typeof value === "bigint" ? `${value}` : value,
    );
    const project = () => new Projector(file, legacyZone).project(parseSchema(text), structField("", fields));
    const decode = decoders.get(key) ?? decoders.set(key, blockDecoder(project()));
    for (const block of blocksOf(input, header, part)) yield* decode(block);
  } catch (error) {
    throw decodingError(file, "Avro", error);
  }
}
