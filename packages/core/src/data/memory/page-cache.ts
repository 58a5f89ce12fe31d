/**
 * Keeps bytes from one query to the next in the pool's idle pages, for all threads.
 *
 * The pool treats a cached page as free, so the cache takes nothing from any query, and any thread may overwrite such a
 * page at any moment. A reader therefore copies each page out, and then checks that it was left alone meanwhile. Nothing
 * is locked or pinned, so a thread that dies leaves nothing behind. The slots are only hints: the tags decide.
 */
import { copyAll } from "../columns/bytes.js";
import type { PooledBuffer } from "../wasm/pooled-buffer.js";
import { SLOT, TAG, WAYS } from "./cache-layout.js";
import { CACHED, ownerOf, PAGE_BYTES, type PagePool } from "./page-pool.js";

/** Four words. Equal keys with equal lengths must mean equal bytes. */
export type CacheKey = Int32Array;

/**
 * The pages below this stretch stand for working memory, which lies in the threads' arenas. To fill them as well would
 * take the process past its budget.
 */
const FIRST_SHARE = 0.55;
const SHARE = 0.45;
/** A smaller entry would waste most of its page, and is quickly made again. */
const MIN_BYTES = 2 ** 13;
const MAX_PROBES = 256;

/** One task's access to the cache. */
export class PageCache {
  private readonly owners: Int32Array;
  private readonly tags: Int32Array;
  private readonly slots: Int32Array;

  /** @param query From `PagePool.newQueryNumber`. */
  constructor(
    private readonly pool: PagePool,
    private readonly taskId: number,
    private readonly query: number,
  ) {
    this.owners = pool.shared.owners;
    this.tags = pool.shared.cache.tags;
    this.slots = pool.shared.cache.slots;
  }

  /** Copies the entry to `out` and returns its length. If there is none, `out` may hold anything. */
  find(key: CacheKey, out: PooledBuffer): number | undefined {
    const { owners, tags, slots } = this;
    const slot = this.slotOf(key);
    if (slots[slot + SLOT.fingerprint] !== fingerprintOf(key)) return undefined;
    let page = slots[slot + SLOT.firstPage];
    const length = tags[page * TAG.words + TAG.length];
    let piece = 0;
    do {
      const tag = page * TAG.words;
      const generation = Atomics.load(tags, tag + TAG.generation);
      if (Atomics.load(owners, page) !== CACHED || !this.describes(tag, key, piece, length)) return undefined;
      const next = tags[tag + TAG.next];
      const start = piece * PAGE_BYTES;
      copyAll(this.bytesOf(page, Math.min(PAGE_BYTES, length - start)), out.ensure(length), start);
      // A load would not do here: only an atomic write keeps the CPU from moving the copy after the check.
      if (Atomics.compareExchange(owners, page, CACHED, CACHED) !== CACHED) return undefined;
      if (Atomics.load(tags, tag + TAG.generation) !== generation) return undefined;
      tags[tag + TAG.lastQuery] = this.query;
      page = next;
    } while (++piece * PAGE_BYTES < length);
    slots[slot + SLOT.lastQuery] = this.query;
    return length;
  }

  /** Keeps the bytes if an earlier query offered them too. Data that only one query reads thus costs no time or memory. */
  offer(key: CacheKey, bytes: Uint8Array): void {
    if (bytes.length < MIN_BYTES) return;
    const { slots } = this;
    const slot = this.slotOf(key);
    const wasSeen = slots[slot + SLOT.fingerprint] === fingerprintOf(key);
    const lastQuery = slots[slot + SLOT.lastQuery];
    slots[slot + SLOT.fingerprint] = fingerprintOf(key);
    slots[slot + SLOT.lastQuery] = this.query;
    if (!wasSeen || lastQuery === 0 || lastQuery === this.query) return;
    const pages = this.claim(Math.ceil(bytes.length / PAGE_BYTES), lastQuery);
    for (const [piece, page] of pages.entries()) this.write(page, key, piece, bytes, pages[piece + 1] ?? 0);
    if (pages.length > 0) slots[slot + SLOT.firstPage] = pages[0];
  }

  /**
   * Takes `count` pages, or none. A cached page gives way only if it has been idle since before the newcomer's last use.
   * A repeated scan that is larger than the cache thus keeps a part of itself there, and does not chase its own tail.
   */
  private claim(count: number, idleSince: number): number[] {
    const { owners, tags, pool } = this;
    const first = Math.floor((pool.bytes / PAGE_BYTES) * FIRST_SHARE);
    const span = Math.floor((pool.bytes / PAGE_BYTES) * SHARE);
    const pages: number[] = [];
    for (let misses = 0; pages.length < count && count <= span && misses < MAX_PROBES; ) {
      const page = first + ((Atomics.add(pool.shared.cache.hand, 0, 1) >>> 0) % span);
      const owner = owners[page];
      const isSpare = owner === 0 || (owner === CACHED && tags[page * TAG.words + TAG.lastQuery] < idleSince);
      if (isSpare && Atomics.compareExchange(owners, page, owner, ownerOf(this.taskId)) === owner) pages.push(page);
      else misses++;
    }
    if (pages.length === count) return pages;
    for (const page of pages) pool.release({ offset: page * PAGE_BYTES, bytes: PAGE_BYTES });
    return [];
  }

  private write(page: number, key: CacheKey, piece: number, bytes: Uint8Array, next: number): void {
    const { tags } = this;
    const tag = page * TAG.words;
    Atomics.add(tags, tag + TAG.generation, 1);
    tags.set(key, tag + TAG.key);
    tags[tag + TAG.piece] = piece;
    tags[tag + TAG.length] = bytes.length;
    tags[tag + TAG.next] = next;
    tags[tag + TAG.lastQuery] = this.query;
    copyAll(bytes.subarray(piece * PAGE_BYTES, (piece + 1) * PAGE_BYTES), this.bytesOf(page, PAGE_BYTES), 0);
    Atomics.store(this.owners, page, CACHED);
  }

  private describes(tag: number, key: CacheKey, piece: number, length: number): boolean {
    const { tags } = this;
    for (let word = 0; word < key.length; word++) if (tags[tag + TAG.key + word] !== key[word]) return false;
    return tags[tag + TAG.piece] === piece && tags[tag + TAG.length] === length;
  }

  /** The key's slot, or else the one among its neighbours that has been idle longest. */
  private slotOf(key: CacheKey): number {
    const { slots } = this;
    const fingerprint = fingerprintOf(key);
    const groupWords = WAYS * SLOT.words;
    const groups = slots.length / groupWords;
    const start = Math.floor(((Math.imul(fingerprint, 0x9e3779b1) >>> 0) / 2 ** 32) * groups) * groupWords;
    let oldest = start;
    for (let slot = start; slot < start + groupWords; slot += SLOT.words) {
      if (slots[slot + SLOT.fingerprint] === fingerprint) return slot;
      if (slots[slot + SLOT.lastQuery] < slots[oldest + SLOT.lastQuery]) oldest = slot;
    }
    return oldest;
  }

  private bytesOf(page: number, length: number): Uint8Array {
    return new Uint8Array(this.pool.shared.buffer, page * PAGE_BYTES, length);
  }
}

function fingerprintOf(key: CacheKey): number {
  return key[0] ^ key[1];
}
