/** The loops of `src/expression/hash/direct-index.ts`, which has a cell for each possible key. */
import { Column, nullLanes, nullsOf, setWord, wordAt } from "./column";
import { offsetsOf } from "./offsets";

/**
 * Adds one more key to each row's cell. The key has room for `span` values from `base`, and one more place for null.
 * Says whether all the values have room.
 */
export function locateInGrid(column: Column, count: u32, base: f64, span: u32, isFirst: bool, cells: usize): bool {
  const offsets = offsetsOf(column, count, base, span);
  const nulls = nullsOf(column);
  const spans = i32x4.splat(span);
  const factors = i32x4.splat(isFirst ? 0 : span + 1);
  let rowsLeft = i32x4.sub(i32x4.splat(count), i32x4(0, 1, 2, 3));
  let outside = i32x4.splat(0);
  for (let row: u32 = 0; row < count; row += 4, cells += 16) {
    const places = v128.load(offsets + (row << 2));
    const areNull = nullLanes(nulls, row);
    const areValues = v128.andnot(i32x4.gt_s(rowsLeft, i32x4.splat(0)), areNull);
    outside = v128.or(outside, v128.and(i32x4.eq(places, spans), areValues));
    v128.store(cells, i32x4.add(i32x4.mul(v128.load(cells), factors), v128.bitselect(spans, places, areNull)));
    rowsLeft = i32x4.sub(rowsLeft, i32x4.splat(4));
  }
  return !v128.any_true(outside);
}

/** Turns each row's cell into its id. Numbers new keys from `firstId`, lists the rows that brought them, and counts those. */
export function numberCells(grid: usize, count: u32, firstId: u32, ids: usize, newRows: usize): u32 {
  let row: u32 = 0;
  for (; row < count; row++) {
    const known = wordAt(grid, wordAt(ids, row));
    if (known === 0) break;
    setWord(ids, row, known - 1);
  }
  // Once there is one new key there may be many, so the rest has no branch.
  let added: u32 = 0;
  for (; row < count; row++) {
    const cell = wordAt(ids, row);
    const known = wordAt(grid, cell);
    setWord(newRows, added, row);
    added += u32(known === 0);
    const id = select<u32>(known, firstId + added, known !== 0);
    setWord(grid, cell, id);
    setWord(ids, row, id - 1);
  }
  return added;
}
