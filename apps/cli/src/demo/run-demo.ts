import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import bytes from "bytes";
import { untilInterrupted } from "../interrupts.js";
import { writeOut } from "../output/stdout.js";
import { renderTable } from "../output/table.js";
import { type DemoRun, type Measurement, PARTITIONS, RUNS } from "./runs.js";
import { generateTables } from "./tables.js";

const count = (value: number) => Math.round(value).toLocaleString("en");
const time = (milliseconds: number) => `${count(milliseconds)} ms`;
const size = (value: number) => bytes.format(value, { decimalPlaces: 1, unitSeparator: " " }) ?? "";

const FIGURES: Readonly<Record<string, (measured: Measurement) => string>> = {
  Writer: (measured) => measured.writers.join(", "),
  "Result rows": (measured) => count(measured.rows),
  "Wall time": (measured) => time(measured.wallTime),
  "Map task time": (measured) => time(measured.mapTaskTime),
  "Write time": (measured) => time(measured.writeTime),
  "Shuffle size": (measured) => size(measured.shuffleBytes),
  "Peak memory, map task": (measured) => size(measured.peakMapTaskMemory),
  "Peak memory, process": (measured) => size(measured.peakProcessMemory),
  Spill: (measured) => size(measured.spilledBytes),
  "Failed tasks": (measured) => count(measured.failedTasks),
};

export function runDemo(): Promise<void> {
  return untilInterrupted(async (signal) => {
    const folder = await mkdtemp(join(tmpdir(), "spillway-demo-"));
    try {
      const tables = (await generateTables(folder, signal)).map(([name, rows]) => `${name} (${count(rows)} rows)`);
      await writeOut(`Generated ${tables.join(", ")}.\nCourses 101 and 103 are in 500,000 carts each.\n\n`);
      await writeOut(`Running each query in its own process, through files, at ${PARTITIONS} partitions.\n\n`);
      const measurements: Measurement[] = [];
      for (const run of RUNS) {
        signal.throwIfAborted();
        measurements.push(await measureInOwnProcess(run, folder));
      }
      await writeOut(report(measurements));
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  });
}

/** So that no run inherits another's optimised code or peak memory. */
async function measureInOwnProcess({ name }: DemoRun, folder: string): Promise<Measurement> {
  const args = [process.argv[1], "demo", "--run", name, "--data", folder];
  const { stdout } = await promisify(execFile)(process.execPath, args);
  return JSON.parse(stdout) as Measurement;
}

function report(measurements: readonly Measurement[]): string {
  const table = renderTable(
    [
      ["", ...RUNS.map((run) => run.title)],
      ...Object.entries(FIGURES).map(([label, figure]) => [label, ...measurements.map(figure)]),
    ],
    [false, ...RUNS.map(() => true)],
  );
  const notes = measurements.map(({ writers, reasons, deletedFile, repeatedMapTasks }, index) => {
    const note = deletedFile
      ? `${deletedFile} was deleted in mid-query. Map tasks run again: ${repeatedMapTasks}.`
      : `${writers.join(", ")} writer: ${reasons.join("; ")}.`;
    return `${`${RUNS[index].title}:`.padEnd(15)}${note}`;
  });
  return `${table}
${notes.join("\n")}

Write time counts only opening, writing and concatenating files, as in Spark. Map task time includes the sorting.
See these runs stage by stage with \`spillway history\`.
`;
}
