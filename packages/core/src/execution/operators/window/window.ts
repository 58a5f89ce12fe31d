/**
 * Window functions over sorted rows. Rows are gathered into segments of whole partitions, with the values that the
 * functions need; then each function works through the segment a stretch of rows at a time. Everything is read through cursors
 * that move forward, so a partition larger than memory is simply paged from disk.
 */

import type { WindowCall, WindowOperator } from "../../../base/plan/stage-plan.js";
import { type DataType, INT } from "../../../base/types/data-type.js";
import { limitBatchBytes } from "../../../data/columns/batch-bytes.js";
import {
  BATCH_ROWS,
  type Batch,
  type Column,
  intColumn,
  layoutOf,
  TARGET_BATCH_BYTES,
} from "../../../data/columns/column.js";
import { wasm } from "../../../data/wasm/instance.js";
import type { Pipeline, TaskContext } from "../context.js";
import { ChangeMarker, GroupSpans, STARTS_PARTITION, STARTS_PEERS } from "./boundaries.js";
import type { Evaluator, Segment, Track } from "./evaluator.js";
import { frameAggregateEvaluator } from "./frame-aggregate.js";
import { PagedRows } from "./paged-rows.js";
import { RankingEvaluator } from "./ranking.js";
import { rowValueEvaluator } from "./row-values.js";

/** A segment ends at the first partition border after this many rows. */
const SEGMENT_ROWS = 8 * BATCH_ROWS;
/** Results that are strings or arrays may be of any size, so their stretches start short and grow by this factor. */
const STRETCH_GROWTH = 8;

function evaluatorOf(call: WindowCall, type: DataType, { order }: WindowOperator, task: TaskContext): Evaluator {
  if (call.kind === "aggregate") return frameAggregateEvaluator(task.kernels, call, order, task.memory);
  if (call.kind === "offset" || call.kind === "nth") return rowValueEvaluator(task.kernels, call, order);
  return new RankingEvaluator(call, type);
}

function readsPeers(call: WindowCall): boolean {
  if ("frame" in call) return call.frame.from.kind === "peers" || call.frame.to.kind === "peers";
  return call.kind !== "row_number" && call.kind !== "ntile" && call.kind !== "offset";
}

export function windowPipeline(window: WindowOperator, input: Pipeline, task: TaskContext): Pipeline {
  const inputTypes = window.input.types;
  const evaluators = window.calls.map((call, index) =>
    evaluatorOf(call, window.types[inputTypes.length + index], window, task),
  );
  const partitionKeys = window.partitionBy.map((expr) => ({ expr, descending: false, nullsFirst: true }));
  const needsPeers = window.calls.some(readsPeers);
  const markers = [new ChangeMarker(task.kernels, partitionKeys, STARTS_PARTITION)];
  if (needsPeers) markers.unshift(new ChangeMarker(task.kernels, window.order, STARTS_PEERS));
  const marks = task.kernels.scope.array(Int32Array);
  const markTrack: Track = {
    type: INT,
    compute(batch) {
      wasm().clearBytes(marks.byteOffset, 4 * batch.length);
      for (const marker of markers) marker.apply(batch, marks);
      return intColumn(marks, null);
    },
  };
  const tracks = [markTrack, ...evaluators.flatMap((evaluator) => evaluator.tracks)];
  const spanArrays = Array.from({ length: 4 }, () => task.kernels.scope.array(Float64Array));
  const hasLongValues = tracks.some(({ type }) => layoutOf(type) === "bytes");

  function* evaluate(segment: SegmentRows): Generator<Batch> {
    const [partitions, peers] = [STARTS_PARTITION, STARTS_PEERS].map(
      (mark, index) => new GroupSpans(segment.rowsOf(markTrack), mark, spanArrays.slice(2 * index)),
    );
    const functions = evaluators.map((evaluator) => evaluator.start(segment));
    const cursor = segment.input.cursor();
    let wanted = hasLongValues ? STRETCH_GROWTH : BATCH_ROWS;
    for (let first = 0, length = 0; first < segment.input.length; first += length) {
      length = Math.min(wanted, segment.longestStretch(first));
      partitions.moveTo(first, length);
      if (needsPeers) peers.moveTo(first, length);
      const stretch = { first, length, partitions, peers, builtBytes: 0 };
      const results = functions.map((compute) => compute(stretch));
      const affordable = Math.ceil((length * TARGET_BATCH_BYTES) / (stretch.builtBytes + 1));
      wanted = Math.min(wanted * STRETCH_GROWTH, affordable, BATCH_ROWS);
      yield* limitBatchBytes([{ length, columns: [...cursor.columnsFrom(first), ...results] }]);
    }
  }

  return function* (slice) {
    for (const marker of markers) marker.restart();
    let segment = new SegmentRows(inputTypes, tracks, task);
    try {
      for (const batch of input(slice)) {
        const computed = tracks.map((track) => track.compute(batch));
        const border =
          segment.input.length >= SEGMENT_ROWS ? marks.subarray(0, batch.length).indexOf(STARTS_PARTITION) : -1;
        if (border >= 0) {
          segment.append(batch, computed, 0, border);
          yield* evaluate(segment);
          segment.clear();
          segment = new SegmentRows(inputTypes, tracks, task);
        }
        segment.append(batch, computed, Math.max(0, border), batch.length);
      }
      if (segment.input.length > 0) yield* evaluate(segment);
    } finally {
      segment.clear();
    }
  };
}

class SegmentRows implements Segment {
  readonly input: PagedRows;
  private readonly all: PagedRows[] = [];
  private readonly tracked: PagedRows[];

  constructor(
    types: readonly DataType[],
    private readonly tracks: readonly Track[],
    private readonly task: TaskContext,
  ) {
    this.input = this.scratch(types);
    this.tracked = tracks.map(({ type }) => this.scratch([type]));
  }

  append(batch: Batch, computed: readonly Column[], from: number, to: number): void {
    this.input.append(batch.columns, from, to);
    for (const [index, rows] of this.tracked.entries()) rows.append([computed[index]], from, to);
  }

  /** How many rows from `first` lie in one page of every track, and could each take a copy of the longest values. */
  longestStretch(first: number): number {
    const pageEnds = [this.input, ...this.tracked].map((rows) => rows.endOf(rows.pageOf(first)));
    const longest = this.tracked.reduce((sum, rows) => sum + rows.longestRowBytes, 1);
    return Math.min(Math.min(...pageEnds) - first, Math.ceil(TARGET_BATCH_BYTES / longest));
  }

  rowsOf(track: Track): PagedRows {
    return this.tracked[this.tracks.indexOf(track)];
  }

  scratch(types: readonly DataType[]): PagedRows {
    const rows = new PagedRows(types, this.task);
    this.all.push(rows);
    return rows;
  }

  clear(): void {
    for (const rows of this.all) rows.clear();
  }
}
