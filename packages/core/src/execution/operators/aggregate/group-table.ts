import { SpillwayError } from "../../../base/errors.js";
import type { Expr } from "../../../base/plan/expression.js";
import type { AccumulatorCall } from "../../../base/plan/stage-plan.js";
import { sliceBatch } from "../../../data/columns/batch-bytes.js";
import { type Batch, TARGET_BATCH_BYTES } from "../../../data/columns/column.js";
import type { Reservation, TaskMemory } from "../../../data/memory/task-memory.js";
import type { KernelContext } from "../../../expression/codegen/emitter.js";
import { Projection } from "../../../expression/codegen/projection.js";
import { AccumulatorStates } from "./accumulator-states.js";
import { GroupKeys } from "./group-keys.js";

/** One group's values cannot be spilled, so they may exceed a task's share of the budget, but only this far. */
const MAX_UNSPILLABLE_BYTES = 2 ** 29;

/** Hash aggregation in memory: numbers each row's key, then updates that group's accumulators. */
export class GroupTable {
  readonly memory: Reservation;
  private readonly projection: Projection;
  private readonly groupKeys: GroupKeys;
  private readonly states: AccumulatorStates;
  private readonly groups: Int32Array;
  /**
   * The size to give the table when it is next filled. That is usually about its last size, and guessing it saves
   * rehashing.
   */
  private expectedGroups = 0;

  constructor(
    kernels: KernelContext,
    private readonly keys: readonly Expr[],
    accumulators: readonly AccumulatorCall[],
    private readonly task: TaskMemory,
    expectedRows = 0,
  ) {
    this.memory = task.reserve("aggregation");
    this.groups = kernels.scope.array(Int32Array);
    this.projection = new Projection(kernels, keys, { asKeys: true });
    this.groupKeys = new GroupKeys(
      kernels,
      keys.map((key) => key.type),
      this.memory,
    );
    this.states = new AccumulatorStates(kernels, accumulators, this.memory, {
      isOneGroup: keys.length === 0,
      expectedRows,
    });
    this.clear();
  }

  get size(): number {
    return this.states.groups;
  }

  add(batch: Batch): void {
    if (this.keys.length > 0) {
      const { groupKeys } = this;
      const expectedGroups = this.expectedGroups + batch.length;
      groupKeys.assign(this.projection.apply(batch), this.groups, expectedGroups);
      if (groupKeys.size > this.size) this.states.extend(groupKeys.size, expectedGroups);
    }
    this.update(batch);
  }

  /** What `contents` would give if each row were a group of its own. The table must be empty, and have keys. */
  ungrouped(batch: Batch): Batch {
    return { length: batch.length, columns: [...this.projection.apply(batch).columns, ...this.states.ofRows(batch)] };
  }

  /** Gives one row for each group: its keys, then the values of its accumulators. */
  *contents(): Generator<Batch> {
    if (this.keys.length === 0) yield { length: 1, columns: this.states.read(0, 1) };
    let first = 0;
    // Reading copies the accumulators' values, so long ones are read a few groups at a time.
    const step = Math.ceil((TARGET_BATCH_BYTES * this.size) / (this.states.boxedBytes + 1));
    for (const keys of this.groupKeys.batches()) {
      for (let from = 0; from < keys.length; from += step) {
        const { length, columns } = sliceBatch(keys, from, Math.min(keys.length, from + step));
        yield { length, columns: [...columns, ...this.states.read(first, length)] };
        first += length;
      }
    }
  }

  clear(): void {
    this.expectedGroups = this.memory.isFull ? 0 : Math.ceil(this.size * 1.05);
    this.states.clear();
    this.memory.release();
    this.groupKeys.clear();
    if (this.keys.length === 0) this.states.extend(1);
  }

  private update(batch: Batch): void {
    this.states.update(batch, this.groups);
    if (this.states.boxedBytes > this.task.quota + MAX_UNSPILLABLE_BYTES) {
      throw new SpillwayError(
        "UNABLE_TO_ACQUIRE_MEMORY",
        "The values that an aggregate collects for one group do not fit in memory. Raise the memory budget.",
      );
    }
  }
}
