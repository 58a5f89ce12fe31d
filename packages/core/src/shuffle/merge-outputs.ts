import { join } from "node:path";
import { MapOutputWriter } from "./map-output-writer.js";
import type { MapStatus } from "./map-status.js";
import { quietly, ScratchFile } from "./scratch-file.js";
import type { TaskIo } from "./task-io.js";

/**
 * Copies the data files of several map outputs into one output, in which each partition's blocks lie together in map
 * order. It is committed as any output is, so a merge that is cut off is never seen. The reader verifies the frames.
 */
export function mergeOutputs(shuffleId: number, sources: readonly MapStatus[], io: TaskIo): MapStatus {
  const partitions = sources[0].lengths.length;
  const output = new MapOutputWriter(io, `shuffleMerged_${shuffleId}_${io.taskId}_0`, partitions, false);
  const files: ScratchFile[] = [];
  const positions = new Float64Array(sources.length);
  try {
    for (const { name } of sources) files.push(ScratchFile.open(join(io.directory, `${name}.data`)));
    for (let partition = 0; partition < partitions; partition++) {
      io.checkCancelled();
      const sink = output.sinkFor(partition);
      for (const [index, { lengths }] of sources.entries()) {
        sink.copy(files[index], positions[index], positions[index] + lengths[partition]);
        positions[index] += lengths[partition];
      }
    }
    return output.commit();
  } catch (error) {
    output.abort();
    throw error;
  } finally {
    for (const file of files) quietly(() => file.close());
  }
}
