/** Writes ORC files without dictionaries, indexes or bounds, all of which the format leaves to the writer. */
import type { Batch } from "../../../../data/columns/column.js";
import { systemTimeZone } from "../../../../data/time/system-zone.js";
import { timeZoneOf } from "../../../../data/time/time-zone.js";
import type { ByteSink } from "../../../storage/file-sink.js";
import type { FileWriter, OutputFormat, WriteRequest } from "../../format.js";
import { compressStream, DEFAULT_CHUNK_BYTES, type WrittenCompression } from "../compression.js";
import {
  COMPRESSIONS,
  ENCODING,
  encodeMessage,
  MAGIC,
  PROLEPTIC_CALENDAR,
  type Stripe,
  type TypeMessage,
} from "../messages.js";
import { describeTypes, parseTypes } from "../schema.js";
import { type ColumnTotals, ColumnWriter } from "./column-writer.js";

/** A stripe ends at this many encoded bytes, before compression, or at this many rows. */
const STRIPE_BYTES = 2 ** 23;
const STRIPE_ROWS = 2 ** 20;
const FORMAT_VERSION = [0, 12];
/** Tells readers which faults of old writers they need not work around, such as columns without their names. */
const WRITER_VERSION = 6;

const COMPRESSION_CHOICES = ["none", "uncompressed", "zlib", "snappy", "lz4", "zstd"] as const;

export function orcOutput({ schema, options }: WriteRequest): OutputFormat {
  const chosen =
    options.choice("compression", COMPRESSION_CHOICES) ?? options.choice("orc.compress", COMPRESSION_CHOICES);
  const compression = chosen === "uncompressed" ? "none" : (chosen ?? "snappy");
  const types = describeTypes(schema);
  return {
    extension: ".orc",
    gzip: false,
    createWriter(sink) {
      sink.write(Buffer.from(MAGIC));
      return new OrcWriter(sink, types, compression);
    },
    createPartWriter(sink) {
      const writer = new OrcWriter(sink, types, compression);
      return { write: (batch) => writer.write(batch), finish: () => writer.finishPart() };
    },
  };
}

interface PartIndex {
  /** Their offsets count back from the part's end. */
  readonly stripes: readonly Stripe[];
  readonly totals: readonly ColumnTotals[];
}

class OrcWriter implements FileWriter {
  /** Java takes an offset for UTC unless GMT comes before it. */
  private readonly zone = systemTimeZone().replace(/^[+-]/, "GMT$&");
  /** One for each of the file's columns, the first of which is the struct of a whole row. */
  private readonly writers: readonly ColumnWriter[];
  private readonly stripes: Stripe[] = [];
  private rows = 0;

  constructor(
    private readonly sink: ByteSink,
    private readonly types: readonly TypeMessage[],
    private readonly compression: WrittenCompression,
  ) {
    this.writers = new ColumnWriter(parseTypes(types), timeZoneOf(this.zone)).withDescendants();
  }

  get bufferedBytes(): number {
    return this.writers.reduce((bytes, writer) => bytes + writer.bufferedBytes, 0);
  }

  write({ columns, length }: Batch): void {
    for (const [index, column] of this.types[0].subtypes.entries())
      this.writers[column].addColumn(columns[index], length);
    this.rows += length;
    if (this.rows >= STRIPE_ROWS || this.bufferedBytes >= STRIPE_BYTES) this.endStripe();
  }

  finishPart(): Buffer {
    this.endStripe();
    const totals = this.writers.map((writer) => writer.totals);
    return Buffer.from(JSON.stringify({ stripes: moved(this.stripes, -this.sink.size), totals } satisfies PartIndex));
  }

  endPart(index: Buffer): void {
    const part: PartIndex = JSON.parse(index.toString());
    this.stripes.push(...moved(part.stripes, this.sink.size));
    for (const [column, { totals }] of this.writers.entries())
      for (const name of ["values", "nulls", "dataBytes"] as const) totals[name] += part.totals[column][name];
  }

  finish(): void {
    this.endStripe();
    const { sink, stripes, types } = this;
    const rows = stripes.reduce((sum, stripe) => sum + stripe.rows, 0);
    const footer = encodeMessage("Footer", {
      headerLength: MAGIC.length,
      contentLength: sink.size,
      stripes,
      types,
      rows,
      // Hive cannot plan a scan without these.
      statistics: this.writers.map(({ node: { column, stored }, totals }) => ({
        values: column === 0 ? rows : totals.values,
        hasNull: totals.nulls > 0,
        ...(stored === "string" && { strings: { bytes: totals.dataBytes } }),
        ...(stored === "binary" && { binaries: { bytes: totals.dataBytes } }),
      })),
      rowIndexStride: 0,
      calendar: PROLEPTIC_CALENDAR,
    });
    const postscript = encodeMessage("PostScript", {
      footerLength: this.store(footer),
      compression: COMPRESSIONS.indexOf(this.compression),
      chunkBytes: DEFAULT_CHUNK_BYTES,
      version: FORMAT_VERSION,
      writerVersion: WRITER_VERSION,
      magic: MAGIC,
    });
    sink.write(Buffer.concat([postscript, Buffer.of(postscript.length)]));
  }

  private endStripe(): void {
    if (this.rows === 0) return;
    const offset = this.sink.size;
    const streams: { column: number; kind: number; length: number }[] = [];
    for (const [column, writer] of this.writers.entries())
      writer.flush((kind, bytes) => streams.push({ column, kind, length: this.store(bytes) }));
    const dataLength = this.sink.size - offset;
    const columns = this.writers.map(() => ({ kind: ENCODING.direct }));
    const footerLength = this.store(encodeMessage("StripeFooter", { streams, columns, timeZone: this.zone }));
    this.stripes.push({ offset, indexLength: 0, dataLength, footerLength, rows: this.rows });
    this.rows = 0;
  }

  /** Returns how many bytes the file has grown by. */
  private store(bytes: Buffer): number {
    const start = this.sink.size;
    compressStream(this.compression, bytes, (piece) => this.sink.write(piece));
    return this.sink.size - start;
  }
}

function moved(stripes: readonly Stripe[], distance: number): Stripe[] {
  return stripes.map((stripe) => ({ ...stripe, offset: stripe.offset + distance }));
}
