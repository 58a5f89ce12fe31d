import { expect, test } from "vitest";
import { connectSql } from "./connect-sql.js";

const description = 'Spark Connect - session_id: "1"';

test("finds the SQL in a Spark Connect request", () => {
  const details = `plan {\n  root {\n    sql {\n      query: "${String.raw`select \'\305\274\\101\',\n\"a\"`}"\n    }`;
  expect(connectSql({ description, details })).toBe("select 'ż\\101',\n\"a\"");
  expect(connectSql({ description, details: '  query: "select 1, 2...' })).toBe("select 1, 2...");
  expect(connectSql({ description, details: "plan {\n  root {\n    range {" })).toBeUndefined();
  expect(connectSql({ description: "count at Main.scala", details })).toBeUndefined();
});
