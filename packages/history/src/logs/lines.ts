import { closeSync, openSync } from "node:fs";
import { decode, FileCursor } from "./codecs.js";
import type { LogSource } from "./discover.js";

/** A place between two lines: a file's number, and an offset in its decoded bytes. */
export interface LogPosition {
  readonly index: number;
  readonly offset: number;
}

export interface LineBatch {
  /** Null stands for a line that is too long to read. */
  readonly lines: (string | null)[];
  readonly position: LogPosition;
  /** How much of the log, as stored, has been read. */
  readonly readBytes: number;
}

export const LOG_START: LogPosition = { index: 0, offset: 0 };
export const MAX_LINE_BYTES = 128 * 2 ** 20;

const NEWLINE = 0x0a;

/** Streams whole lines. A last line without its newline is left for the next read, as its writer may finish it. */
export function* readLines(source: LogSource, from: LogPosition, maxLineBytes = MAX_LINE_BYTES): Generator<LineBatch> {
  let earlierBytes = 0;
  for (const { path, index, size } of source.files) {
    if (index >= from.index) {
      const descriptor = openSync(path, "r");
      try {
        const file = new FileCursor(descriptor);
        const start = index === from.index ? from.offset : 0;
        const splitter = new LineSplitter(maxLineBytes);
        for (const chunk of decode(path, file, start)) {
          const lines = splitter.push(chunk);
          yield {
            lines,
            position: { index, offset: start + splitter.consumed },
            readBytes: earlierBytes + file.position,
          };
        }
      } finally {
        closeSync(descriptor);
      }
    }
    earlierBytes += size;
  }
}

class LineSplitter {
  /** The bytes in the lines returned so far. */
  consumed = 0;
  private pieces: Buffer[] = [];
  private pendingBytes = 0;

  constructor(private readonly maxLineBytes: number) {}

  push(chunk: Buffer): (string | null)[] {
    const lines: (string | null)[] = [];
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      const length = this.pendingBytes + end - start;
      if (length > this.maxLineBytes) lines.push(null);
      else if (this.pendingBytes === 0) lines.push(chunk.toString("utf8", start, end));
      else lines.push(Buffer.concat([...this.pieces, chunk.subarray(start, end)]).toString());
      this.consumed += length + 1;
      this.pieces = [];
      this.pendingBytes = 0;
      start = end + 1;
    }
    this.pendingBytes += chunk.length - start;
    if (this.pendingBytes > this.maxLineBytes) this.pieces = [];
    else if (start < chunk.length) this.pieces.push(chunk.subarray(start));
    return lines;
  }
}
