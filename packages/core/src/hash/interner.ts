import { DictionaryMemo, isDictionary } from "../codegen/dictionary-memo.js";
import { copyRange, lastingViewOf, viewOf } from "../columns/bytes.js";
import { ALL_ROWS, BATCH_ROWS, type BytesColumn } from "../columns/column.js";
import { rowLoop } from "../columns/unroll.js";
import type { Reservation } from "../memory/task-memory.js";
import { hashBytes } from "./quick-hash.js";

export const ABSENT = -1;

const CACHED_VALUES = 2 ** 14;

// Used only during one call, so all interners of a thread share them.
const unknownRows = new Int32Array(BATCH_ROWS);
const hashes = new Int32Array(BATCH_ROWS);
const touched = new Int32Array(BATCH_ROWS);

/** An interner as plain data, which other threads can read. */
export interface InternerState {
  /** Open addressing; each slot is an id plus 1 (0 when empty) and the value's hash. */
  slots: Int32Array;
  /** Where each id's bytes start, then where the last ends. */
  offsets: Int32Array;
  bytes: Uint8Array;
  size: number;
  nullId: number;
}

/** Numbers distinct byte strings from 0, in order of first appearance. */
export class Interner {
  private readonly memo = new DictionaryMemo();
  private view: DataView;

  /** @param memory Needed only to add values. */
  constructor(
    readonly state: InternerState,
    private readonly memory?: Reservation,
  ) {
    this.view = viewOf(state.bytes);
  }

  static create(memory: Reservation, expectedValues: number): Interner {
    const slots = memory.zeroed(Int32Array, 2 ** Math.max(12, Math.ceil(Math.log2(expectedValues * 4))));
    const offsets = memory.allocate(Int32Array, Math.max(2 ** 14, expectedValues + 2));
    offsets[0] = 0;
    return new Interner(
      { slots, offsets, bytes: memory.allocate(Uint8Array, 2 ** 16), size: 0, nullId: ABSENT },
      memory,
    );
  }

  /** Sets each row's id. It is `ABSENT` for a new value unless `adding`, and for null unless `nullsMatch`. */
  assign(column: BytesColumn, length: number, ids: Int32Array, adding: boolean, nullsMatch: boolean): void {
    const { pool, nulls } = column;
    const { starts, ends } = pool;
    const codes = column.codes ?? ALL_ROWS;
    // The memo holds id + 2, so that 0 means unknown and ABSENT fits.
    const memo = isDictionary(column) ? this.memo.of(pool) : null;
    const count =
      memo && !nulls
        ? recall(length, memo, codes, ids, unknownRows)
        : this.listUnknown(column, memo, length, ids, nullsMatch);
    if (count === 0) return;
    const source = lastingViewOf(pool.bytes);
    for (let index = 0; index < count; index++) {
      const row = unknownRows[index];
      hashes[index] = nulls?.[row] ? 0 : hashBytes(source, starts[codes[row]], ends[codes[row]]);
    }
    if (this.state.size > CACHED_VALUES) prefetch(this.state, count);
    for (let index = 0; index < count; index++) {
      const row = unknownRows[index];
      const entry = codes[row];
      if (nulls?.[row]) ids[row] = this.idOfNull(adding);
      else if (memo === null) ids[row] = this.idOf(source, starts[entry], ends[entry], hashes[index], adding);
      else {
        if (memo[entry] === 0) memo[entry] = this.idOf(source, starts[entry], ends[entry], hashes[index], adding) + 2;
        ids[row] = memo[entry] - 2;
      }
    }
  }

  /** Sets the ids that need no lookup, and lists the other rows. */
  private listUnknown(
    { nulls, codes }: BytesColumn,
    memo: Int32Array | null,
    length: number,
    ids: Int32Array,
    nullsMatch: boolean,
  ): number {
    const nullId = nullsMatch ? this.state.nullId : ABSENT;
    let count = 0;
    for (let row = 0; row < length; row++) {
      const isNull = nulls !== null && nulls[row] !== 0;
      const remembered = isNull || memo === null || codes === null ? 0 : memo[codes[row]];
      ids[row] = isNull ? nullId : remembered - 2;
      if (isNull ? nullsMatch && nullId === ABSENT : remembered === 0) unknownRows[count++] = row;
    }
    return count;
  }

  private idOfNull(adding: boolean): number {
    if (this.state.nullId === ABSENT && adding) this.state.nullId = this.store(this.view, 0, 0);
    return this.state.nullId;
  }

  private idOf(source: DataView, start: number, end: number, hash: number, adding: boolean): number {
    const { slots, offsets } = this.state;
    const mask = slots.length - 1;
    let slot = (hash << 1) & mask;
    for (; slots[slot] !== 0; slot = (slot + 2) & mask) {
      if (slots[slot + 1] !== hash) continue;
      const id = slots[slot] - 1;
      if (offsets[id + 1] - offsets[id] === end - start && sameBytes(source, start, end, this.view, offsets[id]))
        return id;
    }
    if (!adding) return ABSENT;
    const id = this.store(source, start, end);
    slots[slot] = id + 1;
    slots[slot + 1] = hash;
    if (id * 4 > slots.length) this.rehash();
    return id;
  }

  private store(source: DataView, start: number, end: number): number {
    const { state } = this;
    const memory = this.memory as Reservation;
    const id = state.size++;
    if (id + 2 > state.offsets.length) state.offsets = memory.grow(state.offsets, state.offsets.length * 2, id + 1);
    const at = state.offsets[id];
    const next = at + end - start;
    if (next > state.bytes.length) {
      state.bytes = memory.grow(state.bytes, Math.max(next, state.bytes.length * 2), at);
      this.view = viewOf(state.bytes);
    }
    copyRange(source, start, end, this.view, at);
    state.offsets[id + 1] = next;
    return id;
  }

  private rehash(): void {
    const memory = this.memory as Reservation;
    const old = this.state.slots;
    const slots = memory.zeroed(Int32Array, old.length * 2);
    const mask = slots.length - 1;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from] === 0) continue;
      let slot = (old[from + 1] << 1) & mask;
      while (slots[slot] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
    this.state.slots = slots;
    memory.free(old);
  }
}

/** `listUnknown` for its most common case: a dictionary without nulls. */
const recall = rowLoop<[memo: Int32Array, codes: Int32Array, ids: Int32Array, unknown: Int32Array]>(
  "recall(memo, codes, ids, unknown)",
  "const known = memo[codes[row]]; ids[row] = (known - 2) | 0; if (known === 0) unknown[count++] = row;",
);

/**
 * A lookup in a large table misses the cache three times in a row: slot, offset, bytes. Each loop here takes one of those
 * steps for the whole batch, without a branch, so that the CPU overlaps the misses.
 */
function prefetch({ slots, offsets, bytes }: InternerState, count: number): void {
  const mask = slots.length - 1;
  for (let index = 0; index < count; index++) touched[index] = slots[(hashes[index] << 1) & mask];
  for (let index = 0; index < count; index++) {
    let slot = (hashes[index] << 1) & mask;
    while (slots[slot] !== 0 && slots[slot + 1] !== hashes[index]) slot = (slot + 2) & mask;
    touched[index] = Math.max(0, slots[slot] - 1);
  }
  for (let index = 0; index < count; index++) touched[index] = offsets[touched[index]];
  const last = bytes.length - 1;
  for (let index = 0; index < count; index++) {
    touched[index] = bytes[Math.min(last, touched[index])] | bytes[Math.min(last, touched[index] + 24)];
  }
}

function sameBytes(source: DataView, start: number, end: number, stored: DataView, at: number): boolean {
  const length = end - start;
  if (length < 4) {
    for (let offset = 0; offset < length; offset++) {
      if (source.getUint8(start + offset) !== stored.getUint8(at + offset)) return false;
    }
    return true;
  }
  const last = (length - 4) | 0;
  let difference = 0;
  for (let offset = 0; offset < length; offset = (offset + 8) | 0) {
    const first = Math.min(offset, last);
    const second = Math.min((offset + 4) | 0, last);
    difference |= source.getInt32((start + first) | 0, true) ^ stored.getInt32((at + first) | 0, true);
    difference |= source.getInt32((start + second) | 0, true) ^ stored.getInt32((at + second) | 0, true);
  }
  return difference === 0;
}
