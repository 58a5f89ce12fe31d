import type { Failure, HotKey } from "../../base/engine-event.js";
import { operatorsOf } from "../../base/plan/stage-plan.js";
import { mergeHotKeys } from "../../shuffle/hot-keys.js";
import { MapOutputTracker, partitionSizes } from "../../shuffle/map-output-tracker.js";
import type { ShuffleHandle } from "../../shuffle/shuffle-manager.js";
import type { AdaptiveNote, PlannedTask } from "./planned-task.js";
import { PushMerger } from "./push-merger.js";
import type { QueryContext } from "./query-context.js";
import type { StepSpec } from "./step-graph.js";
import type { SharedObject, TaskProduct } from "./task.js";

const SHARING_NAMES = { table: "Build hash table", filter: "Build key filter", bounds: "Sample sort keys" };

/**
 * The state of one step across its attempts: which tasks are left, and what the finished ones made. The event log calls
 * every step a stage.
 */
export class Step {
  /** A table or filter that was made early is no stage of the event log, so a sharing step gets its id when it opens. */
  stageId: number | undefined;
  readonly handle: ShuffleHandle | undefined;
  readonly outputs: MapOutputTracker;
  readonly merger: PushMerger | undefined;
  tasks: readonly PlannedTask[] | undefined;
  shared: SharedObject | undefined;
  attempt = -1;
  isOpen = false;
  /**
   * Whether a task's output was dropped after later steps may have read it. If a rerun could give other rows, they must
   * run again too.
   */
  isRedone = false;
  readonly done = new Set<number>();
  /** These three count, for each task, its launches, its failures, and the times that its output was lost. */
  readonly launches: number[] = [];
  readonly failures: number[] = [];
  readonly losses: number[] = [];
  /** The tasks that have yet to be launched, as a stack: the next one is at the end. */
  private waiting: number[] = [];
  private readonly hotKeys = new Map<number, readonly HotKey[]>();

  constructor(
    readonly spec: StepSpec,
    private readonly context: QueryContext,
  ) {
    const { runtime, resolver } = context;
    const { settings } = context.query;
    const { output } = spec.stage;
    this.stageId = spec.sharing ? undefined : context.stageIdOf(spec.stage.id);
    this.outputs = new MapOutputTracker(resolver);
    if (output.kind !== "shuffle" || spec.sharing) return;
    const traits = {
      partitions: output.partitioner.partitions,
      mapSideCombine: output.mapSideCombine,
      relocatable: true,
    };
    this.handle = runtime.shuffles.register(traits, settings.bypassMergeThreshold);
    if (settings.pushMerge) this.merger = new PushMerger(this.outputs, resolver);
  }

  get isComplete(): boolean {
    return this.done.size === this.tasks?.length;
  }

  get nextTask(): number | undefined {
    return this.waiting.at(-1);
  }

  /** Starts an attempt at the tasks that are not done. */
  open(tasks: readonly PlannedTask[], parentStageIds: readonly number[]): void {
    const { handle } = this;
    const { stage, sharing } = this.spec;
    this.tasks = tasks;
    this.waiting = [...tasks.keys()].filter((index) => !this.done.has(index)).reverse();
    this.attempt++;
    this.isOpen = true;
    const operators = new Set(
      operatorsOf(stage.root)
        .map(({ kind }) => kind)
        .reverse(),
    );
    const name = sharing ? SHARING_NAMES[sharing.kind] : [...operators, stage.output.kind].join(" → ");
    const shuffle =
      handle && stage.output.kind === "shuffle" ? { ...handle, partitioner: stage.output.partitioner.kind } : undefined;
    const taskCount = this.waiting.length;
    this.context.emit({
      kind: "stage-start",
      ...this.eventFields(),
      planStage: stage.id,
      name,
      taskCount,
      parentStageIds,
      shuffle,
    });
  }

  takeTask(): void {
    this.waiting.pop();
  }

  retry(index: number): void {
    this.waiting.push(index);
  }

  accept(index: number, { status, shared, hotKeys }: TaskProduct): void {
    this.done.add(index);
    if (status) this.outputs.register(index, status);
    if (hotKeys) this.hotKeys.set(index, hotKeys);
    this.shared = shared;
    this.merger?.onMapDone(index, this.tasks?.length ?? 0);
  }

  /** Completes a sharing step with what the task of its broadcast stage has made. */
  acceptEarly(shared: SharedObject): void {
    this.tasks = [{ slices: [], bytes: 0 }];
    this.accept(0, { shared });
  }

  close(failure?: Failure): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    const { handle } = this;
    const summary = handle &&
      !failure && {
        partitionBytes: [...partitionSizes(this.outputs.statuses(), handle.partitions)],
        hotKeys: mergeHotKeys([...this.hotKeys.values()].flat()),
      };
    this.context.emit({ kind: "stage-end", ...this.eventFields(), failure, ...summary });
  }

  /** Marks a task as to be run again. */
  forget(index: number): void {
    this.outputs.unregister(index);
    this.merger?.forget(index);
    this.done.delete(index);
    this.isRedone = true;
  }

  /** Drops all that the tasks made. */
  release(): void {
    for (const index of this.done) this.forget(index);
    for (const extent of this.shared?.extents ?? []) this.context.runtime.pages.release(extent);
    this.shared = undefined;
  }

  /** Records a decision about this step in the event log. */
  note(note: AdaptiveNote): void {
    const { queryId } = this.context;
    this.context.emit({ kind: "adaptive-decision", time: Date.now(), queryId, planStage: this.spec.stage.id, ...note });
  }

  eventFields() {
    this.stageId ??= this.context.runtime.nextStageId++;
    return { time: Date.now(), queryId: this.context.queryId, stageId: this.stageId, stageAttempt: this.attempt };
  }
}
