import { SpillwayError } from "../base/errors.js";
import { poolForBudget } from "../data/memory/budget.js";
import { TaskMemory, workingBytesPerTask } from "../data/memory/task-memory.js";
import { releaseKernelInputs } from "../data/wasm/kernel-inputs.js";
import type { OperatorIo } from "../execution/operators/context.js";
import { cancelledError } from "../execution/scheduler/failures.js";
import { DEFAULT_EXECUTION_SETTINGS } from "../execution/scheduler/query.js";
import { ScratchFolder } from "../execution/scheduler/scratch-folder.js";
import { taskKernels } from "../expression/functions/registry.js";
import type { ShuffleSettings } from "../shuffle/settings.js";
import { ShuffleManager } from "../shuffle/shuffle-manager.js";
import { emptyTaskMetrics } from "../shuffle/task-io.js";
import type { RecordOptions, RecordReport, ShuffleReport } from "./options.js";

const DEFAULT_PARTITIONS = 64;
const MAX_PARTITIONS = 2 ** 20;
/** How long the work may keep the event loop to itself. */
const TURN_MS = 20;

function checkWhole(name: string, value: number, min: number, max = Number.MAX_SAFE_INTEGER): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw new SpillwayError("INVALID_CONF_VALUE", `${name} must be a whole number from ${min} to ${max}, not ${value}.`);
}

function settingsOf(options: RecordOptions): ShuffleSettings {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const settings: ShuffleSettings = { ...DEFAULT_EXECUTION_SETTINGS, ...Object.fromEntries(given) };
  checkWhole("bypassMergeThreshold", settings.bypassMergeThreshold, 0);
  checkWhole("fileBufferBytes", settings.fileBufferBytes, 1);
  checkWhole("forceSpillRows", settings.forceSpillRows, 1);
  if (!["none", "lz4", "snappy"].includes(settings.compression))
    throw new SpillwayError("INVALID_CONF_VALUE", "compression must be none, lz4 or snappy.");
  return settings;
}

function releaseMemory({ memory, kernels }: Pick<RecordJob, "memory" | "kernels">): void {
  memory.releaseAll();
  kernels.scope.release();
}

/** Nothing collects the arena, so this frees the memory of an operation whose caller has dropped it half read. */
const abandoned = new FinalizationRegistry(releaseMemory);

/** The memory, files and signal of one operation. It runs on the calling thread, where the callbacks are. */
export class RecordJob implements OperatorIo {
  readonly kernels = taskKernels();
  readonly taskId: number;
  readonly metrics = emptyTaskMetrics();
  readonly manager = new ShuffleManager();
  readonly shuffles: ShuffleReport[] = [];
  readonly settings: ShuffleSettings;
  readonly partitions: number;
  readonly memory: TaskMemory;
  readonly signal: AbortSignal | undefined;
  private scratch: ScratchFolder | undefined;
  private readonly cleanUps: (() => void)[] = [];
  private isClosed = false;
  private turnEnd = 0;

  constructor(private readonly options: RecordOptions) {
    this.settings = settingsOf(options);
    this.partitions = checkWhole("partitions", options.partitions ?? DEFAULT_PARTITIONS, 1, MAX_PARTITIONS);
    const pool = poolForBudget(options.memoryBytes);
    this.taskId = pool.newTaskId();
    this.memory = new TaskMemory(pool, this.taskId, workingBytesPerTask(pool.bytes, 1));
    this.signal = options.signal;
    abandoned.register(this, { memory: this.memory, kernels: this.kernels }, this);
  }

  get directory(): string {
    this.scratch ??= new ScratchFolder(this.options.localDirectory);
    return this.scratch.path;
  }

  get report(): RecordReport {
    const { spills, memoryBytesSpilled, diskBytesSpilled } = this.metrics;
    return { shuffles: this.shuffles, peakMemoryBytes: this.memory.peak, spills, memoryBytesSpilled, diskBytesSpilled };
  }

  readonly checkCancelled = (): void => {
    if (this.signal?.aborted) throw cancelledError(this.signal.reason);
    if (!this.isClosed) return;
    const message = "These records are gone: read each group or partition before the loop over the result ends.";
    throw new SpillwayError("RESULT_CLOSED", message);
  };

  /** Lets timers, I/O and the signal run when they have waited long enough. */
  async breathe(): Promise<void> {
    if (performance.now() > this.turnEnd) {
      await new Promise(setImmediate);
      this.turnEnd = performance.now() + TURN_MS;
    }
    this.checkCancelled();
  }

  untilAborted(work: Promise<void>): Promise<void> {
    return new Promise((resolve, reject) => {
      this.onAbort(() => reject(cancelledError(this.signal?.reason)));
      work.then(resolve, reject);
    });
  }

  onAbort(listener: () => void): void {
    this.signal?.addEventListener("abort", listener);
    this.onClose(() => this.signal?.removeEventListener("abort", listener));
  }

  onClose(cleanUp: () => void): void {
    this.cleanUps.push(cleanUp);
  }

  close(): void {
    this.isClosed = true;
    for (const cleanUp of this.cleanUps.splice(0)) cleanUp();
    abandoned.unregister(this);
    releaseMemory(this);
    releaseKernelInputs();
    this.scratch?.remove();
  }
}
