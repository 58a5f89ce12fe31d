import type { Failure } from "../../base/engine-event.js";
import { suitsCallingThread } from "./calling-thread.js";
import { distantScansOf } from "./distant-scans.js";
import { errorOf } from "./failures.js";
import { PageKeeper } from "./page-keeper.js";
import type { PlannedTask } from "./planned-task.js";
import type { Replanned, StageSize } from "./query.js";
import type { QueryContext } from "./query-context.js";
import { recoverFrom } from "./recovery.js";
import { isRepeatable } from "./repeatability.js";
import { Step } from "./step.js";
import { StepGraph, type StepSpec } from "./step-graph.js";
import { StepInputs } from "./step-inputs.js";
import type { SharedObject, StageWork, TaskFailure, TaskOutcome } from "./task.js";
import { planTasks } from "./task-planner.js";

/** A step that has an attempt under way. */
export interface OpenStep {
  readonly step: Step;
  readonly inputs: StepInputs;
  readonly isTiny: boolean;
  readonly sharings: StageWork["sharings"];
}

/**
 * The state of one query's steps: which of them the result still needs, which can start, and what the finished ones
 * hold. It runs nothing itself. The scheduler asks it what to launch, and tells it how each task ended.
 */
export class QuerySteps {
  private graph: StepGraph;
  /** The result, and the incomplete steps that it waits for, in running order. */
  needed: readonly StepSpec[];
  private readonly created = new Map<string, Step>();
  private readonly opened = new Map<Step, OpenStep>();
  /** The sizes of the finished stages, by stage id. */
  private readonly finished = new Map<number, StageSize>();
  private readonly keeper: PageKeeper;
  private usesFiles = false;
  /** Once a query is on the workers it stays there, because their code is warm and this thread's then need never be. */
  private usesWorkers = false;

  constructor(private readonly context: QueryContext) {
    this.keeper = new PageKeeper(context.runtime.pages);
    this.graph = new StepGraph(context.query.plan);
    this.needed = this.graph.needed(() => false);
  }

  get resultSpec(): StepSpec {
    return this.graph.result;
  }

  /** Undefined until the result's step has started. */
  get result(): Step | undefined {
    return this.created.get(this.graph.result.key);
  }

  /** Whether a lost file could still change the result's rows. If so, none is delivered until all are computed. */
  get holdsResults(): boolean {
    const { graph } = this;
    return this.usesFiles && [...graph.steps.values()].some((spec) => spec !== graph.result && !isRepeatable(spec));
  }

  all(): Iterable<Step> {
    return this.created.values();
  }

  /** Starts an attempt at the step, unless it has one. Returns undefined if it is complete or must wait for others. */
  openIfReady(spec: StepSpec): OpenStep | undefined {
    if (this.isComplete(spec.key) || !this.isReady(spec)) return undefined;
    const step = this.created.get(spec.key) ?? new Step(spec, this.context);
    this.created.set(spec.key, step);
    return this.opened.get(step) ?? this.open(step);
  }

  /** Records what a successful task made. */
  accept(step: Step, index: number, outcome: TaskOutcome): void {
    step.accept(index, outcome);
    this.keeper.accept(outcome.kept ?? []);
    for (const [key, shared] of Object.entries(outcome.madeEarly ?? {})) this.acceptEarly(key, shared);
    if (outcome.status && step !== this.result) this.usesFiles ||= outcome.status.memoryOffset === undefined;
  }

  /** Queues a failed task again. Throws if the fault is the query's own, or if the task has had all its attempts. */
  retry(step: Step, index: number, failure: TaskFailure): void {
    step.failures[index] = (step.failures[index] ?? 0) + 1;
    if (failure.cause === "user") throw errorOf(failure);
    if (step.failures[index] >= this.context.query.settings.maxTaskAttempts)
      throw errorOf(failure, step.failures[index]);
    step.retry(index);
  }

  /** Closes a step whose tasks are all done, lets the planner react to its size, and frees what is no longer needed. */
  complete(step: Step, isAnyTaskRunning: boolean): void {
    step.close();
    this.opened.delete(step);
    const { query } = this.context;
    if (step.spec.sharing?.kind === "table" && !step.shared?.table) {
      this.adopt(query.replanWithoutBroadcast?.(step.spec.stage.id, this.finished, this.startedStages()));
    } else if (!step.spec.sharing && step !== this.result) {
      const statuses = step.outputs.statuses();
      const total = (measure: "rows" | "rawBytes") => statuses.reduce((sum, status) => sum + status[measure], 0);
      this.finished.set(step.spec.stage.id, { rows: total("rows"), bytes: total("rawBytes") });
      this.adopt(query.replan?.(this.graph.plan, this.finished, this.startedStages()));
    }
    this.needed = this.graph.needed(this.isComplete);
    if (!isAnyTaskRunning)
      this.keeper.releaseUnless(this.needed.flatMap(({ stage, sharing }) => (sharing ? [] : stage)));
    // Outputs in files stay until the query ends, in case a later output is lost. Memory is too scarce for that.
    // A step that has started keeps its inputs even if a new plan has no use for it, because its tasks may be running.
    const users = [...this.needed, ...Array.from(this.opened.keys(), ({ spec }) => spec)];
    const inUse = new Set(users.flatMap(({ key, dependencies }) => [key, ...dependencies]));
    for (const [key, other] of this.created) {
      const holdsMemory = other.shared || other.outputs.statuses().some(({ extents }) => extents.length > 0);
      if (holdsMemory && other.isComplete && !inUse.has(key)) other.release();
    }
  }

  /** Makes the steps whose outputs were lost incomplete, and so needed again. No task may be running. */
  recover(failures: readonly TaskFailure[], hasDeliveredRows: boolean): void {
    this.closeAll(this.describe(failures[0]));
    const { graph, created: steps } = this;
    recoverFrom(failures, {
      graph,
      steps,
      maxAttempts: this.context.query.settings.maxStageAttempts,
      hasDeliveredRows,
    });
    this.needed = graph.needed(this.isComplete);
  }

  /** Ends every attempt and frees all memory. No task may be running. */
  release(failure: Failure | undefined): void {
    this.closeAll(failure);
    for (const step of this.created.values()) step.release();
    this.keeper.releaseUnless([]);
  }

  /** The failure as the event log has it, where a lost block is named by its shuffle. */
  describe({ cause, code, message, lost }: TaskFailure): Failure {
    if (!lost) return { cause, code, message };
    const source = [...this.created.values()].find(({ outputs }) =>
      outputs.statuses().some(({ mapId }) => mapId === lost.mapId),
    );
    return { cause, code, message, block: { shuffleId: source?.handle?.shuffleId ?? -1, ...lost } };
  }

  /** The planner may have dropped the step while the task ran. */
  private acceptEarly(key: string, shared: SharedObject): void {
    const spec = this.graph.steps.get(key);
    if (!spec || this.created.has(key)) {
      for (const extent of shared.extents) this.context.runtime.pages.release(extent);
      return;
    }
    const step = new Step(spec, this.context);
    this.created.set(key, step);
    step.acceptEarly(shared);
  }

  /** The tables and filters that are still to be made of a stage's rows. */
  private sharingsOf({ stage, sharing }: StepSpec): StageWork["sharings"] {
    if (sharing || stage.output.kind !== "broadcast") return undefined;
    const waiting = this.needed.flatMap((spec) =>
      spec.sharing && spec.stage.id === stage.id && !this.created.has(spec.key)
        ? [[spec.key, spec.sharing] as const]
        : [],
    );
    return waiting.length > 0 && this.context.fastPaths.take("early-sharing") ? Object.fromEntries(waiting) : undefined;
  }

  private readonly isComplete = (key: string): boolean => this.created.get(key)?.isComplete ?? false;

  private isReady({ key, dependencies }: StepSpec): boolean {
    const earlier = this.context.query.replan && !this.created.has(key) ? this.graph.waitsFor.get(key) : undefined;
    const isReadable = (input: string) => this.isComplete(input) && !this.created.get(input)?.merger?.isBusy;
    return dependencies.every(isReadable) && !this.needed.some((spec) => spec.key === earlier);
  }

  private open(step: Step): OpenStep {
    const { spec } = step;
    const { runtime, fastPaths } = this.context;
    const later = this.needed.flatMap(({ key, stage, sharing }) => (sharing || this.created.has(key) ? [] : stage));
    const reread = spec.sharing || !fastPaths.areOn ? {} : PageKeeper.rereadColumns(spec.stage, later);
    const inputs = new StepInputs(spec, this.created, this.keeper, reread, fastPaths);
    const tasks = step.tasks ?? this.planTasks(step, inputs);
    const isDistant = !spec.sharing && distantScansOf(spec.stage, this.context.query).length > 0;
    const mayStayHere = !isDistant && !this.usesWorkers;
    const isTiny = mayStayHere && suitsCallingThread(spec.stage, tasks) && fastPaths.take("calling-thread");
    this.usesWorkers ||= !isTiny;
    if (!isTiny && tasks.length > 1) runtime.workers.warmUp();
    const opened = { step, inputs, isTiny, sharings: tasks.length === 1 ? this.sharingsOf(spec) : undefined };
    this.opened.set(step, opened);
    const parentStageIds = [...new Set(spec.dependencies)].flatMap((key) => this.created.get(key)?.stageId ?? []);
    step.open(tasks, parentStageIds);
    return opened;
  }

  private planTasks(step: Step, inputs: StepInputs): PlannedTask[] {
    const { stage, sharing } = step.spec;
    if (sharing) return [{ slices: [], bytes: this.finished.get(stage.id)?.bytes ?? 0 }];
    const { runtime, query, fastPaths } = this.context;
    return planTasks(stage, {
      threads: runtime.threads,
      settings: query.settings,
      fastPaths,
      tables: query.tables,
      shared: inputs.shared,
      stageOf: (id) => this.graph.stageOf(id),
      outputsOf: (id) => inputs.outputsOf(id),
      note: (note) => step.note(note),
    });
  }

  private startedStages(): Set<number> {
    return new Set([...this.created.values()].map(({ spec }) => spec.stage.id));
  }

  private adopt(changed: Replanned | undefined): void {
    const { queryId } = this.context;
    if (!changed) return;
    this.graph = new StepGraph(changed.plan);
    const plan = this.context.describe(changed);
    for (const decision of changed.decisions) {
      this.context.emit({
        kind: "adaptive-decision",
        time: Date.now(),
        queryId,
        ...decision,
        plan,
      });
    }
  }

  private closeAll(failure: Failure | undefined): void {
    for (const step of this.opened.keys()) step.close(failure);
    this.opened.clear();
  }
}
