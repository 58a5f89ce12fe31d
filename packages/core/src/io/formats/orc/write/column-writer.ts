import type { Exact, Value } from "../../../../base/types/value.js";
import { unboxBytes, valueAt } from "../../../../data/columns/boxing.js";
import { ByteWriter } from "../../../../data/columns/byte-writer.js";
import type { Column } from "../../../../data/columns/column.js";
import type { TimeZone } from "../../../../data/time/time-zone.js";
import { STREAM } from "../messages.js";
import type { OrcNode } from "../schema.js";
import { timestampEncoder } from "../timestamps.js";
import { BooleanWriter, RunWriter, writeSigned } from "./run-writers.js";

export interface ColumnTotals {
  values: number;
  nulls: number;
  /** The length of the data stream, which for strings and binary values is the sum of their lengths. */
  dataBytes: number;
}

/** Encodes one column of a stripe into its streams, and passes the parts of nested values on to its children. */
export class ColumnWriter {
  /** Of all stripes so far. */
  readonly totals: ColumnTotals = { values: 0, nulls: 0, dataBytes: 0 };
  private readonly children: readonly ColumnWriter[];
  private readonly streams = new Map<number, ByteWriter>();
  private readonly encoders: { flush(): void }[] = [];
  private readonly presence = this.booleans("present");
  private hasNulls = false;
  private readonly addPresent: (value: Value) => void;
  /** For strings and binary values. */
  private bytes: { readonly data: ByteWriter; readonly lengths: RunWriter } | undefined;

  constructor(
    readonly node: OrcNode,
    zone: TimeZone,
  ) {
    this.children = node.children.map((child) => new ColumnWriter(child, zone));
    this.addPresent = this.encoder(zone);
  }

  /** This writer and all below it, in the order of their columns. */
  withDescendants(): ColumnWriter[] {
    return [this, ...this.children.flatMap((child) => child.withDescendants())];
  }

  get bufferedBytes(): number {
    let bytes = 0;
    for (const { length } of this.streams.values()) bytes += length;
    return bytes;
  }

  addColumn(column: Column, count: number): void {
    const { bytes, node } = this;
    for (let row = 0; row < count; row++) {
      if (!bytes || column.layout !== "bytes" || column.nulls?.[row]) {
        this.add(valueAt(node.type, column, row));
        continue;
      }
      const { pool, codes } = column;
      const entry = codes ? codes[row] : row;
      this.note(true);
      bytes.data.append(pool.bytes, pool.starts[entry], pool.ends[entry]);
      bytes.lengths.add(pool.ends[entry] - pool.starts[entry]);
    }
  }

  /** Passes on each stream, and starts the next stripe. */
  flush(write: (kind: number, bytes: Buffer) => void): void {
    for (const encoder of this.encoders) encoder.flush();
    for (const [kind, stream] of this.streams) {
      if (kind !== STREAM.present || this.hasNulls) write(kind, stream.bytes.subarray(0, stream.length));
      if (kind === STREAM.data) this.totals.dataBytes += stream.length;
      stream.length = 0;
    }
    this.hasNulls = false;
  }

  private add(value: Value): void {
    this.note(value !== null);
    if (value !== null) this.addPresent(value);
  }

  private note(isPresent: boolean): void {
    this.presence.add(isPresent);
    if (isPresent) this.totals.values++;
    else this.totals.nulls++;
    this.hasNulls ||= !isPresent;
  }

  private readonly addFields = (fields: Value): void => {
    for (const [index, child] of this.children.entries()) child.add((fields as Value[])[index]);
  };

  private encoder(zone: TimeZone): (value: Value) => void {
    const { stored, type } = this.node;
    switch (stored) {
      case "struct":
        return this.addFields;
      case "array":
      case "map": {
        const lengths = this.runs("length", "unsigned");
        const addElement = stored === "map" ? this.addFields : (element: Value) => this.children[0].add(element);
        return (elements) => {
          lengths.add((elements as Value[]).length);
          for (const element of elements as Value[]) addElement(element);
        };
      }
      case "boolean": {
        const data = this.booleans("data");
        return (value) => data.add(value as boolean);
      }
      case "float":
      case "double": {
        const data = this.stream("data");
        return (value) => {
          data.reserve(8);
          if (stored === "float") data.view.setFloat32(data.length, value as number, true);
          else data.view.setFloat64(data.length, value as number, true);
          data.length += stored === "float" ? 4 : 8;
        };
      }
      case "decimal": {
        const [data, scales] = [this.stream("data"), this.runs("secondary", "signed")];
        const scale = type.kind === "decimal" ? type.scale : 0;
        return (value) => {
          writeSigned(data, value as Exact);
          scales.add(scale);
        };
      }
      case "timestamp": {
        const [data, fractions] = [this.runs("data", "signed"), this.runs("secondary", "unsigned")];
        const encode = timestampEncoder(zone);
        return (value) => {
          const [seconds, nanos] = encode(value as Exact);
          data.add(seconds);
          fractions.add(nanos);
        };
      }
      case "string":
      case "binary": {
        const [data, lengths] = [this.stream("data"), this.runs("length", "unsigned")];
        this.bytes = { data, lengths };
        return (value) => {
          const start = data.length;
          unboxBytes(data, type, value);
          lengths.add(data.length - start);
        };
      }
      default: {
        const data = this.runs("data", stored === "tinyint" ? "bytes" : "signed");
        return (value) => data.add(value as Exact);
      }
    }
  }

  private stream(kind: keyof typeof STREAM): ByteWriter {
    const stream = new ByteWriter();
    this.streams.set(STREAM[kind], stream);
    return stream;
  }

  private runs(kind: keyof typeof STREAM, values: "bytes" | "signed" | "unsigned"): RunWriter {
    const writer = new RunWriter(this.stream(kind), values);
    this.encoders.push(writer);
    return writer;
  }

  private booleans(kind: keyof typeof STREAM): BooleanWriter {
    const writer = new BooleanWriter(this.stream(kind));
    this.encoders.push(writer);
    return writer;
  }
}
