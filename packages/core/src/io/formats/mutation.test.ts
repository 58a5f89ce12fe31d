import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { duckdb, folder, readText, variedQuery } from "../../../../../test/support/formats.js";
import { SpillwayError } from "../../base/errors.js";
import { arena } from "../../data/wasm/instance.js";

const RUNS = Number(process.env.SPILLWAY_MUTATIONS ?? 250);

const edits = fc.array(
  fc.record({
    place: fc.noBias(fc.nat()),
    byte: fc.oneof(fc.constantFrom(0, 10, 34, 44, 92, 127, 128, 255), fc.nat(255)),
    kind: fc.constantFrom("set", "set", "set", "set", "set", "fill", "insert", "cut"),
  }),
  { minLength: 1, maxLength: 3 },
);

test.each([
  ["plain.parquet", "(compression uncompressed)"],
  ["delta.parquet", "(compression uncompressed, parquet_version v2, dictionary_size_limit 0)"],
  ["snappy.parquet", "(compression snappy)"],
  ["zstd.parquet", "(compression zstd)"],
  ["lz4.parquet", "(compression lz4_raw)"],
  ["none.orc", ""],
  ["rows.csv", ""],
  ["rows.csv.gz", ""],
  ["rows.json", ""],
])("a mutated %s gives rows or a coded error", { timeout: 0 }, async (name, options) => {
  const isOrc = name.endsWith(".orc");
  if (!isOrc) await duckdb(`copy (${variedQuery(40, !name.includes("csv"))}) to '${join(folder, name)}' ${options}`);
  const original = readFileSync(join(isOrc ? "test/orc" : folder, name));
  await readText(name, original);
  const { usedBytes } = arena();
  let refused = 0;
  const property = fc.asyncProperty(edits, async (changes) => {
    let bytes = Buffer.from(original);
    for (const { place, byte, kind } of changes) {
      const at = place % Math.max(1, bytes.length);
      if (kind === "cut") bytes = bytes.subarray(0, at);
      else if (kind === "insert") bytes = Buffer.concat([bytes.subarray(0, at), Buffer.of(byte), bytes.subarray(at)]);
      else bytes.fill(byte, at, Math.min(bytes.length, at + (kind === "fill" ? 4 : 1)));
    }
    const before = process.memoryUsage().arrayBuffers;
    await readText(name, bytes).catch((error) => {
      expect(error).toBeInstanceOf(SpillwayError);
      expect(error.cause).not.toBeInstanceOf(WebAssembly.RuntimeError);
      refused++;
    });
    expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(2 ** 26);
    // A kernel that runs for the first time keeps a few bytes for its results.
    expect(arena().usedBytes - usedBytes).toBeLessThanOrEqual(256);
  });
  await fc.assert(property, { seed: 20, numRuns: RUNS, endOnFailure: true });
  expect(refused).toBeGreaterThan(RUNS / 10);
});
