/** Spark cannot change the rows of a plain table, so these answers follow its rules for the tables that it can. */

import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ScriptChecker } from "spillway";
import { expect, test } from "vitest";
import { openDuckDb, sqlString } from "./support/duckdb.mjs";
import { openSession, temporaryFolder, textOf } from "./support/sessions.js";

async function sessionAfter(statements, options = {}) {
  const session = openSession({ threads: 1, ...options });
  for (const sql of statements) await session.sql(sql);
  return session;
}

async function contentOf(session, table = "t") {
  const rows = await textOf(session, `SELECT * FROM ${table}`);
  return rows.map((row) => row.map((cell) => cell ?? "NULL").join()).sort();
}

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => !name.startsWith(".") && statSync(join(folder, name)).isFile())
    .sort();

const SET_UP = [
  "CREATE TABLE t (id INT NOT NULL, v VARCHAR(3) DEFAULT 'new', k INT) USING parquet PARTITIONED BY (k)",
  "INSERT INTO t VALUES (1, 'a', 1), (2, NULL, 1), (3, 'c', 2)",
  "CREATE TEMP VIEW s AS SELECT * FROM VALUES (7, 'X', 3), (7, 'Y', 4) AS s(k, v, id)",
];
const [ONE, TWO, THREE] = ["1,a,1", "2,NULL,1", "3,c,2"];
const MERGE = "MERGE INTO t USING s ON t.id = s.id";
const TWICE = "MERGE INTO t USING s ON t.id = 3";

test.each([
  ["DELETE FROM t", []],
  ["DELETE FROM t WHERE v <> 'a'", [ONE, TWO]],
  ["DELETE FROM default.t AS x WHERE x.k = 1", [THREE]],
  ["DELETE FROM t WHERE _metadata.file_path LIKE '%k=2%'", [ONE, TWO]],
  ["DELETE FROM t WHERE id < (SELECT max(id) FROM t u WHERE u.k = t.k)", [TWO, THREE]],
  ["WITH w AS (SELECT 2 AS id) DELETE FROM t WHERE id NOT IN (SELECT id FROM w)", [TWO]],
  ["UPDATE t SET id = k, k = id", ["1,NULL,2", ONE, "2,c,3"]],
  ["UPDATE t x SET x.v = DEFAULT, k = NULL WHERE id = 1", ["1,new,NULL", TWO, THREE]],
  ["UPDATE t SET id = 6 / (id - 1) WHERE id > 1", [ONE, THREE, "6,NULL,1"]],
  ["UPDATE t SET v = (SELECT v FROM s WHERE s.id = t.id) WHERE k = 2", [ONE, TWO, "3,X,2"]],
  [`${MERGE} WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *`, [ONE, TWO, "3,X,7", "4,Y,7"]],
  [`${MERGE} WHEN NOT MATCHED BY TARGET THEN INSERT (id) VALUES (id)`, [ONE, TWO, THREE, "4,new,NULL"]],
  [`${MERGE} WHEN NOT MATCHED THEN INSERT VALUES (id, DEFAULT, k)`, [ONE, TWO, THREE, "4,new,7"]],
  [
    `${MERGE} WHEN MATCHED AND s.v = 'Y' THEN DELETE WHEN MATCHED THEN UPDATE SET v = t.v || s.v
     WHEN NOT MATCHED BY SOURCE AND v IS NULL THEN DELETE WHEN NOT MATCHED BY SOURCE THEN UPDATE SET id = -id`,
    ["-1,a,1", "3,cX,2"],
  ],
  [`${TWICE} WHEN MATCHED THEN DELETE`, [ONE, TWO]],
  [`${TWICE} WHEN NOT MATCHED BY SOURCE THEN DELETE`, [THREE]],
  ["MERGE INTO t USING t s ON t.id = s.id + 1 WHEN MATCHED THEN UPDATE SET v = s.v", [ONE, "2,a,1", "3,NULL,2"]],
  [
    "MERGE INTO t USING (SELECT 9) s(id) ON false WHEN NOT MATCHED THEN INSERT (id) VALUES (s.id)",
    [ONE, TWO, THREE, "9,new,NULL"],
  ],
  ["INSERT INTO t REPLACE WHERE k = 1 SELECT max(id), 'z', 1 FROM t", [THREE, "3,z,1"]],
  [
    "WITH w AS (SELECT 2 AS n) INSERT INTO t REPLACE WHERE id IN (TABLE w) VALUES (5, DEFAULT, 5)",
    [ONE, THREE, "5,new,5"],
  ],
])("%s", async (sql, rows) => {
  const session = await sessionAfter([...SET_UP, sql]);
  expect(await contentOf(session)).toEqual(rows);
});

test("a statement that fails has changed nothing", async () => {
  const session = await sessionAfter(SET_UP);
  const assignments = "DATATYPE_MISMATCH.INVALID_ROW_LEVEL_OPERATION_ASSIGNMENTS";
  for (const [sql, code] of [
    [`${TWICE} WHEN MATCHED THEN UPDATE SET v = s.v`, "MERGE_CARDINALITY_VIOLATION"],
    [`${TWICE} WHEN MATCHED AND s.v = 'X' THEN DELETE`, "MERGE_CARDINALITY_VIOLATION"],
    [MERGE, "MERGE_WITHOUT_WHEN"],
    [`${MERGE} WHEN MATCHED THEN DELETE WHEN MATCHED THEN DELETE`, "NON_LAST_MATCHED_CLAUSE_OMIT_CONDITION"],
    [
      `${MERGE} WHEN NOT MATCHED THEN INSERT * WHEN NOT MATCHED THEN INSERT *`,
      "NON_LAST_NOT_MATCHED_BY_TARGET_CLAUSE_OMIT_CONDITION",
    ],
    [`${MERGE} WHEN MATCHED THEN UPDATE SET v = v`, "AMBIGUOUS_REFERENCE"],
    [`${MERGE} WHEN MATCHED THEN UPDATE SET s.v = 'a'`, "UNRESOLVED_COLUMN"],
    [`${MERGE} WHEN NOT MATCHED THEN INSERT (id) VALUES (t.id)`, "UNRESOLVED_COLUMN"],
    [`${MERGE} WHEN NOT MATCHED BY SOURCE THEN UPDATE SET v = s.v`, "UNRESOLVED_COLUMN"],
    [`${MERGE} WHEN NOT MATCHED BY SOURCE THEN UPDATE SET *`, "PARSE_SYNTAX_ERROR"],
    [`${MERGE} WHEN NOT MATCHED THEN INSERT (id, v) VALUES (1)`, "INSERT_COLUMN_ARITY_MISMATCH"],
    [`${MERGE} WHEN NOT MATCHED THEN INSERT (v) VALUES ('a')`, "NOT_NULL_ASSERT_VIOLATION"],
    ["MERGE INTO t USING (SELECT 1 AS id) s ON true WHEN MATCHED THEN UPDATE SET *", "UNRESOLVED_COLUMN"],
    ["UPDATE t SET id = NULL WHERE id = 3", "NOT_NULL_ASSERT_VIOLATION"],
    ["UPDATE t SET v = 'long'", "EXCEED_LIMIT_LENGTH"],
    ["UPDATE t SET id = '1'", "INCOMPATIBLE_DATA_FOR_TABLE"],
    ["UPDATE t SET id = 3000000000", "CAST_OVERFLOW_IN_TABLE_INSERT"],
    ["UPDATE t SET v = 'a', V = 'b'", assignments],
    ["UPDATE t SET v = DEFAULT || 'a'", "DEFAULT_PLACEMENT_INVALID"],
    ["UPDATE t SET v.x = 1", assignments],
    ["DELETE FROM t WHERE _position = 0", "UNRESOLVED_COLUMN"],
    ["DELETE FROM t x(a, b, c)", "COLUMN_ALIASES_NOT_ALLOWED"],
    ["DELETE FROM s", "EXPECT_TABLE_NOT_VIEW"],
    ["WITH t AS (SELECT 1) DELETE FROM t", "EXPECT_TABLE_NOT_VIEW"],
    ["DELETE FROM delta.`some/path`", "UNSUPPORTED_FEATURE"],
    ["INSERT INTO t REPLACE WHERE true VALUES (NULL, 'a', 1)", "NOT_NULL_ASSERT_VIOLATION"],
    ["EXPLAIN ANALYZE DELETE FROM t", "UNSUPPORTED_FEATURE"],
  ]) {
    const error = await session.sql(sql).then(
      () => undefined,
      (thrown) => thrown,
    );
    expect.soft(error?.code, sql).toBe(code);
  }
  expect((await textOf(session, `EXPLAIN ${MERGE} WHEN MATCHED THEN DELETE`))[0][0]).toMatch(/Join inner/);
  expect(await contentOf(session)).toEqual([ONE, TWO, THREE]);
});

test("fields of structs are set, and matched, by name", async () => {
  const session = await sessionAfter([
    "CREATE TABLE t (id INT, s STRUCT<a: INT, n: STRUCT<b: STRING, c: INT>>, c CHAR(3))",
    "INSERT INTO t VALUES (1, (1, ('x', 2)), 'a'), (2, NULL, 'b'), (3, NULL, 'c')",
    "UPDATE t SET s.n.c = 5, t.s.a = s.n.c, c = 'z' WHERE c < 'c'",
    "UPDATE t SET s.n = named_struct('c', 1L, 'b', 'y') WHERE id = 3",
  ]);
  expect(await contentOf(session)).toEqual(["1,{2, {x, 5}},z  ", "2,{null, {null, 5}},z  ", "3,{null, {y, 1}},c  "]);
  await expect(session.sql("UPDATE t SET s.n = ('x', 1)")).rejects.toThrow(/no field named `b`/);
  await expect(session.sql("UPDATE t SET s = NULL, s.a = 1")).rejects.toThrow(/more than one value/);
});

test.each(["parquet", "csv"])("a random condition decides once for each row of a large %s table", async (format) => {
  const session = await sessionAfter(
    [
      `CREATE TABLE t USING ${format} AS SELECT id, 0 AS n, repeat('x', 30) AS pad FROM range(0, 150000, 1, 2)`,
      "UPDATE t SET n = n + 1 WHERE rand() < 0.5",
    ],
    { threads: 2 },
  );
  const [[rows, ids, updated]] = await textOf(session, "SELECT count(*), count(DISTINCT id), sum(n) FROM t");
  expect([rows, ids, Math.round(updated / 5000)]).toEqual(["150000", "150000", 15]);
  await session.sql("DELETE FROM t WHERE id >= 140000 OR id % 1000 = 7");
  const left = "SELECT count(*), sum(id) FROM";
  expect(await textOf(session, `${left} t`)).toEqual(
    await textOf(session, `${left} range(140000) WHERE id % 1000 <> 7`),
  );
});

test("only the files with a changed row are replaced, also when a scan skips row groups", async () => {
  const folder = temporaryFolder();
  const duckdb = await openDuckDb({});
  for (const [name, start] of [
    ["a", 0],
    ["b", 10000],
  ]) {
    const path = sqlString(join(folder, `${name}.parquet`));
    await duckdb.query(
      `copy (select range as id from range(${start}, ${start + 10000})) to ${path} (row_group_size 2048)`,
    );
  }
  const session = await sessionAfter([
    `CREATE TABLE t USING parquet LOCATION ${sqlString(folder)}`,
    "DELETE FROM t WHERE id < 0",
  ]);
  expect(filesIn(folder)).toEqual(["a.parquet", "b.parquet"]);
  await session.sql("DELETE FROM t WHERE id = 17000");
  expect(filesIn(folder)).toEqual(["a.parquet", expect.stringMatching(/^part-/)]);
  const missing = `select range from range(20000) except all select id from ${sqlString(join(folder, "*.parquet"))}`;
  expect((await duckdb.query(missing)).rows).toEqual([["17000"]]);
  duckdb.close();
});

const HIVE = "ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' COLLECTION ITEMS TERMINATED BY ';'";
const OPEN_CSV = "ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde'";
const PERMISSIVE = "OPTIONS (mode 'PERMISSIVE')";

async function tableOver(type, storage, text) {
  const folder = temporaryFolder();
  writeFileSync(join(folder, "data"), text);
  const session = await sessionAfter([`CREATE TABLE t (id INT, v ${type}) ${storage} LOCATION ${sqlString(folder)}`]);
  return { session, folder };
}

test.each([
  ["INT", `USING csv ${PERMISSIVE}`, "1,1\n2,n/a\n", /"n\/a"/],
  ["INT", `USING csv ${PERMISSIVE}`, "1,1\n2,2,more\n", /line 2/],
  ["INT", "USING csv OPTIONS (mode 'DROPMALFORMED')", "x,x\n1,1\n2,2\n", /DROPMALFORMED/],
  ["INT", "USING csv OPTIONS (comment '#')", "#note\n1,1\n2,2\n", /comments/],
  ["DECIMAL(5, 2)", "USING csv", "1,1\n2,1.239\n", /"1.239"/],
  ["DATE", "USING csv", "1,\n2,2020-01-01 10:30:00\n", /10:30/],
  ["TIMESTAMP", "USING csv", "1,\n2,2020-01-01 10:30:00.123456789\n", /123456789/],
  ["INT", "USING json", '{"id":1}\n{"id":2,"other":1}\n', /key `other`/],
  ["STRUCT<a: INT>", "USING json", '{"id":1}\n{"id":2,"v":{"a":1,"b":2}}\n', /struct<a:int> cannot hold/],
  ["ARRAY<DECIMAL(3, 1)>", "USING json", '{"id":1}\n{"id":2,"v":[1.25]}\n', /"1.25"/],
  ["INT", `USING json ${PERMISSIVE}`, '{"id":1}\n{"id":2}\n{broken\n', /broken/],
  ["INT", HIVE, "1,1\n2,n/a\n", /"n\/a"/],
  ["INT", HIVE, "1,1\n2,2.5\n", /"2.5"/],
  ["INT", HIVE, "1,1\n2,2,,more\n", /",more"/],
  ["ARRAY<INT>", HIVE, "1,1\n2,2;x\n", /"x"/],
  ["STRUCT<a: INT>", HIVE, "1,1\n2,2;3\n", /"2;3"/],
  ["STRING", OPEN_CSV, "1,a\n2,b,more\n", /more/],
])("a rewrite that would lose data is refused: %s %s %j", async (type, storage, text, message) => {
  const { session, folder } = await tableOver(type, storage, text);
  for (const sql of ["DELETE FROM t WHERE id = 1", "UPDATE t SET id = 3 WHERE id = 2"]) {
    const error = await session.sql(sql).then(
      () => undefined,
      (thrown) => thrown,
    );
    expect([error?.code, error?.message]).toEqual(["LOSSY_REWRITE", expect.stringMatching(message)]);
  }
  expect([filesIn(folder), readFileSync(join(folder, "data"), "utf8")]).toEqual([["data"], text]);
});

test.each([HIVE, `USING csv ${PERMISSIVE}`])(
  "values that do not parse can be deleted or replaced: %s",
  async (storage) => {
    for (const [sql, rows] of [
      ["DELETE FROM t WHERE v IS NULL", ["1,1.50"]],
      ["UPDATE t SET v = 0 WHERE v IS NULL", ["1,1.50", "2,0.00", "3,0.00"]],
    ]) {
      const { session } = await tableOver("DECIMAL(5, 2)", storage, "1,1.500\n2,n/a\n3\n");
      await session.sql(sql);
      expect(await contentOf(session)).toEqual(rows);
    }
  },
);

test.each([
  ["1 AS v, 2 AS other", "INT", /column `other`/],
  ["[{a: 1, b: 2}] AS v", "ARRAY<STRUCT<a: INT>>", /column `v.b`/],
  ["timestamp_ns '1960-01-01 00:00:00.000000001' AS v", "TIMESTAMP_NTZ", /nanoseconds/],
  ["timestamp_ns '1960-01-01 00:00:00.000001' AS v", "TIMESTAMP_NTZ", undefined],
])("another tool's Parquet file with %s is rewritten only if nothing is lost", async (columns, type, message) => {
  const folder = temporaryFolder();
  const duckdb = await openDuckDb({});
  await duckdb.query(`copy (select range as id, ${columns} from range(2)) to ${sqlString(join(folder, "a.parquet"))}`);
  duckdb.close();
  const session = await sessionAfter([
    `CREATE TABLE t (id BIGINT, v ${type}) USING parquet LOCATION ${sqlString(folder)}`,
  ]);
  const before = await contentOf(session);
  const deleting = session.sql("DELETE FROM t WHERE id = 0");
  await (message ? expect(deleting).rejects.toThrow(message) : deleting);
  expect(await contentOf(session)).toEqual(message ? before : before.slice(1));
  await session.sql("DELETE FROM t");
  expect(await contentOf(session, `parquet.\`${folder}\``)).toEqual([]);
});

const RESHAPING = [
  "CREATE TABLE t (k INT, a STRING, b INT NOT NULL) USING delta PARTITIONED BY (k)",
  "INSERT INTO t VALUES (1, 'x', 5), (2, 'y', 6)",
  "ALTER TABLE t DROP COLUMNS IF EXISTS (a, missing)",
  "ALTER TABLE t RENAME COLUMN k TO part",
  "ALTER TABLE t RENAME COLUMN b TO k",
  "ALTER TABLE t ADD COLUMNS (a STRING, c INT DEFAULT 7)",
  "UPDATE t SET c = c + k WHERE part = 2",
  "OPTIMIZE t WHERE part = 1 ZORDER BY (k, c)",
  "VACUUM t RETAIN 168 HOURS DRY RUN",
];

test("a managed Delta table has its columns dropped, renamed and added", async () => {
  const session = await sessionAfter(RESHAPING, { conf: { "spark.sql.warehouse.dir": temporaryFolder() } });
  expect(await contentOf(session)).toEqual(["1,5,NULL,7", "2,6,NULL,13"]);
  expect(await textOf(session, "SHOW PARTITIONS t")).toEqual([["part=1"], ["part=2"]]);
  await expect(session.sql("UPDATE t SET k = NULL")).rejects.toThrow(/cannot be null/);
  await expect(session.sql("ALTER TABLE t DROP COLUMN part")).rejects.toThrow(/partition column/);
  await expect(session.sql("ALTER TABLE t RENAME COLUMN a TO C")).rejects.toThrow(/appears twice/);
});

test("a check resolves the statements, and leaves the table as it is", async () => {
  const conf = { "spark.sql.warehouse.dir": temporaryFolder() };
  const session = await sessionAfter(SET_UP, { conf });
  const checker = new ScriptChecker({ conf });
  const script = [
    SET_UP[2],
    "DELETE FROM t",
    `${MERGE} WHEN MATCHED THEN UPDATE SET v = s.nope`,
    "INSERT INTO t REPLACE WHERE k = 1 SELECT 1, 'a', 1",
    "DROP TABLE t",
    ...RESHAPING,
  ];
  const { findings } = await checker.check(script.join(";\n"));
  await checker.close();
  expect(findings.map(({ line, code }) => `${line} ${code}`)).toEqual(["3 UNRESOLVED_COLUMN"]);
  expect(await contentOf(session)).toEqual([ONE, TWO, THREE]);
});

test("a confined session changes its own tables, and a read-only one changes none", async () => {
  const conf = { "spark.sql.warehouse.dir": temporaryFolder() };
  const session = await sessionAfter([...SET_UP, "UPDATE t SET v = 'b' WHERE id = 2"], { conf, allowedPaths: [] });
  await expect(openSession({ conf, readOnly: true }).sql("DELETE FROM t")).rejects.toThrow(/read-only/);
  expect(await contentOf(session)).toEqual([ONE, "2,b,1", THREE]);
});

test("a table that is declared Delta puts a new column where FIRST or AFTER says", async () => {
  const session = await sessionAfter([
    "CREATE TABLE t (a INT, b INT) USING delta",
    "INSERT INTO t VALUES (1, 2)",
    "ALTER TABLE t ADD COLUMNS (x INT FIRST, y INT AFTER a)",
    "INSERT INTO t VALUES (3, 4, 5, 6)",
  ]);
  expect(await contentOf(session)).toEqual(["3,4,5,6", "NULL,1,NULL,2"]);
});
