import { Readable } from "node:stream";
import { SpillwayError } from "../base/errors.js";
import { type ArrowBatch, arrowRows, isArrowBatch } from "./arrow-rows.js";
import type { RecordJob } from "./record-job.js";
import { RecordResult } from "./record-result.js";

/** Records, Arrow batches of them, or an Arrow table. A Node stream is an async iterable. */
export type RecordSource<Item> =
  ArrowBatch<Item> | Iterable<Item | ArrowBatch<Item>> | AsyncIterable<Item | ArrowBatch<Item>>;

class BatchedRecords<Item> implements AsyncIterable<Item> {
  constructor(private readonly source: Iterable<readonly Item[]> | AsyncIterable<readonly Item[]>) {}

  async *batches(): AsyncGenerator<readonly Item[]> {
    for await (const batch of this.source) {
      if (!Array.isArray(batch))
        throw new SpillwayError("INVALID_PARAMETER_VALUE", "Each batch given to fromBatches must be an array.");
      yield batch;
    }
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<Item> {
    for await (const batch of this.batches()) yield* batch;
  }

  close(): void {
    closeSource(this.source);
  }
}

/** A source of records that arrive in arrays. An operation waits once for each array, and not for each record. */
export function fromBatches<Item>(
  batches: Iterable<readonly Item[]> | AsyncIterable<readonly Item[]>,
): AsyncIterable<Item> {
  checkSource(batches);
  return new BatchedRecords(batches);
}

export function checkSource(source: unknown): void {
  if (Symbol.iterator in Object(source) || Symbol.asyncIterator in Object(source)) return;
  throw new SpillwayError("INVALID_PARAMETER_VALUE", "The records must be an iterable, async iterable or stream.");
}

/**
 * Gives each record to `add`, and calls `flush` whenever that returns true and at the end. An abort ends this at once,
 * even while the source is waiting.
 */
export async function consume<Item>(
  source: RecordSource<Item>,
  job: RecordJob,
  add: (record: Item) => boolean,
  flush: () => void,
): Promise<void> {
  async function pause(): Promise<void> {
    job.checkCancelled();
    flush();
    await job.breathe();
  }
  async function readSync(items: Iterable<unknown>): Promise<void> {
    job.checkCancelled();
    for (const item of items) {
      if (isArrowBatch(item)) await readSync(arrowRows(item));
      else if (add(item as Item)) await pause();
    }
  }
  async function readAsync(items: AsyncIterable<unknown>): Promise<void> {
    for await (const item of items) {
      job.checkCancelled();
      if (isArrowBatch(item)) await readSync(arrowRows(item));
      else if (add(item as Item)) await pause();
    }
  }
  async function readBatches(batches: AsyncIterable<Iterable<unknown>>): Promise<void> {
    for await (const batch of batches) await readSync(batch);
  }
  if (isArrowBatch(source)) await readSync([source]);
  else if (source instanceof BatchedRecords || source instanceof RecordResult)
    await job.untilAborted(readBatches(source.batches()));
  else if (Symbol.asyncIterator in Object(source)) await job.untilAborted(readAsync(source as AsyncIterable<unknown>));
  else await readSync(source as Iterable<unknown>);
  await pause();
}

/** A stream that is waiting, or was never reached, would otherwise keep its file or socket open. */
export function closeSource(source: unknown): void {
  if (source instanceof BatchedRecords) source.close();
  else if (source instanceof Readable && !source.readableEnded) source.destroy();
}
