import type { DataType } from "../../base/types/data-type.js";
import { copyAll } from "../../data/columns/bytes.js";
import { type Batch, batchRowsFor, type Column, layoutOf } from "../../data/columns/column.js";
import { DESCRIPTION_WORDS } from "../../data/wasm/column-description.js";
import { wasm } from "../../data/wasm/instance.js";
import type { KernelContext } from "../../expression/codegen/emitter.js";
import type { Frame } from "../../shuffle/encoding.js";
import { DecodedColumn } from "./decoded-column.js";

/** A batch's strings stay in a copy of its frames, so it takes no further frame once they are this large. */
const MAX_HELD_BYTES = 2 ** 20;

/**
 * Turns frames of `RowEncoding` back into batches, and merges small frames. The batches lie in the arena, so even the last
 * one is gone once the next is asked for.
 */
export function* decodeRows(
  { scope, fastPaths }: KernelContext,
  types: readonly DataType[],
  frames: Iterable<Frame>,
): Generator<Batch> {
  const maxRows = batchRowsFor(types.length);
  const hasStrings = types.some((type) => layoutOf(type) === "bytes");
  const [held, described, arrays] = [scope.buffer(), scope.buffer(), scope.buffer()];
  try {
    const descriptions = described.zeroed(Uint32Array, types.length * DESCRIPTION_WORDS);
    const sizes = types.map((type) => DecodedColumn.bytesFor(type, maxRows));
    const { buffer, byteOffset } = arrays.ensure(sizes.reduce((sum, size) => sum + size, 0));
    const decoded: DecodedColumn[] = [];
    for (let index = 0, address = byteOffset; index < types.length; address += sizes[index++]) {
      const description = descriptions.subarray(index * DESCRIPTION_WORDS);
      decoded.push(new DecodedColumn(types[index], maxRows, description, { buffer, address }, fastPaths));
    }
    let [length, at] = [0, 0];
    const finish = (): Batch => {
      const columns: Column[] = [];
      for (let index = 0; index < decoded.length; index++) columns.push(decoded[index].finish(length, held.bytes));
      const batch = { length, columns };
      length = 0;
      return batch;
    };
    for (const { payload, rows } of frames) {
      if (hasStrings && length > 0 && at + payload.length > MAX_HELD_BYTES) yield finish();
      if (!hasStrings || length === 0) at = 0;
      copyAll(payload, held.ensure(at + payload.length, at), at);
      for (let left = rows; left > 0; ) {
        if (length === 0) for (let index = 0; index < decoded.length; index++) decoded[index].reset();
        const count = Math.min(left, maxRows - length);
        at = wasm().decodeRows(described.address, types.length, held.address, at, length, length + count);
        length += count;
        left -= count;
        if (length === maxRows) yield finish();
      }
    }
    if (length > 0) yield finish();
  } finally {
    for (const buffer of [held, described, arrays]) scope.drop(buffer);
  }
}
