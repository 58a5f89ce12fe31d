import { createRequire } from "node:module";
import { Worker } from "node:worker_threads";
import type { EngineListener } from "../../base/engine-event.js";
import type { PagePool, SharedPages } from "../../data/memory/page-pool.js";
import { wasmModule } from "../../data/wasm/instance.js";
import { cancelledError, describeFailure } from "./failures.js";
import type { Task, TaskOutcome } from "./task.js";

export interface WorkerSetup {
  readonly pages: SharedPages;
  /** Set to 1 to stop the running task. */
  readonly cancelled: Int32Array;
  readonly wasmModule: object;
}

export interface Submission {
  readonly task: Task;
  onStart(workerId: number): void;
  /** Called exactly once, after the task has stopped touching memory and files. */
  onEnd(outcome: TaskOutcome): void;
}

interface Thread {
  readonly id: number;
  readonly worker: Worker;
  readonly cancelled: Int32Array;
  current?: Submission;
  killTimer?: NodeJS.Timeout;
  idleTimer?: NodeJS.Timeout;
}

/** A task checks for cancellation between batches; one that is stuck within a batch is stopped with its thread. */
const CANCEL_GRACE_MS = 400;
/**
 * An arena never shrinks, so a thread that has needed more than this is ended once it has been idle for a while. Otherwise
 * each of several engines that share the default budget could keep its whole share of it.
 */
const MAX_IDLE_ARENA_BYTES = 2 ** 28;
const IDLE_MS = 2000;
/** Batches live in typed arrays, so a small young generation costs little and keeps each thread's footprint down. */
const YOUNG_GENERATION_MB = 6;

/** Threads that start when first needed, are replaced when they die, and keep the process alive only while busy. */
export class WorkerPool {
  private readonly threads = new Set<Thread>();
  private readonly queue: Submission[] = [];
  private nextWorkerId = 1;
  private isClosed = false;

  constructor(
    private readonly size: number,
    private readonly pages: PagePool,
    private readonly listener: EngineListener,
  ) {}

  submit(submission: Submission): void {
    this.queue.push(submission);
    this.dispatch();
  }

  cancel(submission: Submission): void {
    const queued = this.queue.indexOf(submission);
    if (queued >= 0) {
      this.queue.splice(queued, 1);
      submission.onEnd({ failure: describeFailure(cancelledError()) });
    }
    for (const thread of this.threads) {
      if (thread.current !== submission) continue;
      Atomics.store(thread.cancelled, 0, 1);
      thread.killTimer ??= setTimeout(() => this.kill(thread), CANCEL_GRACE_MS);
    }
  }

  /** Starts threads, by default all of them, ahead of work that will need them. */
  warmUp(count = this.size): void {
    while (!this.isClosed && this.threads.size < Math.min(count, this.size)) this.spawn();
  }

  async close(): Promise<void> {
    this.isClosed = true;
    const threads = [...this.threads];
    this.threads.clear();
    await Promise.all(threads.map(({ worker }) => worker.terminate()));
  }

  private dispatch(): void {
    while (this.queue.length > 0) {
      const idle = [...this.threads].find((thread) => !thread.current);
      if (!idle && this.threads.size >= this.size) return;
      const submission = this.queue.shift() as Submission;
      try {
        this.start(submission, idle ?? this.spawn());
      } catch (error) {
        // The system may refuse a thread, and this may be running in another thread's callback.
        const message = `A task could not be given to a worker: ${(error as Error).message}`;
        queueMicrotask(() => submission.onEnd({ failure: { cause: "worker-lost", code: "WORKER_LOST", message } }));
      }
    }
  }

  private start(submission: Submission, thread: Thread): void {
    clearTimeout(thread.idleTimer);
    Atomics.store(thread.cancelled, 0, 0);
    thread.worker.postMessage(submission.task);
    thread.current = submission;
    thread.worker.ref();
    submission.onStart(thread.id);
  }

  private spawn(): Thread {
    const setup: WorkerSetup = {
      pages: this.pages.shared,
      cancelled: new Int32Array(new SharedArrayBuffer(4)),
      wasmModule: wasmModule(),
    };
    // The caller's own flags, such as --input-type or a loader, would break or slow a worker.
    const worker = new Worker(createRequire(import.meta.url).resolve("#worker"), {
      workerData: setup,
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
    });
    const thread: Thread = { id: this.nextWorkerId++, worker, cancelled: setup.cancelled };
    let reason: string | undefined;
    worker.on("message", (outcome: TaskOutcome) => this.finish(thread, outcome));
    worker.on("error", (error: Error) => {
      reason = error.message;
    });
    worker.on("exit", (code) => this.bury(thread, reason ?? `it exited with code ${code}`));
    worker.unref();
    this.threads.add(thread);
    this.listener({ kind: "worker-added", time: Date.now(), workerId: thread.id });
    return thread;
  }

  private kill(thread: Thread): void {
    // An outcome that is already on its way must not make the dying thread look idle.
    thread.worker.removeAllListeners("message");
    void thread.worker.terminate();
  }

  private finish(thread: Thread, outcome: TaskOutcome): void {
    const submission = thread.current;
    clearTimeout(thread.killTimer);
    thread.killTimer = undefined;
    thread.current = undefined;
    thread.worker.unref();
    if ((outcome.arenaBytes ?? 0) > MAX_IDLE_ARENA_BYTES)
      thread.idleTimer = setTimeout(() => this.retire(thread), IDLE_MS).unref();
    submission?.onEnd(outcome);
    this.dispatch();
  }

  private retire(thread: Thread): void {
    if (!this.threads.delete(thread)) return;
    void thread.worker.terminate();
    const reason = "it was idle, and was ended to give its memory back";
    this.listener({ kind: "worker-lost", time: Date.now(), workerId: thread.id, reason });
  }

  private bury(thread: Thread, reason: string): void {
    if (!this.threads.delete(thread)) return;
    this.listener({ kind: "worker-lost", time: Date.now(), workerId: thread.id, reason });
    if (thread.current) this.pages.releaseTask(thread.current.task.taskId);
    const lost = {
      cause: "worker-lost",
      code: "WORKER_LOST",
      message: `Worker ${thread.id} died: ${reason}.`,
    } as const;
    this.finish(thread, { failure: thread.killTimer ? describeFailure(cancelledError()) : lost });
  }
}
