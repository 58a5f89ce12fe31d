import { expect, test } from "vitest";
import { openSession, textOf } from "./support/sessions.js";

/** Keys, and Spark 4.1.2's `pmod(hash(keys), 199)`, which is the partition that it gives them. */
const PARTITIONS = [
  ["0", 97],
  ["-1", 10],
  ["2147483647", 194],
  ["101L", 106],
  ["-9223372036854775808L", 36],
  ["9007199254740993L", 2],
  ["''", 121],
  ["'a'", 54],
  ["'ab'", 177],
  ["'abc'", 170],
  ["'abcd'", 28],
  ["'héllo wörld'", 195],
  ["'日本語'", 196],
  ["true", 78],
  ["1.5D", 198],
  ["-0.0D", 1],
  ["double('NaN')", 28],
  ["float(2.5)", 130],
  ["12.34BD", 174],
  ["cast(-1234567890123456789012.5 as decimal(38,4))", 128],
  ["date'2024-02-29'", 68],
  ["timestamp_ntz'2001-02-03 04:05:06.789'", 142],
  ["x'80ff01'", 49],
  ["cast(null as int)", 42],
  ["array(1, null, 3)", 148],
  ["named_struct('a', 1, 'b', 'x')", 132],
  ["7, 'seven'", 157, "a, b"],
  ["cast(null as string), 5L", 88, "a, b"],
];

test("rows land in the partitions that Spark gives them", async () => {
  const session = openSession();
  const found = [];
  for (const [keys, , columns = "a"] of PARTITIONS) {
    const shuffled = `select /*+ repartition(199, ${columns}) */ * from values (${keys}) t(${columns})`;
    const [[partition]] = await textOf(session, `select spark_partition_id() from (${shuffled}) s`);
    found.push([keys, Number(partition)]);
  }
  expect(found).toEqual(PARTITIONS.map((entry) => entry.slice(0, 2)));
});
