import { SpillwayError } from "../../../base/errors.js";
import { columnExpr, columnIdsOf } from "../../../base/plan/expression.js";
import type { JoinOperator } from "../../../base/plan/stage-plan.js";
import { ALL_ROWS, BATCH_ROWS, type Batch, type Column, intColumn } from "../../../data/columns/column.js";
import { constantColumn } from "../../../data/columns/column-builder.js";
import { Gatherer, PREFETCHED_ROWS, prefetchStrings } from "../../../data/columns/gather.js";
import { rowLoop } from "../../../data/columns/unroll.js";
import type { Reservation } from "../../../data/memory/task-memory.js";
import { wasm } from "../../../data/wasm/instance.js";
import { kernelInputs } from "../../../data/wasm/kernel-inputs.js";
import { isDictionary } from "../../../expression/codegen/dictionary-memo.js";
import { Projection } from "../../../expression/codegen/projection.js";
import type { TaskContext } from "../context.js";
import { GeneratedTest, type RowTest } from "../select/row-test.js";

import { BoundValues } from "./bound-values.js";
import { columnsOf, JoinIndexer, type JoinTable } from "./join-table.js";
import { findFirstPlaces, NO_ROW, type SortedRows, skipToBound } from "./sorted-rows.js";

/**
 * In a semi, anti or mark join one match decides a row, so the first pass over a batch tries only a few candidates for
 * each row. Each later pass tries this many times more, for the rows that are still undecided.
 */
const PASS_GROWTH = 8;

const MAX_ROW = 2 ** 31 - 1;
const CACHED_LINKS = 2 ** 18;
const MAX_PREFETCHED_STEPS = 6;

/** Takes one step along each row's chain. Returns how many chains go on. */
const followLinks = rowLoop<[from: Int32Array, first: number, next: Int32Array, to: Int32Array]>(
  "followLinks(from, first, next, to)",
  `const at = from[(first + row) | 0], ended = at >> 31, link = next[at & ~ended] | ended;
  to[row] = link; count = (count + (~link >>> 31)) | 0;`,
);

/**
 * Joins batches to a table. It lists pairs of a probe row and a build row with equal keys, a batch of pairs at a time,
 * keeps those that meet the condition, and gathers the output columns for them.
 */
export class Prober {
  readonly indexer: JoinIndexer;
  /** By row of the current probe batch: 1 once it has a match. The caller resets it, or carries it between tables. */
  readonly matched = new Int32Array(BATCH_ROWS);
  /** Whether the output has the pairs themselves, rather than only what they say of the probe rows. */
  private readonly givesPairs: boolean;
  private readonly probeWidth: number;
  private readonly probeKeys: Projection;
  private readonly condition: { columns: number[]; test: RowTest } | undefined;
  private readonly bounds: BoundValues[];
  /** By bound, then by probe row. A missing second bound is 0 on both sides. */
  private readonly boundValues: Float64Array[];
  private readonly gatherers: Gatherer[] = [];
  private readonly nullColumns: Column[] = [];
  /** By probe row: the next build row, or place in a sorted table, to pair it with. */
  private readonly candidates: Int32Array;
  private readonly probeRows: Int32Array;
  private readonly buildRows: Int32Array;
  private readonly kept: Int32Array;
  private position = 0;
  /** How many pairs a pass over the batch lists for one probe row, and whether some row has had more. */
  private pairsPerRow = 0;
  private needsAnotherPass = false;
  private table: JoinTable | undefined;
  private buildColumns: readonly Column[] = [];
  private buildMatched: Uint8Array | undefined;

  constructor(
    private readonly join: JoinOperator,
    private readonly task: TaskContext,
  ) {
    const { type, probe, keys, condition } = join;
    const { scope } = task.kernels;
    this.candidates = scope.uncleared(Int32Array);
    this.probeRows = scope.uncleared(Int32Array);
    this.buildRows = scope.uncleared(Int32Array);
    this.kept = scope.uncleared(Int32Array);
    this.indexer = new JoinIndexer(task.kernels, join, join.build.types, () => task.checkCancelled());
    this.bounds = (join.bounds ?? []).map((bound) => new BoundValues(task.kernels, bound, "probe"));
    this.boundValues = join.bounds?.length ? [0, 1].map(() => new Float64Array(BATCH_ROWS)) : [];
    this.givesPairs = type !== "semi" && type !== "anti" && type !== "mark";
    this.probeWidth = probe.types.length;
    this.probeKeys = new Projection(
      task.kernels,
      keys.map((key) => columnExpr(key.probe, probe.types[key.probe])),
      { asKeys: true },
    );
    this.condition = condition && {
      columns: [...columnIdsOf(condition)],
      test: new GeneratedTest(task.kernels, [condition]),
    };
  }

  /** @param memory Lasts as long as the table is in use. */
  use(table: JoinTable, memory: Reservation): void {
    const keepsBuildRows = this.join.type === "right" || this.join.type === "full";
    this.table = table;
    this.buildColumns = columnsOf(table, this.task.kernels.fastPaths);
    this.buildMatched = keepsBuildRows ? memory.zeroed(Uint8Array, table.rows) : undefined;
    this.indexer.use(table, memory);
  }

  /** Looks up a probe batch's keys. */
  start(batch: Batch): void {
    this.indexer.search(this.probeKeys.apply(batch), this.candidates);
    const sorted = this.table?.sorted;
    if (sorted) {
      for (const [index, bound] of this.bounds.entries()) bound.compute(batch, this.boundValues[index]);
      findFirstPlaces(sorted, this.boundValues[0], batch.length, this.candidates);
    }
    this.position = 0;
    this.pairsPerRow = this.givesPairs ? BATCH_ROWS : sorted ? 1 : PASS_GROWTH;
    this.needsAnotherPass = false;
  }

  /**
   * Returns the next batch of joined rows, for the join types that output pairs. Once it returns undefined, `matched`
   * is complete.
   */
  nextPairs(batch: Batch): Batch | undefined {
    const next = this.givesPairs || this.condition ? (this.table?.next ?? null) : null;
    const sorted = this.table?.sorted;
    while (this.position < batch.length || this.startAnotherPass()) {
      this.task.checkCancelled();
      const listed = sorted
        ? this.listRanges(batch.length, sorted)
        : next
          ? this.listChains(batch.length, next)
          : this.listFirstMatches(batch.length);
      const count = this.meetCondition(batch, listed);
      if (count === 0) continue;
      this.recordMatches(count);
      if (this.givesPairs)
        return this.output(count, batch, !next && !sorted && count === batch.length ? ALL_ROWS : this.probeRows, true);
    }
    return undefined;
  }

  /**
   * The rows that depend on whether a probe row matched at all, such as a left join's unmatched rows. `matched` must be
   * final.
   */
  settle(batch: Batch): Batch | undefined {
    const { type } = this.join;
    if (type === "inner" || type === "right") return undefined;
    if (type === "mark") return this.output(batch.length, batch, ALL_ROWS, false);
    const { matched, probeRows } = this;
    const unwanted = type === "semi" ? 0 : 1;
    let count = 0;
    for (let row = 0; row < batch.length; row++) {
      probeRows[count] = row;
      count += matched[row] ^ unwanted;
    }
    if (count === 0) return undefined;
    return this.output(count, batch, count === batch.length ? ALL_ROWS : probeRows, false);
  }

  /** The build rows that nothing matched, for right and full joins. Call it once every probe row has met the table. */
  *unmatchedBuildRows(): Generator<Batch> {
    const { buildMatched, buildRows } = this;
    for (let row = 0; buildMatched && row < buildMatched.length; ) {
      let count = 0;
      for (; row < buildMatched.length && count < BATCH_ROWS; row++)
        if (buildMatched[row] === 0) buildRows[count++] = row;
      if (count > 0) yield this.output(count, undefined, ALL_ROWS, true);
    }
  }

  /** Walking one chain at a time waits for each cache miss in turn. A step along all of them overlaps the misses. */
  private prefetchChains(first: number, length: number, next: Int32Array): void {
    const { candidates, kept } = this;
    let left = followLinks(length, candidates, first, next, kept);
    for (let step = 1; step < MAX_PREFETCHED_STEPS && left > 2; step++) left = followLinks(length, kept, 0, next, kept);
  }

  private startAnotherPass(): boolean {
    if (!this.needsAnotherPass) return false;
    this.needsAnotherPass = false;
    this.position = 0;
    this.pairsPerRow = Math.min(this.pairsPerRow * PASS_GROWTH, BATCH_ROWS);
    return true;
  }

  private listFirstMatches(length: number): number {
    this.position = length;
    const { candidates, probeRows, buildRows } = this;
    const column = kernelInputs().column(intColumn(candidates, null), length);
    const count = wasm().selectRange(column, length, 0, MAX_ROW, probeRows.byteOffset);
    if (count === length) wasm().moveBytes(candidates.byteOffset, 4 * count, buildRows.byteOffset);
    else wasm().gather32(candidates.byteOffset, probeRows.byteOffset, count, buildRows.byteOffset);
    return count;
  }

  private listChains(length: number, next: Int32Array): number {
    const { candidates, probeRows, buildRows, matched, givesPairs, pairsPerRow } = this;
    let count = 0;
    let row = this.position;
    const prefetches = next.length > CACHED_LINKS && givesPairs;
    for (; row < length; row++) {
      if (prefetches && (row & (PREFETCHED_ROWS - 1)) === 0)
        this.prefetchChains(row, Math.min(PREFETCHED_ROWS, length - row), next);
      if (!givesPairs && matched[row] !== 0) continue;
      let candidate = candidates[row];
      const limit = Math.min(count + pairsPerRow, BATCH_ROWS);
      for (; candidate !== NO_ROW && count < limit; candidate = next[candidate]) {
        probeRows[count] = row;
        buildRows[count++] = candidate;
      }
      candidates[row] = candidate;
      if (candidate === NO_ROW) continue;
      if (count === BATCH_ROWS) break;
      this.needsAnotherPass = true;
    }
    this.position = row;
    return count;
  }

  private listRanges(length: number, sorted: SortedRows): number {
    const { candidates, probeRows, buildRows, matched, givesPairs, pairsPerRow } = this;
    const { rows, next } = sorted;
    const seconds = this.boundValues[1];
    let count = 0;
    let row = this.position;
    for (; row < length; row++) {
      if (!givesPairs && matched[row] !== 0) continue;
      const limit = Math.min(count + pairsPerRow, BATCH_ROWS);
      let place = skipToBound(sorted, candidates[row], seconds[row]);
      for (; place !== NO_ROW && count < limit; place = skipToBound(sorted, next[place], seconds[row])) {
        probeRows[count] = row;
        buildRows[count++] = rows[place];
      }
      candidates[row] = place;
      if (place === NO_ROW) continue;
      if (count === BATCH_ROWS) break;
      this.needsAnotherPass = true;
    }
    this.position = row;
    return count;
  }

  private meetCondition(batch: Batch, length: number): number {
    const { condition, probeRows, buildRows, kept } = this;
    if (!condition || length === 0) return length;
    const columns: Column[] = [];
    for (const ordinal of condition.columns) columns[ordinal] = this.pairColumn(batch, ordinal, probeRows, length);
    const count = condition.test.run({ length, columns }, kept);
    for (let index = 0; index < count; index++) {
      probeRows[index] = probeRows[kept[index]];
      buildRows[index] = buildRows[kept[index]];
    }
    return count;
  }

  private recordMatches(count: number): void {
    const { matched, probeRows, buildRows, buildMatched } = this;
    const { type } = this.join;
    if (buildMatched) for (let index = 0; index < count; index++) buildMatched[buildRows[index]] = 1;
    if (type === "inner" || type === "right") return;
    let repeated = 0;
    for (let index = 0; index < count; index++) {
      repeated |= matched[probeRows[index]];
      matched[probeRows[index]] = 1;
    }
    if (repeated && type === "single") {
      throw new SpillwayError(
        "SCALAR_SUBQUERY_TOO_MANY_ROWS",
        "A subquery used as an expression returned more than one row.",
      );
    }
  }

  /**
   * Builds an output batch. A side that is absent is filled with nulls, except that a mark join puts its mark there.
   */
  private output(length: number, probe: Batch | undefined, probeRows: Int32Array, hasBuild: boolean): Batch {
    const { output, types, type } = this.join;
    const columns: Column[] = [];
    for (let index = 0; index < output.length; index++) {
      const ordinal = output[index];
      if (ordinal < this.probeWidth && probe) columns.push(this.pairColumn(probe, ordinal, probeRows, length));
      else if (ordinal >= this.probeWidth && hasBuild) columns.push(this.buildColumn(ordinal, length));
      else if (type === "mark") columns.push(intColumn(this.matched, null));
      else {
        this.nullColumns[index] ??= constantColumn(types[index], null);
        columns.push(this.nullColumns[index]);
      }
    }
    return { length, columns };
  }

  private pairColumn(batch: Batch, ordinal: number, probeRows: Int32Array, count: number): Column {
    if (ordinal >= this.probeWidth) return this.buildColumn(ordinal, count);
    return probeRows === ALL_ROWS
      ? batch.columns[ordinal]
      : this.gather(ordinal, batch.columns[ordinal], probeRows, count);
  }

  private buildColumn(ordinal: number, count: number): Column {
    const column = this.gather(ordinal, this.buildColumns[ordinal - this.probeWidth], this.buildRows, count);
    // Most of a dictionary's strings are never read, because what was made of them is remembered.
    return isDictionary(column) ? column : prefetchStrings(column, count);
  }

  private gather(ordinal: number, column: Column, rows: Int32Array, count: number): Column {
    this.gatherers[ordinal] ??= new Gatherer(this.task.kernels.scope);
    return this.gatherers[ordinal].gather(column, rows, count);
  }
}
