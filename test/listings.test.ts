/** Which files a path or a table stands for. Under Spark's spellings, the expected rows and types are Spark 4.1.2's. */
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeEach, expect, test } from "vitest";
import { openSession, temporaryFolder, textOf } from "./support/sessions.js";

let root: string;
let session: ReturnType<typeof openSession>;

beforeEach(() => {
  root = temporaryFolder().replaceAll("\\", "/");
  session = openSession({ threads: 1 });
});

/** Each file holds its own position in the list, unless a text is given. */
function files(...entries) {
  for (const [index, entry] of entries.entries()) {
    const [name, text = `${index}\n`] = [entry].flat();
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
}

async function run(...statements) {
  let rows = [];
  for (const sql of statements) rows = await textOf(session, sql.replaceAll("~", root));
  return rows.map(String).sort();
}

const quoted = (path) => run(`SELECT * FROM '~/${path}' WITH (header = false)`);
const asSpark = (path) => run(`SELECT * FROM csv.\`~/${path}\``);
const code = (expected) => expect.objectContaining({ code: expected });
const visible = (folder) => readdirSync(join(root, folder)).filter((name) => !name.startsWith("."));

test("glob characters in real names hide no file", async () => {
  files("t[1]/a{b,c}/x.csv", "t[1]/(old)/x.csv", "t[1]/!x/[y].csv", "t[1]/line\u2028end/x.csv", "t1/x.csv");
  expect(await quoted("t[1]")).toEqual(["0", "1", "2", "3"]);
  expect(await quoted("t[1]/*/*.csv")).toEqual(["0", "1", "2", "3"]);
  expect(await quoted("t*/a{b,c}/*")).toEqual(["0"]);
  expect(await quoted("*/(old)/*")).toEqual(["1"]);
  expect(await quoted("**/x.csv")).toEqual(["0", "1", "3", "4"]);
  expect(await quoted("{t1/x.csv,t*/!x}")).toEqual(["2", "4"]);
});

test("files that are being copied are not data", async () => {
  files("t/a.csv", "t/b.csv._COPYING_");
  expect([await quoted("t"), await asSpark("t/*")]).toEqual([["0"], ["0"]]);
});

test("a link to nothing, a circle of links and a name that is not UTF-8 are errors", async () => {
  files("dangling/a.csv", "circle/a.csv", "bytes/a.csv");
  symlinkSync(join(root, "unmounted"), join(root, "dangling", "more"));
  symlinkSync(join(root, "circle"), join(root, "circle", "again"));
  await expect(quoted("dangling")).rejects.toThrow("a link to nothing");
  await expect(quoted("circle")).rejects.toThrow("in a circle");
  if (process.platform !== "linux") return;
  writeFileSync(Buffer.concat([Buffer.from(`${root}/bytes/`), Buffer.of(0xe9), Buffer.from(".csv")]), "1\n");
  await expect(quoted("bytes")).rejects.toThrow("not UTF-8");
});

test.skipIf(process.platform === "win32")("a folder that cannot be read is an error", () => {
  files("t/k=1/a.csv", "t/k=2/a.csv");
  chmodSync(root, 0o777);
  chmodSync(join(root, "t", "k=2"), 0);
  // Root may read anything, so the query runs as another user, once all of its code has been loaded.
  const script = `import { Session } from "spillway";
    const run = (session, path) => session.sql(\`SELECT count(*) FROM '\${path}'\`).then((result) => result.toText());
    const session = new Session({ threads: 1 });
    await run(session, "${root}/t/k=1/*");
    if (process.getuid() === 0) process.seteuid(65534);
    for (const path of ["t", "t/*/*.csv"]) await run(session, "${root}/" + path).then(console.log, (error) => console.log(error.message));
    process.seteuid(process.getuid());
    await session.close();`;
  const { stdout } = spawnSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" });
  chmodSync(join(root, "t", "k=2"), 0o700);
  expect(stdout).toMatch(/^(Cannot read .*k=2: EACCES.*\n){2}$/);
});

test("a streaming sink has only the files of its committed batches", async () => {
  const batch = (...names) =>
    `v1\n${names.map((name) => JSON.stringify({ path: `file:///old%20place/k=1/${name}`, action: "add" })).join("\n")}`;
  files("s/k=1/a.csv", "s/k=1/b.csv", "s/k=1/c.csv", "s/k=1/failed.csv");
  files(["s/_spark_metadata/0", batch("a.csv")], ["s/_spark_metadata/1.compact", batch("a.csv", "b.csv")]);
  files(["s/_spark_metadata/2", batch("c.csv")]);
  expect(await asSpark("s")).toEqual(["0,1", "1,1", "2,1"]);
  expect(await quoted("s/k=1/*.csv")).toEqual(["0", "1", "2"]);
  await expect(run("CREATE TABLE s USING csv LOCATION '~/s'", "INSERT INTO s VALUES ('9', 1)")).rejects.toThrow(
    "streaming sink",
  );
  files(["s/_spark_metadata/3", batch("lost.csv")]);
  await expect(asSpark("s")).rejects.toThrow("lost.csv");
});

test.each([
  ["Delta", "_delta_log/0.json", "k=1/part-0.csv", ["t/*/*.csv", "t/k=1", "*", "."]],
  ["Iceberg", "metadata/v1.metadata.json", "data/k=1/part-0.csv", ["t/data", "t/data/*/*", "t/**/*.csv"]],
  ["Hudi", ".hoodie/x", "part-0.csv", ["t", "t/*.csv"]],
])(
  "the files of a table in %s's format are neither read nor written as plain files",
  async (title, marker, file, paths) => {
    files(`t/${marker}`, `t/${file}`);
    for (const path of paths) await expect(quoted(path), path).rejects.toThrow(title);
    await expect(run(`INSERT OVERWRITE DIRECTORY '~/t/${dirname(file)}' USING csv SELECT 1`)).rejects.toThrow(title);
  },
);

test("under Spark's spellings, subfolders are read only as partitions", async () => {
  files("a/x.csv", "a/sub/y.csv", "b/k=1/y.csv", "b/k=1/deep/y.csv", "b/top.csv", "c/k=1/y.csv", "c/other/y.csv");
  expect(await asSpark("a")).toEqual(["0"]);
  expect(await quoted("a")).toEqual(["0", "1"]);
  expect(await run("SELECT * FROM csv.`~/a` WITH (recursiveFileLookup = true)")).toEqual(["0", "1"]);
  expect(await asSpark("b")).toEqual(["2,1", "3,1"]);
  expect(await asSpark("c/k=*")).toEqual(["5"]);
  await expect(asSpark("c")).rejects.toEqual(code("CONFLICTING_PARTITION_COLUMN_NAMES"));
});

test.each([
  [["06"], "int", ["6"]],
  [["+5", "12345678901"], "bigint", ["12345678901", "5"]],
  [["1e3"], "decimal(4,0)", ["1000"]],
  [["1", "123456789012345678901"], "decimal(21,0)", ["1", "123456789012345678901"]],
  [["1", "1.5"], "double", ["1.0", "1.5"]],
  [["12345678901", "1.5"], "string", ["1.5", "12345678901"]],
  [["06", "x"], "string", ["06", "x"]],
  [["2020-1-1"], "string", ["2020-1-1"]],
  [["2020-01-01", "2020-01-01 10%3A00%3A00"], "timestamp", ["2020-01-01 00:00:00", "2020-01-01 10:00:00"]],
  [["10%3A00%3A00"], "time(6)", ["10:00:00"]],
  [["true"], "string", ["true"]],
  [["__HIVE_DEFAULT_PARTITION__"], "void", [""]],
])("under Spark's spellings, the folders %j give a column of type %s", async (values, type, rows) => {
  files(...values.map((value) => `t/k=${value}/a.csv`));
  const result = await session.sql(`SELECT k FROM csv.\`${root}/t\``);
  expect([result.schema[0].type, (await result.toText()).map(String).sort()]).toEqual([type, rows]);
});

test("partitions match by value, and new folders are named as Spark names them", async () => {
  files("t/c=Acme Inc%2E/m=01/part-0.csv", "t/C=New%20York/m=1/part-0.csv", "t/c=New York/m=01/part-0.csv");
  await run(
    "CREATE TABLE t (v INT, c STRING, m INT) USING csv PARTITIONED BY (c, m) LOCATION '~/t'",
    "INSERT OVERWRITE t PARTITION (c = 'New York', m = 1) VALUES (7)",
    "SET spark.sql.sources.partitionOverwriteMode = dynamic",
    "INSERT OVERWRITE t VALUES (8, 'Acme Inc.', 1), (9, 'a<b|\u2028: c.', 2)",
  );
  expect(await run("SELECT * FROM t")).toEqual(["7,New York,1", "8,Acme Inc.,1", "9,a<b|\u2028: c.,2"]);
  expect(visible("t").sort()).toEqual(["C=New%20York", "c=Acme Inc%2E", "c=a<b|\u2028%3A c."]);
  await expect(run(`INSERT INTO t VALUES (1, 'a', 1), (1, repeat('x', 300), 1)`)).rejects.toThrow("longer than");
  expect(await run("SELECT count(*) FROM t")).toEqual(["3"]);
});

test("an external Hive table has the partitions that it has been told of", async () => {
  files("t/d=1/a", "t/d=2/a", "t/2024/03/a", "t/d=2/sub/a", ["in/x.txt", "8\n"], ["in/y.txt", "9\n"]);
  const rows = (...statements) => run(...statements, "SELECT * FROM t");
  expect(
    await rows("CREATE EXTERNAL TABLE t (v INT) PARTITIONED BY (d INT) LOCATION '~/t'  STORED AS TEXTFILE"),
  ).toEqual([]);
  expect(await rows("ALTER TABLE t ADD PARTITION (d = 1) PARTITION (d = 3) LOCATION '2024/03'")).toEqual([
    "0,1",
    "2,3",
  ]);
  expect(await rows("MSCK REPAIR TABLE t", "ALTER TABLE t DROP PARTITION (d = 1)")).toEqual(["1,2", "2,3"]);
  expect(await rows("INSERT OVERWRITE t VALUES (5, 3), (6, 4)")).toEqual(["1,2", "5,3", "6,4"]);
  expect([visible("t").sort(), visible("t/2024/03").length]).toEqual([["2024", "d=1", "d=2", "d=4"], 1]);
  await run("LOAD DATA LOCAL INPATH '~/in/x.txt' OVERWRITE INTO TABLE t PARTITION (d = 4)");
  expect(await rows("LOAD DATA INPATH '~/in/y*' INTO TABLE t PARTITION (d = 5)")).toEqual(["1,2", "5,3", "8,4", "9,5"]);
  expect(visible("in")).toEqual(["x.txt"]);
  expect(await rows("SET mapred.input.dir.recursive = true")).toContain("3,2");
  await run("DROP TABLE t");
  expect(existsSync(join(root, "t", "d=1", "a"))).toBe(true);
});

test("files in a format that we lack are refused by its name, and a managed table stores Parquet", async () => {
  await run("CREATE EXTERNAL TABLE e (v INT) STORED AS RCFILE LOCATION '~/e'", "CREATE TABLE m (v INT) STORED AS ORC");
  expect(await run("SELECT * FROM e")).toEqual([]);
  await expect(run("INSERT INTO e VALUES (1)")).rejects.toThrow("rcfile is not supported");
  files("e/000000_0");
  await expect(run("SELECT * FROM e")).rejects.toThrow("rcfile is not supported");
  await expect(run("SELECT * FROM rcfile.`~/e`")).rejects.toThrow("rcfile is not supported");
  expect(await run("DESCRIBE EXTENDED m")).toContain("Stored As,parquet, in place of orc,");
});

test("a script can export lines that it has joined itself", async () => {
  await run(
    "INSERT OVERWRITE LOCAL DIRECTORY '~/out' ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' SELECT concat_ws(',', 'a', 'b')",
  );
  expect(await run("SELECT * FROM text.`~/out`")).toEqual(["a,b"]);
});

test("a database with a location keeps its managed tables there", async () => {
  await run("CREATE DATABASE d LOCATION '~/d'", "CREATE TABLE d.t AS SELECT 1 AS a");
  expect(await run("SELECT * FROM parquet.`~/d/t`")).toEqual(["1"]);
  expect(await run("CREATE OR REPLACE TABLE d.t AS SELECT a + 1 AS a FROM d.t", "SELECT * FROM d.t")).toEqual(["2"]);
  await run("DROP DATABASE d CASCADE");
  expect(visible("d")).toEqual([]);
});

test.each([
  "CREATE TABLE t (`a b` INT NOT NULL COMMENT 'it\\'s', s STRUCT<`x y`: MAP<INT, ARRAY<DATE>>>, c CHAR(2) DEFAULT 'x', k INT) USING json OPTIONS (mode 'FAILFAST') PARTITIONED BY (k) COMMENT 'c' TBLPROPERTIES (p = 1)",
  "CREATE EXTERNAL TABLE t (a INT) PARTITIONED BY (k STRING) CLUSTERED BY (a) INTO 2 BUCKETS ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\001' NULL DEFINED AS '' LOCATION '~/t'",
  "CREATE VIEW t (a COMMENT 'one') COMMENT 'v' AS SELECT 1",
])("SHOW CREATE TABLE gives a statement that makes the same thing again: %s", async (sql) => {
  const [shown] = await run(sql, "SHOW CREATE TABLE t");
  const described = await run("DESCRIBE EXTENDED t");
  expect(await run(`DROP ${sql.includes("VIEW") ? "VIEW" : "TABLE"} t`, shown, "DESCRIBE EXTENDED t")).toEqual(
    described,
  );
});
