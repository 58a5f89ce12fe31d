import type { Batch } from "../../../columns/column.js";
import type { Field } from "../../../types/data-type.js";
import { compressBlock } from "../../codecs.js";
import type { FileWriter, OutputFormat, WriteRequest } from "../../format.js";
import type { ByteSink } from "../../output/file-sink.js";
import { MAGIC } from "../footer.js";
import { SPARK_SCHEMA_KEY, sparkSchemaText } from "../spark-schema.js";
import type { Codec } from "../thrift.js";
import type { ChunkWriter } from "./chunk-writer.js";
import { schemaElements } from "./elements.js";
import { type ColumnWriter, columnWriter } from "./shredder.js";
import { type Fields, serialize } from "./thrift.js";

/** A row group waits in memory, and is the unit in which readers share a file, so it is kept small. */
const ROW_GROUP_ROWS = 2 ** 17;
const ROW_GROUP_BYTES = 2 ** 23;

const COMPRESSIONS: Record<string, Codec> = {
  none: "UNCOMPRESSED",
  uncompressed: "UNCOMPRESSED",
  snappy: "SNAPPY",
  gzip: "GZIP",
  brotli: "BROTLI",
  zstd: "ZSTD",
  lz4: "LZ4_RAW",
  lz4_raw: "LZ4_RAW",
};

export function parquetOutput({ schema, options }: WriteRequest): OutputFormat {
  const codec = COMPRESSIONS[options.choice("compression", Object.keys(COMPRESSIONS)) ?? "snappy"];
  // A codec that this Node lacks fails now, and not after the query has run.
  if (codec === "ZSTD") compressBlock("zstd", new Uint8Array(1));
  const elements = schemaElements(schema);
  return {
    extension: ".parquet",
    gzip: false,
    createWriter: (sink) => new ParquetWriter(sink, schema, elements, codec),
  };
}

class ParquetWriter implements FileWriter {
  private readonly columns: readonly ColumnWriter[];
  private readonly chunks: readonly ChunkWriter[];
  private readonly rowGroups: Fields[] = [];
  private rows = 0;
  private groupRows = 0;

  constructor(
    private readonly sink: ByteSink,
    private readonly schema: readonly Field[],
    private readonly elements: readonly Fields[],
    codec: Codec,
  ) {
    this.columns = schema.map((field) => columnWriter(field, codec));
    this.chunks = this.columns.flatMap((column) => column.chunks);
    sink.write(Buffer.from(MAGIC));
  }

  get bufferedBytes(): number {
    return this.chunks.reduce((bytes, chunk) => bytes + chunk.bufferedBytes, 0);
  }

  write({ columns, length }: Batch): void {
    for (const [index, writer] of this.columns.entries()) writer.write(columns[index], length);
    for (const chunk of this.chunks) chunk.endRows();
    this.groupRows += length;
    if (this.groupRows >= ROW_GROUP_ROWS || this.bufferedBytes >= ROW_GROUP_BYTES) this.endRowGroup();
  }

  finish(): void {
    this.endRowGroup();
    const footer = serialize({
      1: 1,
      2: this.elements,
      3: BigInt(this.rows),
      4: this.rowGroups,
      5: [{ 1: SPARK_SCHEMA_KEY, 2: sparkSchemaText(this.schema) }, ...PROLEPTIC_DATES],
      6: "spillway version 0.1.0",
      7: this.chunks.map(() => ({ 1: {} })),
    });
    const tail = Buffer.from(`\0\0\0\0${MAGIC}`);
    tail.writeUInt32LE(footer.length);
    this.sink.write(Buffer.concat([footer, tail]));
  }

  private endRowGroup(): void {
    if (this.groupRows === 0) return;
    const flushed = this.chunks.map((chunk) => chunk.flush(this.sink));
    const bytes = flushed.reduce((total, { uncompressedBytes }) => total + uncompressedBytes, 0);
    this.rowGroups.push({ 1: flushed.map(({ chunk }) => chunk), 2: BigInt(bytes), 3: BigInt(this.groupRows) });
    this.rows += this.groupRows;
    this.groupRows = 0;
  }
}

/** Tells Spark that dates before 1582 are in the same calendar as its own; Spark 3 refuses them otherwise. */
const PROLEPTIC_DATES = [{ 1: "org.apache.spark.version", 2: "4.0.0" }];
