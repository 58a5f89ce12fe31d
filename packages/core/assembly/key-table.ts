/**
 * The loops of `src/expression/hash/key-table.ts`. A slot is an id plus 1, or 0, followed by a key of a fixed size, so a
 * lookup touches one place in memory. A key of one column is its value, and a word after the last slot has the id of null.
 * Other keys are first laid out as a bit for each column in which null is a key, and then the values.
 */
import {
  BATCH_ROWS,
  Column,
  columnAt,
  highBitsOf,
  INT,
  IS_128_BITS,
  int64sOf,
  keepLoaded,
  NULLS_MATCH,
  nullBitsAt,
  nullsAt,
  PREFETCHED_ROWS,
  setWord,
  wordAt,
} from "./column";
import { stir } from "./strings";

const CACHED_BYTES: u32 = 1 << 19;

/** A byte for each row, which is 1 if a null keeps it from matching anything. */
const UNMATCHABLE = memory.data(BATCH_ROWS + 16, 16);

/** The table that the other functions here work on. */
let tableSlots: usize = 0;
let tableBytes: u32 = 0;
let keyBytes: u32 = 0;
let hashShift: u32 = 0;

/** The keys of the batch in hand, one after another, and the rows that have none. */
let batchKeys: usize = 0;
let batchNulls: usize = 0;
let nullIsKey = false;

export function openKeyTable(slots: usize, slotBits: u32, slotWords: u32): void {
  tableSlots = slots;
  keyBytes = (slotWords - 1) << 2;
  tableBytes = (slotWords << 2) << slotBits;
  hashShift = 64 - slotBits;
}

/** Takes in the keys of a batch that has one column, of at most 64 bits. */
export function takeSingleKeys(column: Column, count: u32): void {
  batchKeys = column.form === INT ? column.values : int64sOf(column, 0, count);
  batchNulls = column.nulls;
  nullIsKey = (column.traits & NULLS_MATCH) !== 0;
}

/** Takes in any other keys, by laying them out at `keys`. */
export function takeKeys(columns: usize, columnCount: u32, maskWords: u32, count: u32, keys: usize): void {
  const size = keyBytes;
  batchKeys = keys;
  batchNulls = 0;
  nullIsKey = false;
  let at = keys + (maskWords << 2);
  for (let word = keys; word < at; word += 4)
    for (let row: u32 = 0; row < count; row++) store<u32>(word + row * size, 0);
  for (let index: u32 = 0, bit: u32 = 0; index < columnCount; index++) {
    const column = columnAt(columns, index);
    const nullsMatch = (column.traits & NULLS_MATCH) !== 0;
    const width = putValues(column, count, at);
    if (column.nulls !== 0 && nullsMatch) putNulls(column.nulls, count, at, width, keys + ((bit >> 5) << 2), 1 << bit);
    else if (column.nulls !== 0) markUnmatchable(column.nulls, count);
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
  for (let row: u32 = 0; row < count; row++, at += keyBytes)
    store<i64>(at, highBitsOf(column, row, load<i64>(values + (row << 3))), 8);
  return 16;
}

function putSpaced<Value>(values: usize, count: u32, at: usize): void {
  const size = keyBytes;
  for (const end = values + count * sizeof<Value>(); values < end; values += sizeof<Value>(), at += size)
    store<Value>(at, load<Value>(values));
}

function putNulls(nulls: usize, count: u32, at: usize, width: u32, masks: usize, bit: u32): void {
  const size = keyBytes;
  for (let first: u32 = 0; first < count; first += 16) {
    for (let marks = nullBitsAt(nulls, first, count); marks !== 0; marks &= marks - 1) {
      const offset = (first + ctz(marks)) * size;
      store<u32>(masks + offset, load<u32>(masks + offset) | bit);
      for (let word: u32 = 0; word < width; word += 4) store<u32>(at + offset + word, 0);
    }
  }
}

function markUnmatchable(nulls: usize, count: u32): void {
  const earlier = nullsAt(batchNulls);
  for (let row: u32 = 0; row < count; row += 16)
    v128.store(UNMATCHABLE + row, v128.or(v128.load(earlier + row), v128.load(nulls + row)));
  batchNulls = UNMATCHABLE;
}

/** Where the search for a key starts, in bytes from the first slot. */
function firstSlotOf(key: usize, size: u32, shift: u32): u32 {
  let hash: u64 = (size & 4) !== 0 ? stir(load<u32>(key)) : 0;
  for (let offset = size & 4; offset < size; offset += 8) hash = stir(hash ^ load<u64>(key + offset));
  return u32(stir(hash) >> shift) * (size + 4);
}

function isSameKey(key: usize, slot: usize, size: u32): bool {
  let difference: u64 = (size & 4) !== 0 ? load<u32>(key) ^ load<u32>(slot, 4) : 0;
  for (let offset = size & 4; offset < size; offset += 8)
    difference |= load<u64>(key + offset) ^ load<u64>(slot + offset, 4);
  return difference === 0;
}

function copyKey(key: usize, slot: usize, size: u32): void {
  if ((size & 4) !== 0) store<u32>(slot, load<u32>(key), 4);
  for (let offset = size & 4; offset < size; offset += 8) store<u64>(slot + offset, load<u64>(key + offset), 4);
}

/**
 * Sets the id of each row of the batch in hand. With a list of `newRows`, new keys are numbered from `firstId`, the rows
 * that brought them are listed, and their count is returned. Without one, a new key gets the id -1, as does a row that can
 * match nothing. The table must have room for all the rows.
 */
export function numberKeys(count: u32, firstId: u32, ids: usize, newRows: usize): u32 {
  // The usual sizes each get a copy of the loops in which the size is a constant.
  if (keyBytes === 4) return inline.always(numberKeysOfSize(count, firstId, ids, newRows, 4));
  if (keyBytes === 8) return inline.always(numberKeysOfSize(count, firstId, ids, newRows, 8));
  if (keyBytes === 12) return inline.always(numberKeysOfSize(count, firstId, ids, newRows, 12));
  if (keyBytes === 16) return inline.always(numberKeysOfSize(count, firstId, ids, newRows, 16));
  return inline.always(numberKeysOfSize(count, firstId, ids, newRows, keyBytes));
}

function numberKeysOfSize(count: u32, firstId: u32, ids: usize, newRows: usize, size: u32): u32 {
  const slots = tableSlots;
  const end = slots + tableBytes;
  const shift = hashShift;
  const nulls = batchNulls;
  const isLarge = tableBytes > CACHED_BYTES;
  let key = batchKeys;
  let added: u32 = 0;
  for (let row: u32 = 0; row < count; ) {
    const last = isLarge ? min(count, row + PREFETCHED_ROWS) : count;
    if (isLarge) {
      for (let ahead = row, next = key; ahead < last; ahead++, next += size)
        setWord(ids, ahead, firstSlotOf(next, size, shift));
      prefetchSlots(ids, row, last);
    }
    for (; row < last; row++, key += size) {
      let slot = end;
      let id: u32;
      if (nulls === 0 || load<u8>(nulls + row) === 0) {
        slot = slots + (isLarge ? wordAt(ids, row) : firstSlotOf(key, size, shift));
        id = load<u32>(slot);
        while (id !== 0 && !isSameKey(key, slot, size)) {
          slot = slot + size + 4 === end ? slots : slot + size + 4;
          id = load<u32>(slot);
        }
      } else id = load<u32>(end);
      if (id === 0 && newRows !== 0 && (slot !== end || nullIsKey)) {
        setWord(newRows, added++, row);
        id = firstId + added;
        store<u32>(slot, id);
        if (slot !== end) copyKey(key, slot, size);
      }
      setWord(ids, row, id - 1);
    }
  }
  return added;
}

/** A slot may lie across two lines of the cache. */
function prefetchSlots(places: usize, from: u32, to: u32): void {
  const firstWords = tableSlots;
  const lastWords = firstWords + keyBytes;
  let loaded: u32 = 0;
  for (let row = from; row < to; row++)
    loaded |= load<u32>(firstWords + wordAt(places, row)) | load<u32>(lastWords + wordAt(places, row));
  keepLoaded(loaded);
}

/** Moves the keys of a smaller table to the open one, which is empty. The hash keeps their order, so this writes in order. */
export function rehashKeys(old: usize, oldBits: u32): void {
  const size = keyBytes;
  const slots = tableSlots;
  const end = slots + tableBytes;
  for (const last = old + ((size + 4) << oldBits); old < last; old += size + 4) {
    if (load<u32>(old) === 0) continue;
    let slot = slots + firstSlotOf(old + 4, size, hashShift);
    while (load<u32>(slot) !== 0) slot = slot + size + 4 === end ? slots : slot + size + 4;
    store<u32>(slot, load<u32>(old));
    copyKey(old + 4, slot, size);
  }
  store<u32>(end, load<u32>(old));
}
