/** Compression of whole blocks, with no framing. Native libraries load on first use. */
import { createRequire } from "node:module";
import { brotliCompressSync, brotliDecompressSync, constants, gunzipSync, gzipSync } from "node:zlib";
import { bufferOf } from "../columns/bytes.js";
import { SpillwayError } from "../errors.js";

export type BlockCodec = "snappy" | "lz4" | "gzip" | "brotli";

interface Codec {
  compress(bytes: Buffer): Buffer;
  /** Never allocates much more than `size`. */
  decompress(bytes: Buffer, size: number): Buffer;
}

const load = createRequire(import.meta.url);

function snappy(): Codec {
  const library: typeof import("snappy") = load("snappy");
  // Without the copy, output is freed only when the event loop turns, which it does not during a task.
  const options = { copyOutputData: true };
  return {
    compress: (bytes) => library.compressSync(bytes, options),
    decompress: (bytes) => library.uncompressSync(bytes, options) as Buffer,
  };
}

function lz4(): Codec {
  const library: typeof import("lz4-napi") = load("lz4-napi");
  // The library puts the block's size before it.
  return {
    compress: (bytes) => library.compressSync(bytes).subarray(4),
    decompress(bytes, size) {
      const sized = Buffer.allocUnsafe(4 + bytes.length);
      sized.writeUInt32LE(size);
      sized.set(bytes, 4);
      return library.uncompressSync(sized);
    },
  };
}

const LOADERS: Record<BlockCodec, () => Codec> = {
  snappy,
  lz4,
  gzip: () => ({
    compress: (bytes) => gzipSync(bytes),
    decompress: (bytes, size) => gunzipSync(bytes, { maxOutputLength: size + 1 }),
  }),
  brotli: () => ({
    compress: (bytes) => brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 4 } }),
    decompress: (bytes, size) => brotliDecompressSync(bytes, { maxOutputLength: size + 1 }),
  }),
};

const loaded: Partial<Record<BlockCodec, Codec>> = {};

function codecOf(name: BlockCodec): Codec {
  loaded[name] ??= LOADERS[name]();
  return loaded[name];
}

export function compressBlock(codec: BlockCodec, bytes: Uint8Array): Buffer {
  return codecOf(codec).compress(bufferOf(bytes));
}

/** @param size The length of the original, which the caller must have kept. */
export function decompressBlock(codec: BlockCodec, bytes: Uint8Array, size: number): Buffer {
  const block = codecOf(codec).decompress(bufferOf(bytes), size);
  if (block.length !== size) throw new SpillwayError("CORRUPT_BLOCK", `A ${codec} block has the wrong length.`);
  return block;
}
