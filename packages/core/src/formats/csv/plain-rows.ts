import type { Spans } from "../text/spans.js";
import { LINE_FEED } from "../text/text-buffer.js";
import type { Dialect } from "./dialect.js";
import { Marks } from "./marks.js";
import type { Text } from "./tokenizer.js";

/**
 * Splits the rows that have no quotes, about three times as fast as the tokenizer. It visits only the marked bytes, so
 * no branch depends on a field's length.
 */
export class PlainRows {
  /** After the last row that was taken. */
  end = 0;
  private readonly separator: number;
  private readonly marks: Marks;
  // The place in the text, between chunks.
  private row = 0;
  private field = 0;
  private fieldStart = 0;

  /** @param bases For each field, where its column starts in the spans, and one more. */
  constructor(
    dialect: Dialect,
    private readonly bases: Int32Array,
  ) {
    this.separator = dialect.separator.charCodeAt(0);
    this.marks = new Marks(this.separator, dialect.quote < 0 ? LINE_FEED : dialect.quote);
  }

  static suits({ separator, comment, trimsStart, trimsEnd }: Dialect): boolean {
    return Buffer.byteLength(separator) === 1 && comment < 0 && !trimsStart && !trimsEnd;
  }

  /** Call it whenever the text may have changed. */
  reset({ bytes }: Text): void {
    this.marks.reset(bytes);
  }

  /** Takes rows from `from` until one is unusual or may be incomplete, and returns the new number of rows. */
  scan(text: Text, from: number, spans: Spans, firstRow: number): number {
    this.row = firstRow;
    this.field = 0;
    this.end = this.fieldStart = from;
    for (let at = from; at < text.limit; at = this.marks.to) {
      this.marks.cover(at, text.limit);
      if (!this.scanChunk(text, at, spans)) break;
    }
    return this.row;
  }

  /** Returns whether to go on. Constants are written out, because V8 does not fold a bundle's variables. */
  private scanChunk({ bytes, limit }: Text, from: number, { starts, ends, capacity }: Spans): boolean {
    const { bases, marks } = this;
    const { bits } = marks;
    const separator = this.separator | 0;
    const lastField = (bases.length - 2) | 0;
    const chunkStart = marks.from | 0;
    const chunkEnd = marks.to | 0;
    let row = this.row | 0;
    let field = this.field | 0;
    let start = this.fieldStart | 0;
    let wanted = -1 << from;
    // Reading each array here lets V8 check it once, and not in each turn of the inner loop.
    starts[starts.length - 1] = ends[0] ^ bytes[0] ^ bases[0];
    for (let block = from & -32; block < chunkEnd; block = (block + 32) | 0, wanted = -1) {
      for (let left = bits[(block - chunkStart) >> 5] & wanted; left !== 0; left &= (left - 1) | 0) {
        const at = (block + 31 - Math.clz32(left & (~left + 1))) | 0;
        const byte = bytes[at];
        const cell = (bases[field] + row) | 0;
        if (byte === separator && field !== lastField) {
          starts[cell] = start;
          ends[cell] = at;
          field = (field + 1) | 0;
        } else if (byte === 10 && field === lastField && at < limit) {
          starts[cell] = start;
          ends[cell] = at > start && bytes[(at - 1) | 0] === 13 ? (at - 1) | 0 : at;
          field = 0;
          this.end = (at + 1) | 0;
          this.row = row = (row + 1) | 0;
          if (row === capacity) return false;
        } else if (byte === 13 && bytes[at + 1] === 10) {
          continue;
        } else {
          return false;
        }
        start = (at + 1) | 0;
      }
    }
    this.field = field;
    this.fieldStart = start;
    return true;
  }
}
