/** `explode(split(text, separator))` makes no arrays: its elements are ranges of the strings' own bytes. */
import type { Expr } from "../../base/plan/expression.js";
import { checkSize } from "../../base/value-errors.js";
import { equalBytes, lastingViewOf } from "../../data/columns/bytes.js";
import { BATCH_ROWS, type BytesColumn } from "../../data/columns/column.js";
import type { ColumnBuilder } from "../../data/columns/column-builder.js";
import { plainSeparatorOf } from "../../expression/functions/text/split.js";

/** Where the next element is: its row, its position in the array, and its distance from the row's start in bytes. */
export interface ElementPlace {
  row: number;
  position: number;
  offset: number;
}

/** Gives the first place from `at` that has the byte, or `end`. It tests four bytes at a time. */
function findByte(view: DataView, byte: number, at: number, end: number): number {
  const pattern = Math.imul(byte, 0x01010101);
  let next = at | 0;
  for (; next + 4 <= end; next = (next + 4) | 0) {
    const word = view.getInt32(next, true) ^ pattern;
    const zeros = (word - 0x01010101) & ~word & 0x80808080;
    if (zeros !== 0) return (next + ((31 - Math.clz32(zeros & (0 - zeros))) >> 3)) | 0;
  }
  while (next < end && view.getUint8(next) !== byte) next = (next + 1) | 0;
  return next;
}

export class SplitExploder {
  private constructor(
    /** The strings to split. */
    readonly text: Expr,
    private readonly separator: Buffer,
    private readonly outer: boolean,
  ) {}

  /** Gives undefined unless `array` splits a string at a plain separator. */
  static of(array: Expr, outer: boolean): SplitExploder | undefined {
    if (array.kind !== "call" || array.name !== "split") return undefined;
    const separator = plainSeparatorOf(array);
    return separator && new SplitExploder(array.args[0], separator, outer);
  }

  /** Writes out elements from `place` on, until the strings end or a batch is full, and gives their number. */
  run(
    { nulls, codes, pool }: BytesColumn,
    length: number,
    place: ElementPlace,
    rows: Int32Array,
    positions: ColumnBuilder,
    elements: ColumnBuilder,
  ): number {
    const view = lastingViewOf(pool.bytes);
    const { starts, ends } = elements;
    const { ints } = positions;
    const step = this.separator.length;
    const first = this.separator[0];
    let { row, position, offset } = place;
    let count = 0;
    while (row < length && count < BATCH_ROWS) {
      if (nulls !== null && nulls[row] !== 0) {
        if (this.outer) {
          positions.setNull(count);
          elements.setNull(count);
          rows[count++] = row;
        }
        row++;
        continue;
      }
      const entry = codes === null ? row : codes[row];
      const start = pool.starts[entry];
      const end = pool.ends[entry];
      let from = (start + offset) | 0;
      for (; from <= end && count < BATCH_ROWS; count++) {
        let cut = findByte(view, first, from, end);
        if (step > 1) while (cut < end && !this.isAt(pool.bytes, cut, end)) cut = findByte(view, first, cut + 1, end);
        starts[count] = from;
        ends[count] = cut;
        ints[count] = position++;
        rows[count] = row;
        from = (cut + step) | 0;
      }
      offset = from - start;
      if (from <= end) checkSize("array", position);
      else {
        row++;
        position = offset = 0;
      }
    }
    Object.assign(place, { row, position, offset });
    return count;
  }

  private isAt(bytes: Buffer, at: number, end: number): boolean {
    const { separator } = this;
    return equalBytes(bytes, at, Math.min(end, at + separator.length), separator, 0, separator.length);
  }
}
