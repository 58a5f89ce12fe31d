import { SpillwayError } from "../../base/errors.js";
import { copyBytes, copyRange, viewOf } from "./bytes.js";

/** The most bytes in one value, or in one column of one batch. */
export const MAX_VALUE_BYTES = 2 ** 30;

export function valuesTooLarge(): SpillwayError {
  return new SpillwayError("VALUE_TOO_LARGE", "A value, or one column of a batch of rows, is larger than 1 GiB.");
}

const NO_BYTES = Buffer.alloc(0);
const NO_VIEW = viewOf(NO_BYTES);
const FIRST_BYTES = 256;

/** A growing buffer. Growth replaces `bytes` and `view` but keeps their content, so read them after writing. */
export class ByteWriter {
  bytes: Buffer = NO_BYTES;
  view: DataView = NO_VIEW;
  length = 0;

  /** Makes room for `count` bytes after `length`. */
  reserve(count: number): void {
    if (this.length + count > this.bytes.length) this.grow(this.length + count);
  }

  byte(value: number): void {
    this.reserve(1);
    this.bytes[this.length++] = value;
  }

  append(source: Uint8Array, start: number, end: number): void {
    this.reserve(end - start);
    copyBytes(source, start, end, this.bytes, this.length);
    this.length += end - start;
  }

  /** `append` for a caller that holds a view, which is several times quicker for more than a few bytes. */
  appendRange(source: DataView, start: number, end: number): void {
    this.reserve(end - start);
    copyRange(source, start, end, this.view, this.length);
    this.length += end - start;
  }

  /** Moves what has been written from `at` on by `count` bytes, which are left for the caller to fill. */
  openGap(at: number, count: number): void {
    this.reserve(count);
    const { view } = this;
    let end = this.length | 0;
    this.length += count;
    // A native call costs as much as this loop over a hundred bytes.
    if (end - at > 128) {
      this.bytes.copyWithin(at + count, at, end);
      return;
    }
    for (; end - 4 >= at; end = (end - 4) | 0) view.setInt32(end - 4 + count, view.getInt32(end - 4, true), true);
    for (; end > at; end = (end - 1) | 0) view.setUint8(end - 1 + count, view.getUint8(end - 1));
  }

  /** What has been written, in an array of its own. */
  copy(): Uint8Array {
    const copy = new Uint8Array(this.length);
    copyBytes(this.bytes, 0, this.length, copy, 0);
    return copy;
  }

  text(value: string): void {
    const count = value.length;
    if (count > 32) {
      this.reserve(count > 2 ** 16 ? Buffer.byteLength(value) : count * 3);
      this.length += this.bytes.write(value, this.length);
      return;
    }
    this.reserve(count * 3);
    const { bytes, length } = this;
    for (let index = 0; index < count; index++) {
      const unit = value.charCodeAt(index);
      if (unit >= 0x80) {
        this.length += bytes.write(value, length);
        return;
      }
      bytes[length + index] = unit;
    }
    this.length += count;
  }

  private grow(needed: number): void {
    if (needed > MAX_VALUE_BYTES) throw valuesTooLarge();
    const larger = Buffer.allocUnsafeSlow(
      Math.min(MAX_VALUE_BYTES, Math.max(needed, FIRST_BYTES, this.bytes.length * 2)),
    );
    this.bytes.copy(larger, 0, 0, this.length);
    this.bytes = larger;
    this.view = viewOf(larger);
  }
}
