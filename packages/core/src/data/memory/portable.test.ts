import { expect, test } from "vitest";
import { PagePool } from "./page-pool.js";
import { ownArrays, reattachArrays, storeArrays } from "./portable.js";
import { TaskMemory } from "./task-memory.js";

test("an array past 4 GiB in the pool reaches another thread at the same place", () => {
  const pool = PagePool.create(2 ** 32 + 2 ** 20);
  const memory = new TaskMemory(pool, 0, 2 ** 20);
  const data = {
    nested: [{ words: Int32Array.of(7, -9), bytes: Uint8Array.of(1), none: null }],
    last: Float64Array.of(0.5),
  };
  const stored = storeArrays(data, memory);
  expect(stored.extent.offset).toBeGreaterThan(2 ** 32);
  const received = reattachArrays(structuredClone(stored.data), pool);
  expect(received).toEqual(data);
  const copy = ownArrays(received, memory.reserve("copy"));
  pool.release(stored.extent);
  received.last.fill(0);
  expect(copy).toEqual(data);
});
