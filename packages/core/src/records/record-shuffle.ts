import { type ShuffleWriteMetrics, WRITE_PHASES } from "../base/engine-event.js";
import type { Batch } from "../data/columns/column.js";
import { decodeRows } from "../execution/rows/row-decoder.js";
import { RowEncoding } from "../execution/rows/row-encoding.js";
import { BlockResolver } from "../shuffle/block-resolver.js";
import type { Chunk, Partitioner } from "../shuffle/encoding.js";
import { MapOutputTracker } from "../shuffle/map-output-tracker.js";
import { blocksOf } from "../shuffle/map-status.js";
import { openMapOutput, openMapWrite, type ShuffleHandle } from "../shuffle/shuffle-manager.js";
import { ShuffleReader } from "../shuffle/shuffle-reader.js";
import { SortWriter } from "../shuffle/sort-writer.js";
import { type TaskIo, WriteRecorder } from "../shuffle/task-io.js";
import { WriteProcessor } from "../shuffle/write-processor.js";
import type { ShuffleReport } from "./options.js";
import { RECORD_TYPES, type RecordBatchBuilder } from "./record-batch.js";
import type { RecordJob } from "./record-job.js";
import { closeSource, consume, type RecordSource } from "./record-source.js";
import { PendingPairs, type ReduceCombiner } from "./reduce-combiner.js";

/** The input is cut into map outputs of about this size, because committing one holds up the event loop. */
const MAP_OUTPUT_BYTES = 2 ** 27;

/** One input of an operation, written through the writer that the rule picks and read back by partition. */
export class RecordShuffle<Item, Value> {
  private readonly handle: ShuffleHandle;
  private readonly report: ShuffleReport;
  private readonly encoding = new RowEncoding(RECORD_TYPES);
  private outputs: MapOutputTracker | undefined;

  constructor(
    private readonly job: RecordJob,
    private readonly source: RecordSource<Item>,
    readonly builder: RecordBatchBuilder<Value>,
    private readonly partitioner: Partitioner<Batch>,
    mapSideCombine = false,
  ) {
    const { partitions, settings } = job;
    this.handle = job.manager.register(
      { partitions, mapSideCombine, relocatable: true },
      settings.bypassMergeThreshold,
    );
    this.report = {
      writer: this.handle.writer,
      reason: this.handle.reason,
      partitions,
      ...new WriteRecorder().metrics,
    };
    job.shuffles.push(this.report);
    job.onClose(() => closeSource(source));
  }

  write(this: RecordShuffle<Item, Item>, keyOf: (record: Item) => unknown): Promise<void> {
    const { builder, partitioner, encoding } = this;
    return this.writeWith(
      (io) => openMapWrite(this.handle, io, { partitioner, encoding }),
      (record) => builder.add(keyOf(record), record),
      () => builder.take(),
    );
  }

  writeCombined(
    combiner: ReduceCombiner<Value>,
    keyOf: (record: Item) => unknown,
    toValue: (record: Item) => Value,
  ): Promise<void> {
    const pending = new PendingPairs<Value>();
    return this.writeWith(
      (io) => {
        const output = openMapOutput(this.handle, io);
        return new WriteProcessor(output, new SortWriter(io, output, this.partitioner, this.encoding, combiner));
      },
      (record) => pending.add(keyOf(record), toValue(record)),
      () => pending.take(),
    );
  }

  /** Consecutive partitions. Each partition's records come in the order in which they were written. */
  *read(firstPartition: number, endPartition: number): Generator<Batch> {
    const { job } = this;
    job.checkCancelled();
    const blocks = this.outputs?.statuses().flatMap((status) => blocksOf(status, firstPartition, endPartition));
    yield* decodeRows(job.kernels, RECORD_TYPES, new ShuffleReader(job).read(blocks ?? []));
  }

  private async writeWith<Input extends Chunk>(
    open: (io: TaskIo) => WriteProcessor<Input>,
    add: (record: Item) => boolean,
    take: () => Input,
  ): Promise<void> {
    const { job, builder } = this;
    const { directory, settings, memory, metrics, checkCancelled } = job;
    const outputs = new MapOutputTracker(new BlockResolver(memory.pool, directory));
    this.outputs = outputs;
    job.onClose(() => outputs.clear());
    const openNext = () =>
      open({ taskId: memory.pool.newTaskId(), directory, settings, memory, metrics, checkCancelled });
    let writer = openNext();
    let bytesBefore = 0;
    const commit = () => {
      outputs.register(outputs.size, writer.commit());
      addMetrics(this.report, metrics.shuffleWrite as ShuffleWriteMetrics);
      bytesBefore = builder.totalBytes;
    };
    try {
      await consume(this.source, job, add, () => {
        writer.write(take());
        if (builder.totalBytes - bytesBefore < MAP_OUTPUT_BYTES) return;
        commit();
        writer = openNext();
      });
      commit();
    } finally {
      writer.stop();
    }
  }
}

function addMetrics(total: ShuffleWriteMetrics, part: ShuffleWriteMetrics): void {
  for (const name of ["bytes", "rows", "inputRows", "writeTime", "tempFiles"] as const) total[name] += part[name];
  for (const phase of WRITE_PHASES) total.phases[phase] += part.phases[phase];
  if (part.storage === "file") total.storage = "file";
}
