/**
 * Sorts keys of which none is a prefix of another. Each round finds the first four bytes in which some keys differ, puts
 * those above each key's row number in a 64-bit pair, sorts the pairs by radix, and leaves each run of equal words to a
 * later round. Equal keys keep their order.
 */
import { keepLoaded, PREFETCHED_ROWS, setWord, wordAt } from "./column";
import { compareBytes, firstBytes } from "./strings";

/** Up to these counts, inserting beats a round, and then beats the radix passes of a round. */
const FEW_KEYS: u32 = 8;
const FEW_PAIRS: u32 = 64;
const CACHED_KEYS: u32 = 1 << 15;

const COUNTS = memory.data(4 * 4 * 256, 16);
/** The positions of the bytes that make this round's words. */
const PLACES = memory.data(16, 16);

/** The sort that is under way. Key `n` lies from `offsets[n]` to `offsets[n + 1]`. */
let keyBytes: usize = 0;
let keyOffsets: usize = 0;
let keyCount: u32 = 0;
let pairs: usize = 0;
let sparePairs: usize = 0;
/** A stack of the runs that are left, as three words each: from, to, and how many bytes are known to be equal. */
let pending: usize = 0;
let pendingCount: u32 = 0;
/** The length of the longest key of this round. */
let longest: u32 = 0;

/** `first` and `second` have 8 bytes for each key, and `stack` has three words for every nine keys. */
export function startSort(bytes: usize, offsets: usize, count: u32, first: usize, second: usize, stack: usize): void {
  keyBytes = bytes;
  keyOffsets = offsets;
  keyCount = count;
  pairs = first;
  sparePairs = second;
  pending = stack;
  pendingCount = 0;
  for (let row: u32 = 0; row < count; row++) store<u64>(first + (row << 3), row);
  sortLater(0, count, 0);
}

/** Runs rounds until they have had `budget` keys. Once it says that it is done, the rows' numbers are the words at `first`. */
export function continueSort(budget: i32): bool {
  while (pendingCount > 0) {
    if (budget <= 0) return false;
    const run = pending + --pendingCount * 12;
    budget -= wordAt(run, 1) - wordAt(run, 0);
    sortRound(wordAt(run, 0), wordAt(run, 1), wordAt(run, 2));
  }
  for (let index: u32 = 0; index < keyCount; index++) setWord(pairs, index, rowAt(index));
  return true;
}

function rowAt(index: u32): u32 {
  return load<u32>(pairs + (index << 3));
}

function wordOfPair(index: u32): u32 {
  return load<u32>(pairs + (index << 3), 4);
}

function sortLater(from: u32, to: u32, known: u32): void {
  if (to - from <= FEW_KEYS) {
    insertKeys(from, to, known);
    return;
  }
  const run = pending + pendingCount++ * 12;
  setWord(run, 0, from);
  setWord(run, 1, to);
  setWord(run, 2, known);
}

function sortRound(from: u32, to: u32, known: u32): void {
  const found = findPlaces(from, to, known);
  if (found === 0) return;
  const depth = found < 4 ? longest : wordAt(PLACES, 3) + 1;
  // The bytes of a word that has fewer than four repeat its last, which changes no comparison.
  for (let index = found; index < 4; index++) setWord(PLACES, index, wordAt(PLACES, found - 1));
  const ascends = loadWords(from, to);
  if (!ascends && to - from <= FEW_PAIRS) insertPairs(from, to);
  else if (!ascends) sortPairs(from, to, found);
  if (depth < longest) findTies(from, to, depth);
}

/** The sixteen bytes of a key from `depth`. A key counts as followed by zeros. */
function paddedBytes(row: u32, depth: u32): v128 {
  const start = wordAt(keyOffsets, row);
  const length = wordAt(keyOffsets, row + 1) - start;
  const skipped = min(depth, length);
  return v128.and(v128.load(keyBytes + start + skipped), firstBytes(min<u32>(16, length - skipped)));
}

/** Sets `longest` and the places, and returns how many it found. */
function findPlaces(from: u32, to: u32, known: u32): u32 {
  let greatest: u32 = 0;
  for (let index = from; index < to; index++)
    greatest = max(greatest, wordAt(keyOffsets, rowAt(index) + 1) - wordAt(keyOffsets, rowAt(index)));
  longest = greatest;
  let found: u32 = 0;
  for (let depth = known; found < 4 && depth < greatest; depth += 16) {
    const first = paddedBytes(rowAt(from), depth);
    let varying = i8x16.splat(0);
    for (let index = from + 1; index < to; index++)
      varying = v128.or(varying, v128.xor(first, paddedBytes(rowAt(index), depth)));
    let marks = u32(i8x16.bitmask(i8x16.ne(varying, i8x16.splat(0))));
    for (; marks !== 0 && found < 4; marks &= marks - 1) setWord(PLACES, found++, depth + ctz(marks));
  }
  return found;
}

function paddedByte(key: usize, length: u32, place: u32): u32 {
  return select<u32>(load<u8>(key + min(place, length)), 0, place < length);
}

/** Says whether the words are already in order. */
function loadWords(from: u32, to: u32): bool {
  const first = wordAt(PLACES, 0);
  const second = wordAt(PLACES, 1);
  const third = wordAt(PLACES, 2);
  const fourth = wordAt(PLACES, 3);
  const picks = i32x4.splat(((second - first) << 16) | ((third - first) << 8) | (fourth - first));
  const areClose = fourth - first < 16;
  let previous: u32 = 0;
  let descents: u32 = 0;
  for (let index = from; index < to; index++) {
    const row = rowAt(index);
    let word: u32;
    if (areClose) word = i32x4.extract_lane(v128.swizzle(paddedBytes(row, first), picks), 0);
    else {
      const key = keyBytes + wordAt(keyOffsets, row);
      const length = wordAt(keyOffsets, row + 1) - wordAt(keyOffsets, row);
      word = (paddedByte(key, length, first) << 24) | (paddedByte(key, length, second) << 16);
      word |= (paddedByte(key, length, third) << 8) | paddedByte(key, length, fourth);
    }
    store<u32>(pairs + (index << 3), word, 4);
    descents |= u32(word < previous);
    previous = word;
  }
  return descents === 0;
}

function sortPairs(from: u32, to: u32, found: u32): void {
  memory.fill(COUNTS, 0, 4 * 4 * 256);
  for (let index = from; index < to; index++) {
    const word = wordOfPair(index);
    tally(word & 255);
    tally(256 | ((word >> 8) & 255));
    tally(512 | ((word >> 16) & 255));
    tally(768 | (word >> 24));
  }
  for (let pass: u32 = 0; pass < found; pass++) {
    if ((pass & 1) === 0) scatter(pairs, sparePairs, from, to, 4 - found + pass);
    else scatter(sparePairs, pairs, from, to, 4 - found + pass);
  }
  if ((found & 1) !== 0) memory.copy(pairs + (from << 3), sparePairs + (from << 3), (to - from) << 3);
}

function tally(bucket: u32): void {
  setWord(COUNTS, bucket, wordAt(COUNTS, bucket) + 1);
}

/** One stable pass, by the byte of the word that is `digit` places from the lowest. */
function scatter(source: usize, target: usize, from: u32, to: u32, digit: u32): void {
  const next = COUNTS + (digit << 10);
  for (let value: u32 = 0, place = target + (from << 3); value < 256; value++) {
    const size = wordAt(next, value);
    setWord(next, value, place);
    place += size << 3;
  }
  const shift = u64(32 + (digit << 3));
  for (let at = source + (from << 3), end = source + (to << 3); at < end; at += 8) {
    const pair = load<u64>(at);
    const bucket = u32(pair >> shift) & 255;
    const place = wordAt(next, bucket);
    setWord(next, bucket, place + 8);
    store<u64>(place, pair);
  }
}

/** The rows of a run ascend, so comparing whole pairs keeps equal words in their order. */
function insertPairs(from: u32, to: u32): void {
  const first = pairs + (from << 3);
  for (let next = first + 8, end = pairs + (to << 3); next < end; next += 8) {
    const pair = load<u64>(next);
    let at = next;
    for (; at > first && load<u64>(at - 8) > pair; at -= 8) store<u64>(at, load<u64>(at - 8));
    store<u64>(at, pair);
  }
}

function findTies(from: u32, to: u32, depth: u32): void {
  let fetchedTo = keyCount > CACHED_KEYS ? from : to;
  for (let start = from, end = from; start < to; start = end) {
    const word = wordOfPair(start);
    for (end = start + 1; end < to && wordOfPair(end) === word; ) end++;
    if (end - start < 2) continue;
    if (end > fetchedTo && end - start <= FEW_KEYS) {
      fetchedTo = min(to, start + PREFETCHED_ROWS);
      prefetchTies(start, fetchedTo, depth);
    }
    sortLater(start, end, depth);
  }
}

/** Loads the keys whose words equal a neighbour's, and the first key in place of each of the others. */
function prefetchTies(from: u32, to: u32, depth: u32): void {
  let loaded: u32 = 0;
  for (let index = from; index < to; index++) {
    const word = wordOfPair(index);
    const isTied =
      u32(word === wordOfPair(max(from + 1, index) - 1)) | u32(word === wordOfPair(min(to - 1, index + 1)));
    const row = rowAt(index) & -isTied;
    loaded |= load<u8>(keyBytes + min(wordAt(keyOffsets, row) + depth, wordAt(keyOffsets, row + 1)));
  }
  keepLoaded(loaded);
}

function insertKeys(from: u32, to: u32, known: u32): void {
  if (to - from < 2 || wordAt(keyOffsets, rowAt(from) + 1) - wordAt(keyOffsets, rowAt(from)) <= known) return;
  for (let index = from + 1; index < to; index++) {
    const row = rowAt(index);
    const start = wordAt(keyOffsets, row) + known;
    const length = wordAt(keyOffsets, row + 1) - start;
    let at = index;
    for (; at > from; at--) {
      const other = rowAt(at - 1);
      const otherStart = wordAt(keyOffsets, other) + known;
      const otherLength = wordAt(keyOffsets, other + 1) - otherStart;
      if (compareBytes(keyBytes + otherStart, otherLength, keyBytes + start, length) <= 0) break;
      store<u32>(pairs + (at << 3), other);
    }
    store<u32>(pairs + (at << 3), row);
  }
}
