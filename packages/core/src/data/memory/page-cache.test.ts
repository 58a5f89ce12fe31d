import fc from "fast-check";
import { expect, test } from "vitest";
import { withBuffers } from "../wasm/pooled-buffer.js";
import { PageCache } from "./page-cache.js";
import { type Extent, PAGE_BYTES, PagePool } from "./page-pool.js";

const keyOf = (id: number) => Int32Array.of(id, 1, 2, 3);
const contentOf = (id: number, length = 9000 + (id % 7) * 30_000) => Buffer.alloc(length, `entry ${id};`);

/** Reads the entries as one query would, and counts those that were cached. */
function scan(pool: PagePool, ids: readonly number[], length?: number): number {
  const cache = new PageCache(pool, pool.newTaskId(), pool.newQueryNumber());
  const isCached = (id: number) =>
    withBuffers((out) => {
      const found = cache.find(keyOf(id), out);
      if (found === undefined) cache.offer(keyOf(id), contentOf(id, length));
      else expect(out.bytes.subarray(0, found).equals(contentOf(id, length))).toBe(true);
      return found !== undefined;
    });
  return ids.filter(isCached).length;
}

const idsFrom = (first: number, count: number) => Array.from({ length: count }, (_, index) => first + index);

test("an entry is stored only when a second query reads it", () => {
  const pool = PagePool.create(200 * PAGE_BYTES);
  expect(scan(pool, [1, 5, 1, 5, 1])).toBe(0);
  expect(pool.shared.owners.every((owner) => owner === 0)).toBe(true);
  expect([scan(pool, [1, 5]), scan(pool, [1, 5, 6])]).toEqual([0, 2]);
});

test("a full cache leaves the whole pool to whoever claims it", () => {
  const pool = PagePool.create(100 * PAGE_BYTES);
  const ids = idsFrom(1, 12);
  expect([scan(pool, ids), scan(pool, ids), scan(pool, ids)]).toEqual([0, 0, 12]);
  expect([pool.claimedBytes(), pool.storedBytes]).toEqual([0, 0]);
  pool.release(pool.claim(pool.bytes, 1) as Extent);
  expect(scan(pool, ids)).toBe(0);
});

test("a scan that is too large keeps a part of itself cached, until other data is read in its place", () => {
  const pool = PagePool.create(100 * PAGE_BYTES);
  const rounds = (ids: number[]) => [0, 1, 2, 3].map(() => scan(pool, ids, PAGE_BYTES));
  expect(rounds(idsFrom(1, 80))).toEqual([0, 0, 45, 45]);
  expect(rounds(idsFrom(1000, 30))).toEqual([0, 0, 30, 30]);
});

test("whatever is claimed and overwritten meanwhile, what is found is what was offered", () => {
  const pool = PagePool.create(60 * PAGE_BYTES);
  const held: Extent[] = [];
  let hits = 0;
  const step = fc.tuple(fc.array(fc.integer({ min: 1, max: 15 }), { maxLength: 6 }), fc.nat(12), fc.boolean());
  for (const [ids, pages, isStored] of fc.sample(step, { seed: 1, numRuns: 400 })) {
    hits += scan(pool, ids);
    const extent = pool.claim(pages * PAGE_BYTES, isStored ? -1 : 1);
    if (extent) new Uint8Array(pool.shared.buffer, extent.offset, extent.bytes).fill(0xaa);
    if (extent) held.push(extent);
    if (held.length <= 4) continue;
    const [oldest] = held.splice(0, 1);
    expect(Buffer.from(pool.shared.buffer, oldest.offset, oldest.bytes).equals(Buffer.alloc(oldest.bytes, 0xaa))).toBe(
      true,
    );
    pool.release(oldest);
  }
  expect(hits).toBeGreaterThan(100);
});
