/** One task of a stage: its pipeline, into the writer that its output calls for. */

import type { TaskMetrics } from "../../base/engine-event.js";
import type { Expr } from "../../base/plan/expression.js";
import type { Operator, Partitioning } from "../../base/plan/stage-plan.js";
import { valueAt } from "../../data/columns/boxing.js";
import type { Batch } from "../../data/columns/column.js";
import { PageCache } from "../../data/memory/page-cache.js";
import type { KernelContext } from "../../expression/codegen/emitter.js";
import { Projection } from "../../expression/codegen/projection.js";
import { valueToText } from "../../expression/functions/index.js";
import { TaskPages } from "../../io/formats/kept-pages.js";
import type { Partitioner } from "../../shuffle/encoding.js";
import { HotKeySampler } from "../../shuffle/hot-keys.js";
import { MapOutputWriter } from "../../shuffle/map-output-writer.js";
import type { MapStatus } from "../../shuffle/map-status.js";
import { SequenceWriter } from "../../shuffle/sequence-writer.js";
import { openMapWrite } from "../../shuffle/shuffle-manager.js";
import { WriteProcessor } from "../../shuffle/write-processor.js";
import { AggregateCombiner } from "../operators/aggregate/aggregate-combiner.js";
import type { OperatorIo } from "../operators/context.js";
import { PipelineRunner } from "../operators/pipeline.js";
import { HashPartitioner } from "../partitioners/hash-partitioner.js";
import { RangePartitioner } from "../partitioners/range-partitioner.js";
import { RoundRobinPartitioner } from "../partitioners/round-robin-partitioner.js";
import { RowEncoding } from "../rows/row-encoding.js";
import { shareEarly } from "./run-sharing.js";
import type { StageWork, Task, TaskProduct } from "./task.js";

const MAX_KEY_TEXT = 200;

export function runStage(work: StageWork, task: Task, io: OperatorIo): TaskProduct {
  const pages = work.pages && new TaskPages(work.pages, io.memory);
  const usesCache = task.settings.cacheEnabled && task.usesFastPaths;
  const cache = usesCache ? new PageCache(io.memory.pool, task.taskId, task.queryNumber) : undefined;
  const runner = new PipelineRunner({ ...io, index: task.index, shared: work.shared, pages, cache }, work.slices);
  try {
    const { status, hotKeys } = writeOutput(runner, work, task, io);
    return { status, hotKeys, madeEarly: work.sharings && shareEarly(work, status, io), kept: pages?.added };
  } catch (error) {
    pages?.release();
    throw error;
  }
}

function writeOutput(
  runner: PipelineRunner,
  work: StageWork,
  task: Task,
  io: OperatorIo,
): TaskProduct & { status: MapStatus } {
  const { stage, handle } = work;
  const { kernels } = io;
  const { root, output } = stage;
  const encoding = new RowEncoding(root.types);
  if (output.kind !== "shuffle" || !handle) {
    const target = new MapOutputWriter(io, `${output.kind}_${stage.id}_${io.taskId}_0`, 1, true);
    const status = new WriteProcessor(target, new SequenceWriter(io, target, encoding)).writeAll(runner.batches(root));
    const isWrite = root.kind === "write" || root.kind === "encode";
    io.metrics.operators[stage.id] = { rows: isWrite ? io.metrics.outputRows : status.rows, time: 0 };
    if (isWrite) countWrittenRows(root, io.metrics);
    return { status };
  }
  const partial = output.mapSideCombine && root.kind === "aggregate" ? root : undefined;
  const keys = output.partitioner.kind === "hash" ? output.partitioner.keys : [];
  const sampler = new HotKeySampler(task.settings.revealHotKeys ? keyDescriber(kernels, keys) : undefined);
  const partitioner = partitionerFor(kernels, output.partitioner, work, task.index, sampler);
  const combiner = partial && new AggregateCombiner(kernels, partial, io.memory, handle.partitions);
  const status = openMapWrite(handle, io, { partitioner, encoding, combiner }).writeAll(
    runner.batches(partial?.input ?? root),
  );
  const { combine = 0, ...phases } = io.metrics.shuffleWrite?.phases ?? {};
  if (partial) io.metrics.operators[partial.id] = { rows: status.rows, time: combine };
  const time = Object.values<number>(phases).reduce((sum, phase) => sum + phase, 0);
  io.metrics.operators[stage.id] = { rows: status.rows, time };
  return { status, hotKeys: sampler.hottest() };
}

/** A write passes on a row for each file, or for each piece of one. People expect its count to be the rows written. */
function countWrittenRows({ id, kind }: Operator, { operators, outputRows, outputBytes }: TaskMetrics): void {
  const { rows: files = 0, time = 0 } = operators[id] ?? {};
  operators[id] = { rows: outputRows, time, written: kind === "write" ? { files, bytes: outputBytes } : undefined };
}

function partitionerFor(
  kernels: KernelContext,
  partitioning: Partitioning,
  work: StageWork,
  index: number,
  sampler: HotKeySampler,
): Partitioner<Batch> {
  switch (partitioning.kind) {
    case "hash":
      return new HashPartitioner(kernels, partitioning.partitions, partitioning.keys, { sampler });
    case "range":
      return new RangePartitioner(kernels, partitioning.partitions, partitioning.order, work.bounds ?? []);
    case "round-robin":
    case "single":
      return new RoundRobinPartitioner(partitioning.partitions, index);
  }
}

function keyDescriber(kernels: KernelContext, keys: readonly Expr[]): (batch: Batch, row: number) => string {
  const projection = new Projection(kernels, keys);
  return (batch, row) => {
    const values = projection.apply(batch).columns.map((column, index) => valueAt(keys[index].type, column, row));
    const texts = values.map((value, index) => (value === null ? "NULL" : valueToText(keys[index].type, value, "UTC")));
    return texts.join(", ").slice(0, MAX_KEY_TEXT);
  };
}
