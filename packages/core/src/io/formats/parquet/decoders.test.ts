/** The kernels behind the page decoders, against plain implementations. Whole files are tested in `parquet.test.ts`. */
import fc from "fast-check";
import { expect, test } from "vitest";
import { decimal } from "../../../base/types/data-type.js";
import { toExact } from "../../../base/types/value.js";
import { valueAt } from "../../../data/columns/boxing.js";
import { ByteReader } from "../../../data/columns/byte-reader.js";
import { ALL_ROWS } from "../../../data/columns/column.js";
import { SLACK } from "../../../data/wasm/arena.js";
import { wasm } from "../../../data/wasm/instance.js";
import { withBuffers } from "../../../data/wasm/pooled-buffer.js";
import { HybridDecoder } from "./hybrid-decoder.js";
import { decodeBound, PlainDecoder } from "./plain-decoder.js";
import { scratch } from "./scratch.js";

/** Reads runs one bit at a time, for as long as the bytes last and until it has `wanted` values. */
function plainRuns(bytes: Uint8Array, width: number, wanted: number): number[] {
  const values: number[] = [];
  const bits = (start: number, count: number) => {
    let value = 0;
    for (let bit = start; bit < start + count; bit++)
      value += ((bytes[bit >> 3] >> (bit & 7)) & 1) * 2 ** (bit - start);
    return value;
  };
  for (let at = 0; at < bytes.length && values.length < wanted; ) {
    let header = 0;
    for (let shift = 0, byte = 128; byte >= 128; shift += 7) {
      if (at === bytes.length || shift > 28) return values;
      byte = bytes[at++];
      header = (header + (byte & 127) * 2 ** shift) % 2 ** 32;
    }
    const [count, isPacked] = [Math.floor(header / 2), header % 2 === 1];
    for (let index = 0; index < (isPacked ? 8 * count : count) && values.length < wanted; index++) {
      const start = 8 * at + (isPacked ? index * width : 0);
      if (start + width > 8 * bytes.length) return values;
      values.push(bits(start, width));
    }
    at += isPacked ? count * width : Math.ceil(width / 8);
  }
  return values;
}

const runs = fc.array(fc.tuple(fc.boolean(), fc.oneof(fc.nat(5), fc.nat(40), fc.nat(200))), { maxLength: 14 });
const steps = fc.array(fc.tuple(fc.constantFrom(0, 1, 2, 11, 60), fc.integer({ min: 1, max: 150 })), { minLength: 1 });
const damage = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 1 });

test("runs of every width are read, skipped and picked as a plain reader finds them, or refused if they are too few", () => {
  const cases = fc.record({ runs, steps, damage, noise: fc.uint8Array({ minLength: 97, maxLength: 97 }) });
  const seen = { read: 0, refused: 0 };
  for (const [number, sample] of fc.sample(cases, { seed: 1, numRuns: 1500 }).entries()) {
    const width = number % 32;
    const stored: number[] = [];
    for (const [isPacked, count] of sample.runs) {
      const header = 2 * count + Number(isPacked);
      stored.push(...(header < 128 ? [header] : [header | 128, header >> 7]));
      for (let left = isPacked ? count * width : Math.ceil(width / 8); left > 0; left--)
        stored.push(sample.noise[stored.length % 97]);
    }
    for (const [at, byte] of stored.length > 0 ? sample.damage : []) stored[at % stored.length] = byte;
    const bytes = Uint8Array.from(stored);
    const expected = plainRuns(bytes, width, 2000);
    withBuffers((page, out) => {
      const decoder = new HybridDecoder();
      decoder.start(new ByteReader(page.load(bytes), 0, bytes.length), 2 ** width - 1, width);
      const values = out.array(Int32Array, 200 + SLACK);
      let done = 0;
      // A step takes every row, or every so many, or with 0 none.
      for (const [stride, total] of sample.steps) {
        const rows = stride === 1 ? ALL_ROWS : ALL_ROWS.subarray(0, total).filter((row) => row % stride === 0);
        const count = Math.min(total, rows.length);
        const step = () => (stride === 0 ? decoder.skip(total) : decoder.pick(rows, count, total, out.address));
        if (done + total > expected.length) {
          seen.refused++;
          expect(step).toThrow("a page has too few values");
          break;
        }
        values.fill(-7);
        step();
        expect(values.slice(0, count).join()).toBe(
          rows
            .slice(0, count)
            .map((row) => expected[done + row])
            .join(),
        );
        expect(values[count + SLACK / 4]).toBe(-7);
        seen.read++;
        done += total;
      }
      decoder.release();
    });
  }
  expect(Math.min(seen.read, seen.refused)).toBeGreaterThan(200);
});

test("a code that is out of range is refused wherever it lies, but padding is not judged", () => {
  const read = (bytes: number[], rows: Int32Array, count: number, total: number) =>
    withBuffers((page, out) => {
      const decoder = new HybridDecoder();
      decoder.start(new ByteReader(page.load(Uint8Array.from(bytes)), 0, bytes.length), 200);
      decoder.skip(1);
      decoder.pick(rows, count, total, out.ensure(400).byteOffset);
    });
  for (let place = 1; place < 40; place++) {
    const packed = [11, ...Array.from({ length: 40 }, (_, index) => (index === place ? 201 : 200))];
    expect(() => read(packed, ALL_ROWS, 39, 39)).toThrow("out of range");
    expect(() => read(packed, Int32Array.of(place - 1), 1, 39)).toThrow("out of range");
    read(packed, ALL_ROWS, place - 1, place - 1);
  }
  expect(() => read([2, 0, 4, 1, 4, 201], ALL_ROWS, 4, 4)).toThrow("out of range");
});

test("levels give each row's value and whether it is null", () => {
  const run = fc.oneof(
    fc.tuple(fc.nat(63), fc.nat(3)).map(([count, level]) => ({ header: [2 * count], level })),
    fc.tuple(fc.nat(127), fc.nat(3)).map(([count, level]) => ({ header: [128 + 2 * (count >> 1), 1], level })),
    fc.uint8Array({ minLength: 6, maxLength: 6 }).map((packed) => ({ header: [7], packed })),
  );
  const cases = fc.tuple(fc.constantFrom(1, 2), fc.array(run, { maxLength: 12, size: "max" }), fc.nat(20), fc.nat(4));
  for (const [width, runs, skipped, gap] of fc.sample(cases, { seed: 2, numRuns: 300 })) {
    const defined = 2 ** width - 1;
    const bytes = Uint8Array.from(
      runs.flatMap(({ header, level, packed }) => [...header, ...(packed?.slice(0, 3 * width) ?? [level & defined])]),
    );
    const levels = plainRuns(bytes, width, 4096).slice(skipped);
    if (levels.length === 0) continue;
    let values = 0;
    const expected = levels.map((level) => {
      values += Number(level === defined);
      return [Math.max(0, values - 1), Number(level !== defined)];
    });
    withBuffers((page, out) => {
      const { levels: ranks, rows, nulls, nullsBefore } = scratch();
      const marks = Buffer.from(ranks.buffer, nulls, levels.length);
      const decoder = new HybridDecoder();
      decoder.start(new ByteReader(page.load(bytes), 0, bytes.length), defined);
      decoder.readNulls(skipped, defined, nulls);
      decoder.readNulls(levels.length, defined, nulls);
      decoder.release();
      expect(wasm().countValues(nulls, levels.length, nullsBefore)).toBe(values);
      for (const spread of [ranks, out.array(Float64Array, levels.length)]) {
        spread.set([...levels.keys()]);
        wasm().spreadValues(spread.byteOffset, spread.BYTES_PER_ELEMENT, nulls, levels.length, values);
        expect(levels.map((_, row) => [spread[row], marks[row]])).toEqual(expected);
      }

      const chosen = [...levels.keys()].filter((row) => row % (gap + 1) === 0);
      rows.set(chosen);
      const picked = out.ensure(chosen.length);
      wasm().pickRanks(nulls, nullsBefore, rows.byteOffset, chosen.length, out.address);
      expect(chosen.map((_, index) => [rows[index], picked[index]])).toEqual(chosen.map((row) => expected[row]));
    });
  }
});

test("64-bit integers become doubles exactly, unless one is not safe", () => {
  const edge = fc
    .tuple(fc.constantFrom(0n, 31n, 32n, 51n, 51n, 52n, 53n), fc.bigInt(-2n, 2n), fc.constantFrom(1n, -1n))
    .map(([power, step, sign]) => sign * (2n ** power + step));
  const value = fc.oneof(
    { arbitrary: edge, weight: 9 },
    { arbitrary: fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n), weight: 1 },
  );
  for (const values of fc.sample(fc.array(value, { maxLength: 5 }), { seed: 3, numRuns: 1500 })) {
    withBuffers((stored, out) => {
      stored.array(BigInt64Array, 5).set(values);
      const doubles = out.array(Float64Array, values.length);
      const isSafe = wasm().int64sToDoubles(stored.address, values.length, out.address) === 1;
      expect(isSafe).toBe(values.map(Number).every(Number.isSafeInteger));
      if (isSafe) expect([...doubles]).toEqual(values.map(Number));
    });
  }
});

test("big-endian decimals of every length keep their values, and those past 128 bits are refused", () => {
  const type = decimal(38, 0);
  const bytesOf = (value, width) =>
    Buffer.from(
      BigInt.asUintN(8 * width, value)
        .toString(16)
        .padStart(2 * width, "0"),
      "hex",
    );
  const leafOf = (width) => ({ type, physical: "FIXED_LEN_BYTE_ARRAY", width, conversion: "decimal-bytes" });
  for (let width = 1; width <= 20; width++) {
    const powers = Array.from({ length: Math.min(8 * width, 128) }, (_, bit) => 2n ** BigInt(bit));
    const values = powers.flatMap((power) => [power - 1n, -power, 1n - power]);
    const stored = Buffer.concat(values.map((value) => bytesOf(value, width)));
    const odd = Int32Array.from([...values.keys()].filter((index) => index % 2));
    for (const rows of [ALL_ROWS, odd]) {
      const wanted = rows === odd ? [...odd].map((index) => values[index]) : values;
      withBuffers((page, memory) => {
        const decoder = new PlainDecoder(leafOf(width), values.length, memory);
        decoder.start(new ByteReader(page.load(stored), 0, stored.length));
        const column = decoder.read(rows, wanted.length, values.length);
        expect(wanted.map((_, row) => valueAt(type, column, row))).toEqual(wanted.map(toExact));
      });
    }
    expect(decodeBound(leafOf(0), bytesOf(values.at(-2), width))).toBe(toExact(values.at(-2)));
  }
  for (const value of [2n ** 127n, -(2n ** 127n) - 1n, 2n ** 140n])
    expect(() => decodeBound(leafOf(0), bytesOf(value, 20))).toThrow("too many digits");
});
