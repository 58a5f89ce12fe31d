/** What a file format provides. To add one, implement `FileFormat` and list it in `formats.ts`. */

import type { FastPaths } from "../../base/fast-paths.js";
import type { Field } from "../../base/types/data-type.js";
import type { Batch } from "../../data/columns/column.js";
import type { ByteSink } from "../storage/file-sink.js";
import type { DataFile, FileRanges } from "../storage/storage.js";
import type { ScanPages } from "./cached-pages.js";
import type { FormatOptions } from "./options.js";
import type { ColumnPath, ColumnRange, Cursor, Split, SplitBounds, TableStatistics } from "./table.js";

export type { DataFile };

export interface ReadRequest {
  /** Identifies the files and settings in a `Revision`. */
  readonly key: string;
  readonly options: FormatOptions;
  readonly schema: readonly Field[] | undefined;
  readonly sparkDefaults: boolean;
  readonly timeZone: string;
  warn(code: string, message: string): void;
}

/** Files that share a schema. It is remembered for as long as they do not change. */
export interface FileSet<FormatSplit extends Split = Split> {
  readonly schema: readonly Field[];
  readonly statistics: TableStatistics;
  /** A scan may prove what was inferred wrong: see `revision.ts`. */
  readonly sampled?: boolean;
  readonly readsFields?: boolean;
  /** See `Table`. Only for a schema that was not declared. */
  readonly charLengths?: readonly (number | undefined)[];
  /** See `Table`. */
  completeSchema?(signal?: AbortSignal): Promise<boolean>;
  /** What was inferred of the files, as Spark's options. Refuses what those cannot say. */
  inferredOptions?(): Record<string, string>;
  splits(file: DataFile, columns: readonly ColumnPath[], ranges: readonly ColumnRange[]): readonly FormatSplit[];
  /**
   * For a file that is to be rewritten: the same rows, but reading them throws a `lossError` for whatever the file holds
   * beyond the `table`'s columns. So may this call. A format without it cannot have its rows changed.
   */
  lossless?(split: FormatSplit, table: readonly Field[]): FormatSplit;
  boundsOf?(split: FormatSplit, index: number): SplitBounds | undefined;
}

export interface WriteRequest {
  readonly schema: readonly Field[];
  readonly options: FormatOptions;
  readonly timeZone: string;
}

export interface FileWriter {
  /** The memory that rows not yet in the file take. */
  readonly bufferedBytes: number;
  write(batch: Batch): void;
  /** Takes note of a part whose bytes are the last in the sink. A file is made of batches or of parts, never both. */
  endPart?(index: Buffer): void;
  finish(): void;
}

/** Encodes rows for the middle of a file: see `output/parts.ts`. */
export interface PartWriter {
  write(batch: Batch): void;
  /** Returns the part's index. */
  finish(): Buffer;
}

export interface OutputFormat {
  /** Of the files, with its dot. */
  readonly extension: string;
  /** Whether the whole file goes through gzip. */
  readonly gzip: boolean;
  /** The writer has put the file's beginning in the sink when this returns. */
  createWriter(sink: ByteSink): FileWriter;
  /** Absent when rows cannot be encoded without knowing those before them. */
  readonly createPartWriter?: (sink: ByteSink) => PartWriter;
}

export interface FileFormat<FormatSplit extends Split = Split> {
  /** What users may call it, which are also its files' extensions. Its splits carry the first. */
  readonly names: readonly string[];
  /** Whether a file without a known extension is in this format. */
  recognizes(firstBytes: Buffer): boolean;
  open(files: readonly DataFile[], request: ReadRequest): FileSet<FormatSplit>;
  openSplit(split: FormatSplit, pages: ScanPages | undefined, fastPaths: FastPaths): Cursor;
  /** The bytes that reading a split takes, so that a remote file can be fetched ahead. */
  rangesOf?(split: FormatSplit): FileRanges;
  /** Refuses options and types that it cannot write. */
  output(request: WriteRequest): OutputFormat;
}
