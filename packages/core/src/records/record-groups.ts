import { BINARY } from "../base/types/data-type.js";
import { equalBytes, sameRange, viewOf } from "../data/columns/bytes.js";
import { ALL_ROWS, type Batch, type IntColumn } from "../data/columns/column.js";
import { RowGatherer } from "../data/columns/gather.js";
import { RunSpill } from "../execution/operators/row-spill.js";
import { keyAt } from "../execution/operators/sort/sort-buffer.js";
import { CHUNK_BYTES, decodeValues, Entries } from "./record-batch.js";
import type { RecordJob } from "./record-job.js";
import type { ValueCodec } from "./value-codec.js";

/** The records of one key, in input order. A large group is read from disk, so only until the result's loop ends. */
export interface RecordGroup<Item> extends Iterable<Item> {
  readonly length: number;
}

/** Records that are read from the job's memory or files each time they are iterated. */
export function* storedRecords<Item>(job: RecordJob, chunks: Iterable<Item[]>): Generator<Item> {
  job.checkCancelled();
  for (const chunk of chunks) {
    yield* chunk;
    job.checkCancelled();
  }
}

/** Collects one input's records for the current key: the first as JS values, and any more on disk. */
class GroupBuilder {
  private head: unknown[] = [];
  private sections: number[] = [];
  private length = 0;
  private bytes = 0;

  constructor(
    private readonly job: RecordJob,
    private readonly codec: ValueCodec<unknown>,
    private readonly spill: RunSpill,
    private readonly gatherer: RowGatherer,
  ) {}

  /** Returns the bytes that it turned into JS values. */
  add(batch: Batch, values: Entries, from: number, to: number): number {
    const before = this.bytes;
    let row = from;
    for (; row < to && this.bytes < CHUNK_BYTES; row++) {
      this.head.push(values.value(row, this.codec));
      this.bytes += values.size(row) + 1;
    }
    if (row < to) {
      if (this.sections.length === 0) this.job.metrics.spills++;
      const columns = this.gatherer.gather(batch.columns, ALL_ROWS.subarray(row), to - row);
      this.sections.push(this.spill.write([{ length: to - row, columns }]));
    }
    this.length += to - from;
    return this.bytes - before;
  }

  take(): RecordGroup<unknown> {
    const { head, sections, length, job, spill, codec } = this;
    this.head = [];
    this.length = 0;
    this.bytes = 0;
    if (sections.length === 0) return head;
    this.sections = [];
    return {
      length,
      *[Symbol.iterator]() {
        yield* head;
        for (const section of sections) yield* storedRecords(job, decodeValues(spill.read(section), codec));
      },
    };
  }
}

/** Turns sorted records into one item per key, made by `make` from the key and each input's group. */
export function* groupRecords<Item>(
  job: RecordJob,
  sorted: Iterable<Batch>,
  codecs: readonly ValueCodec<unknown>[],
  make: (key: unknown, groups: RecordGroup<unknown>[]) => Item,
  wantsKeys = true,
): Generator<Item[]> {
  const spill = new RunSpill(job, [BINARY]);
  job.onClose(() => spill.discard());
  const builders = codecs.map((codec) => new GroupBuilder(job, codec, spill, new RowGatherer([0])));
  let items: Item[] = [];
  let bytes = 0;
  let key: unknown;
  /** The last key of the previous batch, whose group may carry on in this one. */
  let lastKey: Uint8Array | undefined;
  const endGroup = () =>
    items.push(
      make(
        key,
        builders.map((builder) => builder.take()),
      ),
    );

  for (const batch of sorted) {
    if (batch.length === 0) {
      yield [];
      continue;
    }
    const [keys, values] = [Entries.keysOf(batch), Entries.valuesOf(batch)];
    const inputs = (batch.columns[1] as IntColumn).values;
    const view = viewOf(keys.bytes);
    const repeats = (row: number) =>
      row > 0
        ? keys.size(row) === keys.size(row - 1) &&
          sameRange(view, keys.start(row), view, keys.start(row - 1), keys.size(row))
        : lastKey !== undefined && equalBytes(keys.bytes, keys.start(0), keys.end(0), lastKey, 0, lastKey.length);
    for (let from = 0, to = 1; from < batch.length; from = to++) {
      if (!repeats(from)) {
        if (from > 0 || lastKey) endGroup();
        if (bytes >= CHUNK_BYTES) {
          yield items;
          [items, bytes] = [[], 0];
        }
        if (wantsKeys) key = keys.key(from);
        bytes += keys.size(from);
      }
      while (to < batch.length && inputs[to] === inputs[from] && repeats(to)) to++;
      bytes += builders[inputs[from]].add(batch, values, from, to);
    }
    lastKey = keyAt(batch, batch.length - 1);
    yield items;
    [items, bytes] = [[], 0];
  }
  if (lastKey) endGroup();
  yield items;
}
