/** Rewrites a page in any of the rarer encodings as plain values, so that one decoder converts them all. */

import { unsupported } from "../../../base/errors.js";
import { ByteReader } from "../../../data/columns/byte-reader.js";
import { MAX_VALUE_BYTES } from "../../../data/columns/byte-writer.js";
import { copyRange, viewOf } from "../../../data/columns/bytes.js";
import { addressOf, wasm } from "../../../data/wasm/instance.js";
import { type PooledBuffer, withBuffers } from "../../../data/wasm/pooled-buffer.js";
import { damaged } from "./damage.js";
import { decodeDeltas } from "./delta.js";
import { HybridDecoder } from "./hybrid-decoder.js";
import type { LeafType } from "./leaf-type.js";
import { Encoding } from "./thrift.js";

/** @param count The values in the page, without its nulls. */
export function toPlain(
  leaf: LeafType,
  encoding: number,
  source: ByteReader,
  count: number,
  out: PooledBuffer,
): ByteReader {
  const size = count === 0 ? 0 : transcode(leaf, encoding, source, count, out);
  return new ByteReader(out.bytes, 0, size);
}

function transcode(leaf: LeafType, encoding: number, source: ByteReader, count: number, out: PooledBuffer): number {
  const { physical, width } = leaf;
  if (count * (width || 4) > MAX_VALUE_BYTES) throw unsupported("A Parquet page over 1 GiB");
  if (physical === "BOOLEAN" && encoding === Encoding.PLAIN) return unpackBooleans(source, count, out);
  if (physical === "BOOLEAN" && encoding === Encoding.RLE) return expandBooleans(source, count, out);
  if (physical !== "BOOLEAN" && width > 0 && encoding === Encoding.BYTE_STREAM_SPLIT)
    return joinStreams(source, count, width, out);
  if ((physical === "INT32" || physical === "INT64") && encoding === Encoding.DELTA_BINARY_PACKED) {
    decodeDeltas(source, count, width, out);
    return count * width;
  }
  if (
    physical.endsWith("BYTE_ARRAY") &&
    (encoding === Encoding.DELTA_BYTE_ARRAY || encoding === Encoding.DELTA_LENGTH_BYTE_ARRAY)
  ) {
    return withBuffers((prefixes, suffixes) => {
      const isPrefixed = encoding === Encoding.DELTA_BYTE_ARRAY;
      if (isPrefixed) decodeDeltas(source, count, 4, prefixes);
      decodeDeltas(source, count, 4, suffixes);
      return joinStrings(source, count, width, { prefixes: isPrefixed ? prefixes : undefined, suffixes }, out);
    });
  }
  throw unsupported(`Parquet's encoding number ${encoding} for ${physical}`);
}

function unpackBooleans(source: ByteReader, count: number, out: PooledBuffer): number {
  const at = source.skip(Math.ceil(count / 8));
  wasm().unpack(addressOf(source.bytes) + at, 1, 0, count, out.ensure(count * 4).byteOffset);
  return count * 4;
}

function expandBooleans(source: ByteReader, count: number, out: PooledBuffer): number {
  const decoder = new HybridDecoder();
  try {
    decoder.start(source.section(source.int32()), 1);
    decoder.read(count, out.ensure(count * 4).byteOffset);
  } finally {
    decoder.release();
  }
  return count * 4;
}

function joinStreams(source: ByteReader, count: number, width: number, out: PooledBuffer): number {
  const { bytes } = source;
  let from = source.skip(count * width);
  const joined = out.ensure(count * width);
  const { view } = out;
  let stream = 0;
  for (; stream + 4 <= width; stream += 4, from += 4 * count) {
    for (let at = from, to = stream; at < from + count; at++, to += width) {
      const word = bytes[at] | (bytes[at + count] << 8) | (bytes[at + 2 * count] << 16) | (bytes[at + 3 * count] << 24);
      view.setInt32(to, word, true);
    }
  }
  for (; stream < width; stream++) {
    for (let to = stream; to < count * width; to += width) joined[to] = bytes[from++];
  }
  return count * width;
}

/** The lengths of each value's two parts: the start of the value before, if it shares any, and bytes of its own. */
interface StringLengths {
  readonly prefixes: PooledBuffer | undefined;
  readonly suffixes: PooledBuffer;
}

function joinStrings(
  source: ByteReader,
  count: number,
  width: number,
  { prefixes, suffixes }: StringLengths,
  out: PooledBuffer,
): number {
  const prefixAt = (index: number) => (prefixes ? prefixes.view.getUint32(index * 4, true) : 0);
  const lengthBytes = width > 0 ? 0 : 4;
  let size = 0;
  for (let index = 0, previous = 0; index < count; index++) {
    const suffix = suffixes.view.getUint32(index * 4, true);
    if (prefixAt(index) > previous || suffix > source.end - source.at)
      throw damaged("a string has an impossible length");
    previous = prefixAt(index) + suffix;
    size += lengthBytes + previous;
  }
  if (size > MAX_VALUE_BYTES) throw unsupported("A Parquet page over 1 GiB");
  out.ensure(size);
  const [stored, joined] = [viewOf(source.bytes), out.view];
  for (let index = 0, at = 0, previous = 0; index < count; index++) {
    const prefix = prefixAt(index);
    const suffix = suffixes.view.getUint32(index * 4, true);
    if (lengthBytes > 0) joined.setInt32(at, prefix + suffix, true);
    at += lengthBytes;
    if (prefix > 0) copyRange(joined, previous, previous + prefix, joined, at);
    copyRange(stored, source.skip(suffix), source.at, joined, at + prefix);
    previous = at;
    at += prefix + suffix;
  }
  return size;
}
