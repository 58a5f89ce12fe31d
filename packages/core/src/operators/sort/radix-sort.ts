import { compareBytes, viewOf } from "../../columns/bytes.js";
import type { BytePool } from "../../columns/column.js";
import type { Reservation } from "../../memory/task-memory.js";

const INSERTION_LIMIT = 24;

const counts = new Int32Array(256);

/**
 * The order of entries 0 to `count` of a pool in which no entry is a prefix of another. Equal entries keep their order.
 *
 * Each round loads four bytes of each key, starting where the keys first differ, beside its row number; sorts those
 * words by radix; and leaves each run of equal words to a later round.
 */
export function sortEntries(
  pool: BytePool,
  count: number,
  memory: Reservation,
  checkCancelled: () => void,
): Int32Array {
  const [order, words, spareOrder, spareWords] = [0, 1, 2, 3].map(() => memory.allocate(Int32Array, count));
  for (let row = 0; row < count; row++) order[row] = row;
  const view = viewOf(pool.bytes);
  /** Triples: from, to, and the bytes known to be equal. */
  const pending = count > 1 ? [0, count, 0] : [];
  while (pending.length > 0) {
    const known = pending.pop() as number;
    const to = pending.pop() as number;
    const from = pending.pop() as number;
    if (to - from <= INSERTION_LIMIT) {
      insertionSort(pool, order, from, to, known);
      continue;
    }
    checkCancelled();
    const depth = commonPrefix(pool, order, from, to, known);
    const varying = loadWords(pool, view, order, words, from, to, depth);
    sortWords(order, words, spareOrder, spareWords, from, to, varying);
    for (let start = from, end = from + 1; start < to; start = end++) {
      while (end < to && words[end] === words[start]) end++;
      if (end - start === 1 || pool.ends[order[start]] - pool.starts[order[start]] <= depth + 4) continue;
      if (end - start <= INSERTION_LIMIT) insertionSort(pool, order, start, end, depth + 4);
      else pending.push(start, end, depth + 4);
    }
  }
  for (const array of [words, spareOrder, spareWords]) memory.free(array);
  return order;
}

function commonPrefix(
  { bytes, starts, ends }: BytePool,
  order: Int32Array,
  from: number,
  to: number,
  known: number,
): number {
  const first = starts[order[from]];
  let length = ends[order[from]] - first;
  for (let index = from + 1; index < to && length > known; index++) {
    const other = starts[order[index]];
    let same = known;
    while (same < length && bytes[first + same] === bytes[other + same]) same++;
    length = same;
  }
  return length;
}

/** Returns the bits in which the words differ. */
function loadWords(
  pool: BytePool,
  view: DataView,
  order: Int32Array,
  words: Int32Array,
  from: number,
  to: number,
  depth: number,
): number {
  const { bytes, starts, ends } = pool;
  let varying = 0;
  for (let index = from; index < to; index++) {
    const start = starts[order[index]] + depth;
    const end = ends[order[index]];
    let word = 0;
    if (start + 4 <= end) word = view.getInt32(start);
    else for (let at = start; at < end; at++) word |= bytes[at] << (24 - 8 * (at - start));
    words[index] = word;
    varying |= word ^ words[from];
  }
  return varying;
}

function sortWords(
  order: Int32Array,
  words: Int32Array,
  spareOrder: Int32Array,
  spareWords: Int32Array,
  from: number,
  to: number,
  varying: number,
): void {
  let inSpare = false;
  for (let shift = 0; shift < 32; shift += 8) {
    if (((varying >>> shift) & 255) === 0) continue;
    if (inSpare) scatter(spareOrder, spareWords, order, words, from, to, shift);
    else scatter(order, words, spareOrder, spareWords, from, to, shift);
    inSpare = !inSpare;
  }
  if (!inSpare) return;
  order.set(spareOrder.subarray(from, to), from);
  words.set(spareWords.subarray(from, to), from);
}

function scatter(
  order: Int32Array,
  words: Int32Array,
  toOrder: Int32Array,
  toWords: Int32Array,
  from: number,
  to: number,
  shift: number,
): void {
  counts.fill(0);
  for (let index = from; index < to; index++) counts[(words[index] >>> shift) & 255]++;
  for (let digit = 0, position = from; digit < 256; digit++) {
    const size = counts[digit];
    counts[digit] = position;
    position += size;
  }
  for (let index = from; index < to; index++) {
    const position = counts[(words[index] >>> shift) & 255]++;
    toOrder[position] = order[index];
    toWords[position] = words[index];
  }
}

function insertionSort(
  { bytes, starts, ends }: BytePool,
  order: Int32Array,
  from: number,
  to: number,
  known: number,
): void {
  for (let index = from + 1; index < to; index++) {
    const row = order[index];
    let at = index;
    for (; at > from; at--) {
      const other = order[at - 1];
      if (compareBytes(bytes, starts[other] + known, ends[other], bytes, starts[row] + known, ends[row]) <= 0) break;
      order[at] = other;
    }
    order[at] = row;
  }
}
