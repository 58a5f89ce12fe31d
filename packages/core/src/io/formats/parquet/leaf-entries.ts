/** Steps through the entries of one leaf of a nested column: their levels, and the values of those that have one. */
import type { ByteWriter } from "../../../data/columns/byte-writer.js";
import { ALL_ROWS, BATCH_ROWS, type Column } from "../../../data/columns/column.js";
import { encodeCell, NULL, PRESENT } from "../../../data/columns/nested.js";
import { orderedWidth } from "../../../data/columns/ordered.js";
import { damaged } from "./damage.js";
import type { HybridDecoder } from "./hybrid-decoder.js";
import { PageDecoder } from "./page-decoder.js";
import type { PageReader } from "./pages.js";
import type { Leaf } from "./schema.js";
import { scratch } from "./scratch.js";

/** What `encodeCell` writes, without the tests that it makes for each value. */
function putSafeInteger(out: ByteWriter, value: number): void {
  out.reserve(9);
  const { view, length } = out;
  view.setUint8(length, PRESENT);
  view.setInt32(length + 1, Math.floor(value / 2 ** 32) ^ (1 << 31));
  view.setInt32(length + 5, value | 0);
  out.length = length + 9;
}

export class LeafEntries {
  private readonly decoder: PageDecoder;
  private readonly definitions = new Int32Array(BATCH_ROWS);
  private readonly repetitions = new Int32Array(BATCH_ROWS);
  private readonly width: number;
  private values: Column | undefined;
  /** The same values, when they are 64-bit integers that all fit doubles. */
  private safeIntegers: Float64Array | undefined;
  private leftInPage = 0;
  private count = 0;
  private entry = 0;
  private value = 0;

  constructor(
    readonly leaf: Leaf,
    private readonly pages: PageReader,
  ) {
    this.decoder = new PageDecoder(leaf, pages);
    this.width = orderedWidth(leaf.type);
  }

  definition(): number {
    if (this.entry === this.count && !this.fill()) throw damaged("a column ends before its last row");
    return this.definitions[this.entry];
  }

  /** 0, as for a new row, after the last entry. */
  repetition(): number {
    return this.entry === this.count && !this.fill() ? 0 : this.repetitions[this.entry];
  }

  /** Moves past an entry, and gives the place of its value or -1. */
  take(): number {
    const defined = this.definition() === this.leaf.definition;
    this.entry++;
    return defined ? this.value++ : -1;
  }

  write(out: ByteWriter): void {
    const row = this.take();
    if (row < 0) out.byte(NULL);
    else this.writeValue(out, row);
  }

  /** Appends the value at a place that `take` has just given, with its tag. */
  writeValue(out: ByteWriter, place: number): void {
    if (this.safeIntegers !== undefined) putSafeInteger(out, this.safeIntegers[place]);
    else encodeCell(out, this.values as Column, place, this.width);
  }

  release(): void {
    this.decoder.release();
  }

  private readLevels(decoder: HybridDecoder, out: Int32Array): void {
    const { levels } = scratch();
    decoder.read(this.count, levels.byteOffset);
    out.set(levels.subarray(0, this.count));
  }

  private fill(): boolean {
    const { decoder, leaf, definitions } = this;
    if (this.leftInPage === 0) {
      const header = this.pages.next();
      if (!header) return false;
      decoder.open(header);
      this.leftInPage = header.values;
    }
    this.count = Math.min(BATCH_ROWS, this.leftInPage);
    this.leftInPage -= this.count;
    this.entry = this.value = 0;
    if (leaf.repetition > 0) this.readLevels(decoder.repetitions, this.repetitions);
    if (leaf.definition > 0) this.readLevels(decoder.definitions, definitions);
    let defined = 0;
    for (let entry = 0; entry < this.count; entry++) if (definitions[entry] === leaf.definition) defined++;
    if (defined === 0) return true;
    const values = decoder.readValues(ALL_ROWS, defined, defined);
    this.values = values;
    const areSafe = values.layout === "exact" && this.width === 8 && !values.wide && !values.nulls;
    this.safeIntegers = areSafe ? values.values : undefined;
    return true;
  }
}
