import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { ScriptChecker } from "spillway";
import { expect, onTestFinished, test } from "vitest";
import { openSession, temporaryFolder } from "./support/sessions.js";

async function check(script, options = {}) {
  const checker = new ScriptChecker(options);
  onTestFinished(() => checker.close());
  const { findings, ...counts } = await checker.check(script);
  return { ...counts, findings: findings.map(({ line, column, kind, code }) => `${line}:${column} ${kind} ${code}`) };
}

test("a script for Beeline has comments that start with #, ends at !quit, and may hide a built-in function", async () => {
  const script = `# It's a comment; this is too.
create temporary function contains as 'com.example.Contains';
  # So is this.
select contains('a', 'b'), '
# not a comment';
select 1
# a mistake
;
!quit
select nope;`;
  expect(await check(script)).toEqual({
    statements: 3,
    resolved: 1,
    findings: ["4:8 java CANNOT_LOAD_FUNCTION_CLASS", "7:1 invalid PARSE_SYNTAX_ERROR"],
  });
});

test("lists every problem with its place, also behind a missing table", async () => {
  const script = `use dw;
create temporary function geo as 'com.example.Geo';
insert into sink
select nope(a), geo(b),
  other(c), upper(d, e) from absent join gone;
select transform (a) row format serde 'a.B' using 'cat' from absent;
set spark.sql.globalTempDatabase = other;
call p; select 1 1;
create table t (a int); select b from t; select a from t`;
  expect(await check(script)).toEqual({
    statements: 10,
    resolved: 4,
    findings: [
      "1:1 missing SCHEMA_NOT_FOUND",
      "3:1 missing TABLE_OR_VIEW_NOT_FOUND",
      "4:8 unsupported UNRESOLVED_ROUTINE",
      "4:17 java CANNOT_LOAD_FUNCTION_CLASS",
      "5:3 unsupported UNRESOLVED_ROUTINE",
      "5:13 invalid WRONG_NUM_ARGS",
      "5:30 missing TABLE_OR_VIEW_NOT_FOUND",
      "5:42 missing TABLE_OR_VIEW_NOT_FOUND",
      "6:22 unsupported UNSUPPORTED_FEATURE",
      "7:1 unsupported UNSUPPORTED_FEATURE",
      "8:1 unsupported UNSUPPORTED_FEATURE",
      "8:18 invalid PARSE_SYNTAX_ERROR",
      "9:32 invalid UNRESOLVED_COLUMN",
    ],
  });
});

test.each([
  ["create temp view v as select * from absent; select nope from v", ["1:37 missing TABLE_OR_VIEW_NOT_FOUND"]],
  ["create table t (a int); insert into sink select b from t", ["missing", "1:49 invalid UNRESOLVED_COLUMN"]],
  ["create table t (a int) stored as rcfile location 'x'; table t", ["unsupported DATA_SOURCE_NOT_FOUND"]],
  ["create table t (a int) location 'hdfs://cluster/t'; table t", ["1:1 missing UNSUPPORTED_FEATURE"]],
  ["insert overwrite directory 'out' using csv options (compression 'lzo') table absent", ["1:1 ", "missing"]],
  ["select format_string('%d %s', a, b), transform(c, x -> x), count(*) over () from absent", ["missing"]],
  [
    "select row_number() over (partition by a), rank() over (order by a) from absent",
    ["MISSING_WINDOW_ORDER", "missing"],
  ],
  ["select unix_timestamp(a, 'EEE MMM d'), date_format(a, 'yyyy') from absent", ["1:8 invalid", "missing"]],
  ["create table t (a int) stored as ${format} location ${path}; select b from t", ["missing", "missing", "invalid"]],
  ["select date_format(timestamp(id), 'YYYY-MM') from range(1)", ["1:8 invalid INCONSISTENT_BEHAVIOR"]],
  ["set spark.sql.legacy.timeParserPolicy = LEGACY; select from_unixtime(id, 'u') from range(1)", []],
  ["declare name = 'range' || '(3)'; execute immediate 'select idd from ' || name", ["invalid UNRESOLVED_COLUMN"]],
  ["declare v int; set var v = (select 1 / count(*) from range(1e15) where id < 0)", []],
])("%s", async (script, expected) => {
  expect((await check(script)).findings).toEqual(expected.map((part) => expect.stringContaining(part)));
});

test("a variable without a value is missing, and gets a stand-in that suits its place", async () => {
  const script = `set source = \${db}.t;
create database \${db}; create table \${source} (d date, n int);
select n + \${n}, nope from \${source} where d = date '\${day}' limit \${n};
select * from \${source} \${clause} n > 1`;
  const { findings } = await check(script);
  expect(findings.filter((finding) => !finding.includes("missing UNDEFINED_VARIABLE"))).toEqual([
    "3:18 invalid UNRESOLVED_COLUMN",
  ]);
  const vars = { db: "a", n: 1, day: "2024-01-01", clause: "where" };
  expect(await check(script, { vars })).toMatchObject({ resolved: 4, findings: ["3:18 invalid UNRESOLVED_COLUMN"] });
});

test("sees the warehouse, and changes no file", async () => {
  const folder = temporaryFolder();
  const conf = { "spark.sql.warehouse.dir": join(folder, "warehouse"), "spark.local.dir": folder };
  const session = openSession({ conf });
  await session.script(`create database d location '${folder}/d';
    create table t (v int) partitioned by (k int) stored as textfile; insert into t values (1, 1), (2, 2);
    create table d.u as select 1 v`);
  await session.close();
  writeFileSync(join(folder, "rows.txt"), "5\n");
  const snapshot = () =>
    readdirSync(folder, { recursive: true }).map((path) => [path, statSync(join(folder, path)).mtimeMs]);
  const before = snapshot();
  const script = `insert overwrite t select v, k from t; truncate table t;
    load data inpath '${folder}/rows.txt' into table t partition (k = 3);
    alter table t add partition (k = 4); alter table t partition (k = 1) rename to partition (k = 5);
    alter table t drop partition (k = 2); msck repair table t; alter table t rename to s;
    insert overwrite directory '${folder}/out' select * from s; cache table c as table s; explain analyze table s;
    create or replace table d.u as table s; create table e location '${folder}/e' as table s;
    drop table s; drop database d cascade`;
  expect(await check(script, { conf })).toEqual({ statements: 15, resolved: 15, findings: [] });
  expect(snapshot()).toEqual(before);
});

test("the command checks each file after those of -i, and fails only for more than missing data", () => {
  const folder = temporaryFolder();
  const files = {
    "ddl.sql": "create table t (a int)",
    "good.sql": Buffer.from("-- caf\xe9\ncreate table u as table t; table absent", "latin1"),
    "wide.sql": Buffer.from("\ufeffcreate table u as select 'é', nope() from t", "utf16le"),
    "old.sql": Buffer.from("\nselect 'caf\xe9'", "latin1"),
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  const options = { cwd: folder, env: { ...process.env, SPILLWAY_HOME: join(folder, "home") }, encoding: "utf8" };
  const cli = (...args) =>
    spawnSync(process.execPath, [resolve("dist/cli.js"), "check", "-i", "ddl.sql", ...args], options);
  expect(cli("good.sql")).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^good.sql:2:34: missing: .*`absent`.*\nScripts that pass: 2 of 2\..* 2 of 3\.\n$/),
  });
  const { status, stdout } = cli("--strict", "--format", "json", "good.sql", "wide.sql", "old.sql");
  expect(status).toBe(1);
  expect(JSON.parse(stdout).files).toMatchObject([
    { file: "ddl.sql", passed: true, findings: [] },
    { file: "good.sql", passed: false },
    { file: "wide.sql", passed: false, findings: [{ line: 1, column: 31, kind: "unsupported" }] },
    { file: "old.sql", passed: false, findings: [{ message: expect.stringContaining("Line 2 is not UTF-8") }] },
  ]);
  expect(readdirSync(folder).sort()).toEqual(Object.keys(files).sort());
});

test("the example of docs/testing.md resolves in full against its tables", async () => {
  const tables = {
    "ods.orders": {
      schema: "order_id INT, customer_id INT, amount INT, status STRING, changed_at INT, dt STRING",
      data: [],
    },
    "ods.customers": [{ id: 1, city: "Oslo" }],
    "audit.runs": [{ job: "", day: "", orders: 1 }],
  };
  const script = readFileSync("test/examples/daily-revenue.sql", "utf8");
  expect(await check(script, { tables, vars: { day: "x" } })).toEqual({
    statements: 7,
    resolved: 7,
    findings: [expect.stringContaining("missing SCHEMA_NOT_FOUND")],
  });
});
