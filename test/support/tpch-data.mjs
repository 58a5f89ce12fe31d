import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sqlString } from "./duckdb.mjs";

const TPCH_TABLES = ["customer", "lineitem", "nation", "orders", "part", "partsupp", "region", "supplier"];

/**
 * Makes the TPC-H tables as Parquet under `root`, unless they are there. Returns their paths and the 22 queries, each
 * with the official answer where the scale has one.
 */
export async function tpchData(root, scale) {
  const folder = join(root, `tpch-sf${scale}`);
  if (!existsSync(folder)) {
    const staging = `${folder}.partial`;
    rmSync(staging, { recursive: true, force: true });
    mkdirSync(staging, { recursive: true });
    await generate(staging, scale);
    renameSync(staging, folder);
  }
  return {
    tables: Object.fromEntries(TPCH_TABLES.map((name) => [name, join(folder, `${name}.parquet`)])),
    queries: JSON.parse(readFileSync(join(folder, "queries.json"), "utf8")),
  };
}

async function generate(folder, scale) {
  const { DuckDBInstance } = await import("duckdb-tpch");
  // Past SF1 the tables outgrow the limit and spill.
  const instance = await DuckDBInstance.create(":memory:", {
    autoinstall_known_extensions: "false",
    memory_limit: "3GB",
    temp_directory: join(folder, "spill"),
  });
  const connection = await instance.connect();
  const rowsOf = async (sql) => (await connection.runAndReadAll(sql)).getRows();
  await connection.run(`call dbgen(sf = ${scale})`);
  for (const name of TPCH_TABLES) {
    await connection.run(`copy ${name} to ${sqlString(join(folder, `${name}.parquet`))} (format parquet)`);
    await connection.run(`drop table ${name}`);
  }
  const answers = new Map(await rowsOf(`select query_nr, answer from tpch_answers() where scale_factor = ${scale}`));
  const queries = (await rowsOf("select query_nr, query from tpch_queries()")).map(([number, sql]) => ({
    name: `q${number}`,
    sql,
    answer: answers.get(number),
  }));
  writeFileSync(join(folder, "queries.json"), JSON.stringify(queries, null, 2));
}

/** The rows of an official answer, as text. */
export function answerRows(answer) {
  const [, ...lines] = answer.replace(/\n$/, "").split("\n");
  return lines.map((line) => line.split("|"));
}
