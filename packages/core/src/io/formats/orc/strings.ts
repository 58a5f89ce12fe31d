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

/** After `next`, a value lies in `bytes` from `start` to `end`. */
export class Strings {
  bytes: Buffer = Buffer.alloc(0);
  start = 0;
  end = 0;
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

  next(): void {
    if (this.dictionary) {
      const { pool } = this.dictionary;
      const entry = this.nextEntry(pool);
      this.start = pool.starts[entry];
      this.end = pool.ends[entry];
      return;
    }
    this.start = this.data.take(checkedCount(this.numbers.next(), MAX_BYTES, "the length of a value"));
    this.bytes = this.data.bytes;
    this.end = this.trimmed(this.start, this.data.at);
  }

  private readDictionary(size: number, lengths: IntegerRuns): BytePool {
    this.bytes = this.data.all(MAX_BYTES, "a dictionary");
    // The entries differ, so hardly any are empty.
    checkedCount(size, Math.min(MAX_ENTRIES, this.bytes.length + 2), "the size of a dictionary");
    const [starts, ends] = [new Int32Array(size), new Int32Array(size)];
    for (let entry = 0, at = 0; entry < size; entry++) {
      starts[entry] = at;
      at += checkedCount(lengths.next(), this.bytes.length - at, "the length of a dictionary's entry");
      ends[entry] = this.trimmed(starts[entry], at);
    }
    return bytePool(this.bytes, starts, ends, size);
  }

  private trimmed(start: number, paddedEnd: number): number {
    let end = paddedEnd;
    while (this.isPadded && end > start && this.bytes[end - 1] === SPACE) end--;
    return end;
  }
}
