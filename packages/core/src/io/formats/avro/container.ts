/** An Avro file is a header, which holds the schema, and then blocks of records, each closed by the header's marker. */
import { unsupported } from "../../../base/errors.js";
import { loadLibrary } from "../../../base/load-library.js";
import { decompressBlock, decompressZstdUpTo } from "../../../data/codecs/codecs.js";
import { ByteReader } from "../../../data/columns/byte-reader.js";
import type { InputFile } from "../../storage/input-file.js";
import type { ByteRange } from "../../storage/storage.js";

export const MAGIC = "Obj\x01";
const MARKER_BYTES = 16;
/** A block starts with two numbers of at most ten bytes each. */
const BLOCK_HEAD_BYTES = 20;
const SEARCH_BYTES = 2 ** 16;
const MAX_BLOCK_BYTES = 2 ** 28;

export interface Header {
  readonly metadata: ReadonlyMap<string, Buffer>;
  readonly marker: Buffer;
  /** Where the first block starts. */
  readonly end: number;
}

export interface Block {
  readonly records: number;
  /** Decompressed. */
  readonly bytes: Buffer;
}

/** Avro stores the sign in the lowest bit. */
function signed(reader: ByteReader): number {
  const value = reader.varint();
  return value % 2 === 0 ? value / 2 : -(value + 1) / 2;
}

function take(reader: ByteReader, count: number): Buffer {
  return reader.bytes.subarray(reader.skip(count), reader.at);
}

export function readHeader(input: InputFile): Header {
  // Nothing says how long a header is, so ever more is read until it fits.
  for (let length = 2 ** 14; ; length *= 8) {
    try {
      return parseHeader(input.slice(0, length));
    } catch (error) {
      if (!(error instanceof RangeError) || length >= Math.min(input.file.size, MAX_BLOCK_BYTES / 8)) throw error;
    }
  }
}

function parseHeader(bytes: Buffer): Header {
  if (bytes.toString("latin1", 0, MAGIC.length) !== MAGIC) throw new Error("it does not start as one");
  const reader = new ByteReader(bytes, MAGIC.length, bytes.length);
  const metadata = new Map<string, Buffer>();
  for (let count = signed(reader); count !== 0; count = signed(reader)) {
    // A negative count is followed by a length, which only those who skip the entries need.
    if (count < 0) signed(reader);
    for (let left = Math.abs(count); left > 0; left--)
      metadata.set(take(reader, signed(reader)).toString(), take(reader, signed(reader)));
  }
  return { metadata, marker: take(reader, MARKER_BYTES), end: reader.at };
}

/** The blocks that follow a marker which starts within `part`. */
export function* blocksOf(input: InputFile, header: Header, part: ByteRange): Generator<Block> {
  const { size, label } = input.file;
  const codec = header.metadata.get("avro.codec")?.toString() ?? "null";
  const decompress = DECOMPRESSORS.get(codec);
  if (!decompress) throw unsupported(`Reading Avro that is compressed with ${codec}, such as ${label},`);
  let position = firstBlockFrom(input, header, part);
  while (position < size && position - MARKER_BYTES < part.end) {
    const head = input.slice(position, BLOCK_HEAD_BYTES);
    const reader = new ByteReader(head, 0, head.length);
    const [records, length] = [signed(reader), signed(reader)];
    const start = position + reader.at;
    position = start + length + MARKER_BYTES;
    if (records < 0 || length < 0 || position > size) throw new Error("a block is cut short");
    const stored = input.slice(start, checkedLength(length) + MARKER_BYTES);
    if (!header.marker.equals(stored.subarray(length))) throw new Error("a block does not end with the file's marker");
    yield { records, bytes: decompress(stored.subarray(0, length)) };
  }
}

function firstBlockFrom(input: InputFile, { marker, end }: Header, part: ByteRange): number {
  if (part.start <= end - MARKER_BYTES) return end;
  for (let position = part.start; position < part.end; position += SEARCH_BYTES) {
    const found = input.slice(position, SEARCH_BYTES + MARKER_BYTES).indexOf(marker);
    if (found >= 0) return position + found + MARKER_BYTES;
  }
  return input.file.size;
}

function checkedLength(length: number): number {
  if (length > MAX_BLOCK_BYTES) throw new Error("a block is over 256 MiB");
  return length;
}

const DECOMPRESSORS = new Map<string, (stored: Buffer) => Buffer>([
  ["null", (stored) => stored],
  [
    "deflate",
    (stored) =>
      loadLibrary<typeof import("node:zlib")>("node:zlib").inflateRawSync(stored, { maxOutputLength: MAX_BLOCK_BYTES }),
  ],
  ["snappy", unsnappy],
  ["zstandard", (stored) => decompressZstdUpTo(stored, MAX_BLOCK_BYTES)],
]);

/** The compressed bytes are followed by the CRC-32 of the original. */
function unsnappy(stored: Buffer): Buffer {
  const length = checkedLength(new ByteReader(stored, 0, stored.length).varint());
  const bytes = decompressBlock("snappy", stored.subarray(0, -4), length);
  const { crc32 } = loadLibrary<typeof import("@node-rs/crc32")>("@node-rs/crc32");
  if (crc32(bytes) !== stored.readUInt32BE(stored.length - 4)) throw new Error("a block has the wrong checksum");
  return bytes;
}
