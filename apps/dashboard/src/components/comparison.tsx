import {
  type Comparison,
  formatBytes,
  formatCount,
  formatDuration,
  formatNanoseconds,
  type Pair,
  type RunTotals,
  type StageRecord,
  type StoredApplication,
} from "@spillway/history/view";
import type { ReactNode } from "react";
import { applicationPath, comparePath, stagePath } from "@/lib/paths";
import { engineName } from "./application-table";
import { Link } from "./link";
import { Section, WriterBadge } from "./parts";
import { stageNumber } from "./stage-table";
import { type Column, figure, Table } from "./table";
import { Time } from "./time";

type Format = (value: number) => string;
type StagePair = Pair<StageRecord | undefined>;

const SIDES = [0, 1] as const;
const LETTERS = ["A", "B"];
const TOTALS: [title: string, key: keyof RunTotals, format: Format][] = [
  ["Wall time", "wallTime", formatDuration],
  ["Task time", "taskTime", formatDuration],
  ["Write time", "writeTime", formatNanoseconds],
  ["Shuffled", "shuffleBytes", formatBytes],
  ["Peak task memory", "peakTaskMemory", formatBytes],
  ["Spill", "spilledBytes", formatBytes],
  ["Failed tasks", "failedTasks", formatCount],
];

function change(a: number, b: number): string {
  if (Math.abs(b - a) <= a / 200) return "same";
  if (a === 0 || b === 0) return "";
  return b > a * 2 ? `×${(b / a).toFixed(1)}` : `${b > a ? "+" : "−"}${Math.round((100 * Math.abs(b - a)) / a)}%`;
}

function Totals({ totals }: Pick<Comparison, "totals">) {
  return (
    <dl className="stats">
      {TOTALS.map(([title, key, format]) => (
        <div key={key}>
          <dt>
            {title} <span className="change">{change(totals[0][key], totals[1][key])}</span>
          </dt>
          {SIDES.map((side) => (
            <dd key={side} className="versus">
              <span className={`side side-${side}`}>{LETTERS[side]}</span> {figure(totals[side][key], format)}
              <span
                className={`bar side-${side}`}
                style={{ width: `${(100 * totals[side][key]) / Math.max(1e-9, totals[0][key], totals[1][key])}%` }}
              />
            </dd>
          ))}
        </div>
      ))}
    </dl>
  );
}

/** A cell with one line for each run. */
function both(
  title: string,
  kind: Column<StagePair>["kind"],
  line: (stage: StageRecord, side: 0 | 1) => ReactNode,
): Column<StagePair> {
  const cell = (pair: StagePair) =>
    SIDES.map((side) => {
      const stage = pair[side];
      return (
        <div key={side} className="line">
          {stage ? (
            line(stage, side)
          ) : (
            <span className="faint">{kind === "wide" ? `Not in run ${LETTERS[side]}` : "–"}</span>
          )}
        </div>
      );
    });
  return { title, kind, cell };
}

export function ComparisonView({ runs, comparison }: { runs: Pair<StoredApplication>; comparison: Comparison }) {
  return (
    <>
      <div className="columns">
        {SIDES.map((side) => (
          <div key={side} className="card run">
            <span className={`side side-${side}`}>{LETTERS[side]}</span>
            <div>
              <Link className="strong" href={applicationPath(runs[side].slug)}>
                {runs[side].name}
              </Link>
              <small>
                {engineName(runs[side])} · <Time value={runs[side].startTime} />
              </small>
            </div>
            <Link className="button" href={comparePath(runs[side === 0 ? 1 : 0].slug)}>
              Change
            </Link>
          </div>
        ))}
      </div>
      <Totals totals={comparison.totals} />
      <Section title="Settings that differ">
        <Table
          label="Settings that differ"
          rows={comparison.settings}
          empty="Both runs had the same settings."
          columns={[
            { title: "Key", cell: ({ key }) => <code className="setting-key">{key}</code> },
            ...SIDES.map(
              (side): Column<Comparison["settings"][number]> => ({
                title: `Run ${LETTERS[side]}`,
                kind: "wrap",
                cell: ({ values }) =>
                  values[side] === undefined ? <span className="faint">not set</span> : <code>{values[side]}</code>,
              }),
            ),
          ]}
        />
      </Section>
      <Section
        title="Stage by stage"
        note="Write time leaves out sorting and spilling, so it flatters the serialized and sort writers. Judge by wall time and memory."
      >
        <Table
          label="Stage by stage"
          rows={comparison.stages}
          empty="Neither run has a stage."
          columns={[
            both("Stage", "wide", (stage, side) => (
              <>
                <span className={`side side-${side}`}>{LETTERS[side]}</span>{" "}
                <Link href={stagePath(runs[side].slug, stage.stageId, stage.attempt)}>
                  {stageNumber(stage)} · {stage.label}
                </Link>
              </>
            )),
            both("Writer", undefined, (stage) => <WriterBadge shuffle={stage.shuffle} />),
            both("Tasks", "number", (stage) => formatCount(stage.numTasks)),
            both("Wall time", "number", (stage) => figure(stage.duration, formatDuration)),
            both("Write time", "number", (stage) => figure(stage.shuffleWriteTime, formatNanoseconds)),
            both("Shuffled", "number", (stage) => figure(stage.shuffleWriteBytes, formatBytes)),
            both("Peak memory", "number", (stage) => figure(stage.peakTaskMemory, formatBytes)),
            both("Spill", "number", (stage) => figure(stage.diskBytesSpilled, formatBytes)),
            both("Failed", "number", (stage) => figure(stage.numFailedTasks, formatCount)),
          ]}
        />
      </Section>
    </>
  );
}
