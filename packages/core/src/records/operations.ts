/** Partitioning, grouping, reducing, sorting and joining more JS records than fit in memory. */

import { SpillwayError } from "../base/errors.js";
import type { Batch } from "../data/columns/column.js";
import type { Partitioner } from "../shuffle/encoding.js";
import type { Keyed, PartitionedOptions, RecordOptions } from "./options.js";
import { decodeSorted } from "./own-keys.js";
import { keyPartitioner, sampledRangePartitioner } from "./partitioners.js";
import { decodeValues, Entries, RecordBatchBuilder, type RecordLayout } from "./record-batch.js";
import { groupRecords, type RecordGroup, storedRecords } from "./record-groups.js";
import { RecordJob } from "./record-job.js";
import { RecordResult } from "./record-result.js";
import { RecordShuffle } from "./record-shuffle.js";
import { checkSource, type RecordSource } from "./record-source.js";
import { ReduceCombiner } from "./reduce-combiner.js";
import { sortedRecords } from "./sorted-records.js";
import { codecFor, type ValueCodec } from "./value-codec.js";

export interface ReduceOptions<Item, Key, Value> extends Keyed<Item, Key, Value>, PartitionedOptions<Key> {
  readonly value: (record: Item) => Value;
  /** Must be associative. It gets values in input order, and may change and return its first argument. */
  readonly reduce: (left: Value, right: Value) => Value;
}

export interface SortOptions<Item> extends Keyed<Item, unknown>, RecordOptions {
  readonly descending?: boolean;
}

export type RecordJoinType = "inner" | "left" | "right" | "full";

export interface JoinOptions<Left, Right, Key, Type extends RecordJoinType> extends PartitionedOptions<Key> {
  readonly left: Keyed<Left, Key>;
  readonly right: Keyed<Right, Key>;
  /** "inner" by default. */
  readonly type?: Type;
}

export type JoinedPair<Left, Right, Type extends RecordJoinType> = [
  left: Type extends "right" | "full" ? Left | undefined : Left,
  right: Type extends "left" | "full" ? Right | undefined : Right,
];

const PAIRS_PER_CHUNK = 1024;
const NO_MATCH = [undefined];

function checkFunction(name: string, value: unknown): void {
  if (typeof value !== "function") throw new SpillwayError("INVALID_PARAMETER_VALUE", `${name} must be a function.`);
}

function shuffleOf<Item, Value>(
  job: RecordJob,
  source: RecordSource<Item>,
  { key, serializer }: Keyed<Item, unknown, Value>,
  partitioner: Partitioner<Batch>,
  traits: RecordLayout & { readonly mapSideCombine?: boolean } = {},
): RecordShuffle<Item, Value> {
  checkSource(source);
  checkFunction("key", key);
  const builder = new RecordBatchBuilder(codecFor(serializer), traits);
  return new RecordShuffle(job, source, builder, partitioner, traits.mapSideCombine);
}

/** Gives every partition in turn, empty or not, with its records in input order. */
export function partitionBy<Item, Key>(
  source: RecordSource<Item>,
  options: Keyed<Item, Key> & PartitionedOptions<Key>,
): RecordResult<[partition: number, records: Iterable<Item>]> {
  const job = new RecordJob(options);
  const shuffle = shuffleOf(job, source, options, keyPartitioner(job, options));
  function* partitions(): Generator<[number, Iterable<Item>][]> {
    for (let partition = 0; partition < job.partitions; partition++) {
      const read = () =>
        storedRecords(job, decodeValues(shuffle.read(partition, partition + 1), shuffle.builder.codec));
      yield [[partition, { [Symbol.iterator]: read }]];
    }
  }
  return new RecordResult(
    job,
    () => shuffle.write(options.key).then(partitions),
    ([partition, records]) => [partition, [...records]],
  );
}

/** Gives each key once, with its records. */
export function groupByKey<Item, Key>(
  source: RecordSource<Item>,
  options: Keyed<Item, Key> & PartitionedOptions<Key>,
): RecordResult<[key: Key, records: RecordGroup<Item>]> {
  const job = new RecordJob(options);
  const shuffle = shuffleOf(job, source, options, keyPartitioner(job, options));
  const groups = () =>
    groupRecords(job, sortedRecords(job, [shuffle]), [shuffle.builder.codec], (key, [records]) => {
      return [key, records] as [Key, RecordGroup<Item>];
    });
  return new RecordResult(
    job,
    () => shuffle.write(options.key).then(groups),
    ([key, records]) => [key, [...records]],
  );
}

/** Gives each key once, with its values reduced to one. Values are combined before the shuffle, by the sort writer. */
export function reduceByKey<Item, Key, Value>(
  source: RecordSource<Item>,
  options: ReduceOptions<Item, Key, Value>,
): RecordResult<[key: Key, value: Value]> {
  const { key, value, reduce } = options;
  checkFunction("value", value);
  checkFunction("reduce", reduce);
  const job = new RecordJob(options);
  const shuffle = shuffleOf(job, source, options, keyPartitioner(job, options), { mapSideCombine: true });
  const { codec } = shuffle.builder;
  const combiner = new ReduceCombiner(reduce, shuffle.builder, job.memory);
  function reduceAll(values: Iterable<Value>): Value {
    let total: [Value] | undefined;
    for (const value of values) total = [total ? reduce(total[0], value) : value];
    return (total as [Value])[0];
  }
  return new RecordResult(job, async () => {
    await shuffle.writeCombined(combiner, key, value);
    if (combiner.runs <= 1) return decodePairs<Key, Value>(shuffle.read(0, job.partitions), codec);
    return groupRecords(job, sortedRecords(job, [shuffle]), [codec], (key, [values]): [Key, Value] => [
      key as Key,
      reduceAll(values as RecordGroup<Value>),
    ]);
  });
}

function* decodePairs<Key, Value>(batches: Iterable<Batch>, codec: ValueCodec<Value>): Generator<[Key, Value][]> {
  for (const batch of batches) {
    const [keys, values] = [Entries.keysOf(batch), Entries.valuesOf(batch)];
    yield Array.from({ length: batch.length }, (_, row) => [keys.key(row) as Key, values.value(row, codec)]);
  }
}

/** Gives the records in the order of their keys. Records with equal keys keep their input order. */
export function sortByKey<Item>(source: RecordSource<Item>, options: SortOptions<Item>): RecordResult<Item> {
  const job = new RecordJob(options);
  const { descending = false } = options;
  // A serializer must see every record, and may itself give no bytes for one.
  const omitsOwnKeys = !options.serializer;
  const shuffle = shuffleOf(job, source, options, sampledRangePartitioner(job), {
    descending,
    omitsOwnKeys,
  });
  return new RecordResult(job, async () => {
    await shuffle.write(options.key);
    const [sorted, { codec }] = [sortedRecords(job, [shuffle]), shuffle.builder];
    return omitsOwnKeys ? decodeSorted(sorted, codec, descending) : decodeValues(sorted, codec);
  });
}

/** Gives each pair of records with equal keys. In an outer join, a record without a match is paired with `undefined`. */
export function join<Left, Right, Key, Type extends RecordJoinType = "inner">(
  leftSource: RecordSource<Left>,
  rightSource: RecordSource<Right>,
  options: JoinOptions<Left, Right, Key, Type>,
): RecordResult<JoinedPair<Left, Right, Type>> {
  const { type = "inner" } = options;
  if (!["inner", "left", "right", "full"].includes(type))
    throw new SpillwayError("INVALID_PARAMETER_VALUE", "type must be inner, left, right or full.");
  const job = new RecordJob(options);
  const partitioner = keyPartitioner(job, options);
  const left = shuffleOf(job, leftSource, options.left ?? {}, partitioner);
  const right = shuffleOf(job, rightSource, options.right ?? {}, partitioner);
  return new RecordResult(job, async () => {
    await left.write(options.left.key);
    await right.write(options.right.key);
    const codecs = [left.builder.codec, right.builder.codec];
    const groups = groupRecords(job, sortedRecords(job, [left, right]), codecs, (_, sides) => sides, false);
    return pairUp(groups, type) as Iterable<JoinedPair<Left, Right, Type>[]>;
  });
}

function* pairUp(chunks: Iterable<RecordGroup<unknown>[][]>, type: RecordJoinType): Generator<unknown[][]> {
  const [keepsLeft, keepsRight] = [type === "left" || type === "full", type === "right" || type === "full"];
  for (const chunk of chunks) {
    let pairs: unknown[][] = [];
    for (const [lefts, rights] of chunk) {
      if ((rights.length === 0 && !keepsLeft) || (lefts.length === 0 && !keepsRight)) continue;
      for (const left of lefts.length > 0 ? lefts : NO_MATCH) {
        for (const right of rights.length > 0 ? rights : NO_MATCH) {
          if (pairs.push([left, right]) < PAIRS_PER_CHUNK) continue;
          yield pairs;
          pairs = [];
        }
      }
    }
    yield pairs;
  }
}
