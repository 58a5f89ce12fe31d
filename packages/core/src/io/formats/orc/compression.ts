/**
 * Each stream of a compressed file is a row of chunks. A chunk starts with three bytes that hold twice its length, plus
 * one if it is stored as it is because compressing did not make it shorter.
 */
import { unsupported } from "../../../base/errors.js";
import { loadLibrary } from "../../../base/load-library.js";
import { compressBlock, decompressBlock, decompressZstdUpTo } from "../../../data/codecs/codecs.js";
import { ByteReader } from "../../../data/columns/byte-reader.js";
import { noteShortLivedBuffer } from "../../../data/memory/native-garbage.js";
import type { CompressionName } from "./messages.js";

export const CHUNK_HEADER_BYTES = 3;
export const DEFAULT_CHUNK_BYTES = 2 ** 18;
/** A chunk's header cannot express more. */
export const MAX_CHUNK_BYTES = 2 ** 23;

export interface Compression {
  readonly name: CompressionName;
  /** No chunk is longer once it is decompressed. */
  readonly chunkBytes: number;
}

const zlib = () => loadLibrary<typeof import("node:zlib")>("node:zlib");

export function decompressChunk({ name, chunkBytes }: Compression, stored: Buffer): Buffer {
  if (name === "zstd") return decompressZstdUpTo(stored, chunkBytes);
  if (name === "zlib") {
    const original = zlib().inflateRawSync(stored, { maxOutputLength: chunkBytes });
    noteShortLivedBuffer(original.length);
    return original;
  }
  if (name !== "snappy" && name !== "lz4") throw unsupported(`Reading ORC that is compressed with ${name}`);
  const reader = new ByteReader(stored, 0, stored.length);
  const length = name === "snappy" ? reader.varint() : lz4Length(reader);
  if (length > chunkBytes) throw new Error("a chunk is longer than the file allows");
  return decompressBlock(name, stored, length);
}

/** An LZ4 block does not record its original length, so the lengths of its literals and matches are added up. */
function lz4Length(block: ByteReader): number {
  const extended = (short: number) => {
    let length = short;
    for (let more = short === 15 ? 255 : 0; more === 255; length += more) more = block.byte();
    return length;
  };
  for (let total = 0; ; ) {
    const token = block.byte();
    const literals = extended(token >> 4);
    block.skip(literals);
    total += literals;
    if (block.at === block.end) return total;
    block.skip(2);
    total += 4 + extended(token & 15);
  }
}

export type WrittenCompression = "none" | "zlib" | "snappy" | "lz4" | "zstd";

/** Passes the stored form of a stream to `write`, piece by piece. */
export function compressStream(name: WrittenCompression, bytes: Buffer, write: (piece: Buffer) => void): void {
  if (name === "none") {
    write(bytes);
    return;
  }
  for (let start = 0; start < bytes.length; start += DEFAULT_CHUNK_BYTES) {
    const original = bytes.subarray(start, start + DEFAULT_CHUNK_BYTES);
    const compressed = name === "zlib" ? zlib().deflateRawSync(original) : compressBlock(name, original);
    const stored = compressed.length < original.length ? compressed : original;
    const header = Buffer.alloc(CHUNK_HEADER_BYTES);
    header.writeUIntLE(2 * stored.length + Number(stored === original), 0, CHUNK_HEADER_BYTES);
    write(header);
    write(stored);
  }
}
