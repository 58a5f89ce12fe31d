import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Session } from "spillway";
import { afterAll, describe, expect, test } from "vitest";
import { findDifference } from "./support/compare-rows.mjs";
import { openDuckDb } from "./support/duckdb.mjs";
import { tpchData } from "./support/tpch-data.mjs";

const folder = mkdtempSync(join(tmpdir(), "spillway-tpch-"));
const { tables, queries } = tpchData(folder, 0.01);
const duckdb = await openDuckDb(tables);
const cases = [];
for (const { name, sql } of queries) cases.push({ name, sql, expected: await duckdb.query(sql) });
duckdb.close();

afterAll(() => rmSync(folder, { recursive: true }));

const variants = [200, 0].flatMap((threshold) =>
  [true, false].flatMap((broadcast) => [1, 2].map((threads) => ({ threshold, broadcast, threads }))),
);

describe.each(variants)(
  "threshold $threshold, broadcast $broadcast, $threads threads",
  ({ threshold, broadcast, threads }) => {
    const conf = {
      "spark.shuffle.sort.bypassMergeThreshold": threshold,
      ...(broadcast ? {} : { "spark.sql.autoBroadcastJoinThreshold": -1 }),
    };
    const session = new Session({ tables, conf, threads });
    afterAll(() => session.close());

    test.each(cases)("TPC-H $name matches DuckDB", async ({ sql, expected }) => {
      expect(findDifference(await (await session.sql(sql)).toText(), expected)).toBeUndefined();
    });
  },
);
