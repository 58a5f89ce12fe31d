import { type Batch, exactColumn } from "../../data/columns/column.js";
import { rowLoop } from "../../data/columns/unroll.js";
import { valueRange } from "../../data/columns/value-range.js";
import type { Reservation } from "../../data/memory/task-memory.js";
import type { Emitter, KernelContext } from "../codegen/emitter.js";
import { emitExactWords } from "../codegen/exact-words.js";
import { Kernel } from "../codegen/kernel.js";
import { GOLDEN_RATIO } from "./quick-hash.js";

/** Tells which integers may be among a join side's keys. Plain data, which other threads can read. */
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
  /** So few rows are likely to pass that a branch on each is cheaper than none. */
  readonly isSparse: boolean;
}

const SPARSE_SHARE = 0.07;
const SMALL_BITMAP_BITS = 2 ** 23;
const MAX_BITMAP_BITS = 2 ** 30;
const BITMAP_BITS_PER_KEY = 512;

function fold(low: number, high: number): number {
  return low ^ Math.imul(high, 0x85ebca6b);
}

function hashOfWords(low: number, high: number): number {
  const hash = Math.imul(fold(low, high), GOLDEN_RATIO);
  return hash ^ (hash >>> 15);
}

function bloomHash(key: number): number {
  return hashOfWords(key | 0, Math.floor(key * 2 ** -32) | 0);
}

/** Replaces each wide value among the keys, which start as a column's values, with a safe integer of the same hash. */
export function foldWideKeys(keys: Float64Array, wide: Int32Array): void {
  for (let row = 0; row < keys.length; row++)
    if (Number.isNaN(keys[row])) keys[row] = fold(wide[row << 2], wide[(row << 2) | 1]) >>> 0;
}

function bloomBits(hash: number): number {
  const mixed = Math.imul(hash, 0xc2b2ae35);
  return (1 << (mixed >>> 27)) | (1 << (mixed >>> 22)) | (1 << (mixed >>> 17));
}

const setBits = rowLoop<[keys: Float64Array, min: number, words: Int32Array]>(
  "setBits(keys, min, words)",
  "const bit = (keys[row] - min) | 0; words[bit >>> 5] |= 1 << bit;",
);

/** Undefined when the budget has no room. */
export function buildKeyFilter(keys: Float64Array, isFolded: boolean, memory: Reservation): KeyFilter | undefined {
  const { min, max } = valueRange(exactColumn(keys, null, null), keys.length);
  if (keys.length === 0) return { kind: "bitmap", min: 1, max: 0, words: new Int32Array(1), isSparse: true };
  const bitmapLimit = Math.min(
    MAX_BITMAP_BITS,
    memory.room() * 2,
    Math.max(SMALL_BITMAP_BITS, keys.length * BITMAP_BITS_PER_KEY),
  );
  if (!isFolded && max - min < bitmapLimit) {
    const words = memory.zeroed(Int32Array, ((max - min) >>> 5) + 1);
    setBits(keys.length, keys, min, words);
    return { kind: "bitmap", min, max, words, isSparse: keys.length < (max - min) * SPARSE_SHARE };
  }
  const length = 2 ** Math.ceil(Math.log2(keys.length / 2 + 1));
  if (length * 4 > memory.room()) return undefined;
  const words = memory.zeroed(Int32Array, length);
  for (let index = 0; index < keys.length; index++) {
    const hash = bloomHash(keys[index]);
    words[hash & (length - 1)] |= bloomBits(hash);
  }
  return { kind: isFolded ? "wide" : "bloom", min, max, words, isSparse: false };
}

/** Lists the rows whose `ordinal` column may be in the filter, and returns their count. */
export class KeyFilterTest {
  private readonly kernel: Kernel<[kept: Int32Array, filter: KeyFilter], number>;

  constructor(
    kernels: KernelContext,
    private readonly filter: KeyFilter,
    private readonly ordinal: number,
  ) {
    const { kind, isSparse } = filter;
    const emit = (code: Emitter) => emitTest(code, kind, isSparse);
    this.kernel = new Kernel(kernels, "selectKeys(kept, filter)", emit, `${kind} ${isSparse}`);
  }

  run({ length, columns }: Batch, kept: Int32Array): number {
    return this.kernel.run({ length, columns: [columns[this.ordinal]] }, kept, this.filter);
  }
}

function emitTest(code: Emitter, kind: KeyFilter["kind"], isSparse: boolean): void {
  const [min, words, length] = ["+filter.min", "filter.words", "filter.words.length | 0"].map((member) =>
    code.hoist(member),
  );
  code.line("let count = 0;");
  code.forEachRow(() => {
    const readKey = () => code.constant(`${code.member(0, "values")}[row]`);
    let passes = `(${words}[bit >>> 5] >>> bit) & 1`;
    if (kind === "bitmap") {
      // A key far outside the range may wrap around into it, which lets it pass and does no harm.
      code.line(`const bit = (${readKey()} - ${min}) | 0;`);
      code.line(`if (${code.isNullAt(0)} || bit >>> 5 >= ${length}) continue;`);
    } else {
      code.line(`if (${code.isNullAt(0)}) continue;`);
      if (kind === "wide") {
        code.line(`const hash = ${code.bind(hashOfWords)}(${emitExactWords(code, 0, 2).join()});`);
      } else {
        // A wide value is NaN here, so it is outside the range, as it should be.
        const key = readKey();
        code.line(`if (!(${key} >= ${min} && ${key} <= ${code.hoist("+filter.max")})) continue;`);
        code.line(`const hash = ${code.bind(bloomHash)}(${key});`);
      }
      code.line(`const bits = ${code.bind(bloomBits)}(hash);`);
      passes = `((${words}[hash & (${length} - 1)] & bits) === bits) | 0`;
    }
    if (isSparse) code.line(`if ((${passes}) !== 0) { kept[count] = row; count = (count + 1) | 0; }`);
    else code.line(`kept[count] = row; count = (count + (${passes})) | 0;`);
  });
  code.line("return count;");
}
