/** The reference zstd implementation, compiled to WebAssembly, for the versions of Node that lack their own. */

import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { SpillwayError } from "../../base/errors.js";
import { libraryPath, loadOwnCopy } from "../../base/load-library.js";
import type { ByteReader } from "../columns/byte-reader.js";
import { copyAll } from "../columns/bytes.js";
import type { PooledBuffer } from "../wasm/pooled-buffer.js";

/** The library's Emscripten module, with the C functions that it exports. A negative size reports an error. */
interface ZstdModule {
  readonly HEAPU8: Uint8Array;
  instantiateWasm(imports: object, receive: (instance: object) => void): void;
  init(binary: Uint8Array): void;
  _malloc(bytes: number): number;
  _free(address: number): void;
  _ZSTD_compressBound(bytes: number): number;
  _ZSTD_compress(output: number, capacity: number, input: number, length: number, level: number): number;
  _ZSTD_decompress(output: number, capacity: number, input: number, length: number): number;
}

declare const WebAssembly: {
  Module: new (binary: Uint8Array) => object;
  Instance: new (module: object, imports: object) => object;
};

/** zstd's own default, and Spark's for Parquet. */
const LEVEL = 3;

/** The library's entry waits for the event loop, which tasks never return to. Emscripten's hook lets us start it at once. */
function loadModule(): ZstdModule {
  const folder = dirname(libraryPath("@bokuweb/zstd-wasm"));
  const { Module } = loadOwnCopy<{ Module: ZstdModule }>(join(folder, "zstd.js"));
  const binary = readFileSync(join(folder, "zstd.wasm"));
  Module.instantiateWasm = (imports, receive) =>
    receive(new WebAssembly.Instance(new WebAssembly.Module(binary), imports));
  Module.init(binary);
  return Module;
}

export function wasmZstd() {
  const zstd = loadModule();

  /** Freeing a block overwrites some of it, so each is freed by the next call. */
  let input = 0;

  /** Copies `bytes` into the module's memory, calls `convert`, and gives what it wrote, which lasts until the next call. */
  function run(bytes: Buffer, capacity: number, convert: (output: number) => number): Uint8Array {
    const total = bytes.length + capacity;
    zstd._free(input);
    input = total < 2 ** 31 ? zstd._malloc(total) : 0;
    if (input === 0) throw new SpillwayError("CORRUPT_BLOCK", "A zstd block is too large.");
    const output = input + bytes.length;
    copyAll(bytes, zstd.HEAPU8, input);
    const length = convert(output);
    if (length < 0) throw new SpillwayError("CORRUPT_BLOCK", "A zstd block is damaged.");
    return zstd.HEAPU8.subarray(output, output + length);
  }

  return {
    compress(bytes: Buffer): Buffer {
      const capacity = zstd._ZSTD_compressBound(bytes.length);
      return Buffer.from(
        run(bytes, capacity, (output) => zstd._ZSTD_compress(output, capacity, input, bytes.length, LEVEL)),
      );
    },
    decompress({ bytes, at, end }: ByteReader, size: number, out: PooledBuffer, to: number): number {
      const original = run(bytes.subarray(at, end), size, (output) =>
        zstd._ZSTD_decompress(output, size, input, end - at),
      );
      copyAll(original, out.ensure(to + original.length, to), to);
      return original.length;
    },
  };
}
