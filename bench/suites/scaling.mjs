import { tpchData } from "../../test/support/tpch-data.mjs";
import { check, timeSpillway, withEngines } from "../measure.mjs";
import { formatRatio, formatTime } from "../report.mjs";

const COMPARISONS = [
  ...[1, 10].map((scale) => ({
    name: `threads${scale}`,
    label: `SF${scale} on 2 threads, then on 1`,
    setups: [
      { scale, threads: 2 },
      { scale, threads: 1 },
    ],
  })),
  { name: "data", label: "SF1, then SF10", setups: [{ scale: 1 }, { scale: 10 }] },
];

export async function scaling(options) {
  const rows = [];
  // The comparisons have setups in common, and each of those is measured once.
  const times = new Map();
  async function timeOf({ scale, threads = options.threads }) {
    const key = `${scale} on ${threads}`;
    if (!times.has(key)) times.set(key, await totalTime({ ...options, scale, threads }));
    return times.get(key);
  }
  for (const { name, label, setups } of COMPARISONS.filter(options.wants)) {
    const first = await timeOf(setups[0]);
    const second = await timeOf(setups[1]);
    rows.push([`${label} (\`${name}\`)`, formatTime(first), formatTime(second), formatRatio(second / first)]);
  }
  return {
    title: "Scaling of the TPC-H total",
    columns: ["Work", "First (ms)", "Second (ms)", "Second / first"],
    rows,
  };
}

async function totalTime(options) {
  const { tables, queries } = tpchData(options.data, options.scale * options.size);
  return withEngines(tables, options, async ({ session, duckdb }) => {
    let total = 0;
    for (const { name, sql } of queries) {
      const { time, results } = await timeSpillway(session, sql, options.runs);
      check(name, results, await duckdb.query(sql));
      total += time;
    }
    return total;
  });
}
