/**
 * Sums, counts and extremes of plain columns. Each group has a double at `slots` plus its number times `stride` bytes. With the
 * address 0 for `groups`, all rows are in the first group.
 */
import { Column, INT, keepLoaded, nullsAt, nullsOf, wordAt } from "./column";

/** Counts the rows that are not null. */
export function countRows(nulls: usize, count: u32, groups: usize, slots: usize, stride: u32): void {
  nulls = nullsAt(nulls);
  if (groups === 0) {
    let missing: u32 = 0;
    for (let row: u32 = 0; row < count; row += 8)
      missing += u32(popcnt(load<u64>(nulls + row) << u64((8 - min<u32>(8, count - row)) << 3)));
    store<f64>(slots, load<f64>(slots) + f64(count - missing));
    return;
  }
  // Neighbours are often in one group, and each would wait for the last. So four stretches of the batch take turns.
  const quarter = count >> 2;
  for (let row: u32 = 0; row < quarter; row++) {
    countRow(nulls, row, groups, slots, stride);
    countRow(nulls, row + quarter, groups, slots, stride);
    countRow(nulls, row + quarter * 2, groups, slots, stride);
    countRow(nulls, row + quarter * 3, groups, slots, stride);
  }
  for (let row = quarter * 4; row < count; row++) countRow(nulls, row, groups, slots, stride);
}

function countRow(nulls: usize, row: u32, groups: usize, slots: usize, stride: u32): void {
  const slot = slots + wordAt(groups, row) * stride;
  store<f64>(slot, load<f64>(slot) + f64(1 - u32(load<u8>(nulls + row))));
}

/** Adds the values in row order. Stops at a row that would take its sum past `limit`, and returns how many it has added. */
export function addRows(column: Column, count: u32, groups: usize, slots: usize, stride: u32, limit: f64): u32 {
  const nulls = nullsOf(column);
  if (column.form === INT) return addValues<i32>(column.values, nulls, count, groups, slots, stride, limit);
  return addValues<f64>(column.values, nulls, count, groups, slots, stride, limit);
}

/** Adding 0 turns -0.0 into 0.0, so that a slot is -0.0 only while it has had no value. */
function addValues<Value>(
  values: usize,
  nulls: usize,
  count: u32,
  groups: usize,
  slots: usize,
  stride: u32,
  limit: f64,
): u32 {
  let row: u32 = 0;
  if (groups === 0) {
    let total = load<f64>(slots);
    for (; row < count; row++) {
      if (load<u8>(nulls + row) !== 0) continue;
      const sum = total + (f64(load<Value>(values + row * sizeof<Value>())) + 0);
      if (abs(sum) > limit) break;
      total = sum;
    }
    store<f64>(slots, total);
    return row;
  }
  for (; row < count; row++) {
    if (load<u8>(nulls + row) !== 0) continue;
    const slot = slots + wordAt(groups, row) * stride;
    const sum = load<f64>(slot) + (f64(load<Value>(values + row * sizeof<Value>())) + 0);
    if (abs(sum) > limit) break;
    store<f64>(slot, sum);
  }
  return row;
}

/** Keeps the least or the greatest value, with NaN above all others. The slot after it is 0 until there is one, and then 1. */
export function keepExtremes(
  column: Column,
  count: u32,
  groups: usize,
  slots: usize,
  stride: u32,
  isGreatest: bool,
): void {
  const nulls = nullsOf(column);
  const values = column.values;
  const isInt = column.form === INT;
  for (let row: u32 = 0; row < count; row++) {
    if (load<u8>(nulls + row) !== 0) continue;
    const slot = groups === 0 ? slots : slots + wordAt(groups, row) * stride;
    const value = isInt ? f64(i32(wordAt(values, row))) : load<f64>(values + (row << 3));
    const held = load<f64>(slot);
    const beats = isGreatest ? isAbove(value, held) : isAbove(held, value);
    if ((beats | u32(load<u64>(slot, 8) === 0)) === 0) continue;
    store<f64>(slot, value);
    store<f64>(slot, 1, 8);
  }
}

function isAbove(left: f64, right: f64): u32 {
  return u32(!(left <= right)) & u32(!Number.isNaN(right));
}

/** Loads each row's group, so that the loops that follow find them in the cache. */
export function prefetchGroups(count: u32, groups: usize, slots: usize, stride: u32): void {
  let loaded: u32 = 0;
  for (let row: u32 = 0; row < count; row++) loaded |= load<u32>(slots + wordAt(groups, row) * stride);
  keepLoaded(loaded);
}

export function fillSlots(slots: usize, stride: u32, count: u32, value: f64): void {
  for (const end = slots + count * stride; slots < end; slots += stride) store<f64>(slots, value);
}

/**
 * Copies the totals of `count` groups, and marks as null those that have had no value. Returns how many those are, or -1
 * if a total is past `limit` or, where `hasCarries`, has anything in the slot after it.
 */
export function readTotals(
  slots: usize,
  stride: u32,
  count: u32,
  limit: f64,
  hasCarries: bool,
  to: usize,
  nulls: usize,
): i32 {
  let empty = 0;
  for (let row: u32 = 0; row < count; row++, slots += stride) {
    const total = load<f64>(slots);
    if (abs(total) > limit || (hasCarries && load<f64>(slots, 8) !== 0)) return -1;
    const isEmpty = reinterpret<u64>(total) === u64(1) << 63;
    store<f64>(to + (row << 3), total);
    store<u8>(nulls + row, isEmpty);
    empty += i32(isEmpty);
  }
  return empty;
}
