/** Iterates over the items of chunks. An async generator would spend several promises on each item; this spends one. */
export function flatten<T>(chunks: AsyncGenerator<T[], void>): AsyncIterableIterator<T> {
  let chunk: T[] = [];
  let index = 0;
  let done = false;
  let refill: Promise<void> | undefined;

  async function fetchChunk(): Promise<void> {
    try {
      const result = await chunks.next();
      done ||= result.done === true;
      chunk = done ? [] : (result.value ?? []);
      index = 0;
    } finally {
      refill = undefined;
    }
  }

  function next(): Promise<IteratorResult<T>> {
    if (index < chunk.length) return Promise.resolve({ done: false, value: chunk[index++] });
    if (done) return Promise.resolve({ done: true, value: undefined });
    refill ??= fetchChunk();
    return refill.then(next);
  }

  return {
    next,
    async return() {
      done = true;
      chunk = [];
      await chunks.return();
      return { done: true, value: undefined };
    },
    [Symbol.asyncIterator]() {
      return this;
    },
  };
}
