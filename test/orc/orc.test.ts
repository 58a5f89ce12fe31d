/**
 * Spark 4.1.2 wrote the files beside this one from `rows.sql`, with the options and in the zone that their names give.
 * `none.orc` has the first 20 rows. `hive-names.orc` has the columns _col0 to _col2, and `hive-char.orc` went through Hive's SerDe.
 */
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tableFixture } from "../lakehouse/fixture.js";

const table = await tableFixture();
const { rows, fails } = table;
const fixture = (name) => join(import.meta.dirname, name).replaceAll("\\", "/");
const ROWS = readFileSync(fixture("rows.sql"), "utf8");

function place(name, path) {
  cpSync(fixture(name), join(table.root, path));
}

/** A timestamp keeps its time of day from one machine's zone to another, so it has tests of its own. */
const withoutMoment = (source) => rows(`SELECT * EXCEPT (moment) FROM ${source}`);

test("every type and encoding that Spark writes is read, with each codec", async () => {
  const expected = await withoutMoment(`(${ROWS})`);
  for (const name of ["zstd", "zlib-v1", "snappy-stripes", "lz4-los-angeles"])
    expect(await withoutMoment(`'${fixture(`${name}.orc`)}'`), name).toEqual(expected);
  expect(await rows(`SELECT nested, word FROM '${fixture("none.orc")}' WHERE id IN (2, 11)`)).toEqual([
    "{2, {[{deep}]}},null",
    "{2, {[{deep}]}},数据",
  ]);
});

test("a timestamp is the time that its writer's clock showed, as in Spark", async () => {
  expect(await rows(`SELECT moment FROM '${fixture("lz4-los-angeles.orc")}' WHERE id < 7`)).toEqual([
    "1000-02-28 17:09:05.5",
    "1849-12-31 16:07:02",
    "1959-12-31 16:00:00.000005",
    "1969-12-31 15:59:58.25",
    "2014-12-31 15:59:59.9",
    "2024-07-01 05:00:00.123456",
    "9999-12-29 16:00:00",
  ]);
});

test("what is written is read back, with each codec", async () => {
  await rows(`CREATE TABLE source AS SELECT *, timestamp_micros(-id * 999) AS before_1970 FROM (${ROWS})`);
  const expected = await rows("TABLE source");
  for (const codec of ["none", "zlib", "snappy", "lz4", "zstd"]) {
    const write = `INSERT OVERWRITE DIRECTORY '~' USING orc OPTIONS (compression '${codec}') TABLE source`;
    expect(await rows(write, "SELECT * FROM orc.`~`"), codec).toEqual(expected);
  }
  await fails(
    "INSERT OVERWRITE DIRECTORY '~' STORED AS ORC SELECT array(TIME'01:02:03') AS t",
    "ORC cannot hold the time",
  );
});

test("one file is written in parts, and long values end a window early", async () => {
  const query = "SELECT id, repeat('x', if(id < 5, 3000000, id % 7)) AS text FROM range(0, 30000, 1, 3)";
  await (await table.session.sql(query)).toFile(`${table.root}.orc`);
  const digest = (source) => rows(`SELECT count(*), sum(hash(id, text)) FROM ${source}`);
  expect(await digest("'~.orc'")).toEqual(await digest(`(${query})`));
});

test("an external Hive table is written and read, with its partitions", async () => {
  await rows(
    `CREATE EXTERNAL TABLE t (v INT) PARTITIONED BY (k INT) STORED AS ORC LOCATION '~'
     TBLPROPERTIES ('orc.compress' = 'ZLIB', 'owner.team' = 'sales')`,
    "INSERT OVERWRITE TABLE t PARTITION (k) VALUES (1, 1), (2, 2)",
    "ALTER TABLE t ADD COLUMNS (w STRING)",
    "INSERT INTO t PARTITION (k = 2) VALUES (3, 'new')",
  );
  expect(await rows("TABLE t")).toEqual(["1,null,1", "2,null,2", "3,new,2"]);
  const [name] = readdirSync(join(table.root, "k=1")).filter((file) => file.endsWith(".orc"));
  expect(readFileSync(join(table.root, "k=1", name), "latin1")).toMatch(/^ORC/);
});

test("Hive's unnamed columns are found by position, in files without an extension", async () => {
  place("hive-names.orc", "000000_0");
  writeFileSync(join(table.root, "000001_0"), "");
  expect(await rows("SELECT _col1 FROM '~'")).toEqual(["a"]);
  await rows(
    "CREATE TABLE t (p STRING, q STRING, r STRUCT<y: INT, X: BIGINT>, s INT) STORED AS ORC",
    "ALTER TABLE t SET LOCATION '~'",
  );
  expect(await rows("TABLE t")).toEqual(["1,a,{null, 2},null"]);
  await rows("CREATE TABLE u (p INT, q DATE) USING orc LOCATION '~'");
  await fails("TABLE u", "`q` has string in");
});

test("a managed table takes ORC files only while it holds no Parquet in their place", async () => {
  place("hive-names.orc", "k=1/000000_0");
  const load = (name, path) => `LOAD DATA LOCAL INPATH '${path}' INTO TABLE ${name} PARTITION (k = 1)`;
  for (const name of ["loaded", "added", "filled"])
    await rows(`CREATE TABLE ${name} (v INT) PARTITIONED BY (k INT) STORED AS ORC`);
  await fails(load("loaded", fixture("rows.sql")), "not a valid ORC file");
  expect(await rows(load("loaded", "~/k=1"), "INSERT INTO loaded VALUES (2, 1)", "TABLE loaded")).toEqual([
    "1,1",
    "2,1",
  ]);
  expect(await rows("ALTER TABLE added ADD PARTITION (k = 5) LOCATION '~/k=1'", "TABLE added")).toEqual(["1,5"]);
  await rows("INSERT INTO filled VALUES (2, 2)");
  await fails(load("filled", "~/k=1"), "already holds Parquet");
  expect(await rows("UPDATE filled SET v = 3", "TABLE filled")).toEqual(["3,2"]);
});

test("columns are found by name unless a setting says otherwise, and numbers are converted", async () => {
  await rows(
    "INSERT OVERWRITE DIRECTORY '~' USING orc SELECT 300 AS a, 1.25 AS b",
    "CREATE TABLE t (B DECIMAL(5, 1), a TINYINT) USING orc LOCATION '~'",
  );
  expect(await rows("TABLE t")).toEqual(["1.3,null"]);
  expect(await rows("SET orc.force.positional.evolution = true", "TABLE t")).toEqual(["300.0,1"]);
});

test("spark.sql.orc.mergeSchema gives a table the columns of all its files", async () => {
  await rows(
    "INSERT OVERWRITE DIRECTORY '~/1' USING orc SELECT 1 a",
    "INSERT OVERWRITE DIRECTORY '~/2' USING orc SELECT 2 b",
  );
  expect(await rows("SELECT * FROM orc.`~/*`")).toEqual(["1", "null"]);
  expect(await rows("SET spark.sql.orc.mergeSchema = true", "SELECT * FROM orc.`~/*`")).toEqual(["1,null", "null,2"]);
});

test("a CHAR column is padded and compared as in Spark", async () => {
  expect(await rows(`SELECT c, c = 'a', v, d FROM '${fixture("hive-char.orc")}'`)).toEqual(["a    ,true,b ,1.50"]);
});

test("the folders and the files of a transactional table are refused by name", async () => {
  place("none.orc", "k=1/delta_0000001_0000001_0000/bucket_00000");
  await fails("SELECT * FROM orc.`~`", "transactional (ACID)");
  await fails("CREATE EXTERNAL TABLE t (id BIGINT) STORED AS ORC LOCATION '~/k=1'", "transactional (ACID)");
  await rows(`INSERT OVERWRITE DIRECTORY '~2' USING orc
    SELECT 0 operation, 1 originalTransaction, 0 bucket, 0 rowId, 1 currentTransaction, struct(1) row`);
  await fails("SELECT * FROM '~2'", "transactional (ACID)");
});

test("a file that is cut short or is not ORC is refused", async () => {
  mkdirSync(table.root);
  writeFileSync(join(table.root, "cut.orc"), readFileSync(fixture("zstd.orc")).subarray(0, 5000));
  await fails("SELECT * FROM '~/cut.orc'", "cut.orc is not a valid ORC file");
  writeFileSync(join(table.root, "text"), "ORCHARD,TREES\nnorth,12\n");
  await fails("SELECT * FROM orc.`~/text`", "text is not a valid ORC file");
  expect(await rows("SELECT * FROM '~/text'")).toEqual(["north,12"]);
});
