/** The loops of window functions. A row's position in its segment is a double. */
import { setWord, wordAt } from "./column";

function doubleAt(doubles: usize, row: u32): f64 {
  return load<f64>(doubles + (row << 3));
}

/**
 * For each of `count` rows from position `first`, writes where its group starts and ends. A group starts at a row whose
 * mark is at least `mark`. The first rows may belong to one that started at `start`, and the last to one that ends at `end`.
 */
export function findSpans(
  marks: usize,
  mark: u32,
  first: f64,
  count: u32,
  start: f64,
  end: f64,
  starts: usize,
  ends: usize,
): void {
  const base = i64(first);
  let position = i64(start);
  for (let row: u32 = 0; row < count; row++) {
    position = select<i64>(base + row, position, wordAt(marks, row) >= mark);
    store<f64>(starts + (row << 3), f64(position));
  }
  position = i64(end);
  for (let row = count; row-- > 0; ) {
    store<f64>(ends + (row << 3), f64(position));
    position = select<i64>(base + row, position, wordAt(marks, row) >= mark);
  }
}

/** Writes the positions from `first` on, each moved into its row's partition if it lies outside. */
export function clampPositions(first: f64, count: u32, starts: usize, ends: usize, to: usize): void {
  let positions = f64x2(first, first + 1);
  for (let at: u32 = 0; at < count << 3; at += 16) {
    v128.store(to + at, f64x2.pmin(v128.load(ends + at), f64x2.pmax(v128.load(starts + at), positions)));
    positions = f64x2.add(positions, f64x2.splat(2));
  }
}

/** The last frame that was summed, and what may be. It lies in a buffer that the caller gives. */
@unmanaged
export class Summing {
  start: f64;
  end: f64;
  sum: f64;
  /** The sum of no values. -0.0 stands for null. */
  empty: f64;
  limit: f64;
  /** A frame that overlaps the last, but starts later, is summed afresh only up to this many rows. */
  maxFreshRows: f64;
}

/**
 * Sums the doubles in each row's frame, in row order. Neighbours with one frame share a sum: `frameOfRow` gets its place in
 * `sums`. Returns how many sums there are, or -1 if a frame or a sum is beyond what `state` allows.
 */
export function sumFrames(
  state: Summing,
  values: usize,
  nulls: usize,
  starts: usize,
  ends: usize,
  count: u32,
  sums: usize,
  frameOfRow: usize,
): i32 {
  const limit = state.limit;
  let lastStart = state.start;
  let lastEnd = state.end;
  let sum = state.sum;
  let frames: u32 = 0;
  for (let row: u32 = 0; row < count; row++) {
    const start = doubleAt(starts, row);
    const end = max(start, doubleAt(ends, row));
    if (row === 0 || start !== lastStart || end !== lastEnd) {
      if (start !== lastStart && start < lastEnd && end - start > state.maxFreshRows) return -1;
      if (start !== lastStart) sum = state.empty;
      for (let at = u32(start === lastStart ? lastEnd : start), last = u32(end); at < last; at++) {
        if (nulls === 0 || load<u8>(nulls + at) === 0) sum += doubleAt(values, at) + 0;
        if (abs(sum) > limit) return -1;
      }
      store<f64>(sums + (frames++ << 3), sum);
      lastStart = start;
      lastEnd = end;
    }
    setWord(frameOfRow, row, frames - 1);
  }
  state.start = lastStart;
  state.end = lastEnd;
  state.sum = sum;
  return frames;
}
