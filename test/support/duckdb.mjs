import { DuckDBInstance, DuckDBTypeId } from "@duckdb/node-api";

export const sqlString = (text) => `'${text.replaceAll("'", "''")}'`;

const FLOATING = [DuckDBTypeId.FLOAT, DuckDBTypeId.DOUBLE];

/** DuckDB with a view over each of the files in `tables`. */
export async function openDuckDb(tables = {}, options = {}) {
  const instance = await DuckDBInstance.create(":memory:", { autoinstall_known_extensions: "false", ...options });
  const connection = await instance.connect();
  for (const [name, path] of Object.entries(tables)) {
    await connection.run(`create view ${name} as select * from ${sqlString(path)}`);
  }
  return {
    connection,
    /** The rows as text, and which columns are floating-point. */
    async query(sql) {
      const reader = await connection.runAndReadAll(sql);
      return {
        rows: reader.getRows().map((row) => row.map((cell) => (cell === null ? null : String(cell)))),
        inexact: reader.columnTypes().map((type) => FLOATING.includes(type.typeId)),
      };
    },
    close() {
      connection.closeSync();
      instance.closeSync();
    },
  };
}
