export const COMPARISON_COLUMNS = ["Work", "Spillway (ms)", "DuckDB (ms)", "Spillway / DuckDB"];

export const formatTime = (milliseconds) => milliseconds.toFixed(milliseconds < 100 ? 1 : 0);
export const formatRatio = (ratio) => `${ratio.toFixed(2)}×`;

/** A time is `undefined` when that engine ran out of memory. */
export function comparisonRow({ name, label = name, spillway, duckdb }) {
  if (duckdb === undefined) return [label, formatTime(spillway), "out of memory", ""];
  return [label, formatTime(spillway), formatTime(duckdb), formatRatio(spillway / duckdb)];
}

export function printTable({ title, columns, rows }) {
  const alignments = columns.map((_, index) => (index === 0 ? "---" : "--:"));
  console.log(`\n### ${title}\n`);
  for (const cells of [columns, alignments, ...rows]) console.log(`| ${cells.join(" | ")} |`);
}
