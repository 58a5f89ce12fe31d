import { SLACK } from "../../../data/wasm/arena.js";
import { arena, wasm } from "../../../data/wasm/instance.js";

const LOOKAHEAD_BYTES = 2 ** 11;
/** A batch may start with this many searches that rule out no row. */
const FIRST_CREDIT = 16;

/**
 * Rules out rows that lack a part of a LIKE pattern, for strings that still lie in their Parquet page. One search runs
 * across many rows, to the next place where the part could start, and the rows before that need no look at all. A search
 * costs about as much as matching a row, so the sieve rests for the batch when it stops ruling out one row for each.
 */
export class LikeSieve {
  private bytes: Uint8Array | undefined;
  private address = 0;
  /** The part starts nowhere from `clearFrom` up to `clearTo`. */
  private clearFrom = 0;
  private clearTo = 0;
  private stoppedAtPart = false;
  private credit = 0;

  /** @param part Bytes that every matching row holds. */
  constructor(private readonly part: Uint8Array) {}

  /** Call it before each batch, whose array may be the last one's with other contents. */
  restart(): this {
    this.bytes = undefined;
    this.credit = FIRST_CREDIT;
    return this;
  }

  rulesOut(bytes: Uint8Array, start: number, end: number): boolean {
    if (this.credit <= 0) return false;
    if (bytes !== this.bytes && !this.moveTo(bytes)) return false;
    const lastStart = end - this.part.length;
    if (start < this.clearFrom || lastStart >= this.clearTo) {
      // The last search stopped in this row, and most likely for a reason.
      if (start >= this.clearFrom && start <= this.clearTo && this.stoppedAtPart) return false;
      this.search(bytes, start, end);
      if (lastStart >= this.clearTo) return false;
    }
    this.credit++;
    return true;
  }

  private moveTo(bytes: Uint8Array): boolean {
    if (!arena().holds(bytes)) {
      this.credit = 0;
      return false;
    }
    this.bytes = bytes;
    this.address = bytes.byteOffset;
    this.clearFrom = this.clearTo = -1;
    return true;
  }

  private search(bytes: Uint8Array, start: number, end: number): void {
    const { part } = this;
    const distance = part.length - 1;
    const count = Math.max(0, Math.min(end + LOOKAHEAD_BYTES, bytes.length - SLACK) - distance - start);
    const found = wasm().findBytePair(this.address + start, count, part[0], part[distance], distance);
    this.clearFrom = start;
    this.clearTo = start + (found < 0 ? count : found);
    this.stoppedAtPart = found >= 0;
    this.credit--;
  }
}
