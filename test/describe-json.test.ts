/** The expected keys and values are those that Spark 4.1.2 gives. */
import { expect, test } from "vitest";
import { openSession, textOf } from "./support/sessions.js";

test("DESCRIBE EXTENDED … AS JSON gives a table's columns and storage, and a view's text", async () => {
  const session = openSession({ threads: 1 });
  const described = async (name) => JSON.parse((await textOf(session, `DESCRIBE EXTENDED ${name} AS JSON`))[0][0]);
  await session.sql(`CREATE TABLE t (b DECIMAL(5, 2) DEFAULT 1 COMMENT 'x', m MAP<INT, ARRAY<TIMESTAMP>>, p STRING)
    USING parquet PARTITIONED BY (p) TBLPROPERTIES ('k' = 'v')`);
  await session.sql("CREATE VIEW v AS SELECT p FROM t");
  const array = { name: "array", element_type: { name: "timestamp_ltz" }, element_nullable: true };
  expect(await described("t")).toMatchObject({
    table_name: "t",
    namespace: ["default"],
    type: "MANAGED",
    provider: "parquet",
    table_properties: { k: "v" },
    partition_columns: ["p"],
    columns: [
      { name: "b", type: { name: "decimal", precision: 5, scale: 2 }, nullable: true, comment: "x", default: "1" },
      { name: "m", type: { name: "map", key_type: { name: "int" }, value_type: array, value_nullable: true } },
      { name: "p", type: { name: "string", collation: "UTF8_BINARY" } },
    ],
  });
  expect(await described("v")).toMatchObject({
    type: "VIEW",
    view_text: "SELECT p FROM t",
    view_schema_mode: "COMPENSATION",
  });
});
