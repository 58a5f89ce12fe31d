/**
 * Rebuilds arrays, maps and structs from their leaves. Each leaf has one entry per value, null or empty list: its
 * definition level says how far down the path exists, and its repetition level says which list it continues.
 */

import type { FastPaths } from "../../../base/fast-paths.js";
import { VARIANT } from "../../../base/types/data-type.js";
import type { StructType } from "../../../base/types/type-classes.js";
import type { Value } from "../../../base/types/value.js";
import { MAX_ARRAY_LENGTH } from "../../../base/value-errors.js";
import type { ByteWriter } from "../../../data/columns/byte-writer.js";
import type { Column } from "../../../data/columns/column.js";
import { ColumnBuilder } from "../../../data/columns/column-builder.js";
import { decodeNested, END, encodeNested, NULL, PRESENT } from "../../../data/columns/nested.js";
import { damaged } from "./damage.js";
import type { ColumnReader } from "./flat-reader.js";
import { LeafEntries } from "./leaf-entries.js";
import type { PageReader } from "./pages.js";
import { type Leaf, leavesOf, type SchemaNode } from "./schema.js";
import { SingleLeafAssembler } from "./single-leaf.js";
import { variantJoiner } from "./variant.js";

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
  private readonly first: LeafEntries | undefined;
  private readonly children: readonly Assembler[];
  /** For a variant: replaces the fields that were written from `start` on with the value that they store. */
  private readonly rewrite: ((out: ByteWriter, start: number) => void) | undefined;

  constructor(node: SchemaNode, entries: ReadonlyMap<number, LeafEntries>, isOutermost = false) {
    this.kind = node.kind;
    this.definition = node.definition;
    this.repetition = node.repetition;
    this.leaves = leavesOf(node).flatMap((leaf) => entries.get(leaf.index) ?? []);
    this.first = this.leaves[0];
    const children = node.kind === "leaf" ? [] : node.kind === "list" ? [node.element] : node.children;
    this.children = children.map((child) => new Assembler(child, entries));
    this.rewrite = node.kind === "struct" && node.group ? variantRewriter(node.group, isOutermost) : undefined;
  }

  /** Appends the next value with its tag. A field none of whose leaves is read is null. */
  write(out: ByteWriter): void {
    const { first } = this;
    if (first === undefined) out.byte(NULL);
    else if (this.kind === "leaf") first.write(out);
    else if (this.kind === "struct") this.writeStruct(first, out);
    else this.writeList(first, out);
  }

  private writeStruct(first: LeafEntries, out: ByteWriter): void {
    if (first.definition() < this.definition) {
      out.byte(NULL);
      this.pass();
      return;
    }
    out.byte(PRESENT);
    const start = out.length;
    const { children } = this;
    for (let index = 0; index < children.length; index++) {
      // This repeats the start of `write`, because V8 does not inline a recursive call.
      const child = children[index];
      if (child.first === undefined) out.byte(NULL);
      else if (child.kind === "leaf") child.first.write(out);
      else child.write(out);
    }
    this.rewrite?.(out, start);
  }

  private writeList(first: LeafEntries, out: ByteWriter): void {
    const depth = first.definition() - this.definition;
    out.byte(depth < 0 ? NULL : PRESENT);
    if (depth <= 0) this.pass();
    else {
      const element = this.children[0];
      let count = 0;
      do {
        // The list may become a JS array, and V8 aborts the process when one outgrows its limit.
        if (++count > MAX_ARRAY_LENGTH) throw damaged(`a list has more than ${MAX_ARRAY_LENGTH} elements`);
        if (element.kind === "leaf") first.write(out);
        else if (element.kind === "struct") element.writeStruct(first, out);
        else element.writeList(first, out);
      } while (first.repetition() > this.repetition);
    }
    if (depth >= 0) out.byte(END);
  }

  private pass(): void {
    for (let index = 0; index < this.leaves.length; index++) this.leaves[index].take();
  }
}

export class NestedReader implements ColumnReader {
  private readonly entries: Map<number, LeafEntries>;
  private readonly assembler: Assembler | SingleLeafAssembler;
  private readonly builder: ColumnBuilder;
  private position = 0;

  /** @param pages Of the leaves that are to be read. */
  constructor(
    node: SchemaNode,
    pages: ReadonlyMap<Leaf, PageReader>,
    private readonly windowRows: number,
    fastPaths: FastPaths,
  ) {
    this.entries = new Map([...pages].map(([leaf, reader]) => [leaf.index, new LeafEntries(leaf, reader)]));
    const [first] = this.entries.values();
    const single = this.entries.size === 1 && SingleLeafAssembler.of(node, first);
    this.assembler = single && fastPaths.take("single-leaf") ? single : new Assembler(node, this.entries, true);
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
