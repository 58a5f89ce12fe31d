import type { Column } from "../../data/columns/column.js";

export function isDictionary(column: Column | undefined): boolean {
  return column?.layout === "bytes" && column.codes !== null && column.pool.dictionarySize > 0;
}

/** A larger dictionary may have nearly as many entries as rows. */
const MAX_SMALL_ENTRIES = 2 ** 14;

export function isSmallDictionary(column: Column | undefined): boolean {
  return column?.layout === "bytes" && isDictionary(column) && column.pool.dictionarySize <= MAX_SMALL_ENTRIES;
}
