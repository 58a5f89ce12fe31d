import type { Batch } from "../../data/columns/column.js";
import { FetchFailedError } from "../../shuffle/block-resolver.js";
import type { MapStatus } from "../../shuffle/map-status.js";
import { removeQuietly } from "../../shuffle/scratch-file.js";
import { cancelledError, describeFailure } from "./failures.js";
import type { Query } from "./query.js";
import { QueryContext } from "./query-context.js";
import { type OpenStep, QuerySteps } from "./query-steps.js";
import { ResultDelivery } from "./result-delivery.js";
import type { Runtime } from "./runtime.js";
import type { Step } from "./step.js";
import type { TaskFailure, TaskOutcome } from "./task.js";
import { TaskLauncher } from "./task-launcher.js";

/**
 * Drives one query. After every change it launches tasks of the steps that the result still needs and whose inputs are
 * complete. Recovery follows from the same rule: a lost output makes its step incomplete, and so needed again.
 *
 * `QuerySteps` keeps the state of the steps, `TaskLauncher` runs their tasks, and `ResultDelivery` hands the rows to
 * the caller. Only the committed output of a result task is delivered, so a retry never repeats a row.
 */
export class DagScheduler {
  private readonly context: QueryContext;
  private readonly steps: QuerySteps;
  private readonly launcher: TaskLauncher;
  private readonly delivery: ResultDelivery;
  /** While there are any, no task is launched. Recovery begins when the running tasks have ended. */
  private readonly fetchFailures: TaskFailure[] = [];
  private error: unknown;
  private stopping: Promise<void> | undefined;
  private onIdle = () => {};
  private wakeCaller = () => {};

  constructor(runtime: Runtime, query: Query) {
    this.context = new QueryContext(runtime, query, (error) => {
      this.error ??= error;
      queueMicrotask(() => void this.stop());
    });
    this.steps = new QuerySteps(this.context);
    this.delivery = new ResultDelivery(this.steps.resultSpec.stage, this.context);
    this.launcher = new TaskLauncher(this.context, {
      describe: (failure) => this.steps.describe(failure),
      onEnd: (step, index, outcome) => this.advance(() => this.onTaskEnd(step, index, outcome)),
      onMergeEnd: (record) => this.advance(record),
    });
  }

  async *results(): AsyncGenerator<Batch, void, undefined> {
    const { context, delivery } = this;
    const { sql, conf, signal } = context.query;
    const plan = context.describe(context.query);
    context.emit({ kind: "query-start", time: Date.now(), queryId: context.queryId, sql, plan, conf });
    signal?.addEventListener("abort", this.cancel);
    try {
      if (signal?.aborted) void this.cancel();
      do {
        const output = await this.nextOutput();
        if (!output) break;
        const rowsBefore = delivery.rows;
        try {
          for (const batch of delivery.batchesOf(output)) {
            yield batch;
            if (this.error) throw this.error;
          }
          this.steps.result?.outputs.unregister(delivery.task++);
        } catch (error) {
          // A task whose output is unreadable can run again only if the caller has seen none of its rows.
          if (!(error instanceof FetchFailedError) || delivery.rows > rowsBefore) throw error;
          this.fetchFailures.push(describeFailure(error));
        }
      } while (!delivery.hasReachedLimit);
    } catch (error) {
      this.error ??= error;
      throw this.error;
    } finally {
      await this.stop();
    }
    if (this.error) throw this.error;
  }

  readonly cancel = (): Promise<void> => this.stop(cancelledError(this.context.query.signal?.reason));

  /** Waits for the output of the result task whose turn it is. Returns undefined after the last one. */
  private async nextOutput(): Promise<MapStatus | undefined> {
    const { steps, delivery } = this;
    this.advance(() => {});
    for (;;) {
      if (this.error) throw this.error;
      const step = steps.result;
      if (step?.isComplete && delivery.task === step.tasks?.length) return undefined;
      const output = this.fetchFailures.length === 0 ? step?.outputs.get(delivery.task) : undefined;
      if (output && (step?.isComplete || !steps.holdsResults)) return output;
      await new Promise<void>((resolve) => {
        this.wakeCaller = resolve;
      });
    }
  }

  /** Makes a change, and launches the tasks that it allows. An error in either ends the query. */
  private advance(change: () => void): void {
    try {
      change();
      if (!this.stopping) this.launchTasks();
    } catch (error) {
      void this.stop(error);
    }
    if (this.launcher.runningCount === 0) this.onIdle();
    this.wakeCaller();
  }

  private get hasFreeThread(): boolean {
    return this.launcher.runningCount < this.context.runtime.threads;
  }

  private launchTasks(): void {
    const { launcher, steps, delivery } = this;
    if (this.fetchFailures.length > 0) {
      if (launcher.runningCount > 0) return;
      steps.recover(this.fetchFailures.splice(0), delivery.rows > 0);
      if (!steps.result?.tasks) delivery.task = 0;
    }
    for (const step of this.context.query.settings.pushMerge ? steps.all() : []) {
      while (this.hasFreeThread && launcher.launchMerge(step));
    }
    for (const spec of steps.needed) {
      if (!this.hasFreeThread) return;
      const opened = steps.openIfReady(spec);
      if (opened) this.launchTasksOf(opened);
    }
  }

  private launchTasksOf({ step, inputs, isTiny, sharings }: OpenStep): void {
    const { steps } = this;
    // Result tasks run only a little ahead of the caller, so that rows do not pile up for a slow reader.
    const streams = step === steps.result && step.spec.stage.root.kind !== "write" && !steps.holdsResults;
    const lastTask = streams ? this.delivery.task + this.context.runtime.threads : Number.POSITIVE_INFINITY;
    for (let index = step.nextTask; index !== undefined && index <= lastTask; index = step.nextTask) {
      if (!this.hasFreeThread) return;
      step.takeTask();
      this.launcher.launch(step, index, inputs.workOf(step, index, sharings), isTiny);
    }
  }

  private onTaskEnd(step: Step, index: number, outcome: TaskOutcome): void {
    const { failure } = outcome;
    if (!failure) {
      this.steps.accept(step, index, outcome);
      if (step.isComplete && !this.stopping) this.steps.complete(step, this.launcher.runningCount > 0);
    } else if (failure.cause === "fetch") {
      this.fetchFailures.push(failure);
    } else if (!this.stopping) {
      this.steps.retry(step, index, failure);
    }
  }

  /** Ends the query, once: waits for its tasks to stop, then frees its memory and files. */
  private stop(error?: unknown): Promise<void> {
    if (this.stopping) return this.stopping;
    const { context, steps } = this;
    this.error ??= error;
    context.query.signal?.removeEventListener("abort", this.cancel);
    const idle = new Promise<void>((resolve) => {
      this.onIdle = resolve;
    });
    this.stopping = idle.then(() => {
      const failure = this.error ? steps.describe(describeFailure(this.error)) : undefined;
      steps.release(failure);
      removeQuietly(context.directory);
      const fastPaths = [...context.fastPaths.taken];
      context.emit({ kind: "query-end", time: Date.now(), queryId: context.queryId, failure, fastPaths });
    });
    this.launcher.cancelAll();
    if (this.launcher.runningCount === 0) this.onIdle();
    this.wakeCaller();
    return this.stopping;
  }
}
