import { Projection } from "../../codegen/projection.js";
import { BATCH_ROWS, type Batch } from "../../columns/column.js";
import { ColumnStore } from "../../columns/column-store.js";
import { SpillwayError } from "../../errors.js";
import { KeyKernels } from "../../hash/key-kernels.js";
import { KeyTable } from "../../hash/key-table.js";
import type { Reservation, TaskMemory } from "../../memory/task-memory.js";
import type { Expr } from "../../plan/expression.js";
import type { AccumulatorCall } from "../../plan/stage-plan.js";
import { AccumulatorStates } from "./accumulator-states.js";

/** One group's values cannot be spilled, so they may exceed a task's share of the budget, but only this far. */
const MAX_UNSPILLABLE_BYTES = 2 ** 29;

/** Hash aggregation in memory: numbers each row's key, then updates that group's accumulators. */
export class GroupTable {
  readonly memory: Reservation;
  private readonly projection: Projection;
  private readonly kernels: KeyKernels;
  private readonly states: AccumulatorStates;
  private readonly groups = new Int32Array(BATCH_ROWS);
  private readonly firstRows = new Int32Array(BATCH_ROWS);
  private table: KeyTable | undefined;
  private store: ColumnStore | undefined;
  /** The next filling is usually about as large as the last. */
  private expectedGroups = 0;

  constructor(
    private readonly keys: readonly Expr[],
    accumulators: readonly AccumulatorCall[],
    private readonly task: TaskMemory,
  ) {
    this.memory = task.reserve("aggregation");
    this.projection = new Projection(keys, { asKeys: true });
    this.kernels = new KeyKernels(keys.map(({ type }) => ({ type, nullsMatch: true })));
    this.states = new AccumulatorStates(accumulators, this.memory);
    this.clear();
  }

  get size(): number {
    return this.states.groups;
  }

  add(batch: Batch): void {
    if (this.keys.length > 0) {
      const keys = this.projection.apply(batch);
      this.table ??= KeyTable.create(this.kernels, this.memory, this.expectedGroups + BATCH_ROWS);
      this.table.insert(keys, this.groups);
      if (this.table.size > this.size) {
        this.keyStore().append(keys.columns, this.firstRows, this.findFirstRows(batch.length));
        this.states.extend(this.table.size, this.expectedGroups + BATCH_ROWS);
      }
    }
    this.update(batch);
  }

  /** What `contents` would give if each row were a group of its own. The table must be empty. */
  ungrouped(batch: Batch): Batch {
    return { length: batch.length, columns: [...this.projection.apply(batch).columns, ...this.states.ofRows(batch)] };
  }

  /** The keys, then the accumulators. */
  *contents(): Generator<Batch> {
    if (this.keys.length === 0) yield { length: 1, columns: this.states.read(0, 1) };
    let first = 0;
    for (const { length, columns } of this.store?.batches() ?? []) {
      yield { length, columns: [...columns, ...this.states.read(first, length)] };
      first += length;
    }
  }

  clear(): void {
    this.expectedGroups = this.memory.isFull ? 0 : Math.ceil(this.size * 1.05);
    this.states.clear();
    this.memory.release();
    this.table = undefined;
    this.store = undefined;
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

  private keyStore(): ColumnStore {
    this.store ??= new ColumnStore(
      this.keys.map((key) => key.type),
      this.memory,
      this.expectedGroups + BATCH_ROWS,
    );
    return this.store;
  }

  /** New groups are numbered in row order, so each one's first row is where the next number appears. */
  private findFirstRows(length: number): number {
    const { groups, firstRows, size } = this;
    let count = 0;
    for (let row = 0; row < length; row++) {
      firstRows[count] = row;
      count += Number(groups[row] === size + count);
    }
    return count;
  }
}
