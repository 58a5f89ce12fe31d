/** A format's files and the partition columns of their folders, as one table. */

import { join } from "node:path";
import { unsupported } from "../../base/errors.js";
import type { DataType, Field } from "../../base/types/data-type.js";
import type { Value } from "../../base/types/value.js";
import type { Column } from "../../data/columns/column.js";
import { compareValues, equalityKey } from "../../data/values/compare-values.js";
import { fieldIndex, repeatedColumn } from "../formats/adapt.js";
import type { FileSet } from "../formats/format.js";
import { explainLoss } from "../formats/losses.js";
import { outsideRange } from "../formats/ranges.js";
import type {
  ColumnPath,
  ColumnRange,
  ColumnStatistics,
  Cursor,
  FilesDescription,
  ScanRoom,
  Split,
  SplitBounds,
  Table,
  TableStatistics,
} from "../formats/table.js";
import { fetchingForEach } from "../storage/remote/fetched.js";
import { FILE_METADATA, metadataOf } from "./file-metadata.js";
import type { Partitions } from "./partitions.js";
import type { ListedFile } from "./source.js";

type ColumnOrigin = { readonly stored: number } | { readonly partition: number };

/** The origin of the hidden column, which has no place in `origins`. */
const METADATA = { metadata: true } as const;

export interface PartitionedSplit extends Split {
  readonly stored: Split;
  /** For each wanted column, its place among the stored split's columns, or its value. */
  readonly columns: readonly (number | { readonly type: DataType; readonly value: Value })[];
}

export class FileTable implements Table {
  readonly schema: readonly Field[];
  readonly statistics: TableStatistics;
  readonly metadata = FILE_METADATA;
  private readonly origins: readonly ColumnOrigin[];

  constructor(
    readonly files: readonly ListedFile[],
    private readonly format: string,
    private readonly stored: FileSet,
    private readonly partitions: Partitions,
    declared: readonly Field[] | undefined,
  ) {
    const own = declared ?? stored.schema;
    const added = partitions.fields.filter((field) => fieldIndex(own, field.name) < 0);
    let position = 0;
    // A folder's value wins over a column of the same name in the files.
    this.origins = [...own, ...added].map((field, index) => {
      const partition = fieldIndex(partitions.fields, field.name);
      return partition >= 0 ? { partition } : { stored: declared ? position++ : index };
    });
    this.schema = this.origins.map((origin) =>
      "stored" in origin ? stored.schema[origin.stored] : partitions.fields[origin.partition],
    );
    const columns = this.origins.map((origin) =>
      "stored" in origin
        ? (stored.statistics.columns[origin.stored] ?? {})
        : this.partitionStatistics(origin.partition),
    );
    this.statistics = { ...stored.statistics, columns };
  }

  get sampled(): boolean | undefined {
    return this.stored.sampled;
  }

  get readsFields(): boolean | undefined {
    return this.stored.readsFields;
  }

  get charLengths(): Table["charLengths"] {
    return this.stored.charLengths;
  }

  get partitionedBy(): string[] {
    return this.partitions.fields.map((field) => field.name);
  }

  async completeSchema(signal?: AbortSignal): Promise<boolean> {
    return (await this.stored.completeSchema?.(signal)) ?? false;
  }

  describeFiles(): FilesDescription {
    const { files, format, partitions, stored } = this;
    const [first] = partitions.fields.length > 0 ? files : [];
    const partitionRoot = first && join(first.path, "..", ...first.folders.map(() => ".."));
    return { format, paths: files.map(({ path }) => path), partitionRoot, options: stored.inferredOptions?.() ?? {} };
  }

  get isDistant(): boolean {
    return this.files.some(({ via }) => via);
  }

  prepare(columns: readonly ColumnPath[], ranges: readonly ColumnRange[], signal?: AbortSignal): Promise<void> {
    const storedColumns = columns.flatMap(this.inFiles);
    const { values } = this.partitions;
    const files = this.files.filter((_, index) => !ranges.some((range) => this.rulesOut(range, values[index])));
    return fetchingForEach(files, (file) => this.stored.splits(file, storedColumns, []), signal);
  }

  splits(columns: readonly ColumnPath[], ranges: readonly ColumnRange[]): Split[] {
    const splitsOf = this.splitter(columns, ranges);
    return this.files.flatMap((_, index) => splitsOf(index));
  }

  /**
   * Returns a function that gives the splits of the file at one position.
   * @param isLossless The files are to be rewritten: see `FileSet.lossless`.
   */
  splitter(
    columns: readonly ColumnPath[],
    ranges: readonly ColumnRange[],
    { isLossless = false } = {},
  ): (index: number) => readonly Split[] {
    const { inFiles } = this;
    const storedColumns = columns.flatMap(inFiles);
    const storedRanges = ranges.flatMap((range) => inFiles(range.column).map((column) => ({ ...range, column })));
    return (index) => {
      const [file, values] = [this.files[index], this.partitions.values[index]];
      if (ranges.some((range) => this.rulesOut(range, values))) return [];
      const plain = this.stored.splits(file, storedColumns, storedRanges);
      const splits = isLossless ? plain.map((split) => this.lossless(split, file)) : plain;
      if (storedColumns.length === columns.length) return splits;
      let position = 0;
      const wanted = columns.map(([column, field]) => {
        const origin = this.originOf(column);
        if ("stored" in origin) return position++;
        if ("metadata" in origin) return metadataOf(file, field);
        return { type: this.partitions.fields[origin.partition].type, value: values[origin.partition] };
      });
      return splits.map(
        (stored): PartitionedSplit => ({
          format: stored.format,
          id: stored.id,
          bytes: stored.bytes,
          stored,
          columns: wanted,
        }),
      );
    };
  }

  boundsOf(split: Split | PartitionedSplit, index: number): SplitBounds | undefined {
    if (!("stored" in split)) return this.stored.boundsOf?.(split, index);
    const column = split.columns[index];
    if (typeof column === "number") return this.stored.boundsOf?.(split.stored, column);
    const { value } = column;
    return value === null ? { mayHaveNulls: true } : { min: value, max: value, mayHaveNulls: false };
  }

  private lossless(split: Split, { label }: ListedFile): Split {
    if (!this.stored.lossless) throw unsupported(`Changing rows in the format ${this.format}`);
    try {
      return this.stored.lossless(split, this.schema);
    } catch (error) {
      throw explainLoss(error, label);
    }
  }

  /** The column's path in the files, unless it comes from elsewhere. */
  private readonly inFiles = ([column, ...fields]: ColumnPath): ColumnPath[] => {
    const origin = this.originOf(column);
    return "stored" in origin ? [[origin.stored, ...fields]] : [];
  };

  private originOf(column: number): ColumnOrigin | typeof METADATA {
    return this.origins[column] ?? METADATA;
  }

  private rulesOut(range: ColumnRange, values: readonly Value[]): boolean {
    const [column] = range.column;
    const origin = this.originOf(column);
    if (!("partition" in origin)) return false;
    const value = values[origin.partition];
    return value === null || outsideRange(this.schema[column].type, range, value, value);
  }

  private partitionStatistics(partition: number): ColumnStatistics {
    const { type } = this.partitions.fields[partition];
    return valueStatistics(
      type,
      this.partitions.values.map((ofFile) => ofFile[partition]),
    );
  }
}

/** Of a column that has one value in each file. */
export function valueStatistics(type: DataType, ofFiles: readonly Value[]): ColumnStatistics {
  const values = ofFiles.filter((value) => value !== null).sort((left, right) => compareValues(type, left, right));
  return { min: values[0], max: values.at(-1), distinct: Math.max(1, new Set(values.map(equalityKey)).size) };
}

export class PartitionedCursor implements Cursor {
  private readonly columns: readonly (number | Column)[];

  constructor(
    private readonly stored: Cursor,
    split: PartitionedSplit,
  ) {
    this.columns = split.columns.map((column) =>
      typeof column === "number" ? column : repeatedColumn(column.type, column.value),
    );
  }

  get bytesRead(): number {
    return this.stored.bytesRead;
  }

  confine(room: ScanRoom): void {
    this.stored.confine?.(room);
  }

  next(): number {
    return this.stored.next();
  }

  column(index: number, rows: Int32Array, count: number): Column {
    const column = this.columns[index];
    return typeof column === "number" ? this.stored.column(column, rows, count) : column;
  }

  close(): void {
    this.stored.close();
  }
}
