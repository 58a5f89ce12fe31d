import type { Batch } from "../columns/column.js";
import { unsupported } from "../errors.js";
import type { WriteTarget } from "../plan/stage-plan.js";
import type { DataType } from "../types/data-type.js";
import type { Cursor, Split } from "./table.js";

export interface WrittenFile {
  /** Within the target's folder. */
  readonly path: string;
  readonly rows: number;
  readonly bytes: number;
}

/** @param columns Positions in the table's schema. */
export function openSplit(split: Split, _columns: readonly number[]): Cursor {
  throw unsupported(`The format ${split.format}`);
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
