import type { ByteReader } from "../../../data/columns/byte-reader.js";
import { ALL_ROWS } from "../../../data/columns/column.js";
import type { Address } from "../../../data/wasm/exports.js";
import { wasm } from "../../../data/wasm/instance.js";
import { PooledBuffer } from "../../../data/wasm/pooled-buffer.js";
import { bitWidthOf } from "./bit-width.js";
import { damaged } from "./damage.js";
import { addressOfRows, scratch } from "./scratch.js";

const STATE_BYTES = 32;

/** By the result of a kernel. */
const PROBLEMS = ["", "a page has too few values", "a page has a level or a dictionary code that is out of range"];

function check(status: number): void {
  if (status !== 0) throw damaged(PROBLEMS[status]);
}

/** Reads levels and dictionary codes: runs that either repeat one value or pack groups of eight. */
export class HybridDecoder {
  private readonly state = new PooledBuffer();

  /**
   * @param source Lies in a `PooledBuffer`, which must not change while this reads it.
   * @param last The greatest value that is valid.
   */
  start({ bytes, at, end }: ByteReader, last: number, width = bitWidthOf(last)): void {
    if (width > 32) throw damaged("a page has an impossible bit width");
    this.state.ensure(STATE_BYTES);
    wasm().startRuns(this.state.address, bytes.byteOffset + at, bytes.byteOffset + end, width, last + 1);
  }

  /** Whether the first `count` values are one run of `value`. */
  repeats(value: number, count: number): boolean {
    return wasm().runsRepeat(this.state.address, value, count) === 1;
  }

  skip(count: number): void {
    check(wasm().skipRuns(this.state.address, count));
  }

  /** Writes the next `count` values as 32-bit words or, given a `table`, the words at those positions in it. */
  read(count: number, to: Address, table: Address = 0): void {
    check(wasm().readRuns(this.state.address, count, table, to));
  }

  /** Writes a byte for each of the next `count` levels, which is 1 unless the level is `defined`. */
  readNulls(count: number, defined: number, to: Address): void {
    check(wasm().readNulls(this.state.address, count, defined, to, scratch().spare));
  }

  /** Moves past `total` values of a window, and writes only those at `indices`, which never descend. */
  pick(indices: Int32Array, count: number, total: number, to: Address): void {
    if (indices === ALL_ROWS) this.read(total, to);
    else check(wasm().pickRuns(this.state.address, addressOfRows(indices, count), count, total, to, scratch().spare));
  }

  release(): void {
    this.state.release();
  }
}
