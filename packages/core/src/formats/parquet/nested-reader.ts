/**
 * Rebuilds arrays, maps and structs from their leaves. Each leaf has one entry per value, null or empty list: its
 * definition level says how far down the path exists, and its repetition level says which list it continues.
 */
import { valueAt } from "../../columns/boxing.js";
import { ALL_ROWS, BATCH_ROWS, type Column } from "../../columns/column.js";
import { ColumnBuilder } from "../../columns/column-builder.js";
import type { Value } from "../../types/value.js";
import { damaged } from "./damage.js";
import type { ColumnReader } from "./flat-reader.js";
import { PageDecoder } from "./page-decoder.js";
import type { PageReader } from "./pages.js";
import { type Leaf, leavesOf, type SchemaNode } from "./schema.js";

class LeafEntries {
  private readonly decoder: PageDecoder;
  private readonly definitions = new Int32Array(BATCH_ROWS);
  private readonly repetitions = new Int32Array(BATCH_ROWS);
  private values: Column | undefined;
  private leftInPage = 0;
  private count = 0;
  private entry = 0;
  private value = 0;

  constructor(
    private readonly leaf: Leaf,
    private readonly pages: PageReader,
  ) {
    this.decoder = new PageDecoder(leaf, pages);
  }

  definition(): number {
    if (this.entry === this.count && !this.fill()) throw damaged("a column ends before its last row");
    return this.definitions[this.entry];
  }

  /** 0, as for a new row, after the last entry. */
  repetition(): number {
    return this.entry === this.count && !this.fill() ? 0 : this.repetitions[this.entry];
  }

  take(): Value {
    const defined = this.definition() === this.leaf.definition;
    this.entry++;
    return defined && this.values ? valueAt(this.leaf.type, this.values, this.value++) : null;
  }

  release(): void {
    this.decoder.release();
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
    if (leaf.repetition > 0) decoder.repetitions.read(this.repetitions, this.count);
    if (leaf.definition > 0) decoder.definitions.read(definitions, this.count);
    let defined = 0;
    for (let entry = 0; entry < this.count; entry++) if (definitions[entry] === leaf.definition) defined++;
    if (defined > 0) this.values = decoder.readValues(ALL_ROWS, defined, defined);
    return true;
  }
}

/** V8 aborts the process, with no error to catch, when an array outgrows its limit. */
const MAX_ELEMENTS = 2 ** 24;

function assemblerOf(node: SchemaNode, entries: ReadonlyMap<number, LeafEntries>): () => Value {
  const leaves = leavesOf(node).flatMap((leaf) => entries.get(leaf.index) ?? []);
  const [first] = leaves;
  if (node.kind === "leaf") return () => first.take();
  const absent = (value: Value) => {
    for (const leaf of leaves) leaf.take();
    return value;
  };
  if (node.kind === "struct") {
    const fields = node.children.map((child) => assemblerOf(child, entries));
    return () => (first.definition() < node.definition ? absent(null) : fields.map((field) => field()));
  }
  const element = assemblerOf(node.element, entries);
  return () => {
    const definition = first.definition();
    if (definition <= node.definition) return absent(definition < node.definition ? null : []);
    const items = [element()];
    while (first.repetition() > node.repetition) {
      if (items.push(element()) > MAX_ELEMENTS) throw damaged(`a list has more than ${MAX_ELEMENTS} elements`);
    }
    return items;
  };
}

export class NestedReader implements ColumnReader {
  private readonly entries: Map<number, LeafEntries>;
  private readonly assemble: () => Value;
  private readonly builder: ColumnBuilder;
  private position = 0;

  /** @param pages One for each leaf. */
  constructor(
    node: SchemaNode,
    pages: readonly PageReader[],
    private readonly windowRows: number,
  ) {
    this.entries = new Map(leavesOf(node).map((leaf, index) => [leaf.index, new LeafEntries(leaf, pages[index])]));
    this.assemble = assemblerOf(node, this.entries);
    this.builder = new ColumnBuilder(node.type);
  }

  reach(): number {
    return this.windowRows;
  }

  read(first: number, _length: number, rows: Int32Array, count: number): Column {
    this.builder.reset();
    for (let index = 0; index < count; index++, this.position++) {
      for (; this.position < first + rows[index]; this.position++) this.assemble();
      this.builder.set(index, this.assemble());
    }
    return this.builder.finish();
  }

  release(): void {
    for (const leaf of this.entries.values()) leaf.release();
  }
}
