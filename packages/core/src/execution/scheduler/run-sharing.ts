/** The tasks that turn a broadcast stage's rows into something that all threads read. */

import { type Batch, layoutOf } from "../../data/columns/column.js";
import { ColumnStore } from "../../data/columns/column-store.js";
import { storeArrays } from "../../data/memory/portable.js";
import type { KernelContext } from "../../expression/codegen/emitter.js";
import { buildKeyFilter } from "../../expression/hash/key-filter.js";
import type { Frame } from "../../shuffle/encoding.js";
import { blocksOf, type MapStatus } from "../../shuffle/map-status.js";
import { ShuffleReader } from "../../shuffle/shuffle-reader.js";
import { emptyTaskMetrics, type TaskIo } from "../../shuffle/task-io.js";
import type { OperatorIo } from "../operators/context.js";
import { copiedBytesOf, JoinIndexer, type JoinIndexing } from "../operators/join/join-table.js";
import { chooseBounds, sampleKeys } from "../partitioners/range-partitioner.js";
import { decodeRows } from "../rows/row-decoder.js";
import type { SharedObject, SharingWork, StageWork, TaskProduct } from "./task.js";

const SAMPLES_PER_PARTITION = 40;
const MAX_SAMPLES = 100_000;

/** Each task that uses a hash table or a key filter copies it, so one may take only this share of a task's memory. */
const TABLE_SHARE = 1 / 3;
const FILTER_SHARE = 1 / 16;

/** Larger outputs are left to steps of their own, which run side by side, and only if the planner still wants them. */
const MAX_EARLY_BYTES = 2 ** 20;

const NOTHING: SharedObject = { extents: [] };

export function runSharing(work: SharingWork, io: OperatorIo): TaskProduct {
  const { kernels } = io;
  const { sharing } = work;
  const frames = new ShuffleReader(io).read(work.blocks);
  const decode = (from: Iterable<Frame>) => decodeRows(kernels, work.types, from);
  switch (sharing.kind) {
    case "table":
      return { shared: shareTable(kernels, work, sharing, decode(frames), io) };
    case "filter":
      return { shared: shareFilter(work, sharing.column, decode(frames), io) };
    case "bounds": {
      const share = Math.min(MAX_SAMPLES, sharing.partitions * SAMPLES_PER_PARTITION) / Math.max(1, work.rows);
      const bounds = chooseBounds(
        sampleKeys(kernels, decode(framePrefixes(frames, share)), sharing.order),
        sharing.partitions,
      );
      return { shared: { bounds, extents: [] } };
    }
  }
}

/**
 * Makes the tables and filters of a small broadcast at once, in the task that has written it. That takes less time than
 * the round trip to the scheduler for each of them would.
 */
export function shareEarly(
  { stage, sharings = {} }: StageWork,
  status: MapStatus,
  taskIo: OperatorIo,
): TaskProduct["madeEarly"] {
  if (status.memoryOffset === undefined || status.rawBytes > MAX_EARLY_BYTES) return undefined;
  const io = { ...taskIo, metrics: emptyTaskMetrics() };
  const source = {
    kind: "sharing",
    types: stage.root.types,
    blocks: blocksOf(status, 0, 1),
    rows: status.rows,
  } as const;
  const made: Record<string, SharedObject> = {};
  try {
    for (const [key, sharing] of Object.entries(sharings)) {
      const { shared } = runSharing({ ...source, sharing }, io);
      if (shared && shared !== NOTHING) made[key] = shared;
    }
    return made;
  } catch (error) {
    for (const { extents } of [status, ...Object.values(made)])
      for (const extent of extents) io.memory.pool.release(extent);
    throw error;
  }
}

function shareTable(
  kernels: KernelContext,
  { types, rows, blocks }: SharingWork,
  indexing: JoinIndexing,
  batches: Iterable<Batch>,
  io: TaskIo,
): SharedObject {
  const memory = io.memory.reserve("broadcast table");
  const indexer = new JoinIndexer(kernels, indexing, types, () => io.checkCancelled());
  const indexBytes = indexer.indexBytes(rows);
  const bytes = blocks.reduce((sum, block) => sum + block.bytes, 0);
  const limit = Math.max(0, Math.min(io.memory.sharedRoom, memory.room(), 2 ** 30));
  if (bytes + indexBytes > limit && rows > 1) return NOTHING;
  const store = new ColumnStore(types, memory, rows, { mayPack: kernels.fastPaths.areOn });
  for (const batch of batches) {
    io.checkCancelled();
    store.appendBatch(batch);
    if (memory.bytes + indexBytes > limit && store.length < rows) return NOTHING;
  }
  const table = indexer.build(store, memory);
  const stored = copiedBytesOf(table) <= io.memory.quota * TABLE_SHARE ? storeArrays(table, io.memory) : undefined;
  return stored ? { table: stored.data, extents: [stored.extent] } : NOTHING;
}

function shareFilter(
  { rows, types }: SharingWork,
  ordinal: number,
  batches: Iterable<Batch>,
  io: TaskIo,
): SharedObject {
  const layout = layoutOf(types[ordinal]);
  if (layout === "bytes" || layout === "float" || rows * 9 > Math.min(io.memory.quota, 2 ** 29)) return NOTHING;
  const memory = io.memory.reserve("key filter");
  const keys = new ColumnStore([types[ordinal]], memory, rows, { mayPack: true });
  for (const { columns, length } of batches) {
    io.checkCancelled();
    keys.appendBatch({ length, columns: [columns[ordinal]] });
  }
  const filter = buildKeyFilter(keys, memory, io.memory.quota * FILTER_SHARE);
  const stored = filter && storeArrays(filter, io.memory);
  return stored ? { filter: stored.data, extents: [stored.extent] } : NOTHING;
}

/** The first rows of each frame: a sample spread over the input that is cheap to decode. */
function* framePrefixes(frames: Iterable<Frame>, share: number): Generator<Frame> {
  let owed = 0;
  for (const { payload, rows } of frames) {
    owed += rows * share;
    const taken = Math.min(rows, Math.ceil(owed));
    owed -= taken;
    if (taken > 0) yield { payload, rows: taken };
  }
}
