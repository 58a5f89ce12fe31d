/**
 * Thins the input of a ranking of which only the first rows of each partition are wanted. It remembers each group's best
 * values of the first sort key, and drops a row when enough others are strictly better. It holds no rows, so some that
 * will not be wanted get through, and the window and its filter still decide.
 */
import type { GroupLimitOperator } from "../../../base/plan/stage-plan.js";
import { BATCH_ROWS, type Batch, type BytesColumn, type Column } from "../../../data/columns/column.js";
import { ordinalsOf, RowGatherer } from "../../../data/columns/gather.js";
import type { Reservation } from "../../../data/memory/task-memory.js";
import { Projection } from "../../../expression/codegen/projection.js";
import { GroupKeys } from "../aggregate/group-keys.js";
import type { Pipeline, TaskContext } from "../context.js";

/** With more groups, or more values to remember, looking them up costs more than it saves, and all further rows pass. */
const MAX_GROUPS = 2 ** 16;
const MAX_VALUES = 2 ** 18;

export function groupLimitPipeline(operator: GroupLimitOperator, input: Pipeline, task: TaskContext): Pipeline {
  const leaders = new GroupLeaders(operator, task);
  return function* (slice) {
    for (const batch of input(slice)) {
      const thinned = leaders.thin(batch);
      if (thinned.length > 0) yield thinned;
    }
  };
}

class GroupLeaders {
  private readonly memory: Reservation;
  private readonly projection: Projection;
  private readonly keys: GroupKeys;
  private readonly gatherer: RowGatherer;
  private readonly groups: Int32Array;
  private readonly kept: Int32Array;
  /** Each row's sort key, as a number that is lower for a better row. */
  private readonly scores = new Float64Array(BATCH_ROWS);
  /** For each group, a heap of its `limit` best scores with the worst of them first. */
  private heaps = new Float64Array(0);
  private hasGivenUp = false;

  constructor(
    private readonly operator: GroupLimitOperator,
    { kernels, memory }: TaskContext,
  ) {
    const types = operator.partitionBy.map((key) => key.type);
    this.groups = kernels.scope.array(Int32Array);
    this.kept = kernels.scope.array(Int32Array);
    this.gatherer = new RowGatherer(ordinalsOf(operator.types), kernels.scope);
    this.memory = memory.reserve("group limit");
    this.projection = new Projection(kernels, operator.partitionBy, { asKeys: true });
    this.keys = new GroupKeys(kernels, types, this.memory);
  }

  thin(batch: Batch): Batch {
    if (this.hasGivenUp || !this.assignGroups(batch)) return batch;
    const { groups, scores, heaps, kept } = this;
    const { limit, column } = this.operator;
    this.score(batch.columns[column] as Exclude<Column, BytesColumn>, batch.length);
    // The whole batch is counted first, so that input that runs against the order is thinned too.
    for (let row = 0; row < batch.length; row++) {
      if (scores[row] < heaps[groups[row] * limit]) replaceWorst(heaps, groups[row] * limit, limit, scores[row]);
    }
    let count = 0;
    for (let row = 0; row < batch.length; row++) if (!(scores[row] > heaps[groups[row] * limit])) kept[count++] = row;
    return count === batch.length
      ? batch
      : { length: count, columns: this.gatherer.gather(batch.columns, kept, count) };
  }

  /** Finds each row's group and makes room for its heap. Returns false if that would take too much. */
  private assignGroups(batch: Batch): boolean {
    const { partitionBy, limit } = this.operator;
    if (partitionBy.length > 0) this.keys.assign(this.projection.apply(batch), this.groups, BATCH_ROWS);
    const needed = Math.max(1, this.keys.size) * limit;
    this.hasGivenUp = this.keys.size > MAX_GROUPS || needed > MAX_VALUES || this.memory.isFull;
    if (this.hasGivenUp) {
      this.memory.release();
      this.keys.clear();
    } else if (needed > this.heaps.length) {
      const grown = new Float64Array(Math.min(MAX_VALUES, 2 * needed)).fill(Number.POSITIVE_INFINITY);
      grown.set(this.heaps);
      this.heaps = grown;
    }
    return !this.hasGivenUp;
  }

  /** NaN, which is also how a column marks an integer past 2^53, neither beats a score nor is beaten. */
  private score({ values, nulls }: Exclude<Column, BytesColumn>, length: number): void {
    const { scores } = this;
    const { descending, nullsFirst } = this.operator;
    scores.set(values.subarray(0, length));
    if (descending) for (let row = 0; row < length; row++) scores[row] = -scores[row];
    const nullScore = nullsFirst ? Number.NEGATIVE_INFINITY : Number.POSITIVE_INFINITY;
    if (nulls) for (let row = 0; row < length; row++) if (nulls[row]) scores[row] = nullScore;
  }
}

function replaceWorst(heaps: Float64Array, start: number, size: number, score: number): void {
  let at = 0;
  for (let child = 1; child < size; child = 2 * at + 1) {
    if (child + 1 < size && heaps[start + child + 1] > heaps[start + child]) child++;
    if (heaps[start + child] <= score) break;
    heaps[start + at] = heaps[start + child];
    at = child;
  }
  heaps[start + at] = score;
}
