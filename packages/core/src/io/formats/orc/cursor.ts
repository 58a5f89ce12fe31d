import { ALL_ROWS, batchRowsFor, type Column } from "../../../data/columns/column.js";
import { Gatherer } from "../../../data/columns/gather.js";
import { timeZoneOf } from "../../../data/time/time-zone.js";
import { InputFile } from "../../storage/input-file.js";
import type { DataFile } from "../../storage/storage.js";
import { decodingError } from "../decoding-error.js";
import type { Cursor, Split } from "../table.js";
import type { Compression } from "./compression.js";
import { type Filler, fillerOf, fillWindow } from "./fillers.js";
import type { Stripe } from "./messages.js";
import { columnsOf, type Projection } from "./projection.js";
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

/** Reads one stripe. */
export class OrcCursor implements Cursor {
  private readonly input: InputFile;
  private readonly windowRows: number;
  private readonly gatherers: Gatherer[] = [];
  private fillers: readonly Filler[] | undefined;
  private columns: readonly Column[] = [];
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
      const { columns, length } = fillWindow(this.fillers, Math.min(this.rowsLeft, this.windowRows));
      this.columns = columns;
      this.rowsLeft -= length;
      return length;
    } catch (error) {
      throw decodingError(this.split.file, "ORC", error);
    }
  }

  column(index: number, rows: Int32Array, count: number): Column {
    const column = this.columns[index];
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
