import {
  type EngineListener,
  EventLog,
  type Failure,
  type PlanNode,
  type TaskMetrics,
  type WriterKind,
} from "@spillway/core/events";

/** A made-up stage. Left as it is, it is healthy. */
export interface StageSketch {
  tasks?: number;
  taskTime?: number;
  writer?: WriterKind;
  partitions?: number;
  /** What each task gives to the writer, and what comes out. */
  write?: { inputRows: number; rows: number; bytes: number };
  metrics?(index: number): Partial<TaskMetrics>;
  /** The first attempts of the first tasks fail with these causes. */
  failures?: Failure["cause"][];
}

export interface RunSketch {
  name?: string;
  sql?: string;
  conf?: Record<string, string>;
  workers?: number;
  queries?: number;
  /** The last reads all the others, through an operator of this name and detail. */
  reader?: [name: string, detail: string];
  stages: StageSketch[];
}

/** Writes a log of a run that never happened, through the real event log, for tests and benchmarks. */
export function writeRun(directory: string, sketch: RunSketch): EventLog {
  const { name = "Sketch", conf = {}, workers = 2, queries = 1 } = sketch;
  const log = new EventLog({ directory, appName: name, conf, retention: { maxLogs: Infinity, maxBytes: Infinity } });
  const run = new SketchedRun(log.listener, sketch, workers);
  for (let queryId = 0; queryId < queries; queryId++) run.query(queryId);
  log.close();
  return log;
}

class SketchedRun {
  /** Early enough that the run is over by the time that its log is closed. */
  private time = Date.now() - 86_400_000;
  private nextStageId = 0;
  private nextTaskId = 0;

  constructor(
    private readonly emit: EngineListener,
    private readonly sketch: RunSketch,
    private readonly workers: number,
  ) {
    for (let workerId = 1; workerId <= workers; workerId++) emit({ kind: "worker-added", time: this.time, workerId });
  }

  query(queryId: number): void {
    const { stages, sql = "select 1", conf = {}, reader: [name, detail] = ["Project", ""] } = this.sketch;
    const last = stages.length - 1;
    const children = stages.slice(0, last).map(
      (stage, id): PlanNode => ({
        id,
        name: "Exchange",
        detail: "",
        planStage: id,
        shuffle: shuffleOf(stage),
        children: [],
      }),
    );
    const root = { id: last, name, detail, planStage: last, children };
    this.emit({ kind: "query-start", time: this.time, queryId, sql, conf, plan: { root, text: `${name} ${detail}` } });
    for (const [planStage, stage] of stages.entries()) this.stage(queryId, planStage, stage);
    this.emit({ kind: "query-end", time: this.time, queryId });
  }

  private stage(queryId: number, planStage: number, stage: StageSketch): void {
    const { tasks = 4, taskTime = 400, failures = [] } = stage;
    const ids = { queryId, stageId: this.nextStageId++, stageAttempt: 0 };
    const shuffle = shuffleOf(stage);
    const start = {
      ...ids,
      time: this.time,
      planStage,
      name: `Step ${planStage}`,
      taskCount: tasks,
      parentStageIds: [],
    };
    this.emit({ kind: "stage-start", ...start, shuffle: shuffle && { ...shuffle, shuffleId: ids.stageId } });
    for (let index = 0; index < tasks; index++) {
      const cause = failures[index];
      const workerId = 1 + (index % this.workers);
      const attempt = (number: number, outcome: { failure: Failure } | { metrics: TaskMetrics }) => {
        const task = { ...ids, taskId: this.nextTaskId++, index, attempt: number, workerId };
        const launchTime = this.time;
        this.emit({ kind: "task-start", time: launchTime, ...task });
        this.time += "metrics" in outcome ? outcome.metrics.runTime : 1;
        this.emit({ kind: "task-end", time: this.time, launchTime, ...task, ...outcome });
      };
      if (cause) attempt(0, { failure: { cause, code: "TASK_FAILED", message: `Block ${index} is <b>away</b>` } });
      attempt(cause ? 1 : 0, { metrics: { ...metricsOf(stage, planStage, taskTime), ...stage.metrics?.(index) } });
    }
    const partitionBytes = shuffle && Array.from({ length: shuffle.partitions }, (_, partition) => 1000 + partition);
    this.emit({ kind: "stage-end", time: this.time, ...ids, partitionBytes });
  }
}

function shuffleOf({ writer, partitions = 8 }: StageSketch): PlanNode["shuffle"] {
  return (
    writer && { writer, reason: "as sketched", partitioner: "hash", partitions, mapSideCombine: writer === "sort" }
  );
}

function metricsOf(
  { writer, write = { inputRows: 500_000, rows: 50_000, bytes: 2 ** 20 } }: StageSketch,
  nodeId: number,
  runTime: number,
): TaskMetrics {
  const phases = { partition: 2, combine: 0, sort: 0, encode: 3, spill: 0, open: 1, write: 4, merge: 1 };
  return {
    runTime,
    peakMemoryBytes: 8 * 2 ** 20,
    inputBytes: writer ? 16 * 2 ** 20 : 0,
    inputRows: writer ? write.inputRows : 0,
    outputBytes: 0,
    outputRows: 0,
    spills: 0,
    memoryBytesSpilled: 0,
    diskBytesSpilled: 0,
    shuffleReadBlocks: writer ? 0 : 4,
    shuffleReadBytes: writer ? 0 : 2 ** 20,
    shuffleReadRows: writer ? 0 : write.rows,
    shuffleWrite: writer && { ...write, writeTime: 6, phases, tempFiles: 0, storage: "file" },
    operators: { [nodeId]: { rows: write.rows, time: runTime / 2 } },
  };
}
