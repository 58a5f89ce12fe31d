import { type ArrowTable, encodeBatches, Storages, toArrow, writeSingleFile } from "@spillway/core/engine";
import type { Row } from "@spillway/core/plan";
import { type Field, SpillwayError, typeName } from "@spillway/core/plan";
import type { Rows } from "../backend.js";
import { withUniqueNames } from "./column-names.js";
import { flatten } from "./flatten.js";
import { objectRows, type RowBuilder, type TextRow, textRows } from "./row-builder.js";
import { reviseOrThrow } from "./rows.js";

export interface ResultColumn {
  readonly name: string;
  /** As Spark's `simpleString` spells it, such as `decimal(15,2)`. */
  readonly type: string;
  readonly nullable: boolean;
}

export interface WriteOptions {
  /** parquet, orc, csv, tsv, json or jsonl. By default it comes from the path's extension. */
  readonly format?: string;
  /** By Spark's names. JSON is one object on each line unless `array` is `"true"`. */
  readonly options?: Readonly<Record<string, string>>;
}

type MakeBuilder<T> = (schema: readonly Field[], timeZone: string, ansi?: boolean) => RowBuilder<T>;

async function* chunksOf<T>(
  { schema, timeZone, ansi, batches }: Rows,
  makeBuilder: MakeBuilder<T>,
): AsyncGenerator<T[]> {
  const build = makeBuilder(schema, timeZone, ansi);
  for await (const batch of batches) yield build(batch);
}

/**
 * The rows of one statement. They can be read once, in one of these ways.
 * `Shape` is the caller's word for what a row holds, and is not checked.
 */
export class Result<Shape = Row> implements AsyncIterable<Shape> {
  #rows: Rows;
  #started = false;
  readonly #storages: Rows["storages"];

  /** @param storages Where `toFile` may write. Without it, that is any local file. */
  constructor(rows: Rows, storages?: Rows["storages"]) {
    this.#storages = storages;
    this.#rows = rows;
  }

  get schema(): ResultColumn[] {
    return this.#rows.schema.map(({ name, type, nullable }) => ({ name, type: typeName(type), nullable }));
  }

  /** Streams row objects. Leaving the loop cancels the query. */
  [Symbol.asyncIterator](): AsyncIterableIterator<Shape> {
    return flatten(this.#stream((rows) => chunksOf(rows, objectRows as MakeBuilder<Shape>)));
  }

  /** Streams what `toText` gives, a few thousand rows at a time. */
  textChunks(): AsyncGenerator<TextRow[], void> {
    return this.#stream((rows) => chunksOf(rows, textRows));
  }

  /** Streams the bytes of a file in this format. */
  encode(format: string, options?: WriteOptions["options"]): AsyncGenerator<Uint8Array, void> {
    return this.#stream(({ schema, timeZone, batches }) =>
      encodeBatches({ format, options, schema: withUniqueNames(schema), timeZone }, batches),
    );
  }

  toArray(): Promise<Shape[]> {
    return this.#collect(objectRows as MakeBuilder<Shape>);
  }

  /** Each cell as `CAST(cell AS STRING)` gives it. */
  toText(): Promise<TextRow[]> {
    return this.#collect(textRows);
  }

  toArrow(): Promise<ArrowTable> {
    return this.#readWhole(({ schema, batches }) => toArrow(withUniqueNames(schema), batches));
  }

  /** Runs the statement to its end and drops the rows. It does nothing when they have been read. */
  async finish(): Promise<void> {
    if (this.#started) return;
    await this.#readWhole(async ({ batches }) => {
      for await (const _ of batches);
    });
  }

  /** Writes one file, which replaces an old one only when it is complete. Returns the number of rows. */
  async toFile(path: string, { format, options }: WriteOptions = {}): Promise<number> {
    if (this.#rows.schema.length === 0) {
      const message = `The statement has run, but has no columns to write to ${path}.`;
      throw new SpillwayError("EMPTY_SCHEMA_NOT_SUPPORTED_FOR_DATASOURCE", message);
    }
    const storages = this.#storages?.() ?? new Storages();
    return this.#readWhole(({ schema, timeZone, batches, parts }) =>
      writeSingleFile({ path, storages, format, options, schema: withUniqueNames(schema), timeZone }, batches, parts),
    );
  }

  #collect<T>(makeBuilder: MakeBuilder<T>): Promise<T[]> {
    return this.#readWhole(async (rows) => {
      const all: T[] = [];
      for await (const chunk of chunksOf(rows, makeBuilder)) all.push(...chunk);
      return all;
    });
  }

  /** The caller sees nothing until the end, so the query can start again at any point. */
  async #readWhole<T>(read: (rows: Rows) => Promise<T>): Promise<T> {
    this.#start();
    for (;;) {
      try {
        return await read(this.#rows);
      } catch (error) {
        this.#rows = await reviseOrThrow(this.#rows, error);
      }
    }
  }

  /** The query can start again until the first piece has been delivered. */
  async *#stream<T>(read: (rows: Rows) => AsyncIterable<T>): AsyncGenerator<T, void> {
    this.#start();
    for (let delivered = false; ; ) {
      try {
        for await (const piece of read(this.#rows)) {
          delivered = true;
          yield piece;
        }
        return;
      } catch (error) {
        this.#rows = await reviseOrThrow(delivered ? { ...this.#rows, revise: undefined } : this.#rows, error);
      }
    }
  }

  #start(): void {
    if (this.#started) {
      throw new SpillwayError("RESULT_ALREADY_READ", "A result can be read only once. Run the statement again.");
    }
    this.#started = true;
  }
}
