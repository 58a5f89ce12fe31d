import { isUtf8 } from "node:buffer";
import { SpillwayError } from "../../../base/errors.js";
import { MAX_RECORD_BYTES, WINDOW_BYTES } from "../../../base/limits.js";
import { SLACK } from "../../../data/wasm/arena.js";
import { PooledBuffer } from "../../../data/wasm/pooled-buffer.js";
import { InputFile } from "../../storage/input-file.js";
import { type ByteSource, locate, openSource, type TextRange } from "./byte-source.js";

export const LINE_FEED = 10;
export const CARRIAGE_RETURN = 13;

/** A sliding window on valid UTF-8. A line feed and a zero always follow `limit`, so scanners need not watch for the end. */
export class TextBuffer extends PooledBuffer {
  /** The first byte that is not yet consumed. */
  at = 0;
  limit = 0;
  /** Nothing follows `limit`. */
  ended = false;
  readonly input: InputFile;
  private readonly source: ByteSource;
  /** Where in the content `bytes` starts. */
  private offset: number;
  private validated = 0;

  constructor(
    readonly range: TextRange,
    private size = WINDOW_BYTES - SLACK,
  ) {
    super();
    this.input = new InputFile(range.file);
    this.offset = range.start;
    try {
      this.source = openSource(this.input, range);
    } catch (error) {
      this.input.close();
      throw error;
    }
  }

  /** In the content, of the next byte. */
  get position(): number {
    return this.offset + this.at;
  }

  /** Whether the range stops before the file does. */
  get isCut(): boolean {
    return this.range.end < this.range.file.size;
  }

  /** Drops what was consumed and reads more. */
  refill(): void {
    const kept = this.limit - this.at;
    if (kept >= MAX_RECORD_BYTES) {
      const message = `${this.place(this.at)}: the record is longer than ${MAX_RECORD_BYTES / 2 ** 20} MiB. Is a quote or a bracket left open?`;
      throw new SpillwayError("MALFORMED_RECORD_IN_PARSING", message);
    }
    if (kept > this.size / 2) this.size = Math.min(this.size * 2, MAX_RECORD_BYTES);
    this.bytes.copyWithin(0, this.at, this.limit);
    const isFirst = this.offset + this.limit === 0;
    this.offset += this.at;
    this.validated = Math.max(0, this.validated - this.at);
    this.at = 0;
    this.limit = kept;
    const bytes = this.ensure(this.size, kept);
    while (this.limit < this.size && !this.ended) {
      const count = this.source.read(bytes, this.limit, this.size - this.limit);
      this.limit += count;
      this.ended = count === 0;
    }
    bytes.writeUInt32LE(LINE_FEED, this.limit);
    if (isFirst && bytes.toString("hex", 0, 3) === "efbbbf") this.at = 3;
    this.validate();
  }

  /** Names the file and the line of a position in `bytes`. */
  place(at: number): string {
    return `${this.range.file.label}, line ${this.locate(at).line}`;
  }

  locate(at: number): { line: number; column: number } {
    return locate(this.range, this.offset + at);
  }

  close(): void {
    this.source.close();
    this.input.close();
    this.release();
  }

  private validate(): void {
    const { bytes, validated } = this;
    let end = this.limit;
    // The last character may be cut; it is checked with the bytes that follow.
    if (!this.ended) for (end--; end > this.limit - 4 && (bytes[end] & 0xc0) === 0x80; ) end--;
    this.validated = end;
    if (isUtf8(bytes.subarray(validated, end))) return;
    let line = validated;
    for (let next = line; next < end && isUtf8(bytes.subarray(line, next)); next = bytes.indexOf(LINE_FEED, line) + 1)
      line = next;
    throw new SpillwayError(
      "MALFORMED_CHARACTER_CODING",
      `${this.place(line)}: the text is not UTF-8. Set the option encoding, for example to windows-1252 or utf-16le.`,
    );
  }
}

export function withBuffer<Result>(range: TextRange, size: number, use: (buffer: TextBuffer) => Result): Result {
  const buffer = new TextBuffer(range, size);
  try {
    buffer.refill();
    return use(buffer);
  } finally {
    buffer.close();
  }
}
