import { copyAll, lastingViewOf } from "../columns/bytes.js";
import type { ArrayType } from "../columns/column.js";
import { SLACK } from "./arena.js";
import type { Address } from "./exports.js";
import { arena, wasm } from "./instance.js";

const EMPTY = Buffer.alloc(0);

/** Leaves up to a quarter to spare, so that pages of about one size do not each need a new buffer. */
function roundedUp(size: number): number {
  const step = 2 ** Math.max(6, 29 - Math.clz32(size));
  return Math.ceil(size / step) * step;
}

/** A buffer in this thread's arena, where WebAssembly can reach it. Nothing collects it: its holder must release it. */
export class PooledBuffer {
  bytes: Buffer = EMPTY;
  address: Address = 0;
  private madeView: DataView | undefined;

  /** Most buffers are read only by WebAssembly, and never need one. */
  get view(): DataView {
    this.madeView ??= lastingViewOf(this.bytes);
    return this.madeView;
  }

  /** Makes room for `size` bytes and the slack. Only the first `keep` bytes survive. */
  ensure(size: number, keep = 0): Buffer {
    if (size + SLACK > this.bytes.length) {
      if (keep === 0) this.release();
      const larger = arena().allocate(roundedUp(size + SLACK));
      copyAll(this.bytes.subarray(0, keep), larger, 0);
      this.replace(larger);
    }
    return this.bytes;
  }

  /** Makes room for an array, which is not cleared and lasts until the buffer grows or is released. */
  array<Values>(Type: ArrayType<Values>, length: number): Values {
    const { buffer } = this.ensure(length * Type.BYTES_PER_ELEMENT);
    return new Type(buffer, this.address, length);
  }

  /** The same, filled with zeros. */
  zeroed<Values>(Type: ArrayType<Values>, length: number): Values {
    const array = this.array(Type, length);
    wasm().clearBytes(this.address, length * Type.BYTES_PER_ELEMENT);
    return array;
  }

  /** Replaces the content with a copy of `bytes`. */
  load(bytes: Uint8Array): Buffer {
    copyAll(bytes, this.ensure(bytes.length), 0);
    return this.bytes;
  }

  /** The first `length` bytes, in an ordinary buffer. */
  copy(length: number): Buffer {
    const copy = Buffer.allocUnsafe(length);
    copyAll(this.bytes.subarray(0, length), copy, 0);
    return copy;
  }

  release(): void {
    this.replace(EMPTY);
  }

  private replace(bytes: Buffer): void {
    if (this.bytes !== EMPTY) arena().free(this.bytes);
    this.bytes = bytes;
    this.madeView = undefined;
    this.address = bytes.byteOffset;
  }
}

/** Lends two buffers for the length of a call. */
export function withBuffers<Result>(use: (first: PooledBuffer, second: PooledBuffer) => Result): Result {
  const [first, second] = [new PooledBuffer(), new PooledBuffer()];
  try {
    return use(first, second);
  } finally {
    first.release();
    second.release();
  }
}
