import { adviseApplication, adviseWork } from "../advice/index.js";
import type {
  ApplicationRecord,
  EnvironmentRecord,
  ExecutorRecord,
  FailureRecord,
  Finding,
  JobRecord,
  PlanRecord,
  QueryRecord,
  StageDetailRecord,
  StageRecord,
  TaskRecord,
} from "../records.js";
import { buildPlanGraph, operatorsOf } from "./plan-graph.js";
import { summariseStage } from "./stages.js";
import { type LiveStage, type ReplayState, stageKey, type Work } from "./state.js";
import { guessRddShuffle, inferSqlShuffle } from "./writer.js";

/** The records that are new or different since the last call. They are live objects: use them before replaying more. */
export interface Changes {
  readonly application: ApplicationRecord;
  readonly environment?: EnvironmentRecord;
  readonly executors: ExecutorRecord[];
  readonly queries: QueryRecord[];
  readonly plans: PlanRecord[];
  readonly jobs: JobRecord[];
  readonly stages: StageRecord[];
  readonly stageDetails: StageDetailRecord[];
  readonly tasks: TaskRecord[];
  readonly failures: FailureRecord[];
  /** By scope. Each list replaces that scope's earlier one. */
  readonly findings: Map<string, Finding[]>;
}

/** Hands over what changed, and forgets what has finished. `final` says that the log has been read to its end. */
export function takeChanges(state: ReplayState, final: boolean): Changes {
  const { application, changed } = state;
  application.duration = (application.endTime ?? application.lastEventTime) - application.startTime;
  if (application.endTime !== null) application.status = application.failedWork > 0 ? "failed" : "succeeded";
  const changes: Changes = {
    application,
    environment: changed.environment,
    executors: [...changed.executors],
    queries: [],
    plans: [],
    jobs: [],
    stages: [],
    stageDetails: [],
    tasks: [...changed.tasks.values()],
    failures: [...changed.failures],
    findings: new Map([["application", adviseApplication(state)]]),
  };
  state.changed = { executors: new Set(), tasks: new Map(), failures: new Set() };
  for (const work of state.work.values()) {
    const finished = isFinished(work);
    if (work.changed || final) collectWork(state, work, changes, final || finished);
    if (finished) forget(state, work);
  }
  return changes;
}

function collectWork(state: ReplayState, work: Work, changes: Changes, final: boolean): void {
  work.changed = false;
  const { query } = work;
  const graph = query && buildPlanGraph(query, state.settings, final);
  for (const job of work.jobs) {
    if (job.changed) changes.jobs.push(job.record);
    job.changed = false;
  }
  for (const stage of work.stages) {
    if (!stage.changed && !(final && stage.record.status === "running")) continue;
    stage.changed = false;
    summariseStage(state, stage, final);
    decideWriter(state, stage);
    if (graph) stage.record.label = operatorsOf(graph, stage.record.stageId) || stage.record.label;
    changes.stages.push(stage.record);
    changes.stageDetails.push(stage.detail);
  }

  if (query && graph) {
    if (query.record.status === "running")
      query.record.duration = state.application.lastEventTime - query.record.startTime;
    changes.queries.push(query.record);
    changes.plans.push({ ...query.plan, graph });
  }
  const findings = adviseWork({
    engine: state.application.engine,
    settings: { ...state.settings, ...query?.plan.settings },
    queryId: query?.record.queryId ?? null,
    graph: graph ?? { nodes: [], edges: [] },
    stages: work.stages
      .filter(({ record }) => record.endTime !== null)
      .map(({ record, detail }) => ({ ...record, ...detail })),
  });
  changes.findings.set(work.scope, findings);
}

function decideWriter(state: ReplayState, stage: LiveStage): void {
  const { record, exchange, work } = stage;
  if (state.application.engine === "spark" && stage.writesShuffle) {
    record.shuffle =
      exchange && work.query
        ? inferSqlShuffle(exchange, work.query, state.settings)
        : guessRddShuffle(stage, state.settings);
  }
  if (record.attempt > 0) return;
  // A verdict can change while a stage runs, so the earlier one is taken back.
  if (stage.countedWriter) state.application[`${stage.countedWriter}Shuffles`]--;
  stage.countedWriter = record.shuffle?.certainty === "guess" ? "uncertain" : (record.shuffle?.writer ?? null);
  if (stage.countedWriter) state.application[`${stage.countedWriter}Shuffles`]++;
}

function isFinished({ query, jobs, stages }: Work): boolean {
  return (
    query?.record.status !== "running" &&
    jobs.every(({ record }) => record.status !== "running") &&
    stages.every(({ record }) => record.status !== "running" && record.numActiveTasks <= 0)
  );
}

function forget(state: ReplayState, work: Work): void {
  state.work.delete(work.scope);
  for (const { record } of work.stages) {
    state.stages.delete(stageKey(record.stageId, record.attempt));
    state.unrecovered.delete(record.stageId);
  }
}
