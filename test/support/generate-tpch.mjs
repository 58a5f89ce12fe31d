/**
 * `node generate-tpch.mjs SCALE TABLE...` writes to the current folder. It runs as a process of its own because the
 * DuckDB with dbgen built in is an older one, and two versions of the library cannot be loaded together.
 */
import { writeFileSync } from "node:fs";
import { DuckDBInstance } from "duckdb-tpch";

const [scale, ...tables] = process.argv.slice(2);
// Past SF1 the tables outgrow the limit and spill.
const instance = await DuckDBInstance.create(":memory:", {
  autoinstall_known_extensions: "false",
  memory_limit: "3GB",
  temp_directory: "spill",
});
const connection = await instance.connect();
const rowsOf = async (sql) => (await connection.runAndReadAll(sql)).getRows();
await connection.run(`call dbgen(sf = ${scale})`);
for (const name of tables) {
  await connection.run(`copy ${name} to '${name}.parquet' (format parquet)`);
  await connection.run(`drop table ${name}`);
}
const answers = new Map(await rowsOf(`select query_nr, answer from tpch_answers() where scale_factor = ${scale}`));
const queries = (await rowsOf("select query_nr, query from tpch_queries()")).map(([number, sql]) => ({
  name: `q${number}`,
  sql,
  answer: answers.get(number),
}));
writeFileSync("queries.json", JSON.stringify(queries, null, 2));
