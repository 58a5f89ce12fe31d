import type { Value } from "../../../base/types/value.js";
import { valueAt } from "../../../data/columns/boxing.js";
import { ByteReader } from "../../../data/columns/byte-reader.js";
import { lastingViewOf, viewOf } from "../../../data/columns/bytes.js";
import { ALL_ROWS, BATCH_ROWS, bytePool, bytesColumn, type Column, layoutOf } from "../../../data/columns/column.js";
import { ColumnBuilder } from "../../../data/columns/column-builder.js";
import { SLACK } from "../../../data/wasm/arena.js";
import { wasm } from "../../../data/wasm/instance.js";
import { PooledBuffer } from "../../../data/wasm/pooled-buffer.js";
import { rebaseValues } from "./calendar.js";
import { BYTES_CONVERTERS, copyInt64s, FIXED_CONVERTERS, type FixedConverter, isWideAt } from "./conversions.js";
import { damaged } from "./damage.js";
import type { LeafType } from "./leaf-type.js";
import { addressOfRows } from "./scratch.js";

const NO_BYTES = Buffer.alloc(0);

/** Reads values that lie one after another. Strings are not copied: their column points into the page. */
export class PlainDecoder {
  private readonly builder: ColumnBuilder;
  private readonly starts: Int32Array;
  private readonly ends: Int32Array;
  private source = new ByteReader(NO_BYTES, 0, 0);
  private view = viewOf(NO_BYTES);
  private width = 0;
  private convertFixed: FixedConverter | undefined;

  /** @param memory Holds the decoder's arrays. */
  constructor(
    private readonly leaf: LeafType,
    private readonly capacity = BATCH_ROWS,
    private readonly memory = new PooledBuffer(),
  ) {
    // The ranges of strings that are yet to be picked follow the builder's arrays, and the slack that kernels may write.
    const ranges = FIXED_CONVERTERS[leaf.conversion] ? 0 : capacity;
    const bytes = memory.ensure(8 * capacity + SLACK + 8 * ranges);
    const startsAt = memory.address + 8 * capacity + SLACK;
    this.builder = new ColumnBuilder(leaf.type, capacity, bytes);
    this.starts = new Int32Array(bytes.buffer, startsAt, ranges);
    this.ends = new Int32Array(bytes.buffer, startsAt + 4 * ranges, ranges);
  }

  /**
   * @param source Lies in a `PooledBuffer`.
   * @param isNarrow The values are the low words of INT64 values.
   */
  start(source: ByteReader, isNarrow = false): void {
    this.width = isNarrow ? 4 : this.leaf.width;
    this.convertFixed = FIXED_CONVERTERS[isNarrow ? "uint32" : this.leaf.conversion];
    this.source = source;
    this.view = lastingViewOf(source.bytes);
  }

  skip(count: number): void {
    if (this.width > 0) this.source.skip(count * this.width);
    else for (let left = count; left > 0; left -= this.capacity) this.locate(Math.min(left, this.capacity));
  }

  /** Moves past `total` values and gives those at `indices`. */
  read(indices: Int32Array, count: number, total: number): Column {
    const { builder, leaf, source, starts, ends, convertFixed } = this;
    builder.reset();
    if (convertFixed) {
      const at = source.skip(total * this.width);
      if (convertFixed === FIXED_CONVERTERS.int64 && !leaf.rebase && count > 1 && isWideAt(this.view, at)) {
        copyInt64s(this.view, at, indices, count, builder.words);
        return builder.finishPacked(count);
      }
      convertFixed(this.view, at, indices, count, builder);
      if (leaf.rebase) rebaseValues(leaf.rebase, builder, count);
      return builder.finish();
    }
    this.locate(total);
    const convertBytes = BYTES_CONVERTERS[leaf.conversion];
    if (convertBytes) {
      if (count > 0) convertBytes({ bytes: source.bytes, starts, ends }, indices, count, builder);
      return builder.finish();
    }
    if (indices === ALL_ROWS) return bytesColumn(bytePool(source.bytes, starts, ends), null, null);
    const rows = addressOfRows(indices, count);
    wasm().gather32(starts.byteOffset, rows, count, builder.starts.byteOffset);
    wasm().gather32(ends.byteOffset, rows, count, builder.ends.byteOffset);
    return builder.finish(source.bytes);
  }

  /** A whole dictionary page as one column, with a row for each of the `capacity` entries. */
  readDictionary(source: ByteReader): Column {
    const { capacity } = this;
    this.start(source);
    const column = this.read(ALL_ROWS, capacity, capacity);
    if (column.layout !== "bytes") return column;
    return bytesColumn(bytePool(column.pool.bytes, column.pool.starts, column.pool.ends, capacity), null, null);
  }

  release(): void {
    this.memory.release();
  }

  private locate(count: number): void {
    const { source, starts, ends } = this;
    const { width } = this.leaf;
    if (width > 0) {
      wasm().locateFixed(source.skip(count * width), width, count, starts.byteOffset, ends.byteOffset);
      return;
    }
    const at = wasm().locateStrings(
      source.bytes.byteOffset,
      source.at,
      source.end,
      count,
      starts.byteOffset,
      ends.byteOffset,
    );
    if (at < 0) throw damaged("a string is longer than its page");
    source.at = at;
  }
}

/** A footer has thousands of bounds, so all of them are decoded in these two buffers, and numbers by one decoder a leaf. */
const [boundBytes, boundArrays] = [new PooledBuffer(), new PooledBuffer()];
const boundDecoders = new WeakMap<LeafType, PlainDecoder>();

/** A value of the footer's statistics, which is not empty. Strings there have no length before them. */
export function decodeBound(leaf: LeafType, bytes: Buffer): Value | undefined {
  const { length } = bytes;
  if (leaf.width > 0 && length !== leaf.width) return undefined;
  // This is more than any decoder of one value asks for, so the buffer never moves under those that are kept.
  boundArrays.ensure(4 * SLACK);
  const decoder = boundDecoders.get(leaf) ?? new PlainDecoder({ ...leaf, width: length }, 1, boundArrays);
  // No kernel reads a string of known length, and its value may point into these bytes, so they stay where they are.
  let stored = bytes;
  if (FIXED_CONVERTERS[leaf.conversion]) boundDecoders.set(leaf, decoder);
  if (layoutOf(leaf.type) !== "bytes") {
    stored = boundBytes.ensure(length);
    stored.set(bytes);
  }
  decoder.start(new ByteReader(stored, 0, length));
  return valueAt(leaf.type, decoder.read(ALL_ROWS, 1, 1), 0);
}
