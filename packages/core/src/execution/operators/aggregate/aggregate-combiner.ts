import type { AggregateOperator } from "../../../base/plan/stage-plan.js";
import { BATCH_ROWS, type Batch } from "../../../data/columns/column.js";
import { ColumnStore } from "../../../data/columns/column-store.js";
import type { Reservation, TaskMemory } from "../../../data/memory/task-memory.js";
import type { KernelContext } from "../../../expression/codegen/emitter.js";
import type { Combiner } from "../../../shuffle/encoding.js";
import { GroupTable } from "./group-table.js";

/**
 * A table of more groups than this no longer fits the CPU's cache, so it may grow further only if that merges more
 * rows.
 */
const CACHED_GROUPS = 2 ** 16;
/**
 * When keys repeat at random, a growing table finds more and more of them already there, so each new group takes more
 * input rows than the last. If the table's second half did not take this many times the rows per group of its first,
 * keys are either far too many or arrive one after another, and a larger table would merge no more of them.
 */
const LEARNING_RATIO = 1.12;
/**
 * If a full table has more groups per input row than this, grouping saves too little, and is turned off for a while.
 */
const POOR_RATIO = 0.8;
const MAX_GROUPS = 2 ** 19;
/**
 * While grouping is off, runs are short enough for the CPU's cache, but long enough to give each partition a frame of a
 * useful size.
 */
const UNGROUPED_RUN_ROWS = 2 ** 16;
const UNGROUPED_FRAME_ROWS = 320;
/** Data changes, so grouping gets another try after this many runs without it. */
const UNGROUPED_RUNS = 64;

/** Partial aggregation, as the sort writer's combiner. It stops looking for equal keys while it finds too few. */
export class AggregateCombiner implements Combiner<Batch, Batch> {
  private readonly table: GroupTable;
  private readonly ungroupedMemory: Reservation;
  /** Holds the rows in place of the table while grouping is off. */
  private ungrouped: ColumnStore | undefined;
  private readonly ungroupedRunRows: number;
  private ungroupedRunsLeft = 0;
  private rows = 0;
  private firstHalf = { rows: 0, groups: 0 };

  constructor(
    private readonly kernels: KernelContext,
    private readonly aggregate: AggregateOperator,
    memory: TaskMemory,
    partitions: number,
  ) {
    this.ungroupedRunRows = Math.max(UNGROUPED_RUN_ROWS, partitions * UNGROUPED_FRAME_ROWS);
    this.table = new GroupTable(kernels, aggregate.keys, aggregate.accumulators, memory, aggregate.input.estimatedRows);
    this.ungroupedMemory = memory.reserve("ungrouped rows");
  }

  get isFull(): boolean {
    if (this.ungrouped) return this.ungroupedMemory.isFull || this.rows + BATCH_ROWS > this.ungroupedRunRows;
    const { size, memory } = this.table;
    return memory.isFull || size >= MAX_GROUPS || (size >= CACHED_GROUPS && !this.isLearning);
  }

  add(batch: Batch): void {
    if (this.ungrouped) this.ungrouped.appendBatch(this.table.ungrouped(batch));
    else this.table.add(batch);
    this.rows += batch.length;
    if (this.table.size <= CACHED_GROUPS / 2) this.firstHalf = { rows: this.rows, groups: this.table.size };
  }

  private get isLearning(): boolean {
    const { rows, groups } = this.firstHalf;
    return (this.rows - rows) / (this.table.size - groups) > (LEARNING_RATIO * rows) / groups;
  }

  contents(): Iterable<Batch> {
    return this.ungrouped?.batches() ?? this.table.contents();
  }

  clear(): void {
    const { table, ungroupedMemory } = this;
    if (this.ungrouped) this.ungroupedRunsLeft--;
    else if (table.size > 1 && table.size > this.rows * POOR_RATIO && this.kernels.fastPaths.take("ungrouped-rows"))
      this.ungroupedRunsLeft = UNGROUPED_RUNS;
    if (this.ungroupedRunsLeft === 0 || ungroupedMemory.isFull) {
      ungroupedMemory.release();
      this.ungrouped = undefined;
    }
    if (this.ungroupedRunsLeft > 0)
      this.ungrouped ??= new ColumnStore(this.aggregate.types, ungroupedMemory, BATCH_ROWS, { mayPack: true });
    this.ungrouped?.clear();
    table.clear();
    this.rows = 0;
  }
}
