import fc from "fast-check";
import { compressSync, uncompressSync } from "snappy";
import { expect, test } from "vitest";
import { ByteReader } from "../columns/byte-reader.js";
import { SLACK } from "../wasm/arena.js";
import { arena } from "../wasm/instance.js";
import { withBuffers } from "../wasm/pooled-buffer.js";
import { decompressBlock, decompressInto } from "./codecs.js";

/** Pieces of every length, each repeated, give literals and copies of every length and offset. */
const original = fc
  .array(fc.tuple(fc.uint8Array({ maxLength: 90, size: "max" }), fc.nat(90), fc.nat(12)), { maxLength: 12 })
  .map((parts) => Buffer.concat(parts.flatMap(([bytes, cut, times]) => Array(times).fill(bytes.subarray(cut >> 1)))));

test("gives back what the library compressed", () => {
  for (const bytes of fc.sample(original, { seed: 1, numRuns: 500 }))
    expect(decompressBlock("snappy", compressSync(bytes), bytes.length).equals(bytes)).toBe(true);
  expect(arena().usedBytes).toBe(0);
});

test("reads the long forms of elements, which the library never writes", () => {
  const literals = [0xf8, 1, 0, 0, 97, 98, 0xfc, 0, 0, 0, 0, 99];
  const farCopy = [(6 << 2) | 3, 3, 0, 0, 0];
  expect(decompressBlock("snappy", Buffer.from([10, ...literals, ...farCopy]), 10).toString()).toBe("abcabcabca");
});

test("a damaged block gives what the library gives or an error, and nothing is written past the slack", () => {
  const changes = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { minLength: 1, maxLength: 3 });
  let refused = 0;
  for (const [bytes, edits, cut] of fc.sample(fc.tuple(original, changes, fc.nat(9)), { seed: 2, numRuns: 2000 })) {
    const whole = Buffer.from(compressSync(bytes));
    if (whole.length < 6) continue;
    const block = whole.subarray(0, whole.length - Math.max(0, cut - 7));
    for (const [at, byte] of edits) block[2 + (at % (block.length - 2))] = byte;
    withBuffers((stored, out) => {
      out.ensure(bytes.length + 200).fill(0xaa);
      const run = () =>
        decompressInto("snappy", new ByteReader(stored.load(block), 0, block.length), bytes.length, out, 8);
      let expected: Buffer | undefined;
      try {
        expected = uncompressSync(block) as Buffer;
      } catch {
        refused++;
        expect(run).toThrow(/A snappy block/);
      }
      if (expected) run();
      if (expected) expect(out.bytes.subarray(8, 8 + bytes.length).equals(expected)).toBe(true);
      const around = [...out.bytes.subarray(0, 8), ...out.bytes.subarray(8 + bytes.length + SLACK)];
      expect(around.every((byte) => byte === 0xaa)).toBe(true);
    });
  }
  expect(refused).toBeGreaterThan(300);
});
