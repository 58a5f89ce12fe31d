import { ALL_ROWS, batchRowsFor, type Column, TARGET_BATCH_BYTES } from "../../../data/columns/column.js";
import { ColumnBuilder } from "../../../data/columns/column-builder.js";
import { Gatherer } from "../../../data/columns/gather.js";
import { timeZoneOf } from "../../../data/time/time-zone.js";
import { InputFile } from "../../storage/input-file.js";
import type { DataFile } from "../../storage/storage.js";
import { decodingError } from "../decoding-error.js";
import type { Cursor, Split } from "../table.js";
import type { Compression } from "./compression.js";
import type { Stripe } from "./messages.js";
import { columnsOf, type Projection } from "./projection.js";
import { Strings } from "./strings.js";
import { StripeStreams } from "./stripe.js";
import { ValueReaders } from "./values.js";

export interface OrcSplit extends Split {
  readonly file: DataFile;
  readonly stripe: Stripe;
  readonly compression: Compression;
  readonly isProleptic: boolean;
  readonly machineZone: string;
  readonly columns: readonly Projection[];
}

/** Puts a column's next value in a row of its builder. */
interface Filler {
  readonly builder: ColumnBuilder;
  /** Its values are copied and can have any length, so they decide where a window ends. */
  readonly isVariable: boolean;
  fill(row: number): void;
}

function fillerOf(projection: Projection, stripe: StripeStreams, values: ValueReaders, rows: number): Filler {
  const { type, node } = projection;
  const builder = new ColumnBuilder(type, rows);
  if (node?.type.kind !== "string") {
    const next = values.column(projection);
    return { builder, isVariable: builder.layout === "bytes", fill: (row) => builder.set(row, next()) };
  }
  const presence = stripe.presence(node.column);
  const strings = new Strings(stripe, node.column, node.stored === "char");
  const { dictionary } = strings;
  const fill = (row: number) => {
    if (presence?.next() === false) builder.setNull(row);
    else if (dictionary) builder.codesInto(dictionary)[row] = strings.nextEntry(dictionary.pool);
    else {
      strings.next();
      builder.setBytes(row, strings.bytes, strings.start, strings.end);
    }
  };
  return { builder, isVariable: !dictionary, fill };
}

/** Reads one stripe. */
export class OrcCursor implements Cursor {
  private readonly input: InputFile;
  private readonly windowRows: number;
  private readonly gatherers: Gatherer[] = [];
  private fillers: readonly Filler[] | undefined;
  private rowsLeft: number;

  constructor(private readonly split: OrcSplit) {
    this.input = new InputFile(split.file);
    this.rowsLeft = split.stripe.rows;
    this.windowRows = batchRowsFor(split.columns.length);
  }

  get bytesRead(): number {
    return this.input.bytesRead;
  }

  next(): number {
    if (this.rowsLeft === 0) return 0;
    try {
      this.fillers ??= this.open();
      const count = fillWindow(this.fillers, Math.min(this.rowsLeft, this.windowRows));
      this.rowsLeft -= count;
      return count;
    } catch (error) {
      throw decodingError(this.split.file, "ORC", error);
    }
  }

  column(index: number, rows: Int32Array, count: number): Column {
    const column = (this.fillers as Filler[])[index].builder.finish();
    if (rows === ALL_ROWS) return column;
    this.gatherers[index] ??= new Gatherer();
    return this.gatherers[index].gather(column, rows, count);
  }

  close(): void {
    this.input.close();
  }

  private open(): Filler[] {
    const { compression, stripe, columns, machineZone, isProleptic } = this.split;
    const streams = new StripeStreams(this.input, compression, stripe, new Set(columns.flatMap(columnsOf)));
    const values = new ValueReaders(streams, timeZoneOf(machineZone), isProleptic);
    return columns.map((column) => fillerOf(column, streams, values, this.windowRows));
  }
}

/** Returns the number of rows, which is less than `most` when their values are long. */
function fillWindow(fillers: readonly Filler[], most: number): number {
  for (const { builder } of fillers) builder.reset();
  const variable = fillers.filter((filler) => filler.isVariable);
  let count = variable.length > 0 ? 0 : most;
  for (let bytes = 0; count < most && bytes < TARGET_BATCH_BYTES; count++) {
    bytes = 0;
    for (const { builder, fill } of variable) {
      fill(count);
      bytes += builder.writer.length;
    }
  }
  for (const { isVariable, fill } of fillers) if (!isVariable) for (let row = 0; row < count; row++) fill(row);
  return count;
}
