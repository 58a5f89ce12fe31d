"use client";

import { rectY, ruleY } from "@observablehq/plot";
import { formatBytes, type SizeChart } from "@spillway/history/view";
import { Chart } from "./chart";

export function PartitionChart({
  label,
  chart,
  hotPartitions = [],
}: {
  label: string;
  chart: SizeChart;
  hotPartitions?: number[];
}) {
  const hotBars = new Set(hotPartitions.map((partition) => Math.floor(partition / chart.width)));
  const bars = chart.bars.map((bytes, at) => ({ bytes, first: at * chart.width, hot: hotBars.has(at) }));
  // Ticks are round numbers in binary units only if the axis counts in such a unit.
  const unit = 1024 ** Math.floor(Math.log2(Math.max(1, ...chart.bars)) / 10);
  const nameOf = (first: number) =>
    chart.width === 1 ? `Partition ${first}` : `The largest of partitions ${first}–${first + chart.width - 1}`;
  return (
    <Chart
      label={label}
      height={200}
      options={() => ({
        marginLeft: 64,
        x: { label: null, tickFormat: (value: number) => (Number.isInteger(value) ? String(value) : ""), tickSize: 0 },
        y: {
          grid: true,
          label: null,
          ticks: 4,
          tickSize: 0,
          tickFormat: (value: number) => formatBytes(Math.round(value * unit)),
        },
        marks: [
          rectY(bars, {
            x1: (bar) => bar.first - 0.42 * chart.width,
            x2: (bar) => bar.first + 0.42 * chart.width,
            y: (bar) => bar.bytes / unit,
            fill: (bar) => (bar.hot ? "var(--warn)" : "var(--accent)"),
            title: (bar) => `${nameOf(bar.first)}: ${formatBytes(bar.bytes)}`,
            tip: { pointer: "x", fill: "var(--surface)" },
          }),
          ruleY([0], { stroke: "var(--line)" }),
        ],
      })}
    />
  );
}
