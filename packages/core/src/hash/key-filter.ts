import { Kernel } from "../codegen/kernel.js";
import { exactColumn } from "../columns/column.js";
import { rowLoop } from "../columns/unroll.js";
import { valueRange } from "../columns/value-range.js";
import type { Reservation } from "../memory/task-memory.js";
import { GOLDEN_RATIO } from "./quick-hash.js";

/** Tells which integers may be among a join side's keys. Plain data, which other threads can read. */
export interface KeyFilter {
  /** A bitmap has one bit per integer from `min` to `max`; a Bloom filter sets three bits of one word per key. */
  readonly kind: "bitmap" | "bloom";
  /** With no keys, `min` is above `max`. */
  readonly min: number;
  readonly max: number;
  readonly words: Int32Array;
}

const SMALL_BITMAP_BITS = 2 ** 23;
const MAX_BITMAP_BITS = 2 ** 30;
const BITMAP_BITS_PER_KEY = 512;

function bloomHash(key: number): number {
  const hash = Math.imul((key | 0) ^ Math.imul(Math.floor(key * 2 ** -32) | 0, 0x85ebca6b), GOLDEN_RATIO);
  return hash ^ (hash >>> 15);
}

function bloomBits(hash: number): number {
  const mixed = Math.imul(hash, 0xc2b2ae35);
  return (1 << (mixed >>> 27)) | (1 << (mixed >>> 22)) | (1 << (mixed >>> 17));
}

const setBits = rowLoop<[keys: Float64Array, min: number, words: Int32Array]>(
  "setBits(keys, min, words)",
  "const bit = (keys[row] - min) | 0; words[bit >>> 5] |= 1 << bit;",
);

/** Undefined when a key is beyond the safe integers, or the budget has no room. */
export function buildKeyFilter(keys: Float64Array, memory: Reservation): KeyFilter | undefined {
  const { min, max } = valueRange(exactColumn(keys, null, null), keys.length);
  if (keys.length === 0) return { kind: "bitmap", min: 1, max: 0, words: new Int32Array(1) };
  if (Number.isNaN(min)) return undefined;
  const bitmapLimit = Math.min(
    MAX_BITMAP_BITS,
    memory.room() * 2,
    Math.max(SMALL_BITMAP_BITS, keys.length * BITMAP_BITS_PER_KEY),
  );
  if (max - min < bitmapLimit) {
    const words = memory.zeroed(Int32Array, ((max - min) >>> 5) + 1);
    setBits(keys.length, keys, min, words);
    return { kind: "bitmap", min, max, words };
  }
  const length = 2 ** Math.ceil(Math.log2(keys.length / 2 + 1));
  if (length * 4 > memory.room()) return undefined;
  const words = memory.zeroed(Int32Array, length);
  for (let index = 0; index < keys.length; index++) {
    const hash = bloomHash(keys[index]);
    words[hash & (length - 1)] |= bloomBits(hash);
  }
  return { kind: "bloom", min, max, words };
}

/** Lists the rows whose `ordinal` column may be in the filter, and returns their count. */
export function keyFilterTest(filter: KeyFilter, ordinal: number): Kernel<[kept: Int32Array], number> {
  return new Kernel("selectKeys(kept)", (code) => {
    const [min, max] = [filter.min, filter.max].map((bound) => code.hoist(`+${code.bind(bound)}`));
    const words = code.bind(filter.words);
    code.line("let count = 0;");
    code.forEachRow(() => {
      const key = code.constant(`${code.member(ordinal, "values")}[row]`);
      // A wide value is NaN here, so it is outside the range, as it should be.
      code.line(`if (${code.isNullAt(ordinal)} || !(${key} >= ${min} && ${key} <= ${max})) continue;`);
      code.line("kept[count] = row;");
      if (filter.kind === "bitmap") {
        code.line(`const bit = (${key} - ${min}) | 0;`);
        code.line(`count = (count + ((${words}[bit >>> 5] >>> bit) & 1)) | 0;`);
      } else {
        code.line(`const hash = ${code.bind(bloomHash)}(${key}), bits = ${code.bind(bloomBits)}(hash);`);
        code.line(`count += ((${words}[hash & (${words}.length - 1)] & bits) === bits) | 0;`);
      }
    });
    code.line("return count;");
  });
}
