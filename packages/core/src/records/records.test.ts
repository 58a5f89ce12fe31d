import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join as joinPath } from "node:path";
import { Readable } from "node:stream";
import { tableFromArrays, tableFromJSON } from "apache-arrow";
import fc from "fast-check";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { poolForBudget } from "../data/memory/budget.js";
import { fromBatches, groupByKey, join, partitionBy, reduceByKey, sortByKey } from "../index.js";

const memoryBytes = 16 * 2 ** 20;
const sharedPool = poolForBudget(undefined);
let localDirectory: string;

beforeEach(() => {
  localDirectory = mkdtempSync(joinPath(tmpdir(), "spillway-records-"));
});

afterEach(() => {
  expect(readdirSync(localDirectory)).toEqual([]);
  expect(sharedPool.claimedBytes()).toBe(0);
  rmSync(localDirectory, { recursive: true });
});

const recordsOf = (count: number, keys: number) =>
  Array.from({ length: count }, (_, id) => ({ id, key: id % 3 === 0 ? 7 : (id * 7919) % keys }));
const key = (record) => record.key;
const identity = (value) => value;

function groupsOf(records) {
  const groups = new Map();
  for (const record of records) groups.get(record.key)?.push(record) ?? groups.set(record.key, [record]);
  return groups;
}

const asText = (pairs) => [...pairs].map((pair) => JSON.stringify(pair)).sort();

describe.each([
  ["bypass", "in memory", {}],
  ["bypass", "through files", { inMemory: false, fileBufferBytes: 1024, forceSpillRows: 1000, partitions: 3 }],
  ["serialized", "in memory", { partitions: 201 }],
  [
    "serialized",
    "through files",
    { inMemory: false, bypassMergeThreshold: 0, forceSpillRows: 1000, compression: "lz4" },
  ],
] as const)("%s, %s", (writer, _, settings) => {
  const records = recordsOf(20_000, 500);
  const options = () => ({ key, localDirectory, ...settings });

  test("groupByKey keeps each key's records in input order", async () => {
    const result = groupByKey(records, options());
    expect(asText(await result.toArray())).toEqual(asText(groupsOf(records)));
    expect(result.report.shuffles).toMatchObject([
      { writer, inputRows: 20_000, rows: 20_000, storage: "inMemory" in settings ? "file" : "memory" },
    ]);
  });

  test("sortByKey is stable in both directions", async () => {
    for (const sign of [1, -1]) {
      const sorted = await sortByKey(records, { ...options(), descending: sign < 0 }).toArray();
      expect(JSON.stringify(sorted)).toBe(JSON.stringify(records.toSorted((a, b) => sign * (a.key - b.key))));
    }
  });

  test("reduceByKey combines in input order, with the sort writer", async () => {
    const result = reduceByKey(records, { ...options(), value: ({ id }) => `${id},`, reduce: (a, b) => a + b });
    const expected = [...groupsOf(records)].map(([key, group]) => [key, group.map(({ id }) => `${id},`).join("")]);
    expect(asText(await result.toArray())).toEqual(asText(expected));
    expect(result.report.shuffles[0]).toMatchObject({ writer: "sort", reason: "map-side combine" });
  });

  test("partitionBy follows a given partitioner", async () => {
    const result = partitionBy(records, { ...options(), partitioner: (key, count) => key % count });
    const { partitions } = result.report.shuffles[0];
    const expected = Array.from({ length: partitions }, (_, id) => [
      id,
      records.filter((r) => r.key % partitions === id),
    ]);
    expect(JSON.stringify(await result.toArray())).toBe(JSON.stringify(expected));
  });

  test.each(["inner", "left", "right", "full"] as const)("%s join", async (type) => {
    const [lefts, rights] = [recordsOf(900, 400), recordsOf(90, 700)];
    const expected = lefts.flatMap((left) => rights.filter((r) => r.key === left.key).map((right) => [left, right]));
    const unmatched = (side, other) => side.filter((a) => !other.some((b) => a.key === b.key));
    if (type === "left" || type === "full") expected.push(...unmatched(lefts, rights).map((l) => [l, undefined]));
    if (type === "right" || type === "full") expected.push(...unmatched(rights, lefts).map((r) => [undefined, r]));
    const result = join(lefts, rights, { ...options(), type, left: { key }, right: { key } });
    expect(asText(await result.toArray())).toEqual(asText(expected));
    expect(result.report.shuffles.map((shuffle) => shuffle.writer)).toEqual([writer, writer]);
  });

  test("no input gives no output", async () => {
    expect(await groupByKey([], options()).toArray()).toEqual([]);
    expect(await sortByKey([], options()).toArray()).toEqual([]);
    expect(await reduceByKey([], { ...options(), value: identity, reduce: identity }).toArray()).toEqual([]);
  });
});

describe("more than the budget", () => {
  const count = 50_000;
  function* wide(keyOf: (id: number) => unknown) {
    for (let id = 0; id < count; id++) yield { id, key: keyOf(id), text: String(id).padEnd(1000, "x") };
  }

  test("one key streams from disk, and is gone after the loop", async () => {
    const result = groupByKey(
      wide(() => "hot"),
      { key, memoryBytes, localDirectory },
    );
    let kept: Iterable<unknown> = [];
    for await (const [, records] of result) {
      let next = 0;
      for (const record of records) if (record.id === next && record.text.length === 1000) next++;
      expect([next, records.length]).toEqual([count, count]);
      kept = records;
    }
    expect(result.report.peakMemoryBytes).toBeLessThan(memoryBytes);
    expect(result.report.diskBytesSpilled).toBeGreaterThan(2 * memoryBytes);
    expect(() => [...kept]).toThrow(/before the loop/);
  });

  test("one key joins", async () => {
    const result = join(
      [{ key: 1 }, { key: 1 }],
      wide(() => 1),
      { left: { key }, right: { key }, memoryBytes },
    );
    let sum = 0;
    for await (const [, right] of result) sum += right.id;
    expect(sum).toBe(count * (count - 1));
    expect(result.report.peakMemoryBytes).toBeLessThan(memoryBytes);
  });

  test("distinct keys make the combiner spill", async () => {
    const options = { key, value: identity, reduce: (a, b) => ({ ...b, id: a.id + b.id }), memoryBytes };
    const result = reduceByKey(
      wide((id) => [id % (count / 2)]),
      options,
    );
    let right = 0;
    for await (const [[first], { id }] of result) right += Number(id === 2 * first + count / 2);
    expect(right).toBe(count / 2);
    expect(result.report.spills).toBeGreaterThan(1);
    expect(result.report.peakMemoryBytes).toBeLessThan(memoryBytes);
  });
});

describe("keys and values", () => {
  const text = fc.string({ unit: fc.integer({ min: 0, max: 0xffff }).map((unit) => String.fromCharCode(unit)) });
  const compare = (a, b) => (a < b ? -1 : Number(a > b));
  const sort = (keys) => sortByKey(keys, { key: identity, partitions: 3 }).toArray();

  test.each([
    ["strings", fc.oneof(text, fc.string({ unit: fc.constantFrom("\0", "\x01", "~", "\x7f", "\x80", "\uffff") }))],
    ["numbers", fc.double({ noNaN: true })],
    ["bigints", fc.bigInt()],
    ["dates", fc.date({ noInvalidDate: true })],
  ])("%s sort as < orders them, and come back as keys", async (_, arbitrary) => {
    const keys = fc.sample(arbitrary, { seed: 1, numRuns: 1000 });
    expect(await sort(keys)).toEqual(keys.toSorted(compare));
    for await (const [key, [first]] of groupByKey(keys, { key: identity })) expect(compare(key, first)).toBe(0);
  });

  test.each([false, true])(
    "strings that are their own keys mix with other records, descending %s",
    async (descending) => {
      const everyUnit = Array.from({ length: 0x10000 }, (_, unit) => String.fromCharCode(unit));
      const strings = [
        ...fc.sample(text, { seed: 4, numRuns: 500 }),
        ...everyUnit.slice(0, 300).map((unit) => `a${unit}b`),
        ...everyUnit.join("").match(/.{4096}/gs),
        ...["", '\\"', "\\u0041", "x".repeat(4097)],
      ];
      const records = strings.flatMap((key, index) => (index % 5 === 0 ? [{ key }, key, `#${key}`] : [key]));
      const key = (record) => record.key ?? record.replace(/^#/, "");
      const expected = records.toSorted((a, b) => compare(key(a), key(b)) * (descending ? -1 : 1));
      for (const settings of [{ partitions: 1 }, { partitions: 7, inMemory: false, forceSpillRows: 50 }])
        expect(await sortByKey(records, { key, descending, ...settings }).toArray()).toEqual(expected);
    },
  );

  test("a string that is its own key is stored once, unless a serializer is given", async () => {
    const lines = Array.from({ length: 100 }, (_, id) => String(id).padStart(100, "0"));
    const result = sortByKey(lines, { key: identity });
    expect(await result.toArray()).toEqual(lines);
    expect(result.report.shuffles[0].bytes).toBeLessThan(150 * lines.length);
    const serializer = { serialize: (line) => Buffer.from(line), deserialize: (bytes) => `<${bytes}>` };
    expect(await sortByKey(["b", ""], { key: identity, serializer }).toArray()).toEqual(["<>", "<b>"]);
  });

  test("arrays sort item by item", async () => {
    const sorted = [[], ["a"], ["a", -1], ["a", 2], ["a", 10], ["a\0"], ["b"]];
    expect(await sort(sorted.toReversed())).toEqual(sorted);
  });

  test("keys compare by value", async () => {
    const pairs = [
      [0, -0],
      [Number.NaN, Number.NaN],
      [
        { a: 1, b: [2] },
        { b: [2], a: 1 },
      ],
      [new Date(5), new Date(5)],
      [Uint8Array.of(0, 1), Buffer.of(0, 1)],
      ...[0n, "0", null, undefined, false, true, [0], "\ud800", "\ud801"].map((key) => [key, key]),
    ];
    const expected = new Set(pairs.map(([key]) => [key, 2]));
    const counts = reduceByKey(pairs.flat(), { key: identity, value: () => 1, reduce: (a, b) => a + b });
    expect(new Set(await counts.toArray())).toEqual(expected);
    const groups = await groupByKey(pairs.flat(), { key: identity }).toArray();
    expect(new Set(groups.map(([key, records]) => [key, records.length]))).toEqual(expected);
  });

  test("records come back as structuredClone gives them", async () => {
    const kinds = { withBigInt: true, withDate: true, withMap: true, withSet: true, withTypedArray: true };
    const cyclic = { items: [] };
    cyclic.items.push(cyclic, cyclic);
    const records = [
      ...fc.sample(fc.anything({ ...kinds, stringUnit: "binary" }), { seed: 2, numRuns: 1500 }),
      ...fc.sample(text, { seed: 3, numRuns: 100 }),
      ...[cyclic, JSON.parse('{"__proto__":1}'), -0, -(2 ** 31), "é".repeat(200), "x".repeat(2 ** 20)],
    ];
    expect(await sortByKey(records, { key: () => 0 }).toArray()).toEqual(records);
  });

  test("a serializer keeps what a clone would lose", async () => {
    const serializer = { serialize: (url) => Buffer.from(url.href), deserialize: (bytes) => new URL(`${bytes}`) };
    const urls = [new URL("file:///b"), new URL("file:///a")];
    expect(await sortByKey(urls, { key: (url) => url.pathname, serializer }).toArray()).toEqual(urls.toReversed());
  });
});

describe("sources", () => {
  const rows = [
    { key: 2, tags: [1, 2], place: { x: 1 } },
    { key: 1, tags: [3], place: { x: 2 } },
  ];

  test.each([
    ["a stream", () => Readable.from(rows)],
    ["arrays", () => fromBatches([[rows[0]], [], [rows[1]]])],
    ["a stream of arrays", () => fromBatches(Readable.from([rows]))],
    ["arrays, read one record at a time", () => Readable.from(fromBatches([rows]))],
    ["an Arrow table", () => tableFromJSON(rows)],
    ["a stream of Arrow batches", () => Readable.from(tableFromJSON(rows).batches)],
  ])("%s", async (_, source) => {
    expect(await sortByKey(source(), { key }).toArray()).toStrictEqual(rows.toReversed());
  });

  test("another result", async () => {
    const table = tableFromArrays({ key: BigInt64Array.of(5n, 6n, 6n) });
    const counts = reduceByKey(table, { key, value: () => 1, reduce: (a, b) => a + b });
    expect(await sortByKey(counts, { key: ([, count]) => -count }).toArray()).toEqual([
      [6n, 2],
      [5n, 1],
    ]);
  });
});

describe("stopping", () => {
  const files = () => ({ key, localDirectory, inMemory: false, fileBufferBytes: 256 });
  const cancelled = { code: "OPERATION_CANCELED" };

  test("an abort stops an endless synchronous source", async () => {
    function* endless() {
      for (let key = 0; ; key++) yield { key };
    }
    const result = sortByKey(endless(), { ...files(), signal: AbortSignal.timeout(50) });
    await expect(result.toArray()).rejects.toMatchObject(cancelled);
  });

  test.each([identity, fromBatches])(
    "an abort stops waiting for a silent stream, and destroys it (%#)",
    async (wrap) => {
      const silent = new Readable({ objectMode: true, read() {} });
      const result = groupByKey(wrap(silent), { ...files(), signal: AbortSignal.timeout(10) });
      await expect(result.toArray()).rejects.toMatchObject(cancelled);
      expect(silent.destroyed).toBe(true);
    },
  );

  test("an abort cleans up while nobody is reading", async () => {
    const controller = new AbortController();
    const iterator = sortByKey(recordsOf(9000, 100), { ...files(), signal: controller.signal })[Symbol.asyncIterator]();
    await iterator.next();
    expect(readdirSync(localDirectory)).toHaveLength(1);
    controller.abort();
    await new Promise(setImmediate);
    expect(readdirSync(localDirectory)).toEqual([]);
    await expect(iterator.next()).rejects.toMatchObject(cancelled);
  });

  test("leaving the loop cleans up, and a result is read once", async () => {
    const result = sortByKey(recordsOf(9000, 100), files());
    for await (const _ of result) break;
    await expect(result.toArray()).rejects.toMatchObject({ code: "RESULT_CLOSED" });
  });

  test("a callback's error comes through unchanged", async () => {
    const error = new Error("mine");
    const key = ({ id }) => {
      if (id === 8000) throw error;
      return id;
    };
    await expect(groupByKey(recordsOf(9000, 100), { ...files(), key }).toArray()).rejects.toBe(error);
  });

  test.each([
    ["INVALID_KEY", () => groupByKey([1], { key: () => new Map() })],
    ["NOT_SERIALIZABLE", () => groupByKey([{ run() {} }], { key: () => 1 })],
    ["INVALID_PARTITION", () => partitionBy([1], { key: identity, partitioner: () => 64 })],
    ["INVALID_CONF_VALUE", () => partitionBy([1], { key: identity, partitions: 0 })],
    ["INVALID_PARAMETER_VALUE", () => sortByKey(5, { key: identity })],
    ["INVALID_PARAMETER_VALUE", () => sortByKey(fromBatches(["text"]), { key: identity })],
  ])("%s", async (code, operation) => {
    await expect((async () => operation().toArray())()).rejects.toMatchObject({ code });
  });
});
