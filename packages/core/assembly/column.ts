/** A column of a batch as the kernels see it. `src/data/wasm/kernel-inputs.ts` writes these descriptions. */

export const BATCH_ROWS: u32 = 4096;

/** The forms of a column. An exact one holds doubles, and a packed one holds 64-bit integers. */
export const INT: u32 = 0;
export const FLOAT: u32 = 1;
export const EXACT: u32 = 2;
export const PACKED: u32 = 3;
export const BYTES: u32 = 4;

/** The traits of a column, which are explained where TypeScript declares them. */
export const IS_128_BITS: u32 = 1;
export const NULLS_MATCH: u32 = 2;
export const DESCENDS: u32 = 4;
export const NULLS_FIRST: u32 = 8;
export const IS_ORDERED: u32 = 16;
export const HAS_NULLS: u32 = 32;
export const HAS_WIDE: u32 = 64;

/** An array that the column lacks has the address 0. */
@unmanaged
export class Column {
  form: u32;
  traits: u32;
  nulls: usize;
  /** The numbers, or the bytes that `starts` and `ends` point into. */
  values: usize;
  wide: usize;
  codes: usize;
  starts: usize;
  ends: usize;
}

export function columnAt(columns: usize, index: u32): Column {
  return changetype<Column>(columns + index * offsetof<Column>());
}

export function wordAt(words: usize, index: u32): u32 {
  return load<u32>(words + (index << 2));
}

export function setWord(words: usize, index: u32, word: u32): void {
  store<u32>(words + (index << 2), word);
}

const NO_NULLS = memory.data(BATCH_ROWS + 64, 16);
const ALL_ROWS = memory.data(4 * BATCH_ROWS + 64, 16);
for (let row: u32 = 0; row < BATCH_ROWS; row++) setWord(ALL_ROWS, row, row);

/** The address 0 stands for a batch without nulls. */
export function nullsAt(nulls: usize): usize {
  return nulls === 0 ? NO_NULLS : nulls;
}

export function nullsOf(column: Column): usize {
  return nullsAt(column.nulls);
}

/** The address 0 stands for the list of the rows 0, 1, 2 and so on. */
export function listOf(rows: usize): usize {
  return rows === 0 ? ALL_ROWS : rows;
}

/** All ones in the lanes of those of the four rows from `row` that are null. */
export function nullLanes(nulls: usize, row: u32): v128 {
  return i32x4.neg(i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(nulls + row))));
}

/** A bit for each of the sixteen rows from `first` that is null and below `count`, as `first` is. */
export function nullBitsAt(nulls: usize, first: u32, count: u32): u32 {
  return u32(i8x16.bitmask(i8x16.neg(v128.load(nulls + first)))) & ((1 << min<u32>(16, count - first)) - 1);
}

const INT64S = memory.data(8 * BATCH_ROWS + 64, 16);

/** Equal doubles get equal bits: -0.0 becomes 0.0, and every NaN the same one. */
export function canonicalBits(value: f64): u64 {
  return select<u64>(reinterpret<u64>(value + 0), u64(0x7ff8) << 48, !Number.isNaN(value));
}

/**
 * The address of 64 bits for each row of a column of 8-byte values, of which those in [from, to) are set until the next
 * call. They are an integer's lowest bits, or a double's canonical ones.
 */
export function int64sOf(column: Column, from: u32, to: u32): usize {
  const values = column.values;
  if (column.form === PACKED) return values;
  const end = to << 3;
  if (column.form === FLOAT) {
    for (let at = from << 3; at < end; at += 8) store<u64>(INT64S + at, canonicalBits(load<f64>(values + at)));
    return INT64S;
  }
  for (let at = from << 3; at < end; at += 16) {
    const pair = v128.load(values + at);
    v128.store(INT64S + at, i64x2(i64(f64x2.extract_lane(pair, 0)), i64(f64x2.extract_lane(pair, 1))));
  }
  const wide = column.wide;
  if (wide === 0) return INT64S;
  for (let at = from << 3; at < end; at += 8) {
    if (Number.isNaN(load<f64>(values + at))) store<u64>(INT64S + at, load<u64>(wide + (at << 1)));
  }
  return INT64S;
}

export function isWideAt(column: Column, row: u32): bool {
  return column.wide !== 0 && Number.isNaN(load<f64>(column.values + (row << 3)));
}

/** The upper 64 bits of an exact value whose lower ones are `low`. */
export function highBitsOf(column: Column, row: u32, low: i64): i64 {
  return isWideAt(column, row) ? load<i64>(column.wide + (row << 4), 8) : low >> 63;
}

const SINK = memory.data(4, 4);

/**
 * WebAssembly has no prefetch instruction. Instead a short loop without branches loads what the next rows will need, so
 * that the CPU overlaps the cache misses, and gives the result to this function, so that the loads are not removed.
 */
export function keepLoaded(loaded: u32): void {
  store<u32>(SINK, loaded);
}

/** How many rows to fetch ahead: few enough that the CPU still has the addresses of their pages when they are used. */
export const PREFETCHED_ROWS: u32 = 64;
