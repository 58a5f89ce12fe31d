import { BATCH_ROWS } from "../../../data/columns/column.js";
import type { Address } from "../../../data/wasm/exports.js";
import { arena } from "../../../data/wasm/instance.js";
import { PooledBuffer } from "../../../data/wasm/pooled-buffer.js";

/** Room in the arena for one window, which all of a thread's readers use in turn. Nothing stays here between calls. */
interface Scratch {
  readonly levels: Int32Array;
  readonly rows: Int32Array;
  /** The addresses of a byte for each row, and of eight bytes for each row. */
  readonly nulls: Address;
  readonly spare: Address;
  /** The address of a word for each eight rows, which counts the nulls before them. */
  readonly nullsBefore: Address;
}

let made: Scratch | undefined;

export function scratch(): Scratch {
  made ??= {
    levels: new PooledBuffer().array(Int32Array, BATCH_ROWS),
    rows: new PooledBuffer().array(Int32Array, BATCH_ROWS),
    nulls: new PooledBuffer().ensure(BATCH_ROWS).byteOffset,
    spare: new PooledBuffer().ensure(8 * BATCH_ROWS).byteOffset,
    nullsBefore: new PooledBuffer().ensure(BATCH_ROWS / 2).byteOffset,
  };
  return made;
}

/** Where a kernel can read this list of rows, which is copied to the scratch array `rows` unless it lies in the arena. */
export function addressOfRows(list: Int32Array, count: number): Address {
  if (arena().holds(list)) return list.byteOffset;
  const { rows } = scratch();
  rows.set(list.subarray(0, count));
  return rows.byteOffset;
}
