/** What a Node script would do to run one query with DuckDB: `node duckdb-once.mjs THREADS SQL [NAME=PATH]...` */
import { openDuckDb } from "../test/support/duckdb.mjs";

const [threads, sql, ...tables] = process.argv.slice(2);
const duckdb = await openDuckDb(Object.fromEntries(tables.map((table) => table.split(/=(.*)/s, 2))), { threads });
console.log(JSON.stringify(await duckdb.query(sql)));
