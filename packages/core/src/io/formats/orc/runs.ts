/** Decodes ORC's run-length encodings of bytes, booleans and integers. Each decoder holds one run at a time. */
import { type Exact, toExact } from "../../../base/types/value.js";
import type { Stream } from "./stream.js";

/** The shortest run of equal values, which a run's header counts from. */
export const MIN_REPEAT = 3;

export class ByteRuns {
  private left = 0;
  /** Negative while the bytes are literals. */
  private repeated = -1;

  constructor(private readonly stream: Stream) {}

  next(): number {
    if (this.left === 0) {
      const header = this.stream.byte();
      this.left = header < 128 ? header + MIN_REPEAT : 256 - header;
      this.repeated = header < 128 ? this.stream.byte() : -1;
    }
    this.left--;
    return this.repeated < 0 ? this.stream.byte() : this.repeated;
  }
}

/** Eight to a byte, the first in its highest bit. */
export class BooleanRuns {
  private readonly bytes: ByteRuns;
  private byte = 0;
  private mask = 0;

  constructor(stream: Stream) {
    this.bytes = new ByteRuns(stream);
  }

  next(): boolean {
    this.mask >>= 1;
    if (this.mask === 0) {
      this.byte = this.bytes.next();
      this.mask = 0x80;
    }
    return (this.byte & this.mask) !== 0;
  }
}

/** Signed numbers are stored with their sign in the lowest bit. */
export function unzigzag(value: Exact): Exact {
  if (typeof value === "bigint") return toExact((value >> 1n) ^ -(value & 1n));
  if (value < 2 ** 31) return (value >> 1) ^ -(value & 1);
  return (value & 1) === 0 ? value / 2 : -(value + 1) / 2;
}

/** Writers compute differences in 64 bits, and let them wrap around. */
function wrappingSum(left: Exact, right: Exact): Exact {
  if (typeof left === "number" && typeof right === "number") {
    const sum = left + right;
    if (Math.abs(sum) <= Number.MAX_SAFE_INTEGER) return sum;
  }
  return toExact(BigInt.asIntN(64, BigInt(left) + BigInt(right)));
}

/** The widths in bits that version 2 packs numbers in. A header holds a position in this list. */
const WIDTHS = [...Array.from({ length: 24 }, (_, index) => index + 1), 26, 28, 30, 32, 40, 48, 56, 64];

const MAX_RUN = 512;

export class IntegerRuns {
  /** A value that is no safe integer is NaN here, and has the same place in `wide`. */
  private readonly run = new Float64Array(MAX_RUN);
  private readonly wide: bigint[] = [];
  private length = 0;
  private at = 0;
  /** The last bytes that packed numbers were read from, and how many of their bits are left. */
  private partial = 0;
  private bitsLeft = 0;

  constructor(
    private readonly stream: Stream,
    private readonly isSigned: boolean,
    private readonly version: 1 | 2,
  ) {}

  next(): Exact {
    if (this.at === this.length) this.readRun();
    return this.get(this.at++);
  }

  private get(index: number): Exact {
    const value = this.run[index];
    return Number.isNaN(value) ? this.wide[index] : value;
  }

  private set(index: number, value: Exact): void {
    if (typeof value === "number") this.run[index] = value;
    else {
      this.run[index] = Number.NaN;
      this.wide[index] = value;
    }
  }

  private readRun(): void {
    this.at = 0;
    this.length = 0;
    this.bitsLeft = 0;
    const header = this.stream.byte();
    if (this.version === 1) this.readFirstVersion(header);
    else if (header < 64) this.steps(this.value(this.bits(8 * ((header >> 3) + 1))), 0, (header & 7) + MIN_REPEAT);
    else this.readPacked(header);
  }

  /** The header's two highest bits say whether the packed numbers are values, distances from a base, or differences. */
  private readPacked(header: number): void {
    const widthCode = (header >> 1) & 31;
    const count = ((header & 1) << 8) + this.stream.byte() + 1;
    if (header >= 192) this.readDeltas(widthCode, count);
    else if (header >= 128) this.readPatched(WIDTHS[widthCode], count);
    else while (this.length < count) this.set(this.length++, this.value(this.bits(WIDTHS[widthCode])));
  }

  private readFirstVersion(header: number): void {
    const { stream } = this;
    if (header < 128) {
      const step = (stream.byte() << 24) >> 24;
      this.steps(this.value(stream.varint()), step, header + MIN_REPEAT);
    } else while (this.length < 256 - header) this.set(this.length++, this.value(stream.varint()));
  }

  /** The first value and the first difference are written out. The other differences are packed, and have its sign. */
  private readDeltas(widthCode: number, count: number): void {
    const first = this.value(this.stream.varint());
    const step = unzigzag(this.stream.varint());
    this.steps(first, step, widthCode === 0 ? count : Math.min(2, count));
    for (; this.length < count; this.length++) {
      const size = this.bits(WIDTHS[widthCode]);
      this.set(this.length, wrappingSum(this.get(this.length - 1), step < 0 && size !== 0 ? -size : size));
    }
  }

  /** Small distances from a base are packed. A list of patches then gives the high bits of the few that are larger. */
  private readPatched(width: number, count: number): void {
    const { stream } = this;
    const [third, fourth] = [stream.byte(), stream.byte()];
    const patchWidth = WIDTHS[third & 31];
    const entryWidth = WIDTHS.find((candidate) => candidate >= patchWidth + (fourth >> 5) + 1);
    if (entryWidth === undefined) throw new Error("a patch is wider than 64 bits");
    const isNegative = this.bits(1) === 1;
    const size = this.bits(8 * (third >> 5) + 7);
    const base = isNegative && size !== 0 ? -size : size;
    while (this.length < count) this.set(this.length++, wrappingSum(base, this.bits(width)));
    this.bitsLeft = 0;
    for (let left = fourth & 31, position = 0; left > 0; left--) {
      position += Number(this.bits(entryWidth - patchWidth));
      if (position >= count) throw new Error("a patch lies outside its run");
      this.set(position, wrappingSum(this.get(position), BigInt(this.bits(patchWidth)) << BigInt(width)));
    }
  }

  private steps(first: Exact, step: Exact, count: number): void {
    for (let value = first; this.length < count; value = wrappingSum(value, step)) this.set(this.length++, value);
  }

  private value(stored: Exact): Exact {
    const value = this.isSigned ? unzigzag(stored) : stored;
    return typeof value === "number" ? value : wrappingSum(value, 0);
  }

  /** An unsigned number, most significant bit first. */
  private bits(width: number): Exact {
    if (width <= 24) return this.fewBits(width);
    const high = this.bits(width - 24);
    const low = this.fewBits(24);
    return high < 2 ** 29 ? Number(high) * 2 ** 24 + low : (BigInt(high) << 24n) | BigInt(low);
  }

  /** Up to 24 bits, which fit one word together with those that were left over. */
  private fewBits(width: number): number {
    let { partial, bitsLeft } = this;
    for (; bitsLeft < width; bitsLeft += 8) partial = (partial << 8) | this.stream.byte();
    this.partial = partial;
    this.bitsLeft = bitsLeft - width;
    return (partial >>> (bitsLeft - width)) & ((1 << width) - 1);
  }
}
