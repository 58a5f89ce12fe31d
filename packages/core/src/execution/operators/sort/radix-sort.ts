import type { BytePool } from "../../../data/columns/column.js";
import type { Reservation } from "../../../data/memory/task-memory.js";
import { addressOf, wasm } from "../../../data/wasm/instance.js";

/** What `sortEntries` allocates for each row. */
export const SORTING_BYTES_PER_ROW = 18;

/** How many keys the kernel handles before it lets the task look for cancellation. */
const KEYS_PER_TURN = 2 ** 18;

/**
 * The order of entries 0 to `count` of a pool, which lie one after another in the arena and of which none is a prefix of
 * another. Equal entries keep their order. The algorithm is in `assembly/radix-sort.ts`.
 */
export function sortEntries(
  { bytes, starts }: BytePool,
  count: number,
  memory: Reservation,
  checkCancelled: () => void,
): Int32Array {
  const pairs = memory.allocate(Int32Array, 2 * count);
  const spare = memory.allocate(Int32Array, 2 * count + Math.ceil(count / 3));
  wasm().startSort(
    addressOf(bytes),
    addressOf(starts),
    count,
    pairs.byteOffset,
    spare.byteOffset,
    spare.byteOffset + 8 * count,
  );
  while (!wasm().continueSort(KEYS_PER_TURN)) checkCancelled();
  memory.free(spare);
  return pairs.subarray(0, count);
}
