/** Fills the columns of a window of rows from a stripe. */
import { type Column, TARGET_BATCH_BYTES } from "../../../data/columns/column.js";
import { ColumnBuilder } from "../../../data/columns/column-builder.js";
import type { Projection } from "./projection.js";
import type { BooleanRuns } from "./runs.js";
import { Strings } from "./strings.js";
import type { StripeStreams } from "./stripe.js";
import type { ValueReaders, Values } from "./values.js";

export interface Filler {
  /** Starts a window, and gives how many of the next `most` rows it can hold in about `bytes`, which is at least one. */
  start(most: number, bytes: number): number;
  /** Only for values whose sizes are unknown until they are read. It sets one row, and gives the window's bytes so far. */
  step?(row: number): number;
  /** Ends the window after `count` rows. */
  finish(count: number): Column;
}

export function fillerOf(projection: Projection, stripe: StripeStreams, readers: ValueReaders, rows: number): Filler {
  const { type, node } = projection;
  const builder = new ColumnBuilder(type, rows);
  if (node?.type.kind === "string" || (node?.type.kind === "binary" && type.kind === "binary")) {
    const strings = new Strings(stripe, node.column, node.stored === "char");
    const presence = stripe.presence(node.column);
    if (!strings.dictionary) return new DirectFiller(builder, presence, strings, rows);
    return fixedFiller(builder, (count) => fillEntries(builder, presence, strings, count));
  }
  if (node && builder.layout !== "bytes") {
    const [presence, values] = [stripe.presence(node.column), readers.converted(node, type)];
    const fill = builder.layout === "int" ? fillInts : fillDoubles;
    return fixedFiller(builder, (count) => fill(builder, presence, values, count));
  }
  const next = readers.column(projection);
  const step = (row: number) => {
    builder.set(row, next());
    return builder.writer.length;
  };
  return { ...fixedFiller(builder, () => {}), step };
}

/** Gives a window of at most `most` rows, and fewer when their values are long. */
export function fillWindow(fillers: readonly Filler[], most: number): { columns: Column[]; length: number } {
  let length = most;
  for (const filler of fillers) length = filler.start(length, TARGET_BATCH_BYTES / fillers.length);
  const steps = fillers.flatMap(({ step }) => step ?? []);
  for (let row = 0; row < length && steps.length > 0; row++) {
    let bytes = 0;
    for (const step of steps) bytes += step(row);
    if (bytes >= TARGET_BATCH_BYTES) length = row + 1;
  }
  return { columns: fillers.map((filler) => filler.finish(length)), length };
}

function fixedFiller(builder: ColumnBuilder, fill: (count: number) => void): Filler {
  return {
    start(most) {
      builder.reset();
      return most;
    },
    finish(count) {
      fill(count);
      return builder.finish();
    },
  };
}

function fillInts(builder: ColumnBuilder, presence: BooleanRuns | undefined, values: Values, count: number): void {
  for (let row = 0; row < count; row++) {
    const value = presence === undefined || presence.next() ? values.next() : null;
    if (value === null) builder.setNull(row);
    else builder.ints[row] = Number(value);
  }
}

function fillDoubles(builder: ColumnBuilder, presence: BooleanRuns | undefined, values: Values, count: number): void {
  for (let row = 0; row < count; row++) {
    const value = presence === undefined || presence.next() ? values.next() : null;
    if (typeof value === "number") builder.floats[row] = value;
    else builder.set(row, value);
  }
}

function fillEntries(builder: ColumnBuilder, presence: BooleanRuns | undefined, strings: Strings, count: number): void {
  const dictionary = strings.dictionary as NonNullable<Strings["dictionary"]>;
  for (let row = 0; row < count; row++) {
    if (presence === undefined || presence.next())
      builder.codesInto(dictionary)[row] = strings.nextEntry(dictionary.pool);
    else builder.setNull(row);
  }
}

const NULL_LENGTH = -1;

/** Strings without a dictionary are not copied. Their lengths are read ahead, and the column points into the stream. */
class DirectFiller implements Filler {
  private readonly lengths: Int32Array;
  /** How many rows' lengths have been read ahead. */
  private known = 0;

  constructor(
    private readonly builder: ColumnBuilder,
    private readonly presence: BooleanRuns | undefined,
    private readonly strings: Strings,
    rows: number,
  ) {
    this.lengths = new Int32Array(rows);
  }

  start(most: number, bytes: number): number {
    const { lengths, presence, strings } = this;
    let count = 0;
    for (let total = 0; count < most && total < bytes; count++) {
      if (count === this.known)
        lengths[this.known++] = presence === undefined || presence.next() ? strings.nextLength() : NULL_LENGTH;
      total += Math.max(0, lengths[count]);
    }
    return count;
  }

  finish(count: number): Column {
    const { builder, lengths, strings } = this;
    const { starts, ends } = builder;
    builder.reset();
    let total = 0;
    for (let row = 0; row < count; row++) {
      if (lengths[row] === NULL_LENGTH) builder.setNull(row);
      starts[row] = total;
      total += Math.max(0, lengths[row]);
      ends[row] = total;
    }
    lengths.copyWithin(0, count, this.known);
    this.known -= count;
    return builder.finish(strings.take(starts, ends, count));
  }
}
