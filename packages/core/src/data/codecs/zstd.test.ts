import { expect, test } from "vitest";
import { compressBlock, decompressBlock } from "./codecs.js";
import { wasmZstd } from "./zstd.js";

test("blocks of every length keep their first and last bytes", () => {
  for (let length = 1; length < 600; length++) {
    const original = Buffer.alloc(length, length % 2 ? "x" : "spillway");
    expect(decompressBlock("zstd", compressBlock("zstd", original), length)).toEqual(original);
  }
});

test("another user of the library in the same thread does not disturb it", () => {
  const original = Buffer.alloc(5000, "spillway");
  const first = wasmZstd();
  first.compress(Buffer.alloc(200_000, 1));
  const second = wasmZstd();
  for (const codec of [second, first, second, first])
    expect(decompressBlock("zstd", codec.compress(original), original.length)).toEqual(original);
});
