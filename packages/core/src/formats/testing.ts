/** Runs scans without the engine, for this folder's tests. */
import { valueAt } from "../columns/boxing.js";
import { ALL_ROWS } from "../columns/column.js";
import { ordinalsOf } from "../columns/gather.js";
import type { Value } from "../types/value.js";
import { openSplit } from "./registry.js";
import type { ColumnRange, Table } from "./table.js";

export interface ScanChoice {
  readonly columns?: readonly number[];
  readonly ranges?: readonly ColumnRange[];
  /** By the row's position in the scan. */
  readonly keeps?: (row: number) => boolean;
}

export function scanRows(
  table: Table,
  { columns = ordinalsOf(table.schema), ranges = [], keeps }: ScanChoice = {},
): Value[][] {
  const result: Value[][] = [];
  let position = 0;
  for (const split of table.splits(columns, ranges)) {
    const cursor = openSplit(split);
    try {
      for (let length = cursor.next(); length > 0; position += length, length = cursor.next()) {
        const rows = keeps ? ALL_ROWS.subarray(0, length).filter((row) => keeps(position + row)) : ALL_ROWS;
        const count = keeps ? rows.length : length;
        if (count === 0) continue;
        const read = columns.map((_, index) => cursor.column(index, rows, count));
        for (let row = 0; row < count; row++) {
          result.push(read.map((column, index) => valueAt(table.schema[columns[index]].type, column, row)));
        }
      }
    } finally {
      cursor.close();
    }
  }
  return result;
}
