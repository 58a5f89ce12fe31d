import { readSync } from "node:fs";
import { extname } from "node:path";
import { SpillwayError } from "@spillway/core/errors";
import { Decompress } from "fzstd";
import { uncompressSync as uncompressLz4 } from "lz4-napi";
import { uncompressSync as uncompressSnappy } from "snappy";

/** Reads an open file from front to back. */
export class FileCursor {
  position = 0;

  constructor(private readonly file: number) {}

  /** The next `length` bytes, or fewer at the end of the file. */
  read(length: number): Buffer {
    const buffer = Buffer.allocUnsafe(length);
    const read = readSync(this.file, buffer, 0, length, this.position);
    this.position += read;
    return buffer.subarray(0, read);
  }
}

/** Decodes a file piece by piece. A block that is cut off ends the stream quietly: its writer may still be running. */
type Codec = (file: FileCursor) => Iterable<Buffer>;

/** Spark's blocks are 32 KiB unless configured. A length far beyond that is damage, and must not be allocated. */
const MAX_BLOCK_BYTES = 64 * 2 ** 20;

function checkBlock(valid: boolean, codec: string, file: FileCursor): void {
  if (!valid) throw new SpillwayError("CORRUPT_EVENT_LOG", `Damaged ${codec} block before byte ${file.position}.`);
}

function* plain(file: FileCursor): Iterable<Buffer> {
  for (let chunk = file.read(2 ** 20); chunk.length > 0; chunk = file.read(2 ** 20)) yield chunk;
}

function* zstd(file: FileCursor): Iterable<Buffer> {
  const blocks: Buffer[] = [];
  const decoder = new Decompress((block) => blocks.push(Buffer.from(block.buffer, block.byteOffset, block.length)));
  // Small pieces bound what one push can expand to.
  for (let chunk = file.read(8192); chunk.length > 0; chunk = file.read(8192)) {
    try {
      decoder.push(chunk);
    } catch {
      yield* blocks;
      checkBlock(false, "zstd", file);
    }
    yield* blocks.splice(0);
  }
}

/** lz4-java's framing: "LZ4Block", a method, the stored length, the original length and a checksum. */
function* lz4(file: FileCursor): Iterable<Buffer> {
  for (let header = file.read(21); header.length === 21; header = file.read(21)) {
    const stored = header.readUInt32LE(9);
    const longest = Math.max(stored, header.readUInt32LE(13));
    checkBlock(header.toString("latin1", 0, 8) === "LZ4Block" && longest <= MAX_BLOCK_BYTES, "lz4", file);
    const block = file.read(stored);
    if (block.length < stored) return;
    const isRaw = (header.readUInt8(8) & 0xf0) === 0x10;
    yield isRaw ? block : uncompressLz4(Buffer.concat([header.subarray(13, 17), block]));
  }
}

/** snappy-java's framing: a 16-byte header, which may repeat, and blocks that start with their length. */
function* snappy(file: FileCursor): Iterable<Buffer> {
  for (let prefix = file.read(4); prefix.length === 4; prefix = file.read(4)) {
    if (prefix.toString("latin1") === "\x82SNA") {
      file.read(12);
      continue;
    }
    const stored = prefix.readUInt32BE();
    checkBlock(stored <= MAX_BLOCK_BYTES, "snappy", file);
    const block = file.read(stored);
    if (block.length < stored) return;
    yield uncompressSnappy(block, { asBuffer: true }) as Buffer;
  }
}

function lzf(): never {
  throw new SpillwayError("CODEC_NOT_AVAILABLE", "lzf logs cannot be read. Set spark.eventLog.compression.codec=zstd.");
}

const CODECS: Record<string, Codec> = { ".zstd": zstd, ".zst": zstd, ".lz4": lz4, ".snappy": snappy, ".lzf": lzf };

/** The file's decoded bytes from `offset` on. As in Spark, the name says which codec wrote it. */
export function* decode(path: string, file: FileCursor, offset: number): Iterable<Buffer> {
  const codec = CODECS[extname(path.replace(/\.(inprogress|compact)$/, ""))];
  if (!codec) {
    file.position = offset;
    return yield* plain(file);
  }
  let toSkip = offset;
  for (const chunk of codec(file)) {
    yield chunk.subarray(toSkip);
    toSkip = Math.max(0, toSkip - chunk.length);
  }
}
