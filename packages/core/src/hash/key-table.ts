import { BATCH_ROWS, type Batch, type BytesColumn, intColumn, layoutOf } from "../columns/column.js";
import type { Reservation } from "../memory/task-memory.js";
import { Interner, type InternerState } from "./interner.js";
import type { KeyKernels } from "./key-kernels.js";

/** A table as plain data, which other threads can read. */
export interface KeyTableState {
  slots: Int32Array;
  /** 32 less the bits of a slot number. */
  shift: number;
  size: number;
  /** By key; only for those of the bytes layout. */
  readonly interners: readonly (InternerState | undefined)[];
}

const SPARSE_KEYS = 13_000;
const CACHED_BYTES = 2 ** 19;

const NO_INPUT: Batch = { length: 0, columns: [] };

/** Interned ids live only during one call, so all tables of a thread share these. */
const internedIds: Int32Array[] = [];

/**
 * Numbers distinct keys from 0, in order of first appearance. Grouping and joins both stand on it. Keys come as the
 * columns of a batch, from a `Projection` made with `asKeys`.
 */
export class KeyTable {
  private readonly interners: (Interner | undefined)[];
  /** With one string key, the interner's numbers are the answer. */
  private readonly soleInterner: Interner | undefined;

  /** @param memory Needed only to add keys. */
  constructor(
    private readonly kernels: KeyKernels,
    readonly state: KeyTableState,
    private readonly memory?: Reservation,
  ) {
    this.interners = state.interners.map((interner) => interner && new Interner(interner, memory));
    this.soleInterner = this.interners.length === 1 ? this.interners[0] : undefined;
  }

  static create(kernels: KeyKernels, memory: Reservation, expectedKeys = 0): KeyTable {
    const interners = kernels.keys.map(({ type }) =>
      layoutOf(type) === "bytes"
        ? Interner.create(memory, kernels.keys.length === 1 ? expectedKeys : 0).state
        : undefined,
    );
    const table = new KeyTable(kernels, { slots: new Int32Array(0), shift: 32, size: 0, interners }, memory);
    if (!table.soleInterner) table.makeRoom(expectedKeys);
    return table;
  }

  get size(): number {
    return this.state.size;
  }

  /** Sets each row's id, numbering new keys from `size`; -1 for a null key that matches nothing. */
  insert(keys: Batch, ids: Int32Array): void {
    const { state, soleInterner } = this;
    if (soleInterner) {
      soleInterner.assign(keys.columns[0] as BytesColumn, keys.length, ids, true, this.kernels.keys[0].nullsMatch);
      state.size = soleInterner.state.size;
      return;
    }
    this.makeRoom(state.size + keys.length);
    state.size = this.kernels.insert.run(this.prepared(keys, true, ids), state.slots, state.shift, ids, state.size);
  }

  /** Sets each row's id, or -1. */
  find(keys: Batch, ids: Int32Array): void {
    const { state, soleInterner } = this;
    if (soleInterner)
      soleInterner.assign(keys.columns[0] as BytesColumn, keys.length, ids, false, this.kernels.keys[0].nullsMatch);
    else this.kernels.find.run(this.prepared(keys, false, ids), state.slots, state.shift, ids);
  }

  /** The keys with strings as interned ids, and their slots on the way to the cache. */
  private prepared(keys: Batch, adding: boolean, scratch: Int32Array): Batch {
    const columns = keys.columns.map((column, index) => {
      if (column.layout !== "bytes") return column;
      internedIds[index] ??= new Int32Array(BATCH_ROWS);
      this.interners[index]?.assign(
        column,
        keys.length,
        internedIds[index],
        adding,
        this.kernels.keys[index].nullsMatch,
      );
      return intColumn(internedIds[index], null);
    });
    const prepared = { length: keys.length, columns };
    const { slots, shift } = this.state;
    if (slots.byteLength > CACHED_BYTES) {
      this.kernels.locate.run(prepared, slots, shift, scratch);
      touchSlots(slots, scratch, keys.length);
    }
    return prepared;
  }

  /** Keeps the table at most 5/8 full, and emptier while it is small, which saves mispredicted branches. */
  private makeRoom(keyCount: number): void {
    const { state, kernels } = this;
    const bits = Math.max(4, Math.ceil(Math.log2(keyCount * (keyCount <= SPARSE_KEYS ? 2.5 : 1.6) + 1)));
    if (bits <= 32 - state.shift) return;
    const memory = this.memory as Reservation;
    const old = state.slots;
    state.shift = 32 - bits;
    state.slots = memory.zeroed(Int32Array, 2 ** bits * kernels.stride);
    if (state.size > 0) kernels.rehash.run(NO_INPUT, state.slots, state.shift, old);
    memory.free(old);
  }
}

/**
 * Reads slots only to load them. A lookup's branches wait for its cache miss, one row at a time; these loads have no
 * branch after them, so the CPU overlaps their misses.
 */
function touchSlots(slots: Int32Array, positions: Int32Array, length: number): void {
  for (let row = 0; row < length; row++) positions[row] = slots[positions[row] & ~(positions[row] >> 31)];
}
