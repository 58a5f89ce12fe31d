/**
 * Hash join of any size. A build side that fits is one table. One that does not is split by hash, with the probe side,
 * and each pair of buckets is joined on its own. What splitting cannot shrink (one huge key, or no keys) is joined a
 * table-full at a time, reading the probe side from disk once per table.
 */

import { columnExpr, type Expr } from "../../../base/plan/expression.js";
import type { JoinOperator } from "../../../base/plan/stage-plan.js";
import { limitBatchBytes } from "../../../data/columns/batch-bytes.js";
import type { Batch } from "../../../data/columns/column.js";
import { ColumnStore } from "../../../data/columns/column-store.js";
import type { Reservation } from "../../../data/memory/task-memory.js";
import { joinTableKey, type Pipeline, type TaskContext } from "../context.js";
import { HashSpill, RunSpill, SPILL_BUCKETS } from "../row-spill.js";
import { isWorthSubdividing, Subdivision } from "../subdivision.js";
import { type JoinTable, searchableCopy } from "./join-table.js";
import { Prober } from "./prober.js";

const SIDES = ["build", "probe"] as const;
const MAX_DEPTH = 5;
/**
 * A bucket that gets this share of the rows being split is mostly one key, so splitting it again would not shrink it.
 */
const UNSPLITTABLE_SHARE = 0.75;

export function joinPipeline(join: JoinOperator, probe: Pipeline, build: Pipeline, task: TaskContext): Pipeline {
  const runner = new JoinRunner(join, task);
  const shared = task.shared.tables[joinTableKey(join)];
  return (slice) => {
    if (shared) return limitBatchBytes(runner.probeShared(shared, probe(slice)));
    const subdivides = join.keys.length > 0 && isWorthSubdividing([join.build, join.probe], slice, task);
    return limitBatchBytes(runner[subdivides ? "runInBuckets" : "runWhole"](probe(slice), build(slice)));
  };
}

function keysOf(join: JoinOperator, side: (typeof SIDES)[number]): Expr[] {
  return join.keys.map((key) => columnExpr(key[side], join[side].types[key[side]]));
}

class JoinRunner {
  private readonly prober: Prober;
  private readonly memory: Reservation;
  private readonly keepsBuildRows: boolean;
  private ownCopy: JoinTable | undefined;
  private expectedRows: number | undefined;
  private subdivisions: Subdivision[] | undefined;

  constructor(
    private readonly join: JoinOperator,
    private readonly task: TaskContext,
  ) {
    this.prober = new Prober(join, task);
    this.memory = task.memory.reserve("hash join");
    this.keepsBuildRows = join.type === "right" || join.type === "full";
  }

  probeShared(table: JoinTable, probe: Iterable<Batch>): Generator<Batch> {
    this.ownCopy ??= searchableCopy(table, this.join.estimatedRows ?? 0, this.memory, this.task.memory.quota);
    return this.probeAll(this.ownCopy, probe);
  }

  private *probeAll(table: JoinTable, probe: Iterable<Batch>): Generator<Batch> {
    const { prober, join } = this;
    if (table.rows === 0 && (join.type === "inner" || join.type === "semi" || join.type === "right")) return;
    prober.use(table, this.memory);
    for (const batch of probe) {
      if (join.type !== "inner") prober.matched.fill(0, 0, batch.length);
      prober.start(batch);
      for (let pairs = prober.nextPairs(batch); pairs; pairs = prober.nextPairs(batch)) yield pairs;
      const rest = prober.settle(batch);
      if (rest) yield rest;
    }
    yield* prober.unmatchedBuildRows();
  }

  *runInBuckets(probe: Iterable<Batch>, build: Iterable<Batch>): Generator<Batch> {
    const { join, task, memory } = this;
    this.subdivisions ??= SIDES.map((side) => new Subdivision(join[side].types, keysOf(join, side), task));
    const buildBuckets = this.subdivisions[0].split(build);
    const probeBuckets = this.subdivisions[1].split(probe);
    try {
      for (let bucket = 0; bucket < probeBuckets.length; bucket++) {
        yield* this.probeAll(this.prober.indexer.build(buildBuckets[bucket], memory), probeBuckets[bucket].batches());
        memory.release();
      }
    } finally {
      memory.release();
    }
  }

  runWhole(probe: Iterable<Batch>, build: Iterable<Batch>): Generator<Batch> {
    for (const subdivision of this.subdivisions ?? []) subdivision.release();
    return this.run(probe, build, 0);
  }

  private *run(probe: Iterable<Batch>, build: Iterable<Batch>, depth: number): Generator<Batch> {
    const input = build[Symbol.iterator]();
    try {
      const { store, complete } = this.load(input, depth === 0);
      this.expectedRows = complete && !this.memory.isFull ? Math.ceil(store.length * 1.1) : undefined;
      if (complete) yield* this.probeAll(this.prober.indexer.build(store, this.memory), probe);
      else if (this.join.keys.length > 0 && depth < MAX_DEPTH) yield* this.split(probe, store, input, depth);
      else yield* this.joinByTables(probe, store, input);
    } finally {
      input.return?.();
      this.memory.release();
    }
  }

  private load(input: Iterator<Batch>, mayForceSpill: boolean): { store: ColumnStore; complete: boolean } {
    const { memory, task } = this;
    const store = new ColumnStore(this.join.build.types, memory, this.expectedRows, {
      mayPack: task.kernels.fastPaths.areOn,
    });
    for (let next = input.next(); !next.done; next = input.next()) {
      task.checkCancelled();
      store.appendBatch(next.value);
      const indexBytes = this.prober.indexer.indexBytes(store.length);
      const lacksRoom = indexBytes > Math.max(task.memory.quota / 8, memory.room() - memory.bytes);
      const forced = mayForceSpill && store.length >= task.settings.forceSpillRows;
      if (memory.isFull || lacksRoom || forced) return { store, complete: false };
    }
    return { store, complete: true };
  }

  private *split(probe: Iterable<Batch>, store: ColumnStore, rest: Iterator<Batch>, depth: number): Generator<Batch> {
    const [buildBuckets, probeBuckets] = SIDES.map(
      (side) => new HashSpill(this.task, this.join[side].types, keysOf(this.join, side), depth),
    );
    try {
      this.task.metrics.spills++;
      buildBuckets.add(store.batches());
      this.memory.release();
      buildBuckets.add({ [Symbol.iterator]: () => rest });
      buildBuckets.finish();
      probeBuckets.add(probe);
      probeBuckets.finish();
      const total = buildBuckets.rows.reduce((sum, rows) => sum + rows, 0);
      for (let bucket = 0; bucket < SPILL_BUCKETS; bucket++) {
        if (probeBuckets.rows[bucket] === 0 && !this.keepsBuildRows) continue;
        const shrank = buildBuckets.rows[bucket] < total * UNSPLITTABLE_SHARE;
        yield* this.run(probeBuckets.read(bucket), buildBuckets.read(bucket), shrank ? depth + 1 : MAX_DEPTH);
      }
    } finally {
      buildBuckets.discard();
      probeBuckets.discard();
    }
  }

  private *joinByTables(probe: Iterable<Batch>, first: ColumnStore, rest: Iterator<Batch>): Generator<Batch> {
    const { prober, task } = this;
    const spilledProbe = new RunSpill(task, this.join.probe.types);
    /**
     * For each probe batch, a bit for each row that any table so far has matched. Only the last table can tell that a
     * row has no match.
     */
    const matchedBits: Uint8Array[] = [];
    try {
      task.metrics.spills++;
      const section = spilledProbe.write(probe);
      for (let loaded = { store: first, complete: false }; ; loaded = this.load(rest, false)) {
        prober.use(prober.indexer.build(loaded.store, this.memory), this.memory);
        let index = 0;
        for (const batch of spilledProbe.read(section)) {
          matchedBits[index] ??= new Uint8Array(Math.ceil(batch.length / 8));
          const bits = matchedBits[index++];
          for (let row = 0; row < batch.length; row++) prober.matched[row] = (bits[row >> 3] >> (row & 7)) & 1;
          prober.start(batch);
          for (let pairs = prober.nextPairs(batch); pairs; pairs = prober.nextPairs(batch)) yield pairs;
          for (let row = 0; row < batch.length; row++) bits[row >> 3] |= prober.matched[row] << (row & 7);
          const settled = loaded.complete ? prober.settle(batch) : undefined;
          if (settled) yield settled;
        }
        yield* prober.unmatchedBuildRows();
        this.memory.release();
        if (loaded.complete) return;
      }
    } finally {
      spilledProbe.discard();
    }
  }
}
