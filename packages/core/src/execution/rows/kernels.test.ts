// The kernels that work on batches, against plain JavaScript, for columns inside and outside the arena.
import fc from "fast-check";
import { expect, test } from "vitest";
import { callExpr, columnExpr, literalExpr } from "../../base/plan/expression.js";
import { BIGINT, BINARY, BOOLEAN, DOUBLE, decimal, INT, STRING } from "../../base/types/data-type.js";
import { toExact } from "../../base/types/value.js";
import { valueAt } from "../../data/columns/boxing.js";
import { viewOf } from "../../data/columns/bytes.js";
import { batchesOf } from "../../data/columns/column-builder.js";
import { ColumnStore } from "../../data/columns/column-store.js";
import { PagePool } from "../../data/memory/page-pool.js";
import { TaskMemory } from "../../data/memory/task-memory.js";
import { arena } from "../../data/wasm/instance.js";
import { releaseKernelInputs } from "../../data/wasm/kernel-inputs.js";
import { compareValues } from "../../expression/functions/index.js";
import { taskKernels } from "../../expression/functions/registry.js";
import { twosComplementBytes } from "../../expression/hash/hashed-as.js";
import { buildKeyFilter, KeyFilterTest } from "../../expression/hash/key-filter.js";
import { KeyLayout, KeyTable } from "../../expression/hash/key-table.js";
import { murmur3Bytes } from "../../expression/hash/murmur3.js";
import { numberTest } from "../operators/select/number-test.js";
import { GeneratedTest } from "../operators/select/row-test.js";
import { sortEntries } from "../operators/sort/radix-sort.js";
import { HashPartitioner } from "../partitioners/hash-partitioner.js";
import { decodeRows } from "./row-decoder.js";
import { RowEncoding } from "./row-encoding.js";
import { SortKeyEncoder } from "./sort-keys.js";

const around = (...centres) =>
  fc.tuple(fc.constantFrom(...centres), fc.bigInt(-3n, 3n)).map(([a, b]) => toExact(a + b));
const lengths = fc.constantFrom(0, 1, 3, 15, 16, 17, 32, 33, 254, 255, 256);
const VALUES = new Map([
  [INT, around(0n, 40n, 2n ** 31n - 4n, 3n - 2n ** 31n)],
  [BIGINT, around(0n, 2n ** 32n, -(2n ** 51n), 2n ** 53n, -(2n ** 53n), 2n ** 63n - 4n, 3n - 2n ** 63n)],
  [decimal(38, 0), around(0n, -(2n ** 53n), 2n ** 64n, 2n ** 65n, -(10n ** 37n))],
  [DOUBLE, fc.constantFrom(0, 1.5, -1.5, 2 ** -1074, Number.NaN, Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY)],
  [STRING, fc.tuple(lengths, fc.constantFrom("", "\0", "\x01", "\x02", "é")).map(([n, last]) => "a".repeat(n) + last)],
  [BINARY, fc.array(fc.constantFrom(0, 1, 2, 255), { maxLength: 3 }).map((bytes) => Uint8Array.from(bytes))],
]);

const rowsOf = (types) =>
  fc.array(fc.boolean(), { minLength: types.length, maxLength: types.length }).chain((nullable) => {
    const cells = types.map((type, index) => (nullable[index] ? fc.option(VALUES.get(type)) : VALUES.get(type)));
    return fc.array(fc.tuple(...cells), { minLength: 1, maxLength: 300, size: "max" });
  });
const tableOf = (types) => fc.record({ types: fc.constant(types), rows: rowsOf(types), isStored: fc.boolean() });
const tables = (maxLength) =>
  fc.array(fc.constantFrom(...VALUES.keys()), { minLength: 1, maxLength, size: "max" }).chain(tableOf);

const pool = PagePool.create(2 ** 27);

/** Runs `check` on the rows as a batch, and makes sure that nothing stays in the arena. */
function property(cases, check, numRuns = 120) {
  const run = ({ types, rows, isStored }, more) => {
    const [kernels, task] = [taskKernels(), new TaskMemory(pool, 0, pool.bytes)];
    const memory = task.reserve("test");
    let [batch] = batchesOf(types, rows);
    if (isStored) {
      const store = new ColumnStore(types, memory, 1, { mayPack: true });
      store.appendBatch(batch);
      batch = store.batchAt(0);
    }
    check({ types, rows, batch, kernels, memory }, more);
    task.releaseAll();
    kernels.scope.release();
    releaseKernelInputs();
  };
  const assert = () => fc.assert(fc.property(...cases, run), { seed: 1, numRuns });
  assert();
  const { usedBytes } = arena();
  fc.assert(fc.property(...cases, run), { seed: 1, numRuns: 10 });
  expect(arena().usedBytes).toBe(usedBytes);
}

const textOf = (value) => (value instanceof Uint8Array ? `[${[...value]}]` : `${typeof value} ${value}`);
const keyOf = (row) => row.map(textOf).join();

test("rows come back from their encoding, and are written only where they were placed", () => {
  property(
    [tables(40)],
    ({ types, rows, batch, kernels, memory }) => {
      const [encoding, sizes, positions] = [new RowEncoding(types), new Int32Array(4096), new Int32Array(4096)];
      encoding.measure(batch, sizes);
      let end = 0;
      for (const row of [...rows.keys()].reverse()) [positions[row], end] = [end, end + sizes[row] + 1];
      const bytes = memory.allocate(Uint8Array, end).fill(77);
      const middle = rows.length >> 1;
      encoding.encode(batch, 0, middle, positions, viewOf(bytes));
      encoding.encode(batch, middle, rows.length, positions, viewOf(bytes));
      expect(new Set(rows.map((_, row) => bytes[positions[row] + sizes[row]]))).toEqual(new Set([77]));
      const payloads = rows.map((_, row) => bytes.subarray(positions[row], positions[row] + sizes[row]));
      const frames = [payloads.slice(0, middle), payloads.slice(middle)].map((part) => ({
        payload: Buffer.concat(part),
        rows: part.length,
      }));
      const decoded = [];
      for (const { columns, length } of decodeRows(kernels, types, frames))
        for (let row = 0; row < length; row++)
          decoded.push(keyOf(types.map((type, index) => valueAt(type, columns[index], row))));
      expect(decoded).toEqual(rows.map(keyOf));
    },
    40,
  );
});

test("keys are numbered in order of first appearance, and found again", () => {
  property([tables(3), fc.boolean()], ({ types, rows, batch, kernels, memory }, nullsMatch) => {
    const numbers = new Map();
    const expected = rows.map((row) => {
      if (!nullsMatch && row.includes(null)) return -1;
      return numbers.get(keyOf(row)) ?? numbers.set(keyOf(row), numbers.size).size - 1;
    });
    const layout = new KeyLayout(types.map((type) => ({ type, nullsMatch })));
    const [table, ids] = [KeyTable.create(layout, memory), kernels.scope.array(Int32Array)];
    table.insert({ ...batch, length: 1 }, ids);
    new KeyTable(layout, table.state, memory).find(batch, ids);
    expect([...ids.subarray(0, rows.length)]).toEqual(expected.map((id) => (id === expected[0] ? id : -1)));
    table.insert(batch, ids);
    expect([...ids.subarray(0, rows.length)]).toEqual(expected);
  });
});

test("a sort is stable, and orders rows as their values compare", () => {
  const directions = fc.array(fc.record({ descending: fc.boolean(), nullsFirst: fc.boolean() }), {
    minLength: 3,
    maxLength: 3,
  });
  property([tables(3), directions], ({ types, rows, batch, kernels, memory }, ways) => {
    const order = types.map((type, index) => ({ expr: columnExpr(index, type), ...ways[index] }));
    const compare = (left, right) =>
      order.reduce((result, { expr, descending, nullsFirst }, index) => {
        const [first, second] = [rows[left][index], rows[right][index]];
        if (first === null || second === null)
          return result || ((first === null) - (second === null)) * (nullsFirst ? -1 : 1);
        return result || compareValues(expr.type, first, second) * (descending ? -1 : 1);
      }, 0);
    const { pool: keys } = new SortKeyEncoder(kernels, order).encode(batch);
    expect([...sortEntries(keys, rows.length, memory, () => {})]).toEqual([...rows.keys()].sort(compare));
  });
});

test("a long decimal is hashed as its shortest bytes, at every length", () => {
  const type = decimal(38, 0);
  const powers = Array.from({ length: 127 }, (_, bit) => 2n ** BigInt(bit));
  const values = powers.flatMap((power) => [power - 1n, power, -power, -power - 1n]).map(toExact);
  const hashOf = (bytes) => murmur3Bytes(bytes, 0, bytes.length, 42);
  const expected = [...values.map((value) => hashOf(twosComplementBytes(value))), 42].map(
    (hash) => ((hash % 9973) + 9973) % 9973,
  );
  const [batch] = batchesOf(
    [type],
    [...values, null].map((value) => [value]),
  );
  const column = columnExpr(0, type);
  for (const key of [column, callExpr("coalesce", type, column, column)]) {
    const partitions = new Int32Array(batch.length);
    new HashPartitioner(taskKernels(), 9973, [key]).assign(batch, partitions);
    expect([...partitions]).toEqual(expected);
  }
});

const integers = fc.constantFrom(INT, BIGINT).chain((type) => tableOf([type]));

test("a key filter passes every key, and a bitmap of narrow keys nothing else", () => {
  property([integers, fc.constantFrom(2 ** 10, 2 ** 20)], ({ types, rows, batch, kernels, memory }, maxBytes) => {
    const keys = new ColumnStore(types, memory, 1, { mayPack: true });
    keys.appendBatch([...batchesOf(types, rows.slice(0, 3))][0]);
    const filter = buildKeyFilter(keys, memory, maxBytes);
    const kept = kernels.scope.array(Int32Array);
    const passed = [...kept.subarray(0, new KeyFilterTest(filter, 0, memory).run(batch, kept))];
    const isKey = (row) => rows[row][0] !== null && rows.slice(0, 3).some(([key]) => key === rows[row][0]);
    const mayPassAnyway = (row) =>
      rows[row][0] !== null && (filter.kind !== "bitmap" || typeof rows[row][0] === "bigint");
    expect(passed.filter((row) => isKey(row) || !mayPassAnyway(row))).toEqual([...rows.keys()].filter(isKey));
  });
});

test("comparisons of numbers with constants pass the rows that they should, at the ends of each type too", () => {
  const HOLDS = {
    "=": (a, b) => a === b,
    "<": (a, b) => a < b,
    "<=": (a, b) => a <= b,
    ">": (a, b) => a > b,
    ">=": (a, b) => a >= b,
  };
  const comparison = fc.record({
    name: fc.constantFrom(...Object.keys(HOLDS), "in"),
    isFlipped: fc.boolean(),
    at: fc.nat(),
  });
  const numbers = fc.constantFrom(INT, BIGINT, DOUBLE).chain((type) => tableOf([type]));
  const narrowed = fc.tuple(numbers, fc.boolean()).map(([table, isNarrow]) => ({
    ...table,
    rows: table.rows.map(([value]) => [isNarrow && typeof value === "bigint" ? Number.MAX_SAFE_INTEGER : value]),
  }));
  property(
    [narrowed, fc.array(comparison, { minLength: 1, maxLength: 2 })],
    ({ types: [type], rows, batch, kernels }, comparisons) => {
      const constantAt = (at) =>
        rows
          .map(([value]) => value)
          .filter(Number.isFinite)
          .concat(0)
          .at(-1 - (at % 2 ? 0 : at % rows.length)) ?? 1;
      const column = columnExpr(0, type);
      const tests = comparisons.map(({ name, isFlipped, at }) => {
        const constant = constantAt(at);
        if (name === "in" && type === DOUBLE)
          return { expr: callExpr("isnotnull", BOOLEAN, column), holds: () => true };
        if (name === "in") {
          const list = [constant, constant - Math.sign(constant) * 2];
          return {
            expr: callExpr(name, BOOLEAN, column, ...list.map((item) => literalExpr(item, type))),
            holds: (value) => list.includes(value),
          };
        }
        const args = [column, literalExpr(constant, type)];
        const holds = (value) => (isFlipped ? HOLDS[name](constant, value) : HOLDS[name](value, constant));
        return { expr: callExpr(name, BOOLEAN, ...(isFlipped ? args.reverse() : args)), holds };
      });
      const conditions = tests.map(({ expr }) => expr);
      const kept = kernels.scope.array(Int32Array);
      const count = numberTest(kernels, conditions, 0, new GeneratedTest(kernels, conditions)).run(batch, kept);
      const passes = (row) =>
        rows[row][0] !== null &&
        tests.every(({ holds }) => holds(Number.isNaN(rows[row][0]) ? Number.POSITIVE_INFINITY : rows[row][0]));
      expect([...kept.subarray(0, count)]).toEqual([...rows.keys()].filter(passes));
    },
    300,
  );
});
