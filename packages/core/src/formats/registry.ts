import type { Batch } from "../columns/column.js";
import { unsupported } from "../errors.js";
import type { WriteTarget } from "../plan/stage-plan.js";
import type { DataType } from "../types/data-type.js";
import { PartitionedCursor, type PartitionedSplit } from "./file-table.js";
import { formatNamed } from "./formats.js";
import type { Cursor, Split } from "./table.js";

export interface WrittenFile {
  /** Within the target's folder. */
  readonly path: string;
  readonly rows: number;
  readonly bytes: number;
}

/** @param _columns Those that the split was made for, which it knows. */
export function openSplit(split: Split | PartitionedSplit, _columns?: readonly number[]): Cursor {
  if ("stored" in split) return new PartitionedCursor(openSplit(split.stored), split);
  return formatNamed(split.format).openSplit(split);
}

/** Writes one task's rows under names that no other attempt uses. A failure leaves none of its files. */
export function writeFiles(
  target: WriteTarget,
  _types: readonly DataType[],
  _batches: Iterable<Batch>,
  _task: { readonly index: number; readonly taskId: number },
): WrittenFile[] {
  throw unsupported(`The format ${target.format}`);
}
