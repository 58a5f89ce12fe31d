/** Parquet's levels and dictionary codes: runs that either repeat one value or pack groups of eight. */
import { bitsAt, maskOf, unpack } from "./bit-packing";
import { gather32 } from "./gather";

/** The results of the functions here. */
export const READ = 0;
const TOO_FEW = 1;
export const OUT_OF_RANGE = 2;

/** A reader's place. It lies in a buffer that the caller gives. */
@unmanaged
export class Runs {
  nextRun: usize;
  end: usize;
  width: u32;
  /** Every valid value is below this. */
  limit: u32;
  /** Where the current run's packed values start, or 0 when it repeats `value`. */
  packedAt: usize;
  value: u32;
  length: u32;
  used: u32;
}

export function startRuns(runs: Runs, at: usize, end: usize, width: u32, limit: u32): void {
  runs.nextRun = at;
  runs.end = end;
  runs.width = width;
  runs.limit = limit;
  runs.packedAt = 0;
  runs.length = 0;
  runs.used = 0;
}

/** Whether the first `count` values are one run of `value`. Damage is left for the next read to find. */
export function runsRepeat(runs: Runs, value: u32, count: u32): bool {
  return openRun(runs) === READ && runs.packedAt === 0 && runs.value === value && runs.length >= count;
}

export function skipRuns(runs: Runs, count: u32): i32 {
  while (count > 0) {
    const status = openRun(runs);
    if (status !== READ) return status;
    const step = min(count, runs.length - runs.used);
    runs.used += step;
    count -= step;
  }
  return READ;
}

/**
 * Writes the next `count` values as 32-bit words. Unless the address `table` is 0, each is replaced by the word at that
 * position there, which for a repeated value is looked up only once.
 */
export function readRuns(runs: Runs, count: u32, table: usize, to: usize): i32 {
  const end = to + (count << 2);
  while (to < end) {
    if (runs.used === runs.length && runs.width <= 24) to = readShortRuns(runs, table, to, end);
    if (to === end) break;
    const status = openRun(runs);
    if (status !== READ) return status;
    const step = min(u32(end - to) >> 2, runs.length - runs.used);
    if (runs.packedAt === 0) fill(to, to + (step << 2), entryOf(table, runs.value));
    else if (unpack(runs.packedAt, runs.width, runs.used, step, to) >= runs.limit) return OUT_OF_RANGE;
    else if (table !== 0) gather32(table, to, step, to);
    runs.used += step;
    to += step << 2;
  }
  return READ;
}

/** Moves past `total` values and writes only the `count` at `rows`, which never descend. `spare` has room for all. */
export function pickRuns(runs: Runs, rows: usize, count: u32, total: u32, to: usize, spare: usize): i32 {
  const isChoppy = runs.packedAt === 0 && runs.length < 32;
  if (isChoppy || count * 4 > total) {
    const status = readRuns(runs, total, 0, spare);
    if (status !== READ) return status;
    gather32(spare, rows, count, to);
    return READ;
  }
  const width = runs.width;
  const mask = maskOf(width);
  const end = to + (count << 2);
  for (let done: u32 = 0; done < total; ) {
    const status = openRun(runs);
    if (status !== READ) return status;
    const used = runs.used;
    const stop = done + min(total - done, runs.length - used);
    const packedAt = runs.packedAt;
    const limit = runs.limit;
    const repeated = runs.value;
    const at = packedAt + (used >> 3) * width;
    for (; to < end; to += 4, rows += 4) {
      const row = load<u32>(rows);
      if (row >= stop) break;
      const value = packedAt === 0 ? repeated : inline.always(bitsAt(at, (row - done + (used & 7)) * width, mask));
      if (value >= limit) return OUT_OF_RANGE;
      store<u32>(to, value);
    }
    runs.used += stop - done;
    done = stop;
  }
  return READ;
}

function entryOf(table: usize, value: u32): u32 {
  return table === 0 ? value : load<u32>(table + (value << 2));
}

/** Writes sixteen values at a time, so that a short run needs no guess at its length. */
function fill(to: usize, end: usize, value: u32): void {
  const values = i32x4.splat(value);
  do {
    v128.store(to, values, 48);
    v128.store(to, values, 32);
    v128.store(to, values, 16);
    v128.store(to, values);
    to += 64;
  } while (to < end);
}

/** Some writers never pack, and leave a run for every few values. This takes such runs without the general bookkeeping. */
function readShortRuns(runs: Runs, table: usize, to: usize, end: usize): usize {
  const valueBytes = (runs.width + 7) >> 3;
  const mask = maskOf(runs.width);
  const limit = runs.limit;
  const last = runs.end - valueBytes;
  let at = runs.nextRun;
  for (; at < last; at += 1 + valueBytes) {
    const word = load<u32>(at);
    const value = (word >> 8) & mask;
    const next = to + ((word & 255) << 1);
    if ((word & 0x81) !== 0 || next > end || value >= limit) break;
    inline.always(fill(to, next, entryOf(table, value)));
    to = next;
  }
  runs.nextRun = at;
  return to;
}

/** Moves on until the current run has a value left. It does not move past a damaged run. */
export function openRun(runs: Runs): i32 {
  while (runs.used === runs.length) {
    const width = runs.width;
    const end = runs.end;
    let at = runs.nextRun;
    let header: u32 = 0;
    for (let shift: u32 = 0, byte: u32 = 0x80; byte >= 0x80; shift += 7) {
      if (at >= end || shift > 28) return TOO_FEW;
      byte = load<u8>(at++);
      header |= (byte & 0x7f) << shift;
    }
    const count = header >> 1;
    if (header & 1) {
      const left = u64(end - at);
      const bytes = u64(count) * width;
      // Some writers leave out the padding of the last group.
      runs.length = u32(min<u64>(bytes <= left ? u64(count) << 3 : (left << 3) / width, u32.MAX_VALUE));
      runs.packedAt = at;
      runs.nextRun = at + usize(min(bytes, left));
    } else {
      const value = load<u32>(at) & inline.always(maskOf(width));
      at += (width + 7) >> 3;
      if (at > end) return TOO_FEW;
      if (count > 0 && value >= runs.limit) return OUT_OF_RANGE;
      runs.length = count;
      runs.packedAt = 0;
      runs.value = value;
      runs.nextRun = at;
    }
    runs.used = 0;
  }
  return READ;
}
