import { batchesOf } from "../columns/column-builder.js";
import { writeFiles } from "../formats/registry.js";
import type { WriteOperator } from "../plan/stage-plan.js";
import type { Pipeline, Slice, TaskContext } from "./context.js";

/** Runs all of a task's slices into one set of files. */
export function writePipeline(
  write: WriteOperator,
  input: Pipeline,
  task: TaskContext,
  slices: readonly Slice[],
): Pipeline {
  function* allBatches() {
    for (const slice of slices) yield* input(slice);
  }
  return function* (slice) {
    if (slice !== slices[0]) return;
    const files = writeFiles(write.target, write.input.types, allBatches(), task);
    for (const { rows, bytes } of files) {
      task.metrics.outputRows += rows;
      task.metrics.outputBytes += bytes;
    }
    yield* batchesOf(
      write.types,
      files.map(({ path, rows }) => [path, rows]),
    );
  };
}
