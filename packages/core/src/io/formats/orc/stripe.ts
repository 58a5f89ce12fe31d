import { findTimeZone, type TimeZone } from "../../../data/time/time-zone.js";
import type { InputFile } from "../../storage/input-file.js";
import type { ByteRange } from "../../storage/storage.js";
import type { Compression } from "./compression.js";
import { ENCODING, STREAM, type Stripe } from "./messages.js";
import { BooleanRuns, IntegerRuns } from "./runs.js";
import { Stream } from "./stream.js";

const NO_BYTES: ByteRange = { start: 0, end: 0 };
const VALUE_STREAMS: readonly number[] = Object.values(STREAM);

export function footerRangeOf({ offset, indexLength, dataLength, footerLength }: Stripe): ByteRange {
  const start = offset + indexLength + dataLength;
  return { start, end: start + footerLength };
}

/** A stripe keeps each column in a few streams. Its footer lists them in order, and says how they are encoded. */
export class StripeStreams {
  private readonly footer;
  private readonly ranges = new Map<string, ByteRange>();

  constructor(
    private readonly input: InputFile,
    private readonly compression: Compression,
    stripe: Stripe,
    wanted: ReadonlySet<number>,
  ) {
    const footerRange = footerRangeOf(stripe);
    this.footer = new Stream(input, compression, footerRange).message("StripeFooter");
    let start = stripe.offset;
    for (const { column, kind, length } of this.footer.streams) {
      if (wanted.has(column) && VALUE_STREAMS.includes(kind) && length > 0)
        this.ranges.set(`${column} ${kind}`, { start, end: start + length });
      start += length;
    }
    if (start > footerRange.start) throw new Error("its streams are longer than their stripe");
    input.prefetch([...this.ranges.values()]);
  }

  /** Old files do not name one. */
  writerZone(): TimeZone | undefined {
    const { timeZone } = this.footer;
    const zone = timeZone === "" ? undefined : findTimeZone(timeZone);
    if (zone === null) throw new Error("it names a time zone that is not known");
    return zone;
  }

  /** A stream that the stripe leaves out is empty. */
  stream(column: number, kind: keyof typeof STREAM): Stream {
    return new Stream(this.input, this.compression, this.ranges.get(`${column} ${STREAM[kind]}`) ?? NO_BYTES);
  }

  /** Says of each row whether it has a value. Undefined when all do. */
  presence(column: number): BooleanRuns | undefined {
    const hasNulls = this.ranges.has(`${column} ${STREAM.present}`);
    return hasNulls ? new BooleanRuns(this.stream(column, "present")) : undefined;
  }

  integers(column: number, kind: keyof typeof STREAM, sign: "signed" | "unsigned"): IntegerRuns {
    const version = this.encodingOf(column).kind < ENCODING.directV2 ? 1 : 2;
    return new IntegerRuns(this.stream(column, kind), sign === "signed", version);
  }

  /** Undefined for a column without a dictionary. */
  dictionarySize(column: number): number | undefined {
    const { kind, dictionarySize } = this.encodingOf(column);
    return kind === ENCODING.dictionary || kind === ENCODING.dictionaryV2 ? dictionarySize : undefined;
  }

  private encodingOf(column: number) {
    const encoding = this.footer.columns[column];
    if (!encoding || encoding.kind > ENCODING.dictionaryV2) throw new Error("a column has no known encoding");
    return encoding;
  }
}
