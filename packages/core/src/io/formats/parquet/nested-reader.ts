/**
 * Rebuilds arrays, maps and structs from their leaves. Each leaf has one entry per value, null or empty list: its
 * definition level says how far down the path exists, and its repetition level says which list it continues.
 */

import { VARIANT } from "../../../base/types/data-type.js";
import type { StructType } from "../../../base/types/type-classes.js";
import type { Value } from "../../../base/types/value.js";
import { MAX_ARRAY_LENGTH } from "../../../base/value-errors.js";
import type { ByteWriter } from "../../../data/columns/byte-writer.js";
import { ALL_ROWS, BATCH_ROWS, type Column } from "../../../data/columns/column.js";
import { ColumnBuilder } from "../../../data/columns/column-builder.js";
import { decodeNested, END, encodeCell, encodeNested, NULL, PRESENT } from "../../../data/columns/nested.js";
import { orderedWidth } from "../../../data/columns/ordered.js";
import { damaged } from "./damage.js";
import type { ColumnReader } from "./flat-reader.js";
import type { HybridDecoder } from "./hybrid-decoder.js";
import { PageDecoder } from "./page-decoder.js";
import type { PageReader } from "./pages.js";
import { type Leaf, leavesOf, type SchemaNode } from "./schema.js";
import { scratch } from "./scratch.js";
import { variantJoiner } from "./variant.js";

class LeafEntries {
  private readonly decoder: PageDecoder;
  private readonly definitions = new Int32Array(BATCH_ROWS);
  private readonly repetitions = new Int32Array(BATCH_ROWS);
  private readonly width: number;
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
    if (row < 0 || !this.values) out.byte(NULL);
    else encodeCell(out, this.values, row, this.width);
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
    if (defined > 0) this.values = decoder.readValues(ALL_ROWS, defined, defined);
    return true;
  }
}

function variantRewriter(group: StructType, isOutermost: boolean): (out: ByteWriter, start: number) => void {
  const join = variantJoiner(group);
  return (out, start) => {
    const variant = join(decodeNested(group, out.bytes, start) as Value[]);
    out.length = start;
    if (isOutermost) out.append(variant, 0, variant.length);
    else encodeNested(out, VARIANT, variant);
  };
}

/** One class for all kinds of node, so that V8 sees one shape. */
class Assembler {
  private readonly kind: SchemaNode["kind"];
  private readonly definition: number;
  private readonly repetition: number;
  private readonly leaves: readonly LeafEntries[];
  private readonly children: readonly Assembler[];
  /** For a variant: replaces the fields that were written from `start` on with the value that they store. */
  private readonly rewrite: ((out: ByteWriter, start: number) => void) | undefined;

  constructor(node: SchemaNode, entries: ReadonlyMap<number, LeafEntries>, isOutermost = false) {
    this.kind = node.kind;
    this.definition = node.definition;
    this.repetition = node.repetition;
    this.leaves = leavesOf(node).flatMap((leaf) => entries.get(leaf.index) ?? []);
    const children = node.kind === "leaf" ? [] : node.kind === "list" ? [node.element] : node.children;
    this.children = children.map((child) => new Assembler(child, entries));
    this.rewrite = node.kind === "struct" && node.group ? variantRewriter(node.group, isOutermost) : undefined;
  }

  /** Appends the next value with its tag. A field none of whose leaves is read is null. */
  write(out: ByteWriter): void {
    if (this.leaves.length === 0) {
      out.byte(NULL);
      return;
    }
    const first = this.leaves[0];
    if (this.kind === "leaf") {
      first.write(out);
      return;
    }
    const depth = first.definition() - this.definition;
    out.byte(depth < 0 ? NULL : PRESENT);
    if (depth < 0) {
      this.pass();
    } else if (this.kind === "struct") {
      const start = out.length;
      for (let index = 0; index < this.children.length; index++) this.children[index].write(out);
      this.rewrite?.(out, start);
    } else {
      if (depth === 0) this.pass();
      else this.writeElements(first, out);
      out.byte(END);
    }
  }

  private writeElements(first: LeafEntries, out: ByteWriter): void {
    const element = this.children[0];
    let count = 0;
    do {
      // The list may become a JS array, and V8 aborts the process when one outgrows its limit.
      if (++count > MAX_ARRAY_LENGTH) throw damaged(`a list has more than ${MAX_ARRAY_LENGTH} elements`);
      element.write(out);
    } while (first.repetition() > this.repetition);
  }

  private pass(): void {
    for (let index = 0; index < this.leaves.length; index++) this.leaves[index].take();
  }
}

export class NestedReader implements ColumnReader {
  private readonly entries: Map<number, LeafEntries>;
  private readonly assembler: Assembler;
  private readonly builder: ColumnBuilder;
  private position = 0;

  /** @param pages Of the leaves that are to be read. */
  constructor(
    node: SchemaNode,
    pages: ReadonlyMap<Leaf, PageReader>,
    private readonly windowRows: number,
  ) {
    this.entries = new Map([...pages].map(([leaf, reader]) => [leaf.index, new LeafEntries(leaf, reader)]));
    this.assembler = new Assembler(node, this.entries, true);
    this.builder = new ColumnBuilder(node.type);
  }

  reach(): number {
    return this.windowRows;
  }

  read(first: number, _length: number, rows: Int32Array, count: number): Column {
    const { builder } = this;
    const { writer, starts, ends } = builder;
    builder.reset();
    for (let index = 0; index < count; index++) {
      const tag = writer.length;
      // Each row that is passed over is overwritten by the next.
      for (; this.position <= first + rows[index]; this.position++) {
        writer.length = tag;
        this.assembler.write(writer);
      }
      starts[index] = tag + 1;
      ends[index] = writer.length;
      if (writer.bytes[tag] === NULL) builder.setNull(index);
    }
    return builder.finish();
  }

  release(): void {
    for (const leaf of this.entries.values()) leaf.release();
  }
}
