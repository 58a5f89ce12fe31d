import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { planSql } from "./plan-sql.js";

test("the README's example prints what it says", () => {
  const [, example] = /```js\nimport [^\n]*\n(.*?)\n```/s.exec(
    readFileSync(new URL("../README.md", import.meta.url), "utf8"),
  );
  const printed = [];
  new Function("planSql", "console", example)(planSql, { log: (value) => printed.push(value) });
  expect(printed).toEqual([
    ["string", "decimal(22,2)"],
    ["broadcast", "shuffle", "result"],
    expect.stringContaining("writer=sort"),
  ]);
});

test.each([
  ["select nope from t", "UNRESOLVED_COLUMN"],
  ["select * from other", "TABLE_OR_VIEW_NOT_FOUND"],
  ["drop table t", "UNSUPPORTED_FEATURE"],
])("%s is refused", (sql, code) => {
  expect(() => planSql(sql, { tables: { t: "id int" } })).toThrow(
    expect.objectContaining({ code: expect.stringContaining(code) }),
  );
});
