import { copyRange, lastingViewOf, sameRange, viewOf } from "../../data/columns/bytes.js";
import { ALL_ROWS, BATCH_ROWS, type BytePool, type BytesColumn } from "../../data/columns/column.js";
import { PREFETCHED_ROWS, pickInts } from "../../data/columns/gather.js";
import { rowLoop } from "../../data/columns/unroll.js";
import type { Reservation } from "../../data/memory/task-memory.js";
import { DictionaryMemo, isDictionary } from "../codegen/dictionary-memo.js";
import { hashBytes } from "./quick-hash.js";

export const ABSENT = -1;

const CACHED_VALUES = 2 ** 14;
const NO_NULLS = new Uint8Array(BATCH_ROWS);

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
    const { nulls, codes } = column;
    const addsNull = nulls && nullsMatch && adding && this.state.nullId === ABSENT;
    const firstNull = addsNull ? nulls.subarray(0, length).indexOf(1) : -1;
    if (firstNull >= 0) {
      // The values that come before the first null are numbered before it.
      this.assign(column, firstNull, ids, adding, nullsMatch);
      this.state.nullId = this.store(this.view, 0, 0);
    }
    const nullId = nullsMatch ? this.state.nullId : ABSENT;
    if (!codes || !isDictionary(column)) {
      const count = nulls ? listPresent(length, nulls, nullId, ids, unknownRows) : length;
      this.lookUpAll(column, nulls ? unknownRows : ALL_ROWS, count, ids, adding);
      return;
    }
    const memo = this.memo.of(column.pool);
    const count = recall(length, memo, codes, nulls ?? NO_NULLS, nullId, ids, unknownRows);
    if (count === 0) return;
    this.lookUpAll(column, unknownRows, count, ids, adding);
    remember(count, memo, codes, unknownRows, ids);
    recall(length, memo, codes, nulls ?? NO_NULLS, nullId, ids, unknownRows);
  }

  /** Sets the ids of the listed rows, none of which is null. */
  private lookUpAll(column: BytesColumn, rows: Int32Array, count: number, ids: Int32Array, adding: boolean): void {
    const source = lastingViewOf(column.pool.bytes);
    hashRows(source, column.pool, column.codes ?? ALL_ROWS, rows, count);
    const isLarge = this.state.size > CACHED_VALUES;
    for (let from = 0, to = 0; from < count; from = to) {
      to = isLarge ? Math.min(count, from + PREFETCHED_ROWS) : count;
      if (isLarge) prefetch(this.state, from, to - from);
      this.lookUp(source, column, rows, from, to, ids, adding);
    }
  }

  private lookUp(
    source: DataView,
    column: BytesColumn,
    rows: Int32Array,
    from: number,
    count: number,
    ids: Int32Array,
    adding: boolean,
  ): void {
    const { starts, ends } = column.pool;
    const codes = column.codes ?? ALL_ROWS;
    for (let index = from; ; index++) {
      index = this.takeKnown(source, column, rows, index, count, ids);
      if (index === count) return;
      const row = rows[index];
      ids[row] = adding ? this.add(source, starts[codes[row]], ends[codes[row]], hashes[index]) : ABSENT;
    }
  }

  /** Sets ids from `from` on, and returns where a new value stopped it. */
  private takeKnown(
    source: DataView,
    column: BytesColumn,
    rows: Int32Array,
    from: number,
    count: number,
    ids: Int32Array,
  ): number {
    const { slots, offsets } = this.state;
    const { view } = this;
    const { starts, ends } = column.pool;
    const codes = column.codes ?? ALL_ROWS;
    const hashList = hashes;
    const mask = (slots.length - 1) | 0;
    for (let index = from; index < count; index = (index + 1) | 0) {
      const row = rows[index];

      const start = starts[codes[row]];
      const length = (ends[codes[row]] - start) | 0;
      const hash = hashList[index];
      for (let slot = (hash << 1) & mask; ; slot = (slot + 2) & mask) {
        const id = (slots[slot] - 1) | 0;
        if (id < 0) return index;
        if (slots[slot | 1] !== hash) continue;
        const at = offsets[id];
        if (((offsets[(id + 1) | 0] - at) | 0) !== length) continue;
        if (length >= 4 && !sameRange(source, start, view, at, length)) continue;
        ids[row] = id;
        break;
      }
    }
    return count;
  }

  private add(source: DataView, start: number, end: number, hash: number): number {
    const { slots } = this.state;
    const mask = slots.length - 1;
    let slot = (hash << 1) & mask;
    while (slots[slot] !== 0) slot = (slot + 2) & mask;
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

function hashRows(
  source: DataView,
  { starts, ends }: BytePool,
  codes: Int32Array,
  rows: Int32Array,
  count: number,
): void {
  const hashList = hashes;
  for (let index = 0; index < count; index++) {
    const row = rows[index];
    hashList[index] = hashBytes(source, starts[codes[row]], ends[codes[row]]);
  }
}

/** Lists the rows that are not null, and gives the others their id. */
const listPresent = rowLoop<[nulls: Uint8Array, nullId: number, ids: Int32Array, rows: Int32Array]>(
  "listPresent(nulls, nullId, ids, rows)",
  "ids[row] = nullId; rows[count] = row; count = (count + 1 - nulls[row]) | 0;",
);

/**
 * Sets the ids of a dictionary's known entries, and lists one row for each of the others. The memo holds an id plus 2,
 * so that `ABSENT` fits, 0 means unknown, and -1 means listed.
 */
const recall = rowLoop<
  [memo: Int32Array, codes: Int32Array, nulls: Uint8Array, nullId: number, ids: Int32Array, unknown: Int32Array]
>(
  "recall(memo, codes, nulls, nullId, ids, unknown)",
  `if (nulls[row] !== 0) { ids[row] = nullId; continue; }
  const code = codes[row], known = memo[code]; ids[row] = (known - 2) | 0;
  if (known === 0) { memo[code] = -1; unknown[count++] = row; }`,
);

const remember = rowLoop<[memo: Int32Array, codes: Int32Array, rows: Int32Array, ids: Int32Array]>(
  "remember(memo, codes, rows, ids)",
  "memo[codes[rows[row]]] = (ids[rows[row]] + 2) | 0;",
);

/**
 * A lookup in a large table misses the cache three times in a row: slot, offset, bytes. Each loop here takes one of those
 * steps for the whole batch, without a branch, so that the CPU overlaps the misses.
 */
function prefetch({ slots, offsets, bytes }: InternerState, from: number, count: number): void {
  touchSlots(count, hashes, from, slots, slots.length - 1, touched);
  guessIds(count, hashes, from, slots, slots.length - 1, touched);
  pickInts(count, offsets, touched, touched, 0);
  touchBytes(count, bytes, bytes.length - 1, touched);
}

type SlotArguments = [hashes: Int32Array, from: number, slots: Int32Array, mask: number, out: Int32Array];

const touchSlots = rowLoop<SlotArguments>(
  "touchSlots(hashes, from, slots, mask, out)",
  "out[row] = slots[(hashes[(from + row) | 0] << 1) & mask];",
);

/** Looks at two slots, which hold most values. Gives 0 for the others. */
const guessIds = rowLoop<SlotArguments>(
  "guessIds(hashes, from, slots, mask, out)",
  `const hash = hashes[(from + row) | 0], first = (hash << 1) & mask, second = (first + 2) & mask;
  const isFirst = -(Math.clz32(slots[first | 1] ^ hash) >> 5) | 0, isSecond = -(Math.clz32(slots[second | 1] ^ hash) >> 5) | 0;
  const id = (((slots[first] & isFirst) | (slots[second] & isSecond & ~isFirst)) - 1) | 0;
  out[row] = id & ~(id >> 31);`,
);

const touchBytes = rowLoop<[bytes: Uint8Array, last: number, places: Int32Array]>(
  "touchBytes(bytes, last, places)",
  "const at = places[row]; places[row] = bytes[Math.min(last, at)] | bytes[Math.min(last, (at + 24) | 0)];",
);
