/** Strings and binary values are stored one after another beside their lengths, or as entries of a dictionary. */
import type { Exact } from "../../../base/types/value.js";
import { type BytePool, bytePool } from "../../../data/columns/column.js";
import type { IntegerRuns } from "./runs.js";
import type { Stream } from "./stream.js";
import type { StripeStreams } from "./stripe.js";

const MAX_BYTES = 2 ** 28;
const MAX_ENTRIES = 2 ** 24;
const SPACE = 0x20;

export function checkedCount(count: Exact, limit: number, what: string): number {
  if (count < 0 || count > limit) throw new Error(`${what} is ${count}, where at most ${limit} is possible`);
  return count as number;
}

export class Strings {
  readonly dictionary: { readonly pool: BytePool } | undefined;
  /** The lengths of the values, or their entries in the dictionary. */
  private readonly numbers: IntegerRuns;
  private readonly data: Stream;

  /** @param isPadded The spaces that fill a CHAR are left off, as ORC's own reader does. */
  constructor(
    stripe: StripeStreams,
    column: number,
    private readonly isPadded: boolean,
  ) {
    const size = stripe.dictionarySize(column);
    const lengths = stripe.integers(column, "length", "unsigned");
    this.data = stripe.stream(column, size === undefined ? "data" : "dictionary");
    this.numbers = size === undefined ? lengths : stripe.integers(column, "data", "unsigned");
    this.dictionary = size === undefined ? undefined : { pool: this.readDictionary(size, lengths) };
  }

  nextEntry({ dictionarySize }: BytePool): number {
    return checkedCount(this.numbers.next(), dictionarySize - 1, "the number of a dictionary's entry");
  }

  nextLength(): number {
    return checkedCount(this.numbers.next(), MAX_BYTES, "the length of a value");
  }

  /** Gives the bytes of `count` values without a dictionary, whose ranges follow one another from 0, and trims those. */
  take(starts: Int32Array, ends: Int32Array, count: number): Buffer {
    const bytes = this.nextBytes(ends[count - 1]);
    if (this.isPadded) for (let row = 0; row < count; row++) ends[row] = this.trimmed(bytes, starts[row], ends[row]);
    return bytes;
  }

  next(): Buffer {
    if (this.dictionary) {
      const { pool } = this.dictionary;
      const entry = this.nextEntry(pool);
      return pool.bytes.subarray(pool.starts[entry], pool.ends[entry]);
    }
    const bytes = this.nextBytes(this.nextLength());
    return this.isPadded ? bytes.subarray(0, this.trimmed(bytes, 0, bytes.length)) : bytes;
  }

  private nextBytes(length: number): Buffer {
    const start = this.data.take(length);
    return this.data.bytes.subarray(start, start + length);
  }

  private readDictionary(size: number, lengths: IntegerRuns): BytePool {
    const bytes = this.data.all(MAX_BYTES, "a dictionary");
    // The entries differ, so hardly any are empty.
    checkedCount(size, Math.min(MAX_ENTRIES, bytes.length + 2), "the size of a dictionary");
    const [starts, ends] = [new Int32Array(size), new Int32Array(size)];
    for (let entry = 0, at = 0; entry < size; entry++) {
      starts[entry] = at;
      at += checkedCount(lengths.next(), bytes.length - at, "the length of a dictionary's entry");
      ends[entry] = this.trimmed(bytes, starts[entry], at);
    }
    return bytePool(bytes, starts, ends, size);
  }

  private trimmed(bytes: Buffer, start: number, paddedEnd: number): number {
    let end = paddedEnd;
    while (this.isPadded && end > start && bytes[end - 1] === SPACE) end--;
    return end;
  }
}
