/** Writes rows in the format of `src/execution/rows/row-encoding.ts`, one column at a time. */
import {
  BATCH_ROWS,
  BYTES,
  Column,
  columnAt,
  EXACT,
  INT,
  IS_128_BITS,
  int64sOf,
  isWideAt,
  listOf,
  nullBitsAt,
  nullLanes,
  nullsOf,
  setWord,
  wordAt,
} from "./column";
import { fillWords } from "./fill";
import { copyExactly } from "./strings";

/** A string this long has this byte for its length, and then the true length in four more. */
export const LONG_LENGTH: u32 = 255;
/** So few rows stay in the CPU's first cache from one column to the next. */
const ROWS_AT_ONCE: u32 = 256;

/** For each row, where its next value goes, once the rows have values of different sizes. */
const CURSORS = memory.data(4 * BATCH_ROWS, 16);

export function maskBytesOf(columnCount: u32): u32 {
  return max<u32>(1, (columnCount + 7) >> 3);
}

/** What a value that is not null takes at least. */
export function widthOf(column: Column): u32 {
  return column.form === BYTES ? 1 : column.form === INT ? 4 : 8;
}

function storesWide(column: Column): bool {
  return (column.traits & IS_128_BITS) !== 0 && column.wide !== 0;
}

export function measureRows(columns: usize, columnCount: u32, count: u32, sizes: usize): void {
  let size = maskBytesOf(columnCount);
  for (let index: u32 = 0; index < columnCount; index++) size += widthOf(columnAt(columns, index));
  fillWords(sizes, count, size);
  for (let index: u32 = 0; index < columnCount; index++) {
    const column = columnAt(columns, index);
    if (column.nulls !== 0) subtractNulls(column.nulls, widthOf(column), count, sizes);
    if (column.form === BYTES) addStrings(column, count, sizes);
    else if (storesWide(column)) addWide(column, count, sizes);
  }
}

function subtractNulls(nulls: usize, width: u32, count: u32, sizes: usize): void {
  for (let row: u32 = 0; row < count; row += 4, sizes += 16)
    v128.store(sizes, i32x4.sub(v128.load(sizes), v128.and(nullLanes(nulls, row), i32x4.splat(width))));
}

function addStrings(column: Column, count: u32, sizes: usize): void {
  const nulls = nullsOf(column);
  const codes = listOf(column.codes);
  const starts = column.starts;
  const ends = column.ends;
  for (let row: u32 = 0; row < count; row++) {
    if (load<u8>(nulls + row) !== 0) continue;
    const length = wordAt(ends, wordAt(codes, row)) - wordAt(starts, wordAt(codes, row));
    setWord(sizes, row, wordAt(sizes, row) + length + (u32(length >= LONG_LENGTH) << 2));
  }
}

function addWide(column: Column, count: u32, sizes: usize): void {
  const nulls = nullsOf(column);
  for (let row: u32 = 0; row < count; row++) {
    if (load<u8>(nulls + row) === 0 && isWideAt(column, row)) setWord(sizes, row, wordAt(sizes, row) + 16);
  }
}

/** Writes each row in [from, to) at its position in `target`, and touches no byte outside those rows. */
export function encodeRows(
  columns: usize,
  columnCount: u32,
  from: u32,
  to: u32,
  positions: usize,
  target: usize,
): void {
  for (; from < to; from += ROWS_AT_ONCE)
    encodeFewRows(columns, columnCount, from, min(to, from + ROWS_AT_ONCE), positions, target);
}

function encodeFewRows(columns: usize, columnCount: u32, from: u32, to: u32, positions: usize, target: usize): void {
  const maskBytes = maskBytesOf(columnCount);
  for (let mask = target; mask < target + maskBytes; mask++)
    for (let row = from; row < to; row++) store<u8>(mask + wordAt(positions, row), 0);
  // A row's next value goes to `offset` plus its entry of `places`. A column of one width changes only the offset.
  let places = positions;
  let offset = target + maskBytes;
  for (let index: u32 = 0; index < columnCount; index++) {
    const column = columnAt(columns, index);
    const hasNulls =
      column.nulls !== 0 && markNulls(column.nulls, from, to, positions, target + (index >> 3), index & 7);
    const isInteger = column.form === EXACT && (column.traits & IS_128_BITS) === 0;
    const values = isInteger ? int64sOf(column, from, to) : column.values;
    if (column.form === BYTES) putStrings(column, from, to, places, offset);
    else if (storesWide(column)) putWide(column, from, to, places, offset);
    else if (hasNulls && column.form === INT) putNullable<u32>(values, column.nulls, from, to, places, offset);
    else if (hasNulls) putNullable<u64>(values, column.nulls, from, to, places, offset);
    else {
      if (column.form === INT) putAll<u32>(values, from, to, places, offset);
      else putAll<u64>(values, from, to, places, offset);
      offset += widthOf(column);
      continue;
    }
    places = CURSORS;
    offset = 0;
  }
}

/** Sets one bit in the bitmap of each row that is null, and says whether any is. `from` is below `to`. */
function markNulls(nulls: usize, from: u32, to: u32, positions: usize, mask: usize, bit: u32): bool {
  let hasNulls = false;
  for (let first = from; first < to; first += 16) {
    for (let marks = nullBitsAt(nulls, first, to); marks !== 0; marks &= marks - 1) {
      const at = mask + wordAt(positions, first + ctz(marks));
      store<u8>(at, u32(load<u8>(at)) | (1 << bit));
      hasNulls = true;
    }
  }
  return hasNulls;
}

function putAll<Value>(values: usize, from: u32, to: u32, places: usize, offset: usize): void {
  for (let row = from; row < to; row++)
    store<Value>(offset + wordAt(places, row), load<Value>(values + row * sizeof<Value>()));
}

const DISCARDED = memory.data(8, 8);

function putNullable<Value>(values: usize, nulls: usize, from: u32, to: u32, places: usize, offset: usize): void {
  for (let row = from; row < to; row++) {
    const at = offset + wordAt(places, row);
    const present = u32(load<u8>(nulls + row)) - 1;
    store<Value>(DISCARDED + ((at - DISCARDED) & present), load<Value>(values + row * sizeof<Value>()));
    setWord(CURSORS, row, at + (sizeof<Value>() & present));
  }
}

function putWide(column: Column, from: u32, to: u32, places: usize, offset: usize): void {
  const nulls = nullsOf(column);
  for (let row = from; row < to; row++) {
    let at = offset + wordAt(places, row);
    if (load<u8>(nulls + row) === 0) {
      store<u64>(at, load<u64>(column.values + (row << 3)));
      at += 8;
      if (isWideAt(column, row)) {
        v128.store(at, v128.load(column.wide + (row << 4)));
        at += 16;
      }
    }
    setWord(CURSORS, row, at);
  }
}

function putStrings(column: Column, from: u32, to: u32, places: usize, offset: usize): void {
  const nulls = nullsOf(column);
  const codes = listOf(column.codes);
  const starts = column.starts;
  const ends = column.ends;
  const bytes = column.values;
  for (let row = from; row < to; row++) {
    let at = offset + wordAt(places, row);
    if (load<u8>(nulls + row) === 0) {
      const start = wordAt(starts, wordAt(codes, row));
      const length = wordAt(ends, wordAt(codes, row)) - start;
      const lengthAt = at;
      at += length < LONG_LENGTH ? 1 : 5;
      copyExactly(at, bytes + start, length);
      if (length < LONG_LENGTH) store<u8>(lengthAt, length);
      else {
        store<u8>(lengthAt, LONG_LENGTH);
        store<u32>(lengthAt, length, 1);
      }
      at += length;
    }
    setWord(CURSORS, row, at);
  }
}
