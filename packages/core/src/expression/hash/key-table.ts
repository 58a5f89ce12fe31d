import {
  ALL_ROWS,
  BATCH_ROWS,
  type Batch,
  type BytesColumn,
  type Column,
  intColumn,
  layoutOf,
} from "../../data/columns/column.js";
import { rowLoop } from "../../data/columns/unroll.js";
import type { Reservation } from "../../data/memory/task-memory.js";
import { Interner, type InternerState } from "./interner.js";
import type { KeyKernels, KeyTableState } from "./key-kernels.js";

const SPARSE_KEYS = 13_000;
const CACHED_BYTES = 2 ** 19;

const NO_INPUT: Batch = { length: 0, columns: [] };
const NO_SLOTS = new Int32Array(0);

// These live only during one call, so all tables of a thread share them.
const internedIds: Int32Array[] = [];
const unsettled = new Int32Array(BATCH_ROWS);
const unwantedRows = new Int32Array(BATCH_ROWS);

/**
 * Numbers distinct keys from 0, in order of first appearance. Grouping and joins both stand on it. Keys come as the
 * columns of a batch, from a `Projection` made with `asKeys`.
 */
export class KeyTable {
  readonly interners: (Interner | undefined)[] = [];
  /** With one string key, the interner's numbers are the answer. */
  readonly soleInterner: Interner | undefined;
  /** Whether the last batch brought mostly new keys. */
  private isGrowing = true;

  /** @param memory Needed only to add keys. */
  constructor(
    private readonly kernels: KeyKernels,
    readonly state: KeyTableState,
    private readonly memory?: Reservation,
    private readonly expectedKeys = 0,
  ) {
    for (const interner of state.interners) this.interners.push(interner && new Interner(interner, memory));
    this.soleInterner = this.interners.length === 1 ? this.interners[0] : undefined;
  }

  /** It can be searched once `insert` has been called. */
  static create(kernels: KeyKernels, memory: Reservation, expectedKeys = 0): KeyTable {
    const interners: (InternerState | undefined)[] = [];
    for (const { type } of kernels.keys) {
      const expected = kernels.keys.length === 1 ? expectedKeys : 0;
      interners.push(layoutOf(type) === "bytes" ? Interner.create(memory, expected).state : undefined);
    }
    return new KeyTable(kernels, { slots: NO_SLOTS, shift: 32, size: 0, interners }, memory, expectedKeys);
  }

  get size(): number {
    return this.state.size;
  }

  /** Sets each row's id, numbering new keys from `size`; -1 for a null key that matches nothing. */
  insert(keys: Batch, ids: Int32Array): void {
    const { soleInterner } = this;
    if (!soleInterner) {
      this.insertInterned(this.intern(keys, true), ids, unwantedRows);
      return;
    }
    soleInterner.assign(keys.columns[0] as BytesColumn, keys.length, ids, true, this.kernels.keys[0].nullsMatch);
    this.state.size = soleInterner.state.size;
  }

  /** `insert` for keys from `intern`. Lists the rows that brought new keys, and returns their count. */
  insertInterned(interned: Batch, ids: Int32Array, newRows: Int32Array): number {
    const { state, kernels } = this;
    const keys = kernels.inputOf(interned);
    this.makeRoom(Math.max(this.expectedKeys, state.size + keys.length));
    const glances = !this.isGrowing || (state.slots.byteLength > CACHED_BYTES && kernels.keys.length === 1);
    this.prefetch(keys, ids);
    const count = glances ? kernels.glance.run(keys, state, ids, unsettled, 1) : keys.length;
    const added = count > 0 ? kernels.insert.run(keys, state, ids, glances ? unsettled : ALL_ROWS, count, newRows) : 0;
    state.size += added;
    this.isGrowing = added * 3 > keys.length;
    return added;
  }

  /** Sets each row's id, or -1. */
  find(keys: Batch, ids: Int32Array): void {
    const { state, kernels, soleInterner } = this;
    if (soleInterner) {
      soleInterner.assign(keys.columns[0] as BytesColumn, keys.length, ids, false, kernels.keys[0].nullsMatch);
    } else if (state.size === 0) {
      ids.fill(-1, 0, keys.length);
    } else {
      const interned = kernels.inputOf(this.intern(keys, false));
      this.prefetch(interned, ids);
      const count = kernels.glance.run(interned, state, ids, unsettled, 0);
      if (count > 0) kernels.find.run(interned, state, ids, unsettled, count);
    }
  }

  /** The keys with strings as interned ids. Valid until any table of this thread is next used. */
  intern(keys: Batch, adding: boolean): Batch {
    const columns: Column[] = [];
    for (let index = 0; index < keys.columns.length; index++) {
      const column = keys.columns[index];
      if (column.layout === "bytes") {
        internedIds[index] ??= new Int32Array(BATCH_ROWS);
        const { nullsMatch } = this.kernels.keys[index];
        this.interners[index]?.assign(column, keys.length, internedIds[index], adding, nullsMatch);
      }
      columns.push(column.layout === "bytes" ? intColumn(internedIds[index], null) : column);
    }
    return { length: keys.length, columns };
  }

  /** Forgets the keys, but not the interned strings. */
  clear(): void {
    const { state } = this;
    this.memory?.free(state.slots);
    state.slots = NO_SLOTS;
    state.shift = 32;
    state.size = 0;
  }

  /**
   * A loop over keys of several words is too long for the CPU to overlap the cache misses of its rows. So their slots are
   * first loaded by a short one.
   */
  private prefetch(keys: Batch, places: Int32Array): void {
    const { state, kernels } = this;
    if (kernels.keys.length === 1 || state.slots.byteLength <= CACHED_BYTES) return;
    kernels.locate.run(keys, state, places);
    touchSlots(keys.length, state.slots, kernels.stride - 1, places);
  }

  /** Keeps the table at most 5/8 full, and emptier while it is small, which saves mispredicted branches. */
  private makeRoom(keyCount: number): void {
    const { state, kernels } = this;
    const bits = Math.max(4, 32 - Math.clz32(keyCount * (keyCount <= SPARSE_KEYS ? 2.5 : 1.6)));
    if (bits <= 32 - state.shift) return;
    const memory = this.memory as Reservation;
    const old = state.slots;
    state.shift = 32 - bits;
    state.slots = memory.zeroed(Int32Array, 2 ** bits * kernels.stride);
    if (state.size > 0) kernels.rehash.run(NO_INPUT, state, old);
    memory.free(old);
  }
}

/** A slot may lie across two lines of the cache. A row that can match nothing has the place -1. */
const touchSlots = rowLoop<[slots: Int32Array, last: number, places: Int32Array]>(
  "touchSlots(slots, last, places)",
  "const slot = places[row] & ~(places[row] >> 31); places[row] = slots[slot] | slots[(slot + last) | 0];",
);
