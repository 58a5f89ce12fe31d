import { Projection } from "../codegen/projection.js";
import { limitBatchBytes } from "../columns/batch-bytes.js";
import { valueAt } from "../columns/boxing.js";
import { BATCH_ROWS, type Batch } from "../columns/column.js";
import { ColumnBuilder } from "../columns/column-builder.js";
import { RowGatherer } from "../columns/gather.js";
import type { GenerateOperator } from "../plan/stage-plan.js";
import type { Value } from "../types/value.js";
import type { Pipeline } from "./context.js";

export function generatePipeline(generate: GenerateOperator, input: Pipeline): Pipeline {
  const projection = new Projection([generate.array]);
  const gatherer = new RowGatherer(generate.output);
  const [positions, elements] = generate.types.slice(-2).map((type) => new ColumnBuilder(type));
  const rows = new Int32Array(BATCH_ROWS);

  function* flush(batch: Batch, length: number): Generator<Batch> {
    const repeated = gatherer.gather(batch.columns, rows, length);
    yield* limitBatchBytes([{ length, columns: [...repeated, positions.finish(), elements.finish()] }]);
    positions.reset();
    elements.reset();
  }

  return function* (slice) {
    for (const batch of input(slice)) {
      const [arrays] = projection.apply(batch).columns;
      let length = 0;
      for (let row = 0; row < batch.length; row++) {
        const items = (valueAt(generate.array.type, arrays, row) ?? []) as readonly Value[];
        const count = Math.max(items.length, generate.outer ? 1 : 0);
        for (let position = 0; position < count; position++) {
          rows[length] = row;
          positions.set(length, items.length > 0 ? position : null);
          elements.set(length, items[position] ?? null);
          if (++length < BATCH_ROWS) continue;
          yield* flush(batch, length);
          length = 0;
        }
      }
      if (length > 0) yield* flush(batch, length);
    }
  };
}
