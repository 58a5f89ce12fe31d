import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const GENERATOR = fileURLToPath(new URL("generate-tpch.mjs", import.meta.url));
const TPCH_TABLES = ["customer", "lineitem", "nation", "orders", "part", "partsupp", "region", "supplier"];

/**
 * Makes the TPC-H tables as Parquet under `root`, unless they are there. Returns their paths and the 22 queries, each
 * with the official answer where the scale has one.
 */
export function tpchData(root, scale) {
  const folder = join(root, `tpch-sf${scale}`);
  if (!existsSync(folder)) {
    const staging = `${folder}.partial`;
    rmSync(staging, { recursive: true, force: true });
    mkdirSync(staging, { recursive: true });
    execFileSync(process.execPath, [GENERATOR, String(scale), ...TPCH_TABLES], { cwd: staging });
    renameSync(staging, folder);
  }
  return {
    tables: Object.fromEntries(TPCH_TABLES.map((name) => [name, join(folder, `${name}.parquet`)])),
    queries: JSON.parse(readFileSync(join(folder, "queries.json"), "utf8")),
  };
}

/** The rows of an official answer, as text. */
export function answerRows(answer) {
  const [, ...lines] = answer.replace(/\n$/, "").split("\n");
  return lines.map((line) => line.split("|"));
}
