import {
  formatBytes,
  formatCount,
  formatDuration,
  formatNanoseconds,
  type StageDetailRecord,
  type TaskFigure,
} from "@spillway/history/view";
import { figure, Table } from "../table";

const FIGURES: [title: string, figure: TaskFigure, format: (value: number) => string][] = [
  ["Duration", "duration", formatDuration],
  ["Run time", "executorRunTime", formatDuration],
  ["Scheduler delay", "schedulerDelay", formatDuration],
  ["Garbage collection", "jvmGcTime", formatDuration],
  ["Input", "inputBytes", formatBytes],
  ["Input records", "inputRecords", formatCount],
  ["Shuffle read", "shuffleReadBytes", formatBytes],
  ["Shuffle records read", "shuffleReadRecords", formatCount],
  ["Fetch wait", "shuffleFetchWaitTime", formatDuration],
  ["Shuffle write", "shuffleWriteBytes", formatBytes],
  ["Shuffle records written", "shuffleWriteRecords", formatCount],
  ["Shuffle write time", "shuffleWriteTime", formatNanoseconds],
  ["Output", "outputBytes", formatBytes],
  ["Spill from memory", "memoryBytesSpilled", formatBytes],
  ["Spill to disk", "diskBytesSpilled", formatBytes],
  ["Peak memory", "peakExecutionMemory", formatBytes],
];

export function TaskSummary({ quartiles }: Pick<StageDetailRecord, "quartiles">) {
  type Row = (typeof FIGURES)[number];
  const columns = ["Min", "25th percentile", "Median", "75th percentile", "Max"].map((title, at) => ({
    title,
    kind: "number" as const,
    cell: ([, name, format]: Row) => figure(quartiles[name]?.[at], format),
  }));
  return (
    <Table
      label="Task summary"
      rows={FIGURES.filter(([, name]) => quartiles[name])}
      empty="No task has succeeded."
      columns={[{ title: "Per task", cell: ([title]) => title }, ...columns]}
    />
  );
}
