import type { Batch } from "../../data/columns/column.js";
import type { ColumnStore } from "../../data/columns/column-store.js";
import { unpacked } from "../../data/columns/packed-column.js";
import { valueRange } from "../../data/columns/value-range.js";
import { ownArrays } from "../../data/memory/portable.js";
import type { Reservation } from "../../data/memory/task-memory.js";
import { addressOf, wasm } from "../../data/wasm/instance.js";
import { kernelInputs } from "../../data/wasm/kernel-inputs.js";

/** Tells which integers may be among a join side's keys. Plain data, which other threads can copy. */
export interface KeyFilter {
  /**
   * A bitmap has one bit per integer from `min` to `max`; a Bloom filter sets three bits of one word per key. A wide
   * one is a Bloom filter of keys that may lie past 2^53, whose `min` and `max` mean nothing.
   */
  readonly kind: "bitmap" | "bloom" | "wide";
  /** With no keys, `min` is above `max`. */
  readonly min: number;
  readonly max: number;
  readonly words: Int32Array;
}

const SMALL_BITMAP_BITS = 2 ** 23;
const MAX_BITMAP_BITS = 2 ** 30;
const BITMAP_BITS_PER_KEY = 512;

/** @param keys One column of integers. Undefined when their filter would take more than `maxBytes`. */
export function buildKeyFilter(keys: ColumnStore, memory: Reservation, maxBytes: number): KeyFilter | undefined {
  const { min, max } = valueRange(keys.columns()[0], keys.length);
  if (min > max) return { kind: "bitmap", min: 1, max: 0, words: memory.zeroed(Int32Array, 1) };
  const span = max - min + 1;
  const isBitmap =
    span < Math.min(MAX_BITMAP_BITS, 8 * maxBytes, Math.max(SMALL_BITMAP_BITS, keys.length * BITMAP_BITS_PER_KEY));
  const wordCount = isBitmap ? (span >>> 5) + 1 : 2 ** Math.ceil(Math.log2(keys.length / 2 + 1));
  if (wordCount * 4 > maxBytes) return undefined;
  const words = memory.zeroed(Int32Array, wordCount);
  for (const { columns, length } of keys.batches()) {
    const column = kernelInputs().column(columns[0], length);
    if (isBitmap) wasm().addToBitmap(column, length, words.byteOffset, min, span);
    else wasm().addToBloom(column, length, words.byteOffset, wordCount);
  }
  return { kind: isBitmap ? "bitmap" : Number.isNaN(span) ? "wide" : "bloom", min, max, words };
}

/** Lists the rows whose `ordinal` column may be in the filter, and returns their count. */
export class KeyFilterTest {
  private words: Int32Array | undefined;

  /** @param memory For this thread's copy of the filter, which is made when the first rows come. */
  constructor(
    private readonly filter: KeyFilter,
    private readonly ordinal: number,
    private readonly memory: Reservation,
  ) {}

  run({ length, columns }: Batch, kept: Int32Array): number {
    const { kind, min, max } = this.filter;
    this.words ??= ownArrays(this.filter.words, this.memory);
    const { words } = this;
    const column = columns[this.ordinal];
    if (kind !== "bitmap")
      return wasm().selectInBloom(
        kernelInputs().column(column, length),
        length,
        words.byteOffset,
        words.length,
        addressOf(kept),
      );
    // A wide value counts as the least key, which lets it pass and does no harm.
    const keys = kernelInputs().column(unpacked(column), length);
    return wasm().selectInBitmap(keys, length, words.byteOffset, min, max - min + 1, addressOf(kept));
  }
}
