import type { Spans } from "../text/spans.js";
import { LINE_FEED } from "../text/text-buffer.js";
import type { Dialect } from "./dialect.js";
import type { Text } from "./tokenizer.js";

/**
 * A bit for each of the 32 bytes from `at`, set for a separator, a quote or a low control character. Adding 0x7f to a
 * byte carries into its high bit unless the byte is 0, and adding 0x72 unless it is below 14. The multiplication
 * collects eight such bits. Constants are written out here and below, because V8 does not fold a bundle's variables.
 */
function markBlock(view: DataView, at: number, separators: number, quotes: number): number {
  let marks = 0;
  for (let offset = 0; offset < 32; offset += 8) {
    const first = view.getInt32((at + offset) | 0, true);
    const second = view.getInt32((at + offset + 4) | 0, true);
    const left = first & 0x7f7f7f7f;
    const right = second & 0x7f7f7f7f;
    const plainLeft =
      (((left ^ separators) + 0x7f7f7f7f) & ((left ^ quotes) + 0x7f7f7f7f) & (left + 0x72727272)) | first;
    const plainRight =
      (((right ^ separators) + 0x7f7f7f7f) & ((right ^ quotes) + 0x7f7f7f7f) & (right + 0x72727272)) | second;
    const bits = ((plainLeft >>> 7) & 0x01010101) | ((plainRight >>> 3) & 0x10101010);
    marks = (marks >>> 8) | (Math.imul(bits, 0x01020408) & 0xff000000);
  }
  return ~marks;
}

/**
 * Splits the rows that have no quotes, about twice as fast as the tokenizer. It makes a bit for each of 32 bytes
 * without a branch, and then visits only the marked bytes, so no branch depends on a field's length.
 */
export class PlainRows {
  /** After the last row that was taken. */
  end = 0;
  private readonly separator: number;
  private readonly quote: number;

  /** @param bases For each field, where its column starts in the spans, and one more. */
  constructor(
    dialect: Dialect,
    private readonly bases: Int32Array,
  ) {
    this.separator = dialect.separator.charCodeAt(0);
    this.quote = dialect.quote < 0 ? LINE_FEED : dialect.quote;
  }

  static suits({ separator, comment, trimsStart, trimsEnd }: Dialect): boolean {
    return Buffer.byteLength(separator) === 1 && comment < 0 && !trimsStart && !trimsEnd;
  }

  /** Takes rows from `from` until one is unusual or may be incomplete, and returns the new number of rows. */
  scan(text: Text, from: number, { starts, ends, capacity }: Spans, firstRow: number): number {
    const { bytes, view } = text;
    const { bases, separator } = this;
    const separators = Math.imul(separator, 0x01010101);
    const quotes = Math.imul(this.quote, 0x01010101);
    const lastField = (bases.length - 2) | 0;
    const limit = text.limit | 0;
    let row = firstRow | 0;
    let field = 0;
    let start = from | 0;
    this.end = from;
    for (let block = from | 0; block < limit; block = (block + 32) | 0) {
      let marks = markBlock(view, block, separators, quotes);
      for (; marks !== 0; marks &= (marks - 1) | 0) {
        const at = (block + 31 - Math.clz32(marks & (~marks + 1))) | 0;
        const byte = bytes[at];
        if (byte === separator) {
          if (field === lastField) return row;
          const cell = (bases[field] + row) | 0;
          starts[cell] = start;
          ends[cell] = at;
          field = (field + 1) | 0;
        } else if (byte === 10) {
          if (field !== lastField || at >= limit) return row;
          const cell = (bases[field] + row) | 0;
          starts[cell] = start;
          ends[cell] = at > start && bytes[at - 1] === 13 ? at - 1 : at;
          field = 0;
          this.end = at + 1;
          row = (row + 1) | 0;
          if (row === capacity) return row;
        } else if (byte === 13 && bytes[at + 1] === 10) {
          continue;
        } else {
          return row;
        }
        start = (at + 1) | 0;
      }
    }
    return row;
  }
}
