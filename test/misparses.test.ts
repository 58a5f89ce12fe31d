// SQL that node-sql-parser misreads or rejects when it is given the text as it is. The answers are Spark 4.1.2's.
import { Session } from "spillway";
import { afterAll, beforeAll, expect, test } from "vitest";
import { textOf } from "./support/sessions.js";

const session = new Session();

beforeAll(async () => {
  await session.sql("create temp view t as values (1, 0, 0), (0, 2, 3), (2, 2, 0) as t(a, b, c)");
  await session.sql("create temp view u as values (1, 'x'), (5, 'y') as u(a, d)");
  await session.sql("create temp view v as values (7), (8) as v(e)");
});
afterAll(() => session.close());

test.each([
  ["select a from t where a=1 or b=2 and c=3 order by a", [["0"], ["1"]]],
  ["select false and false or true", [["true"]]],
  ["select not (1) = 2", [["true"]]],
  ["select 1 + 2 || 3", [["33"]]],
  ["select count(*) from t cross join u", [["6"]]],
  ["select * from t natural join u", [["1", "0", "0", "x"]]],
  ["select a from t semi join u using (a)", [["1"]]],
  ["select a from t anti join u using (a) order by a", [["0"], ["2"]]],
  [
    "select d, e from t join u on t.a = u.a, v order by e",
    [
      ["x", "7"],
      ["x", "8"],
    ],
  ],
  ["select e from v union all (select a from u) order by 1", [["1"], ["5"], ["7"], ["8"]]],
  ["select 1 union select 2 intersect select 3", [["1"]]],
  ["select e from v union all select a from u order by 1 limit 1", [["1"]]],
  ["select a, rank() over w from t window w as (order by a) order by a desc limit 1", [["2", "3"]]],
  ["select a, rank() over (w) from t order by a desc window w as (order by a) limit 1", [["2", "3"]]],
  ["select -9007199254740993, 123456789012.123456789", [["-9007199254740993", "123456789012.123456789"]]],
  ["select typeof(1L), typeof(1.5D), typeof(2BD)", [["bigint", "double", "decimal(1,0)"]]],
  ['select "x"', [["x"]]],
  ["select '\\'', '\\\\', 'a\\nb'", [["'", "\\", "a\nb"]]],
  ["select a is distinct from b from t order by a", [["true"], ["true"], ["false"]]],
  ["select transform(array(1, 2), x -> x + 1)", [["[2, 3]"]]],
  ["select count((a, b)) from t", [["3"]]],
  ["select null <=> null", [["true"]]],
  ["select sum(distinct b) from t", [["2"]]],
  ["select 'a''b', \"a\"\"b\", 'a' 'b', '\\101\\u0041\\%'", [["a'b", 'a"b', "ab", "AA\\%"]]],
  ["select -1::string", [["-1"]]],
  ["select 1 | 2 ^ 3 & 4 << 1 + 1", [["3"]]],
])("%s", async (sql, rows) => expect(await textOf(session, sql)).toEqual(rows));

test("a hint reaches the plan", async () => {
  const [[plan]] = await textOf(session, "explain select /*+ repartition(7) */ * from range(100)");
  expect(plan).toMatch(/writer=bypass.*\b7\b|\b7\b.*writer=bypass/);
});
