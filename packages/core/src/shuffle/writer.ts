import type { Chunk } from "./encoding.js";

/** Takes one map task's records to a `MapOutputWriter`. */
export interface ShuffleWriter<Records extends Chunk> {
  write(records: Records): void;
  /** Hands over all that is still held. */
  finish(): void;
  /** Frees memory and temporary files. Idempotent; never throws. */
  release(): void;
}
