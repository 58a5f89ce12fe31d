/** Operators that hold no more than the batch in hand. */

import type { Expr } from "../../base/plan/expression.js";
import type { FilterOperator, LimitOperator } from "../../base/plan/stage-plan.js";
import { sliceBatch } from "../../data/columns/batch-bytes.js";
import { ALL_ROWS, type Batch, batchRowsFor, type Column, TARGET_BATCH_BYTES } from "../../data/columns/column.js";
import { Gatherer } from "../../data/columns/gather.js";
import type { ArenaScope } from "../../data/wasm/arena-scope.js";
import type { KernelContext } from "../../expression/codegen/emitter.js";
import { Projection } from "../../expression/codegen/projection.js";
import type { Pipeline, TaskContext } from "./context.js";
import { Selector } from "./select/selector.js";

/** Makes a batch look like a scan's cursor, so that a filter and a scan can use the same `Selector`. */
class BatchSource {
  columns: readonly Column[] = [];
  private readonly gatherers: Gatherer[] = [];

  constructor(private readonly scope: ArenaScope) {}

  column(index: number, rows: Int32Array, count: number): Column {
    if (rows === ALL_ROWS) return this.columns[index];
    this.gatherers[index] ??= new Gatherer(this.scope);
    return this.gatherers[index].gather(this.columns[index], rows, count);
  }
}

export function filterPipeline(filter: FilterOperator, input: Pipeline, task: TaskContext): Pipeline {
  const selector = new Selector(filter, task);
  const source = new BatchSource(task.kernels.scope);
  return (slice) => filterBatches(input(slice), selector, source);
}

function* filterBatches(batches: Iterable<Batch>, selector: Selector, source: BatchSource): Generator<Batch> {
  for (const { columns, length } of batches) {
    source.columns = columns;
    const batch = selector.select(source, length);
    if (batch) yield batch;
  }
}

/**
 * Computes each list of expressions over every batch. A projection has one list; an expansion, as for ROLLUP, has
 * several.
 */
export function projectPipeline(
  kernels: KernelContext,
  lists: readonly (readonly Expr[])[],
  input: Pipeline,
): Pipeline {
  const maxRows = batchRowsFor(lists[0]?.length ?? 0);
  const projections = lists.map((expressions) => new Projection(kernels, expressions, { capacity: maxRows }));
  return (slice) => projectBatches(input(slice), projections, maxRows);
}

function* projectBatches(
  batches: Iterable<Batch>,
  projections: readonly Projection[],
  maxRows: number,
): Generator<Batch> {
  for (const batch of batches) {
    for (let index = 0; index < projections.length; index++) {
      for (let from = 0; from < batch.length; ) {
        const to = Math.min(batch.length, from + maxRows);
        const rest = to - from === batch.length ? batch : sliceBatch(batch, from, to);
        const part = projections[index].apply(rest, TARGET_BATCH_BYTES);
        from += part.length;
        yield part;
      }
    }
  }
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
