/**
 * Finds the values that a sort would put at some positions, in linear time. Each round counts the values by the leading
 * bits in which they differ, and keeps only the buckets that hold a wanted position.
 */
import { compareRanges } from "../../../data/columns/bytes.js";

const FEW_VALUES = 16;
const MANY_VALUES = 2 ** 16;
const SAMPLES = 2 ** 12;
/** Four standard deviations of the median's position in the sample. */
const MARGIN = 2 * Math.sqrt(SAMPLES);
const MAX_BUCKET_BITS = 12;
const SIGN = 1 << 31;

const counts = new Int32Array(2 ** MAX_BUCKET_BITS);

interface Search {
  /** Where each candidate starts. */
  readonly entries: Int32Array;
  /** How many leading bytes they are known to share. */
  readonly depth: number;
  /** How many values sort before them. */
  readonly below: number;
  readonly ranks: readonly number[];
}

/** A word's bucket is its distance from the least, shifted right. */
interface Buckets {
  readonly least: number;
  readonly shift: number;
}

/**
 * For each rank, where its value starts in `view`.
 * @param width Of each value from `start` to `end`, a multiple of 4. Values compare as bytes.
 * @param ranks Ascending, from 0.
 * @param maySample Whether a sample may narrow the search first.
 */
export function selectRanks(
  view: DataView,
  start: number,
  end: number,
  width: number,
  ranks: readonly number[],
  maySample: boolean,
): number[] {
  const places: number[] = [];
  const count = (end - start) / width;
  const sampled = maySample && count >= MANY_VALUES ? searchNearSample(view, start, width, count, ranks) : undefined;
  const pending = [sampled ?? { entries: steps(start, width, count), depth: 0, below: 0, ranks }];
  for (let search = pending.pop(); search; search = pending.pop()) {
    const { entries, depth, below } = search;
    if (depth === width || entries.length <= FEW_VALUES) {
      if (depth < width) insertionSort(view, entries, width);
      for (const rank of search.ranks) places.push(entries[rank - below]);
      continue;
    }
    const buckets = countBuckets(view, entries, depth);
    if (buckets) pending.push(...narrow(view, search, buckets).reverse());
    else pending.push({ ...search, depth: depth + 4 });
  }
  return places;
}

/**
 * A sorted sample tells between which two first words the wanted values probably lie, and one pass collects what is
 * between them. Returns undefined if that proves wrong, or would collect too much.
 */
function searchNearSample(
  view: DataView,
  start: number,
  width: number,
  count: number,
  ranks: readonly number[],
): Search | undefined {
  const [first, last] = [ranks[0], ranks[ranks.length - 1]];
  const stride = Math.floor(count / SAMPLES) * width;
  const sample = Int32Array.from(
    { length: SAMPLES },
    (_, index) => view.getInt32(start + index * stride) ^ SIGN,
  ).sort();
  const [from, to] = [Math.floor((first / count) * SAMPLES) - MARGIN, Math.ceil((last / count) * SAMPLES) + MARGIN];
  if (!(to - from < SAMPLES / 8)) return undefined;
  const entries = new Int32Array(count >> 2);
  const bounds = Int32Array.of(sample[from] ?? SIGN, sample[to] ?? ~SIGN);
  const tally = Int32Array.of(0, 0);
  collectBetween(count, view, start, width, bounds, entries, tally);
  const [below, found] = tally;
  if (found > entries.length || below > first || below + found <= last) return undefined;
  return { entries: entries.subarray(0, found), depth: 0, below, ranks };
}

/** Counts the values below the bounds and between them, and lists the latter while there is room. */
function collectBetween(
  count: number,
  view: DataView,
  start: number,
  width: number,
  [low, high]: Int32Array,
  entries: Int32Array,
  tally: Int32Array,
): void {
  const span = (high - low) >>> 0;
  let below = 0;
  for (let index = 0, at = start | 0; index < count; index++, at = (at + width) | 0) {
    const word = view.getInt32(at) ^ SIGN;
    below = (below + +(word < low)) | 0;
    if ((word - low) >>> 0 <= span && tally[1]++ < entries.length) entries[tally[1] - 1] = at;
    tally[0] = below;
  }
}

function steps(first: number, step: number, count: number): Int32Array {
  const values = new Int32Array(count);
  for (let index = 0; index < count; index++) values[index] = first + Math.imul(index, step);
  return values;
}

function insertionSort(view: DataView, entries: Int32Array, width: number): void {
  for (let index = 1; index < entries.length; index++) {
    const entry = entries[index];
    let at = index;
    for (
      ;
      at > 0 && compareRanges(view, entries[at - 1], entries[at - 1] + width, view, entry, entry + width) > 0;
      at--
    )
      entries[at] = entries[at - 1];
    entries[at] = entry;
  }
}

/** Fills `counts`. Undefined when the word at `depth` is the same in all values. */
function countBuckets(view: DataView, entries: Int32Array, depth: number): Buckets | undefined {
  let least = ~SIGN;
  let greatest = SIGN;
  for (let index = 0; index < entries.length; index++) {
    const word = view.getInt32((entries[index] + depth) | 0) ^ SIGN;
    least = Math.min(least, word);
    greatest = Math.max(greatest, word);
  }
  if (least === greatest) return undefined;
  const bits = Math.min(MAX_BUCKET_BITS, 32 - Math.clz32(entries.length));
  const buckets = { least: least ^ SIGN, shift: Math.max(0, 32 - Math.clz32(greatest - least) - bits) };
  const tally = counts.fill(0, 0, 1 << bits);
  for (let index = 0; index < entries.length; index++)
    tally[bucketOf(view, (entries[index] + depth) | 0, buckets)] += 1;
  return buckets;
}

function bucketOf(view: DataView, at: number, { least, shift }: Buckets): number {
  return ((view.getInt32(at) - least) >>> shift) & (2 ** MAX_BUCKET_BITS - 1);
}

/** One search for each bucket that holds a rank. */
function narrow(view: DataView, { entries, depth, below, ranks }: Search, buckets: Buckets): Search[] {
  const searches: Search[] = [];
  const lists: (Int32Array | undefined)[] = [];
  for (let bucket = 0, start = below, next = 0; next < ranks.length; start += counts[bucket++]) {
    const first = next;
    while (next < ranks.length && ranks[next] < start + counts[bucket]) next++;
    const list = next > first ? new Int32Array(counts[bucket]) : undefined;
    if (list) searches.push({ entries: list, depth, below: start, ranks: ranks.slice(first, next) });
    lists.push(list);
  }
  distribute(view, entries, depth, buckets, lists);
  return searches;
}

function distribute(
  view: DataView,
  entries: Int32Array,
  depth: number,
  buckets: Buckets,
  lists: readonly (Int32Array | undefined)[],
): void {
  const left = counts;
  for (let index = 0; index < entries.length; index++) {
    const bucket = bucketOf(view, (entries[index] + depth) | 0, buckets);
    const list = bucket < lists.length ? lists[bucket] : undefined;
    if (list) list[--left[bucket]] = entries[index];
  }
}
