import type { DataType } from "../../base/types/data-type.js";
import {
  BATCH_ROWS,
  type Batch,
  type BytesColumn,
  type Column,
  intColumn,
  layoutOf,
  needs128Bits,
} from "../../data/columns/column.js";
import type { Reservation } from "../../data/memory/task-memory.js";
import { threadInts } from "../../data/wasm/arena-scope.js";
import { Trait, traitsOfType } from "../../data/wasm/column-description.js";
import type { Address } from "../../data/wasm/exports.js";
import { addressOf, wasm } from "../../data/wasm/instance.js";
import { kernelInputs } from "../../data/wasm/kernel-inputs.js";
import { PooledBuffer } from "../../data/wasm/pooled-buffer.js";
import { Interner, type InternerState } from "./interner.js";

export interface KeySpec {
  readonly type: DataType;
  /** Null is a key like any other, as in GROUP BY. Otherwise a row with a null here matches nothing. */
  readonly nullsMatch: boolean;
}

/** How keys of some types lie in a slot. A string is there as its interned id, and so is a null string that matches. */
export class KeyLayout {
  readonly traits: number[] = [];
  /** Whether the key is one value of at most 64 bits, which needs no laying out. */
  readonly isSingle: boolean;
  readonly maskWords: number;
  /** The words in a slot. */
  readonly stride: number;

  constructor(readonly keys: readonly KeySpec[]) {
    let [nullBits, valueWords] = [0, 0];
    for (const { type, nullsMatch } of keys) {
      const layout = layoutOf(type);
      const hasNullBit = nullsMatch && layout !== "bytes";
      this.traits.push(traitsOfType(type) | (hasNullBit ? Trait.nullsMatch : 0));
      nullBits += Number(hasNullBit);
      valueWords += layout === "int" || layout === "bytes" ? 1 : needs128Bits(type) ? 4 : 2;
    }
    this.isSingle = keys.length === 1 && valueWords <= 2;
    this.maskWords = this.isSingle ? 0 : Math.ceil(nullBits / 32);
    this.stride = 1 + this.maskWords + valueWords;
  }
}

/** A table as plain data. Its arrays lie in the arena. */
export interface KeyTableState {
  slots: Int32Array;
  /** The bits of a slot's number. */
  bits: number;
  size: number;
  /** By key; only for those of the bytes layout. */
  readonly interners: readonly (InternerState | undefined)[];
}

const SPARSE_KEYS = 13_000;

const NO_SLOTS = new Int32Array(0);

// These live only during one call, so all tables of a thread share them.
const internedIds: { readonly buffer: PooledBuffer; ids: Int32Array }[] = [];
const unwantedRows = threadInts();

/** A grouping may have a thousand keys, and then has short batches, so these arrays are only as long as they need to be. */
function idsFor(key: number, length: number): Int32Array {
  while (internedIds.length <= key) internedIds.push({ buffer: new PooledBuffer(), ids: NO_SLOTS });
  const held = internedIds[key];
  if (held.ids.length <= length) held.ids = held.buffer.array(Int32Array, length + 1);
  return held.ids;
}

/**
 * Numbers distinct keys from 0, in order of first appearance. Grouping and joins both stand on it. Keys come as the
 * columns of a batch, from a `Projection` made with `asKeys`, and the arrays of ids must lie in the arena. The loops are
 * in `assembly/key-table.ts`.
 */
export class KeyTable {
  readonly interners: (Interner | undefined)[] = [];
  /** With one string key, the interner's numbers are the answer. */
  readonly soleInterner: Interner | undefined;

  /** @param expectedKeys Left out for a table that is only searched. */
  constructor(
    private readonly layout: KeyLayout,
    readonly state: KeyTableState,
    private readonly memory: Reservation,
    private readonly expectedKeys?: number,
  ) {
    for (const interner of state.interners)
      this.interners.push(interner && new Interner(interner, memory, expectedKeys !== undefined));
    this.soleInterner = this.interners.length === 1 ? this.interners[0] : undefined;
  }

  /** An empty table, to which keys can be added. */
  static create(layout: KeyLayout, memory: Reservation, expectedKeys = 0): KeyTable {
    const interners: (InternerState | undefined)[] = [];
    for (const { type } of layout.keys) {
      const expected = layout.keys.length === 1 ? expectedKeys : 0;
      interners.push(layoutOf(type) === "bytes" ? Interner.emptyState(memory, expected) : undefined);
    }
    return new KeyTable(layout, { slots: NO_SLOTS, bits: 0, size: 0, interners }, memory, expectedKeys);
  }

  get size(): number {
    return this.state.size;
  }

  /** Sets each row's id, numbering new keys from `size`; -1 for a null key that matches nothing. */
  insert(keys: Batch, ids: Int32Array): void {
    const { soleInterner } = this;
    if (!soleInterner) {
      this.insertInterned(this.intern(keys), ids, unwantedRows());
      return;
    }
    soleInterner.assign(keys.columns[0] as BytesColumn, keys.length, ids, this.layout.keys[0].nullsMatch);
    this.state.size = soleInterner.state.size;
  }

  /** `insert` for keys from `intern`. Lists the rows that brought new keys, and returns their count. */
  insertInterned(interned: Batch, ids: Int32Array, newRows: Int32Array): number {
    const { state } = this;
    // An estimate may be far too high, and a few keys are slow to find in a large table, so it counts only once there are many.
    const expected = state.size < BATCH_ROWS / 2 ? 0 : (this.expectedKeys ?? 0);
    this.makeRoom(Math.max(expected, state.size + interned.length));
    const added = this.number(interned, ids, addressOf(newRows));
    state.size += added;
    return added;
  }

  /** Sets each row's id, or -1. */
  find(keys: Batch, ids: Int32Array): void {
    const { soleInterner } = this;
    if (soleInterner)
      soleInterner.assign(keys.columns[0] as BytesColumn, keys.length, ids, this.layout.keys[0].nullsMatch);
    else if (this.size === 0) wasm().fillWords(addressOf(ids), keys.length, -1);
    else this.number(this.intern(keys), ids, 0);
  }

  /** The keys with strings as interned ids. Valid until any table of this thread is next used. */
  intern(keys: Batch): Batch {
    const columns: Column[] = [];
    for (let index = 0; index < keys.columns.length; index++) {
      const column = keys.columns[index];
      if (column.layout !== "bytes") {
        columns.push(column);
        continue;
      }
      const ids = idsFor(index, keys.length);
      const { nullsMatch } = this.layout.keys[index];
      this.interners[index]?.assign(column, keys.length, ids, nullsMatch);
      columns.push(intColumn(ids, nullsMatch ? null : column.nulls));
    }
    return { length: keys.length, columns };
  }

  /** Forgets the keys, but not the interned strings. */
  clear(): void {
    const { state } = this;
    this.memory.free(state.slots);
    state.slots = NO_SLOTS;
    state.bits = 0;
    state.size = 0;
  }

  private number({ columns, length }: Batch, ids: Int32Array, newRows: Address): number {
    const { traits, isSingle, maskWords, stride } = this.layout;
    const inputs = kernelInputs();
    const described = inputs.columns(columns, length, traits);
    this.open();
    if (isSingle) wasm().takeSingleKeys(described, length);
    else wasm().takeKeys(described, traits.length, maskWords, length, inputs.spare(4 * stride * length));
    return wasm().numberKeys(length, this.size, addressOf(ids), newRows);
  }

  private open(): void {
    wasm().openKeyTable(addressOf(this.state.slots), this.state.bits, this.layout.stride);
  }

  /** Keeps the table at most 5/8 full, and emptier while it is small, which saves mispredicted branches. */
  private makeRoom(keyCount: number): void {
    const { state, memory } = this;
    const bits = Math.max(4, 32 - Math.clz32(keyCount * (keyCount <= SPARSE_KEYS ? 2.5 : 1.6)));
    if (bits <= state.bits) return;
    const { slots: old, bits: oldBits } = state;
    state.bits = bits;
    state.slots = memory.zeroed(Int32Array, 2 ** bits * this.layout.stride + 1);
    this.open();
    if (state.size > 0) wasm().rehashKeys(old.byteOffset, oldBits);
    memory.free(old);
  }
}
