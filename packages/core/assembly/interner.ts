/** The loops of `src/expression/hash/interner.ts`, which numbers distinct strings. */
import { BATCH_ROWS, Column, keepLoaded, listOf, nullsOf, PREFETCHED_ROWS, setWord, wordAt } from "./column";
import { copyVectors } from "./copy";
import { hashBytes, sameBytes } from "./strings";

const ABSENT: u32 = ~0;
const SLOT_BYTES: u32 = 8;
/** A table of more values than this does not stay in the CPU's cache. */
const CACHED_VALUES: u32 = 1 << 14;

const HASHES = memory.data(4 * BATCH_ROWS, 16);
const GUESSES = memory.data(4 * PREFETCHED_ROWS, 16);

/** The table that the other functions here work on. A slot is an id plus 1, or 0, and then the value's hash. */
let tableSlots: usize = 0;
let slotMask: u32 = 0;
let tableOffsets: usize = 0;
let tableBytes: usize = 0;
let tableSize: u32 = 0;

export function openInterner(slots: usize, slotCount: u32, offsets: usize, bytes: usize, size: u32): void {
  tableSlots = slots;
  slotMask = slotCount * SLOT_BYTES - 1;
  tableOffsets = offsets;
  tableBytes = bytes;
  tableSize = size;
}

export function internerSize(): u32 {
  return tableSize;
}

/**
 * Sets the ids of rows [from, count), and returns where it stopped. That is before `count` if a new value would take the
 * table past `maxSize` values or `maxBytes`. With a `maxSize` of 0 nothing is added, and a new value gets the id -1.
 */
export function intern(
  column: Column,
  from: u32,
  count: u32,
  nullId: u32,
  maxSize: u32,
  maxBytes: u32,
  ids: usize,
): u32 {
  while (from < count) {
    const to = min(count, from + PREFETCHED_ROWS);
    hashRows(column, from, to);
    if (tableSize > CACHED_VALUES) prefetch(from, to);
    from = lookUp(column, from, to, nullId, maxSize, maxBytes, ids);
    if (from < to) break;
  }
  return from;
}

function hashRows(column: Column, from: u32, to: u32): void {
  const nulls = nullsOf(column);
  const codes = listOf(column.codes);
  const starts = column.starts;
  const ends = column.ends;
  const source = column.values;
  for (let row = from; row < to; row++) {
    if (load<u8>(nulls + row) !== 0) continue;
    const start = wordAt(starts, wordAt(codes, row));
    setWord(HASHES, row, inline.always(hashBytes(source + start, wordAt(ends, wordAt(codes, row)) - start)));
  }
}

/** A lookup misses the cache three times in a row: slot, offset, bytes. Each loop takes one step for all the rows. */
function prefetch(from: u32, to: u32): void {
  const slots = tableSlots;
  const mask = slotMask;
  let loaded: u32 = 0;
  for (let row = from; row < to; row++) loaded |= load<u32>(slots + ((wordAt(HASHES, row) * SLOT_BYTES) & mask));
  // The first two slots hold most values. The others are guessed to be the first value.
  for (let row = from; row < to; row++) {
    const hash = wordAt(HASHES, row);
    const first = load<u64>(slots + ((hash * SLOT_BYTES) & mask));
    const second = load<u64>(slots + (((hash + 1) * SLOT_BYTES) & mask));
    const id = select<u32>(
      u32(first),
      select<u32>(u32(second), 0, u32(second >> 32) === hash),
      u32(first >> 32) === hash,
    );
    setWord(GUESSES, row - from, wordAt(tableOffsets, id - u32(id !== 0)));
  }
  for (let index: u32 = 0; index < to - from; index++) {
    const at = tableBytes + wordAt(GUESSES, index);
    loaded |= u32(load<u8>(at)) | u32(load<u8>(at, 31));
  }
  keepLoaded(loaded);
}

function lookUp(column: Column, from: u32, to: u32, nullId: u32, maxSize: u32, maxBytes: u32, ids: usize): u32 {
  const nulls = nullsOf(column);
  const codes = listOf(column.codes);
  const slots = tableSlots;
  const mask = slotMask;
  const offsets = tableOffsets;
  const bytes = tableBytes;
  for (let row = from; row < to; row++) {
    if (load<u8>(nulls + row) !== 0) {
      setWord(ids, row, nullId);
      continue;
    }
    const start = wordAt(column.starts, wordAt(codes, row));
    const length = wordAt(column.ends, wordAt(codes, row)) - start;
    const value = column.values + start;
    const hash = wordAt(HASHES, row);
    let slot = (hash * SLOT_BYTES) & mask;
    let id: u32;
    for (; ; slot = (slot + SLOT_BYTES) & mask) {
      const content = load<u64>(slots + slot);
      id = u32(content) - 1;
      if (id === ABSENT) break;
      if (u32(content >> 32) !== hash) continue;
      const at = wordAt(offsets, id);
      if (wordAt(offsets, id + 1) - at === length && sameBytes(value, bytes + at, length)) break;
    }
    if (id === ABSENT && maxSize !== 0) {
      id = tableSize;
      const at = wordAt(offsets, id);
      if (id >= maxSize || length > maxBytes - at) return row;
      copyVectors(bytes + at, value, length);
      setWord(offsets, id + 1, at + length);
      store<u64>(slots + slot, (u64(hash) << 32) | (id + 1));
      tableSize = id + 1;
    }
    setWord(ids, row, id);
  }
  return to;
}

/** Moves the values of a smaller table's slots to those of the open table, which are empty. */
export function rehashInterner(old: usize, oldCount: u32): void {
  for (const end = old + oldCount * SLOT_BYTES; old < end; old += SLOT_BYTES) {
    const content = load<u64>(old);
    if (u32(content) === 0) continue;
    let slot = (u32(content >> 32) * SLOT_BYTES) & slotMask;
    while (load<u32>(tableSlots + slot) !== 0) slot = (slot + SLOT_BYTES) & slotMask;
    store<u64>(tableSlots + slot, content);
  }
}
