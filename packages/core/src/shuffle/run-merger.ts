import type { MapOutputWriter } from "./map-output-writer.js";
import type { PartitionFrame } from "./run-layout.js";
import { SpillFile } from "./spill-file.js";
import type { TaskIo } from "./task-io.js";

/** Spills runs that are ordered by partition, and merges them with the last run by copying bytes. */
export class RunMerger {
  private readonly spilled: SpillFile;

  constructor(
    private readonly io: TaskIo,
    private readonly output: MapOutputWriter,
  ) {
    this.spilled = new SpillFile(io);
  }

  spill(run: readonly PartitionFrame[]): void {
    const { output } = this;
    output.recorder.time("spill", () => {
      for (const frame of run) if (!output.offer(frame.partition, frame)) this.spilled.add(frame.partition, frame);
    });
    if (!output.isInMemory) this.io.metrics.spills++;
  }

  merge(lastRun: readonly PartitionFrame[]): void {
    const { output, spilled } = this;
    for (let partition = 0, next = 0; partition < output.partitions; partition++) {
      if (spilled.has(partition))
        output.recorder.time("merge", () => spilled.copyTo(partition, output.sinkFor(partition)));
      for (; next < lastRun.length && lastRun[next].partition === partition; next++)
        output.append(partition, lastRun[next]);
    }
  }

  release(): void {
    this.spilled.discard();
  }
}
