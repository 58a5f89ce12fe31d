import { BlockResolver } from "./block-resolver.js";
import type { Frame } from "./encoding.js";
import type { Block } from "./map-status.js";
import type { TaskIo } from "./task-io.js";

/** Streams the verified frames of blocks, in the order given, with at most one data file open. */
export class ShuffleReader {
  private readonly resolver: BlockResolver;

  constructor(private readonly io: TaskIo) {
    this.resolver = new BlockResolver(io.memory.pool, io.directory);
  }

  *read(blocks: Iterable<Block>): Generator<Frame> {
    const { metrics } = this.io;
    for (const block of blocks) {
      this.io.checkCancelled();
      metrics.shuffleReadBlocks++;
      metrics.shuffleReadBytes += block.bytes;
      for (const frame of this.resolver.frames(block)) {
        metrics.shuffleReadRows += frame.rows;
        yield frame;
      }
    }
  }
}
