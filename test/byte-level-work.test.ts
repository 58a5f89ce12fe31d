/** Functions that work on bytes and words, in place of JavaScript values, against references that use those values. */
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { Session } from "spillway";
import { afterAll, expect, test } from "vitest";
import { openDuckDb, sqlString } from "./support/duckdb.mjs";

const folder = mkdtempSync(join(tmpdir(), "spillway-byte-level-"));
const session = new Session({ threads: 1 });
afterAll(async () => {
  await session.close();
  rmSync(folder, { recursive: true });
});

const rowsOf = async (sql) => (await session.sql(sql)).toText();
const sample = (arbitrary, numRuns) => fc.sample(arbitrary, { seed: 1, numRuns });

/** A table of an `id` and a string `s`. */
function tableOf(name, strings) {
  const path = join(folder, `${name}.json`);
  writeFileSync(path, strings.map((s, id) => JSON.stringify({ id, s })).join("\n"));
  return `json.\`${path}\``;
}

test("parse_json keeps what JSON.parse reads, and refuses what it refuses", async () => {
  const manyKeys = Object.fromEntries(Array.from({ length: 5000 }, (_, index) => [`k${(index * 7919) % 5000}`, index]));
  const numbers = sample(fc.tuple(fc.maxSafeInteger(), fc.nat(52), fc.nat(6)), 300).map(
    ([value, bits, places]) => Math.trunc(value / 2 ** bits) / 10 ** places,
  );
  const values = [...sample(fc.jsonValue({ stringUnit: "grapheme" }), 300), manyKeys, numbers, ["x".repeat(70_000)]];
  const whole = values.map((value, index) => JSON.stringify([value], null, index % 2));
  const escaped = whole
    .slice(0, 99)
    .map((text) => text.replace(/[^\0-~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`));
  const cut = whole.slice(0, 99).map((text, index) => text.slice(0, -1 - index));
  const wrong = ["01", "-", "1.", "1e", "1x", "nullx", "NaN", "-Infinity", "[1,]", '{"a"}', "{a:1}", '"\\x"', '"\n"'];
  const texts = [...whole, ...escaped, ...cut, ...wrong];
  const read = (text) => {
    try {
      return JSON.parse(text);
    } catch {
      return null;
    }
  };
  const rows = await rowsOf(`select to_json(try_parse_json(s)) from ${tableOf("documents", texts)} order by id`);
  expect(rows.map(([text]) => read(text))).toEqual(texts.map(read));
});

test.each([
  [15, 2, 18],
  [16, 0, 17],
  [18, 9, 20],
  [24, 20, 14],
  [21, 0, 17],
  [19, 19, 19],
])("sums of quotients of DECIMAL(%i, %i) are those of BigInts", async (precision, scale, places) => {
  const operand = fc.oneof(
    fc
      .tuple(fc.integer({ min: 1 - 1e15, max: 1e15 - 1 }), fc.nat(49))
      .map(([value, bits]) => Math.trunc(value / 2 ** bits) || 1),
    // These divisors give ties.
    fc.nat(40).map((bits) => 2 ** bits),
  );
  const pairs = sample(fc.tuple(operand, operand), 3000);
  const size = (value) => BigInt(Math.abs(value));
  const expected = new Array(1000).fill(0n);
  for (const [index, [a, b]] of pairs.entries()) {
    const rounded = (2n * size(a) * 10n ** BigInt(places) + size(b)) / (2n * size(b));
    expected[Math.min(index % 1500, 999)] += a < 0 === b < 0 ? rounded : -rounded;
  }
  const table = tableOf("pairs", [...pairs.map((pair) => pair.map((value) => `${value}e-${scale}`).join(" ")), null]);
  const part = (index) => `cast(split(s, ' ')[${index}] as decimal(${precision}, ${scale}))`;
  const rows = await rowsOf(
    `select sum(${part(0)} / ${part(1)}) from ${table} group by least(id % 1500, 999) order by min(id)`,
  );
  expect(rows[0][0].split(".")[1]).toHaveLength(places);
  expect(rows.map(([sum]) => BigInt(sum.replace(".", "")))).toEqual(expected);
});

test.each(["/", "aa", "a/é"])("exploding a split at %s gives the parts of String.split", async (separator) => {
  const text = fc.string({ unit: fc.constantFrom("a", "/", "é", ".", "\0", "\x01"), maxLength: 30 });
  const texts = [...sample(fc.option(text), 500), `x${separator}`.repeat(9000)];
  const pattern = sqlString(separator);
  const rows = await rowsOf(
    `select id, posexplode_outer(split(s, ${pattern})) from ${tableOf("texts", texts)} order by 1, 2`,
  );
  const partsOf = (s, id) =>
    s?.split(separator).map((part, position) => [`${id}`, `${position}`, part]) ?? [[`${id}`, null, null]];
  expect(rows).toEqual(texts.flatMap(partsOf));
});

test("a scan that leaves out unused fields gives what one that reads them all gives", async () => {
  const path = join(folder, "nested.parquet");
  const duckdb = await openDuckDb();
  await duckdb.query(`copy (select i id, case when i % 7 > 0 then list_transform(range(i % 4), lambda n: case when (i + n) % 5 > 0 then
      {a: nullif(i % 9, n), b: 'b' || i, tags: map([n], [i]), deep: list_transform(range(i % 3), lambda m: {x: m, y: 'y' || n})} end) end lines
    from range(6000) rows(i)) to ${sqlString(path)}`);
  duckdb.close();
  // A repartition counts as a use of every field.
  const [table, whole] = [`parquet.\`${path}\``, `(select /*+ repartition(1) */ * from parquet.\`${path}\`)`];
  for (const query of [
    "select id, line.b, line is null from @ lateral view outer explode(lines) as line",
    "select id, part.y from @ lateral view explode(lines) as line lateral view explode(line.deep) as part where line.a > 2",
    "select id, size(lines), lines.a, get(lines, 1).tags from @ where id % 3 = 1",
    "select id, transform(filter(lines, l -> l.a > 3), l -> size(l.deep)), exists(lines, l -> l.b like '%1') from @",
    "select id, transform(lines, l -> l)[0].deep.x, try_element_at(lines, -1) from @ where size(lines) > 0",
    "select id, transform(lines, l -> l.deep.y) from @",
    "select size(lines), count(*) from @ group by 1",
  ]) {
    const [actual, expected] = [await rowsOf(query.replace("@", table)), await rowsOf(query.replace("@", whole))];
    expect(actual.map(String).sort(), query).toEqual(expected.map(String).sort());
  }
});
