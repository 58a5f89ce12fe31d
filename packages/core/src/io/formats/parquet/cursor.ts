import type { FastPaths } from "../../../base/fast-paths.js";
import { WINDOW_BYTES } from "../../../base/limits.js";
import type { UsedFields } from "../../../base/plan/stage-plan.js";
import type { DataType } from "../../../base/types/data-type.js";
import { BATCH_ROWS, type Column, TARGET_BATCH_BYTES } from "../../../data/columns/column.js";
import { InputFile } from "../../storage/input-file.js";
import { type ColumnAdapter, columnAdapter, repeatedColumn } from "../adapt.js";
import { pagesOf, type ScanPages } from "../cached-pages.js";
import type { DataFile } from "../format.js";
import type { ColumnPages } from "../kept-pages.js";
import type { Cursor, ScanRoom, Split } from "../table.js";
import { readError } from "./damage.js";
import { type ColumnReader, FlatReader } from "./flat-reader.js";
import type { ChunkLocation } from "./footer.js";
import { NestedReader } from "./nested-reader.js";
import { PageReader } from "./pages.js";
import { type Leaf, leavesOf, type SchemaNode } from "./schema.js";
import { Spool, SpooledReader, type WindowShape } from "./spool.js";
import { usedLeaves } from "./used-fields.js";

export interface SplitColumn {
  /** In the table, which may be wider than in this file. */
  readonly type: DataType;
  /** Absent when the file lacks the column. */
  readonly node: SchemaNode | undefined;
  /** One for each leaf. */
  readonly chunks: readonly ChunkLocation[];
}

/** One row group. */
export interface ParquetSplit extends Split {
  readonly file: DataFile;
  /** Its position in the footer. */
  readonly group: number;
  readonly rows: number;
  readonly columns: readonly SplitColumn[];
}

/** What a value of a nested column takes in a batch, at least. */
const NESTED_VALUE_BYTES = 9;

function readerOf(
  input: InputFile,
  { type, node, chunks }: SplitColumn,
  used: UsedFields,
  { rows, windowRows }: WindowShape,
  kept: ColumnPages | undefined,
  fastPaths: FastPaths,
): ColumnReader {
  if (!node) return { reach: () => BATCH_ROWS, read: () => repeatedColumn(type, null), release() {} };
  const open = (chunk: ChunkLocation) => new PageReader(input, chunk, kept, fastPaths);
  if (node.kind === "leaf") return new FlatReader(node, open(chunks[0]), windowRows);
  const wanted = new Set(usedLeaves(node, type, used));
  const pages = new Map<Leaf, PageReader>();
  let bytes = 0;
  for (const [index, leaf] of leavesOf(node).entries()) {
    const chunk = chunks[index];
    if (wanted.has(leaf)) pages.set(leaf, open(chunk));
    bytes += (wanted.has(leaf) ? chunk.uncompressedBytes : 0) + chunk.values * NESTED_VALUE_BYTES;
  }
  return new NestedReader(node, pages, Math.ceil((4 * WINDOW_BYTES * rows) / bytes), fastPaths);
}

/** A scan of no more columns than this is left as it is. */
const FEW_COLUMNS = 32;
/** What a leaf's decoders hold beside its pages. */
const DECODER_BYTES = 2 ** 16;

/** As many rows as make a batch of the usual size, and a multiple of eight. */
function windowRowsOf({ columns, rows }: ParquetSplit): number {
  if (columns.length <= FEW_COLUMNS) return BATCH_ROWS;
  const chunks = columns.flatMap((column) => column.chunks);
  const rowBytes = chunks.reduce((sum, chunk) => sum + Math.max(8, chunk.uncompressedBytes / rows), 0);
  return Math.min(BATCH_ROWS, 8 * Math.ceil(TARGET_BATCH_BYTES / rowBytes / 8));
}

/** Estimates from a chunk's first page and dictionary what reading it holds. Buffers are up to twice what they need. */
function heldBytes(input: InputFile, chunk: ChunkLocation, fastPaths: FastPaths): number {
  const pages = new PageReader(input, chunk, undefined, fastPaths);
  const headers = [pages.next(), pages.dictionary];
  return headers.reduce((sum, page) => sum + (page ? 2 * (page.length + page.uncompressedLength) : 0), DECODER_BYTES);
}

export class ParquetCursor implements Cursor {
  private readonly input: InputFile;
  private readonly shape: WindowShape;
  private readonly used: NonNullable<ScanPages["used"]>;
  private readers: ColumnReader[] = [];
  private spool: Spool | undefined;
  private readonly adapters: (ColumnAdapter | undefined)[] = [];
  private first = 0;
  private length = 0;

  constructor(
    private readonly split: ParquetSplit,
    scanPages: ScanPages | undefined,
    private readonly fastPaths: FastPaths,
  ) {
    this.shape = { rows: split.rows, windowRows: windowRowsOf(split) };
    for (const { node, type } of split.columns) this.adapters.push(node && columnAdapter(node.type, type));
    this.input = new InputFile(split.file);
    const pages = pagesOf(this.input, scanPages);
    this.used = scanPages?.used ?? [];
    for (const [index, column] of split.columns.entries())
      this.readers.push(readerOf(this.input, column, this.used[index] ?? "all", this.shape, pages?.(index), fastPaths));
  }

  get bytesRead(): number {
    return this.input.bytesRead;
  }

  confine({ bytes, directory }: ScanRoom): void {
    const { input, split, shape, fastPaths } = this;
    if (split.columns.length <= FEW_COLUMNS || this.fits(bytes)) return;
    const spool = new Spool(directory);
    this.spool = spool;
    this.readers = split.columns.map((column, index) => {
      const open = () => readerOf(input, column, this.used[index] ?? "all", shape, undefined, fastPaths);
      return column.node ? new SpooledReader(open, column.node.type, shape, spool) : this.readers[index];
    });
  }

  next(): number {
    this.first += this.length;
    let length = Math.min(this.shape.windowRows, this.split.rows - this.first);
    try {
      if (length > 0) for (const reader of this.readers) length = Math.min(length, reader.reach(this.first));
    } catch (error) {
      throw readError(this.split.file, error);
    }
    this.length = length;
    return length;
  }

  column(index: number, rows: Int32Array, count: number): Column {
    try {
      const column = this.readers[index].read(this.first, this.length, rows, count);
      return this.adapters[index]?.(column, count) ?? column;
    } catch (error) {
      throw readError(this.split.file, error);
    }
  }

  close(): void {
    for (const reader of this.readers) reader.release();
    this.spool?.close();
    this.input.close();
  }

  private fits(room: number): boolean {
    const chunks = this.split.columns.flatMap((column) => column.chunks);
    const whole = (chunk: ChunkLocation) => 2 * (chunk.end - chunk.start + chunk.uncompressedBytes) + DECODER_BYTES;
    if (chunks.reduce((sum, chunk) => sum + whole(chunk), 0) <= room) return true;
    try {
      return chunks.reduce((sum, chunk) => sum + heldBytes(this.input, chunk, this.fastPaths), 0) <= room;
    } catch (error) {
      throw readError(this.split.file, error);
    }
  }
}
