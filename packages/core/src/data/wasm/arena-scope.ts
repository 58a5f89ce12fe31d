import { type ArrayType, BATCH_ROWS } from "../columns/column.js";
import { PooledBuffer } from "./pooled-buffer.js";

/**
 * The buffers in which one task's operators pass batches on. They lie in the arena, where kernels can reach them, so
 * nothing collects them: they are released together when the task ends. They are small, and outside the budget.
 */
export class ArenaScope {
  private readonly buffers = new Set<PooledBuffer>();

  /** An empty buffer, which may grow. */
  buffer(): PooledBuffer {
    const buffer = new PooledBuffer();
    this.buffers.add(buffer);
    return buffer;
  }

  /** An array of zeros, by default with one for each row of a batch. */
  array<Values>(Type: ArrayType<Values>, length = BATCH_ROWS): Values {
    return this.buffer().zeroed(Type, length);
  }

  /** Releases one buffer early. Whatever a task makes again and again must do this. */
  drop(buffer: PooledBuffer): void {
    buffer.release();
    this.buffers.delete(buffer);
  }

  release(): void {
    for (const buffer of this.buffers) buffer.release();
    this.buffers.clear();
  }
}

/**
 * Gives a function for an integer array in the arena, with an element for each row of a batch, which is made on first use
 * and lasts as long as the thread. It is for what lives only during one call, and so can be shared by all callers.
 */
export function threadInts(): () => Int32Array {
  let array: Int32Array | undefined;
  return () => {
    array ??= new PooledBuffer().zeroed(Int32Array, BATCH_ROWS);
    return array;
  };
}
