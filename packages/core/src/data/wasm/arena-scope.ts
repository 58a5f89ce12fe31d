import { type ArrayType, BATCH_ROWS } from "../columns/column.js";
import { arena, wasm } from "./instance.js";
import { PooledBuffer } from "./pooled-buffer.js";

/**
 * The buffers in which one task's operators pass batches on. They lie in the arena, where kernels can reach them, so
 * nothing collects them: they are released together when the task ends. They are small, and outside the budget.
 */
export class ArenaScope {
  private readonly buffers = new Set<PooledBuffer>();
  private readonly arrays: ArrayBufferView[] = [];

  /** An empty buffer, which may grow. */
  buffer(): PooledBuffer {
    const buffer = new PooledBuffer();
    this.buffers.add(buffer);
    return buffer;
  }

  /** An array of zeros, by default with one for each row of a batch. */
  array<Values extends ArrayBufferView>(Type: ArrayType<Values>, length = BATCH_ROWS): Values {
    const array = this.uncleared(Type, length);
    wasm().clearBytes(array.byteOffset, array.byteLength);
    return array;
  }

  /** The same, for a user that writes each element before it reads it. */
  uncleared<Values extends ArrayBufferView>(Type: ArrayType<Values>, length = BATCH_ROWS): Values {
    const array = arena().allocateArray(Type, length);
    this.arrays.push(array);
    return array;
  }

  /** Releases one buffer early. Whatever a task makes again and again must do this. */
  drop(buffer: PooledBuffer): void {
    buffer.release();
    this.buffers.delete(buffer);
  }

  release(): void {
    for (const buffer of this.buffers) buffer.release();
    this.buffers.clear();
    for (const array of this.arrays.splice(0)) arena().freeArray(array);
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
