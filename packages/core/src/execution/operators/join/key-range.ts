/** Numbers a join's integer keys by where they lie in their range, with no hashing. Sorted keys then read memory in order. */

import type { Batch, Column } from "../../../data/columns/column.js";
import { unpacked } from "../../../data/columns/packed-column.js";
import { rowLoop } from "../../../data/columns/unroll.js";
import { valueRange } from "../../../data/columns/value-range.js";
import type { Reservation } from "../../../data/memory/task-memory.js";
import { addressOf, wasm } from "../../../data/wasm/instance.js";
import { kernelInputs } from "../../../data/wasm/kernel-inputs.js";

/** Plain data, which other threads can read. */
export interface KeyRange {
  readonly min: number;
  readonly span: number;
  /**
   * For each 32 integers from `min`: a bit for each that is a key, then the count of the keys before them. A key's number
   * is its rank among the keys or, when this is null, its distance from `min`.
   */
  ranks: Int32Array | null;
}

const DENSE_SPAN_PER_ROW = 4;
const SMALL_SPAN = 2 ** 14;
const RANKED_SPAN_PER_ROW = 256;
const MAX_SPAN = 2 ** 30;

/** Undefined unless the column holds integers that lie close enough. */
export function keyRangeOf(column: Column, rows: number, memory: Reservation): KeyRange | undefined {
  const { min, max } = valueRange(column, rows);
  const span = max - min + 1;
  const limit = Math.min(Math.max(SMALL_SPAN, rows * RANKED_SPAN_PER_ROW), memory.room(), MAX_SPAN);
  return span > 0 && span <= limit ? { min, span, ranks: null } : undefined;
}

/** Ranks the keys unless they fill much of their range. Turns `distances` into numbers, and returns how many there are. */
export function rankIfSparse(range: KeyRange, distances: Int32Array, rows: number, memory: Reservation): number {
  if (range.span <= Math.max(SMALL_SPAN, rows * DENSE_SPAN_PER_ROW)) return range.span;
  const groups = Math.ceil(range.span / 32);
  range.ranks = memory.zeroed(Int32Array, groups * 2);
  markKeys(rows, distances, range.ranks);
  const count = countKeys(groups, range.ranks);
  rankKeys(rows, distances, range.ranks);
  return count;
}

const bitCount = (bits: string) =>
  `const pairs = (${bits} - ((${bits} >>> 1) & 0x55555555)) | 0, fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  const ones = Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;`;

const markKeys = rowLoop<[distances: Int32Array, ranks: Int32Array]>(
  "markKeys(distances, ranks)",
  "const distance = distances[row]; if (distance >= 0) ranks[(distance >> 5) << 1] |= 1 << distance;",
);

const countKeys = rowLoop<[ranks: Int32Array]>(
  "countKeys(ranks)",
  `const bits = ranks[row << 1]; ${bitCount("bits")} ranks[(row << 1) | 1] = count; count = (count + ones) | 0;`,
);

const rankKeys = rowLoop<[distances: Int32Array, ranks: Int32Array]>(
  "rankKeys(distances, ranks)",
  `const distance = distances[row]; if (distance < 0) continue;
  const group = (distance >> 5) << 1, bits = ranks[group], lower = bits & ~(-1 << distance); ${bitCount("lower")}
  distances[row] = (ranks[group | 1] + ones) | (((bits >>> distance) & 1) - 1);`,
);

/** Sets each row's key number, or -1. The numbers lie in the arena. */
export function numberKeys({ min, span, ranks }: KeyRange, { columns, length }: Batch, numbers: Int32Array): void {
  wasm().numberInRange(kernelInputs().column(unpacked(columns[0]), length), length, min, span, addressOf(numbers));
  if (ranks) rankKeys(length, numbers, ranks);
}
