import type { Batch } from "../../columns/column.js";
import type { TaskMemory } from "../../memory/task-memory.js";
import type { AggregateOperator } from "../../plan/stage-plan.js";
import type { Combiner } from "../../shuffle/encoding.js";
import { GroupTable } from "./group-table.js";

/** The table is judged when it outgrows the CPU's cache. */
const CACHED_GROUPS = 2 ** 16;
/** With this many groups per row so far, there are over a million keys, and the table would cost more than it saves. */
const HOPELESS_RATIO = 0.97;
/** A full table that did no better than this is not worth filling again. */
const POOR_RATIO = 0.8;
const MAX_GROUPS = 2 ** 21;
const UNGROUPED_RUN_ROWS = 2 ** 17;
/** Data changes, so grouping gets another try after this many runs without it. */
const UNGROUPED_RUNS = 16;

/** Partial aggregation, as the sort writer's combiner. It stops looking for equal keys while it finds too few. */
export class AggregateCombiner implements Combiner<Batch, Batch> {
  private readonly table: GroupTable;
  private rows = 0;
  private ungroupedRunsLeft = 0;

  constructor({ keys, accumulators }: AggregateOperator, memory: TaskMemory) {
    this.table = new GroupTable(keys, accumulators, memory);
  }

  get isFull(): boolean {
    const { size, memory } = this.table;
    if (memory.isFull) return true;
    if (this.ungroupedRunsLeft > 0) return size >= UNGROUPED_RUN_ROWS;
    return size >= MAX_GROUPS || (size >= CACHED_GROUPS && size > this.rows * HOPELESS_RATIO);
  }

  add(batch: Batch): void {
    if (this.ungroupedRunsLeft > 0) this.table.addUngrouped(batch);
    else this.table.add(batch);
    this.rows += batch.length;
  }

  contents(): Iterable<Batch> {
    return this.table.contents();
  }

  clear(): void {
    const { size } = this.table;
    if (this.ungroupedRunsLeft > 0) this.ungroupedRunsLeft--;
    else if (size > 1 && size > this.rows * POOR_RATIO) this.ungroupedRunsLeft = UNGROUPED_RUNS;
    this.table.clear();
    this.rows = 0;
  }
}
