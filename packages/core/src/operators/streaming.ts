/** Operators that hold no more than the batch in hand. */
import { Projection } from "../codegen/projection.js";
import { sliceBatch } from "../columns/batch-bytes.js";
import { ALL_ROWS, TARGET_BATCH_BYTES } from "../columns/column.js";
import { Gatherer } from "../columns/gather.js";
import type { Expr } from "../plan/expression.js";
import type { FilterOperator, LimitOperator } from "../plan/stage-plan.js";
import type { Pipeline, TaskContext } from "./context.js";
import { Selector } from "./selector.js";

export function filterPipeline(filter: FilterOperator, input: Pipeline, task: TaskContext): Pipeline {
  const selector = new Selector(filter, task.shared);
  const gatherers = filter.input.types.map(() => new Gatherer());
  return function* (slice) {
    for (const { columns, length } of input(slice)) {
      const column = (index: number, rows: Int32Array, count: number) =>
        rows === ALL_ROWS ? columns[index] : gatherers[index].gather(columns[index], rows, count);
      const batch = selector.select({ column }, length);
      if (batch) yield batch;
    }
  };
}

/** Gives each batch once per list of expressions. */
export function projectPipeline(lists: readonly (readonly Expr[])[], input: Pipeline): Pipeline {
  const projections = lists.map((expressions) => new Projection(expressions));
  return function* (slice) {
    for (const batch of input(slice)) {
      for (const projection of projections) {
        for (let from = 0; from < batch.length; ) {
          const part = projection.apply(sliceBatch(batch, from, batch.length), TARGET_BATCH_BYTES);
          from += part.length;
          yield part;
        }
      }
    }
  };
}

export function limitPipeline({ limit, offset }: LimitOperator, input: Pipeline): Pipeline {
  let toSkip = offset;
  let toGive = limit ?? Number.POSITIVE_INFINITY;
  return function* (slice) {
    if (toGive === 0) return;
    for (const batch of input(slice)) {
      const skipped = Math.min(toSkip, batch.length);
      const length = Math.min(toGive, batch.length - skipped);
      toSkip -= skipped;
      toGive -= length;
      if (length > 0) yield sliceBatch(batch, skipped, skipped + length);
      if (toGive === 0) return;
    }
  };
}
