import type { FastPaths } from "../../base/fast-paths.js";
import type { DataType } from "../../base/types/data-type.js";
import type { Batch } from "../../data/columns/column.js";
import type { KernelContext } from "../../expression/codegen/emitter.js";
import { taskKernels } from "../../expression/functions/registry.js";
import { type BlockResolver, FetchFailedError } from "../../shuffle/block-resolver.js";
import type { Frame } from "../../shuffle/encoding.js";
import type { MapStatus } from "../../shuffle/map-status.js";
import { decodeRows } from "../rows/row-decoder.js";

const READ_ATTEMPTS = 2;

/**
 * Decodes result tasks' outputs on the calling thread. The decoder copies each frame, so a caller may go on reading a
 * batch after cancelling has freed the query's pages.
 */
export class ResultReader {
  private readonly kernels: KernelContext;

  constructor(
    private readonly types: readonly DataType[],
    private readonly resolver: BlockResolver,
    fastPaths: FastPaths,
  ) {
    this.kernels = taskKernels(0, undefined, fastPaths);
  }

  read(status: MapStatus): Iterable<Batch> {
    return decodeRows(this.kernels, this.types, this.frames(status));
  }

  /** Reads again after an error, passing over the frames already given. */
  private *frames(location: MapStatus): Generator<Frame> {
    const block = { location, firstPartition: 0, endPartition: 1, bytes: location.lengths[0] };
    // Once a row is delivered the task cannot be run again, so a file is verified to its end first.
    if (location.memoryOffset === undefined) for (const _ of this.resolver.frames(block));
    for (let attempt = 1, given = 0; ; attempt++) {
      try {
        let seen = 0;
        for (const frame of this.resolver.frames(block)) {
          if (++seen <= given) continue;
          given++;
          yield frame;
        }
        return;
      } catch (error) {
        if (!(error instanceof FetchFailedError) || attempt === READ_ATTEMPTS) throw error;
      }
    }
  }
}
