/** Reads rows in the format of `src/execution/rows/row-encoding.ts`, which this process wrote. */
import { BYTES, Column, columnAt, EXACT, HAS_NULLS, HAS_WIDE, INT, setWord } from "./column";
import { LONG_LENGTH, maskBytesOf, widthOf } from "./encode-rows";

/** Fewer rows than this are not worth a loop for each column. */
const MIN_EVEN_ROWS: u32 = 4;

/**
 * Fills rows [from, to) of the columns from the bytes at offset `start` of `bytes`, and returns where the next row starts.
 * Strings are left where they are. A 64-bit integer is left as it is stored, so only a longer one has the exact form.
 * The nulls must be zeros at first. A column that meets a null or a wide value gets the trait that says so.
 */
export function decodeRows(columns: usize, columnCount: u32, bytes: usize, start: u32, from: u32, to: u32): u32 {
  const maskBytes = maskBytesOf(columnCount);
  const rowBytes = evenRowBytes(columns, columnCount);
  let at = bytes + start;
  let row = from;
  while (row < to) {
    let even: u32 = 0;
    if (rowBytes !== 0) while (row + even < to && load<u8>(at + even * rowBytes) === 0) even++;
    if (even >= MIN_EVEN_ROWS) {
      decodeEvenRows(columns, columnCount, at + maskBytes, rowBytes, row, row + even);
      at += even * rowBytes;
      row += even;
    } else {
      const end = rowBytes === 0 ? to : min(to, row + even + 1);
      at = decodeAnyRows(columns, columnCount, bytes, at, row, end);
      row = end;
    }
  }
  return u32(at - bytes);
}

/** The size of every row without nulls, if they all have one size and a bitmap of one byte. Otherwise 0. */
function evenRowBytes(columns: usize, columnCount: u32): u32 {
  if (columnCount > 8) return 0;
  let size: u32 = 1;
  for (let index: u32 = 0; index < columnCount; index++) {
    const column = columnAt(columns, index);
    if (column.form === BYTES || column.form === EXACT) return 0;
    size += widthOf(column);
  }
  return size;
}

function decodeEvenRows(columns: usize, columnCount: u32, at: usize, rowBytes: u32, from: u32, to: u32): void {
  for (let index: u32 = 0; index < columnCount; index++) {
    const column = columnAt(columns, index);
    if (column.form === INT) takeSpaced<u32>(at, rowBytes, column.values, from, to);
    else takeSpaced<u64>(at, rowBytes, column.values, from, to);
    at += widthOf(column);
  }
}

function takeSpaced<Value>(at: usize, step: u32, values: usize, from: u32, to: u32): void {
  const end = values + to * sizeof<Value>();
  for (let target = values + from * sizeof<Value>(); target < end; target += sizeof<Value>(), at += step)
    store<Value>(target, load<Value>(at));
}

function decodeAnyRows(columns: usize, columnCount: u32, bytes: usize, at: usize, from: u32, to: u32): usize {
  const maskBytes = maskBytesOf(columnCount);
  for (let row = from; row < to; row++) {
    const mask = at;
    let nullBits: u32 = 0;
    at += maskBytes;
    for (let index: u32 = 0; index < columnCount; index++, nullBits >>= 1) {
      if ((index & 31) === 0) nullBits = load<u32>(mask + (index >> 3));
      const column = columnAt(columns, index);
      const form = column.form;
      if ((nullBits & 1) !== 0) setNull(column, row);
      else if (form === INT) {
        setWord(column.values, row, load<u32>(at));
        at += 4;
      } else if (form === BYTES) {
        let length: u32 = load<u8>(at++);
        if (length === LONG_LENGTH) {
          length = load<u32>(at);
          at += 4;
        }
        setWord(column.starts, row, u32(at - bytes));
        at += length;
        setWord(column.ends, row, u32(at - bytes));
      } else {
        const bits = load<u64>(at);
        store<u64>(column.values + (row << 3), bits);
        at += 8;
        if (form !== EXACT || !Number.isNaN(reinterpret<f64>(bits))) continue;
        v128.store(column.wide + (row << 4), v128.load(at));
        column.traits |= HAS_WIDE;
        at += 16;
      }
    }
  }
  return at;
}

function setNull(column: Column, row: u32): void {
  store<u8>(column.nulls + row, 1);
  column.traits |= HAS_NULLS;
  if (column.form === BYTES) {
    setWord(column.starts, row, 0);
    setWord(column.ends, row, 0);
  } else if (column.form === INT) setWord(column.values, row, 0);
  else store<u64>(column.values + (row << 3), 0);
}
