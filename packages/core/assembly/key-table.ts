/**
 * The loops of `src/expression/hash/key-table.ts`. A key becomes a fixed number of 32-bit words: a bit for each column in
 * which null is a key, and then the values. A slot is an id plus 1, or 0, followed by those words, so a lookup touches
 * one place in memory. A batch's keys are first laid out as records of the same size, whose first word says which slot to try.
 */
import {
  Column,
  columnAt,
  highBitsOf,
  INT,
  IS_128_BITS,
  int64sOf,
  keepLoaded,
  NULLS_MATCH,
  PREFETCHED_ROWS,
  setWord,
} from "./column";
import { stir } from "./strings";

/** The id of a key that the table lacks, and the first word of a record that can match nothing. */
const ABSENT: u32 = ~0;
const CACHED_BYTES: u32 = 1 << 19;

/** The table that the other functions here work on. */
let tableSlots: usize = 0;
let tableBytes: u32 = 0;
let slotBytes: u32 = 0;
let hashShift: u32 = 0;

export function openKeyTable(slots: usize, slotBits: u32, slotWords: u32): void {
  tableSlots = slots;
  slotBytes = slotWords << 2;
  tableBytes = slotBytes << slotBits;
  hashShift = 32 - slotBits;
}

/** Lays out the keys of `count` rows. Strings come as their ids. */
export function splitKeys(columns: usize, columnCount: u32, maskWords: u32, count: u32, records: usize): void {
  const size = slotBytes;
  let at = records + 4 + (maskWords << 2);
  for (let word = records; word < at; word += 4)
    for (let row: u32 = 0; row < count; row++) store<u32>(word + row * size, 0);
  for (let index: u32 = 0, bit: u32 = 0; index < columnCount; index++) {
    const column = columnAt(columns, index);
    const nullsMatch = (column.traits & NULLS_MATCH) !== 0;
    const width = putValues(column, count, at);
    if (column.nulls !== 0) {
      const marks = nullsMatch ? records + 4 + ((bit >> 5) << 2) : records;
      putNulls(column.nulls, count, at, width, marks, nullsMatch ? 1 << bit : ABSENT);
    }
    at += width;
    bit += u32(nullsMatch);
  }
}

/** Returns the bytes that each value has taken. */
function putValues(column: Column, count: u32, at: usize): u32 {
  if (column.form === INT) {
    putSpaced<u32>(column.values, count, at);
    return 4;
  }
  const values = int64sOf(column, 0, count);
  putSpaced<u64>(values, count, at);
  if ((column.traits & IS_128_BITS) === 0) return 8;
  for (let row: u32 = 0; row < count; row++, at += slotBytes)
    store<i64>(at, highBitsOf(column, row, load<i64>(values + (row << 3))), 8);
  return 16;
}

function putSpaced<Value>(values: usize, count: u32, at: usize): void {
  const size = slotBytes;
  for (const end = values + count * sizeof<Value>(); values < end; values += sizeof<Value>(), at += size)
    store<Value>(at, load<Value>(values));
}

function putNulls(nulls: usize, count: u32, at: usize, width: u32, marks: usize, mark: u32): void {
  const size = slotBytes;
  for (let row: u32 = 0; row < count; row++) {
    if (load<u8>(nulls + row) === 0) continue;
    store<u32>(marks + row * size, load<u32>(marks + row * size) | mark);
    for (let offset: u32 = 0; offset < width; offset += 4) store<u32>(at + row * size + offset, 0);
  }
}

/** Where the search for the key of a record or a slot starts, in bytes from the first slot. */
function firstSlotOf(record: usize, size: u32, shift: u32): u32 {
  let hash: u64 = (size & 4) === 0 ? stir(load<u32>(record, 4)) : 0;
  for (let offset: u32 = (size & 4) === 0 ? 8 : 4; offset < size; offset += 8)
    hash = stir(hash ^ load<u64>(record + offset));
  return (u32(stir(hash) >> 32) >> shift) * size;
}

function isSameKey(record: usize, slot: usize, size: u32): bool {
  let difference: u64 = (size & 4) === 0 ? load<u32>(record, 4) ^ load<u32>(slot, 4) : 0;
  for (let offset: u32 = (size & 4) === 0 ? 8 : 4; offset < size; offset += 8)
    difference |= load<u64>(record + offset) ^ load<u64>(slot + offset);
  return difference === 0;
}

function copyKey(record: usize, slot: usize, size: u32): void {
  if ((size & 4) === 0) store<u32>(slot, load<u32>(record, 4), 4);
  for (let offset: u32 = (size & 4) === 0 ? 8 : 4; offset < size; offset += 8)
    store<u64>(slot + offset, load<u64>(record + offset));
}

/**
 * Sets each record's id. With a list of `newRows`, new keys are numbered from `firstId`, the rows that brought them are
 * listed, and their count is returned. Without one, a new key gets the id -1. The table must have room for all the rows.
 */
export function numberKeys(records: usize, count: u32, firstId: u32, ids: usize, newRows: usize): u32 {
  // The usual sizes each get a copy of the loops in which the size is a constant.
  if (slotBytes === 8) return inline.always(numberKeysOfSize(records, count, firstId, ids, newRows, 8));
  if (slotBytes === 12) return inline.always(numberKeysOfSize(records, count, firstId, ids, newRows, 12));
  if (slotBytes === 16) return inline.always(numberKeysOfSize(records, count, firstId, ids, newRows, 16));
  return inline.always(numberKeysOfSize(records, count, firstId, ids, newRows, slotBytes));
}

function numberKeysOfSize(records: usize, count: u32, firstId: u32, ids: usize, newRows: usize, size: u32): u32 {
  const slots = tableSlots;
  const end = slots + tableBytes;
  const shift = hashShift;
  let added: u32 = 0;
  for (let from: u32 = 0; from < count; from += PREFETCHED_ROWS) {
    const first = records + from * size;
    const last = records + min(count, from + PREFETCHED_ROWS) * size;
    for (let record = first; record < last; record += size)
      store<u32>(record, load<u32>(record) | inline.always(firstSlotOf(record, size, shift)));
    if (tableBytes > CACHED_BYTES) prefetchSlots(first, last);
    for (let record = first, row = from; record < last; record += size, row++) {
      if (load<u32>(record) === ABSENT) {
        setWord(ids, row, ABSENT);
        continue;
      }
      let slot = slots + load<u32>(record);
      let id = load<u32>(slot);
      while (id !== 0 && !inline.always(isSameKey(record, slot, size))) {
        slot = slot + size === end ? slots : slot + size;
        id = load<u32>(slot);
      }
      if (id === 0 && newRows !== 0) {
        setWord(newRows, added++, row);
        id = firstId + added;
        store<u32>(slot, id);
        inline.always(copyKey(record, slot, size));
      }
      setWord(ids, row, id - 1);
    }
  }
  return added;
}

/** A slot may lie across two lines of the cache. */
function prefetchSlots(first: usize, last: usize): void {
  const slots = tableSlots;
  const size = slotBytes;
  let loaded: u32 = 0;
  for (let record = first; record < last; record += size) {
    const slot = slots + max(0, load<i32>(record));
    loaded |= load<u32>(slot) | load<u32>(slot + size);
  }
  keepLoaded(loaded);
}

/** Moves the keys of a smaller table to the open one, which is empty. They keep their order, so this reads and writes in order. */
export function rehashKeys(old: usize, oldBytes: u32): void {
  const size = slotBytes;
  const end = tableSlots + tableBytes;
  for (const last = old + oldBytes; old < last; old += size) {
    if (load<u32>(old) === 0) continue;
    let slot = tableSlots + inline.always(firstSlotOf(old, size, hashShift));
    while (load<u32>(slot) !== 0) slot = slot + size === end ? tableSlots : slot + size;
    store<u32>(slot, load<u32>(old));
    inline.always(copyKey(old, slot, size));
  }
}
