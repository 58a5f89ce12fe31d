/** Where the integers of a column lie within a range. The column has the int form, or the exact one. */
import { BATCH_ROWS, Column, INT, isWideAt, nullLanes, nullsOf, setWord, wordAt } from "./column";

const OFFSETS = memory.data(4 * BATCH_ROWS + 64, 16);

/**
 * The address of each row's distance from `base`, or of `span` where that is not below `span`. They last until the next
 * call. A null may get any of those, and a wide value gets 0.
 */
export function offsetsOf(column: Column, count: u32, base: f64, span: u32): usize {
  const limits = i32x4.splat(span);
  const end = OFFSETS + (((count + 15) & ~15) << 2);
  let values = column.values;
  if (column.form === INT) {
    const bases = i32x4.splat(i32(i64(base)));
    for (let to = OFFSETS; to < end; to += 16, values += 16)
      v128.store(to, i32x4.min_u(i32x4.sub(v128.load(values), bases), limits));
    return OFFSETS;
  }
  const bases = f64x2.splat(base);
  const last = OFFSETS + (count << 2);
  let to = OFFSETS;
  for (; to < last; to += 16, values += 32) {
    const first = i32x4.trunc_sat_f64x2_s_zero(f64x2.sub(v128.load(values), bases));
    const second = i32x4.trunc_sat_f64x2_s_zero(f64x2.sub(v128.load(values, 16), bases));
    v128.store(to, i32x4.min_u(i64x2.shuffle(first, second, 0, 2), limits));
  }
  for (; to < end; to += 16) v128.store(to, limits);
  return OFFSETS;
}

/** Writes each row's distance from `base`, or -1 for a null and for a value that is not among the `span` from there. */
export function numberInRange(column: Column, count: u32, base: f64, span: u32, to: usize): void {
  const offsets = offsetsOf(column, count, base, span);
  const nulls = nullsOf(column);
  const spans = i32x4.splat(span);
  for (let row: u32 = 0; row < count; row += 4) {
    const distances = v128.load(offsets + (row << 2));
    v128.store(to + (row << 2), v128.or(v128.or(distances, i32x4.eq(distances, spans)), nullLanes(nulls, row)));
  }
  if (column.wide === 0) return;
  for (let row: u32 = 0; row < count; row++) if (isWideAt(column, row)) setWord(to, row, ~0);
}

/** Widens the two doubles at `range`, the least and the greatest, to take in the values that are not null. */
export function widenRange(column: Column, count: u32, range: usize): void {
  const nulls = nullsOf(column);
  const values = column.values;
  const isInt = column.form === INT;
  let least = load<f64>(range);
  let greatest = load<f64>(range, 8);
  for (let row: u32 = 0; row < count; row++) {
    if (load<u8>(nulls + row) !== 0) continue;
    const value = isInt ? f64(i32(wordAt(values, row))) : load<f64>(values + (row << 3));
    least = min(least, value);
    greatest = max(greatest, value);
  }
  store<f64>(range, least);
  store<f64>(range, greatest, 8);
}
