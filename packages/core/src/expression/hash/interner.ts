import { valuesTooLarge } from "../../data/columns/byte-writer.js";
import type { BytesColumn } from "../../data/columns/column.js";
import type { Reservation } from "../../data/memory/task-memory.js";
import { addressOf, wasm } from "../../data/wasm/instance.js";
import { kernelInputs } from "../../data/wasm/kernel-inputs.js";
import { isDictionary } from "../codegen/dictionary-memo.js";
import { EntryNumbers } from "./entry-numbers.js";

export const ABSENT = -1;

const SLOT_WORDS = 2;
const MIN_VALUES = 2 ** 10;
const MIN_BYTES = 2 ** 14;

/** An interner as plain data. Its arrays lie in the arena. */
export interface InternerState {
  /** Open addressing, at most half full. Each slot is an id plus 1 (0 when empty) and the value's hash. */
  slots: Int32Array;
  /** Where each id's bytes start, then where the last ends. It has room for as many values as the slots do, and null. */
  offsets: Int32Array;
  bytes: Uint8Array;
  size: number;
  nullId: number;
}

/** Numbers distinct byte strings from 0, in order of first appearance. The loops are in `assembly/interner.ts`. */
export class Interner extends EntryNumbers {
  private entryIds: Int32Array | undefined;

  /** @param adds Whether a new value is added. Otherwise its id is `ABSENT`. */
  constructor(
    readonly state: InternerState,
    private readonly memory: Reservation,
    private readonly adds: boolean,
  ) {
    super();
  }

  static emptyState(memory: Reservation, expectedValues: number): InternerState {
    const values = 2 ** Math.ceil(Math.log2(Math.max(MIN_VALUES, expectedValues)));
    const offsets = memory.allocate(Int32Array, values + 2);
    offsets[0] = 0;
    const slots = memory.zeroed(Int32Array, 2 * values * SLOT_WORDS);
    return { slots, offsets, bytes: memory.allocate(Uint8Array, MIN_BYTES), size: 0, nullId: ABSENT };
  }

  /** Sets each row's id. It is `ABSENT` for null unless `nullsMatch`. */
  assign(column: BytesColumn, length: number, ids: Int32Array, nullsMatch: boolean): void {
    const { state } = this;
    const { nulls } = column;
    const addsNull = nulls && nullsMatch && this.adds && state.nullId === ABSENT;
    const firstNull = addsNull ? nulls.subarray(0, length).indexOf(1) : -1;
    if (firstNull >= 0) {
      // The values that come before the first null are numbered before it.
      this.assign(column, firstNull, ids, nullsMatch);
      state.nullId = state.size++;
      state.offsets[state.size] = state.offsets[state.nullId];
    }
    const nullId = nullsMatch ? state.nullId : ABSENT;
    if (isDictionary(column)) this.numberRows(column, length, nullId, ids);
    else this.lookUp(column, length, nullId, ids);
  }

  protected newMemo(length: number): Int32Array {
    if (this.entryIds) this.memory.free(this.entryIds);
    this.entryIds = this.memory.zeroed(Int32Array, length);
    return this.entryIds;
  }

  protected numberEntries(entries: BytesColumn, count: number, ids: Int32Array): void {
    this.lookUp(entries, count, ABSENT, ids);
  }

  private get maxSize(): number {
    return this.state.slots.length / SLOT_WORDS / 2;
  }

  private lookUp(column: BytesColumn, length: number, nullId: number, ids: Int32Array): void {
    const { state } = this;
    const strings = kernelInputs().column(column, length);
    for (let row = 0; ; ) {
      this.open();
      row = wasm().intern(
        strings,
        row,
        length,
        nullId,
        this.adds ? this.maxSize : 0,
        state.bytes.length,
        addressOf(ids),
      );
      state.size = wasm().internerSize();
      if (row === length) return;
      const entry = column.codes ? column.codes[row] : row;
      this.makeRoom(column.pool.ends[entry] - column.pool.starts[entry]);
    }
  }

  private open(): void {
    const { slots, offsets, bytes, size } = this.state;
    wasm().openInterner(addressOf(slots), slots.length / SLOT_WORDS, offsets.byteOffset, bytes.byteOffset, size);
  }

  /** For one more value of this length. */
  private makeRoom(length: number): void {
    const { state, memory } = this;
    const used = state.offsets[state.size];
    if (used + length >= 2 ** 31) throw valuesTooLarge();
    if (used + length > state.bytes.length)
      state.bytes = memory.grow(
        state.bytes,
        Math.min(2 ** 31 - 1, Math.max(used + length, state.bytes.length * 2)),
        used,
      );
    if (state.size < this.maxSize) return;
    const old = state.slots;
    state.slots = memory.zeroed(Int32Array, old.length * 2);
    state.offsets = memory.grow(state.offsets, this.maxSize + 2, state.size + 1);
    this.open();
    wasm().rehashInterner(old.byteOffset, old.length / SLOT_WORDS);
    memory.free(old);
  }
}
