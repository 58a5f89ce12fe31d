import { FastPaths } from "../../base/fast-paths.js";
import type { PagePool } from "../../data/memory/page-pool.js";
import { reattachArrays } from "../../data/memory/portable.js";
import { TaskMemory } from "../../data/memory/task-memory.js";
import { releaseKernelInputs } from "../../data/wasm/kernel-inputs.js";
import { forgetReached } from "../../data/wasm/reach.js";
import { taskKernels } from "../../expression/functions/registry.js";
import { mergeOutputs } from "../../shuffle/merge-outputs.js";
import { emptyTaskMetrics } from "../../shuffle/task-io.js";
import type { OperatorIo } from "../operators/context.js";
import { cancelledError, describeFailure } from "./failures.js";
import { runSharing } from "./run-sharing.js";
import { runStage } from "./run-stage.js";
import type { Task, TaskOutcome, TaskProduct } from "./task.js";

/** Runs one attempt on this thread, to its end. Never throws, and leaves no working memory claimed. */
export function runTask(task: Task, pool: PagePool, isCancelled: () => boolean): TaskOutcome {
  const started = performance.now();
  const { taskId, directory, settings } = task;
  const memory = new TaskMemory(pool, taskId, task.quota);
  const metrics = emptyTaskMetrics();
  const checkCancelled = () => {
    if (isCancelled()) throw cancelledError();
  };
  const code = new Set<string>();
  const fastPaths = new FastPaths(task.usesFastPaths);
  const kernels = taskKernels(task.index, task.reportsCode ? (source) => code.add(source) : undefined, fastPaths);
  const io: OperatorIo = { taskId, directory, settings, memory, metrics, checkCancelled, kernels };
  try {
    return { ...runWork(task, io), metrics, code: [...code], fastPaths: [...fastPaths.taken] };
  } catch (error) {
    return { failure: describeFailure(error), metrics };
  } finally {
    memory.releaseAll();
    kernels.scope.release();
    releaseKernelInputs();
    forgetReached();
    metrics.peakMemoryBytes = memory.peak;
    metrics.runTime = performance.now() - started;
  }
}

function runWork(task: Task, io: OperatorIo): TaskProduct {
  const { work } = task;
  const { pool } = io.memory;
  switch (work.kind) {
    case "stage":
      return runStage({ ...work, shared: reattachArrays(work.shared, pool) }, task, io);
    case "sharing":
      return runSharing(work, io);
    case "merge":
      return { status: mergeOutputs(work.shuffleId, work.sources, io) };
  }
}
