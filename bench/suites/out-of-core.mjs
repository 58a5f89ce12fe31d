import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { datasets } from "../datasets.mjs";
import { formatTime } from "../report.mjs";

const BUDGET_MEGABYTES = 256;
const ROWS = 50_000_000;
const SUM = String((ROWS * (ROWS - 1)) / 2);

// In `wide`, `id` counts the rows, `k` is a permutation of it, and `note` ends in `k`.
const WORKS = [
  {
    name: "join",
    label: "Join of 50M × 50M rows",
    sql: "select count(*), sum(b.id), count_if(a.note >= b.note) + count_if(a.note < b.note), count_if(cast(right(b.note, 8) as bigint) = a.id) from wide a join wide b on a.id = b.k",
    expected: [String(ROWS), SUM, String(ROWS), String(ROWS)],
  },
  {
    name: "group",
    label: "GROUP BY into 50M groups",
    sql: "select count(*), sum(total), max(n) from (select note, sum(id) as total, count(*) as n from wide group by note) g",
    expected: [String(ROWS), SUM, "1"],
  },
  {
    name: "order",
    label: "ORDER BY of 50M rows",
    sql: "select k, id, note from wide order by note",
    orderedRows: ROWS,
  },
];

/** Each query runs in a process of its own, whose peak resident size is then the query's. */
export async function outOfCore({ data, threads, conf, wants }) {
  const rows = [];
  for (const work of WORKS.filter(wants)) {
    const session = { tables: await datasets(data, ["wide"]), threads, conf, memory: `${BUDGET_MEGABYTES}m` };
    const script = fileURLToPath(new URL("../out-of-core-once.mjs", import.meta.url));
    const output = execFileSync(process.execPath, [script, JSON.stringify({ session, ...work })]);
    const { time, peakBytes, writtenBytes } = JSON.parse(output);
    const megabytes = [writtenBytes, peakBytes].map((bytes) => Math.round(bytes / 2 ** 20));
    rows.push([`${work.label} (\`${work.name}\`)`, formatTime(time), ...megabytes]);
  }
  return {
    title: `2.9 GB of rows in a budget of ${BUDGET_MEGABYTES} MB, one run`,
    columns: ["Work", "Time (ms)", "Shuffled and spilled (MB)", "Peak RSS (MB)"],
    rows,
  };
}
