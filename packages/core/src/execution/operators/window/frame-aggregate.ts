/**
 * An aggregate over each row's frame. Every row is first turned into a partial value, so that a frame is a merge. A frame
 * that only grows carries on from the last; a short one is merged afresh; a long one is merged from a tree of partial
 * values, in time logarithmic in its length.
 */

import { columnExpr, type SortKey } from "../../../base/plan/expression.js";
import type { AccumulatorCall, WindowCall } from "../../../base/plan/stage-plan.js";
import { BATCH_ROWS, type Column, TARGET_BATCH_BYTES } from "../../../data/columns/column.js";
import { Gatherer } from "../../../data/columns/gather.js";
import type { TaskMemory } from "../../../data/memory/task-memory.js";
import type { KernelContext } from "../../../expression/codegen/emitter.js";
import { Projection } from "../../../expression/codegen/projection.js";
import { mergeCall } from "../../../expression/functions/registry.js";
import { AccumulatorStates } from "../aggregate/accumulator-states.js";
import { isSummed } from "../aggregate/plain-totals.js";
import type { Evaluator, Segment, Stretch, Track } from "./evaluator.js";
import { FrameMerger } from "./frame-merger.js";
import { FrameSummer } from "./frame-summer.js";
import { type Frames, frameEvaluator } from "./frames.js";
import type { PageCursor, PagedRows } from "./paged-rows.js";

const FAN_OUT = 16;
const SHORT_RANGE = 4 * FAN_OUT;

export function frameAggregateEvaluator(
  kernels: KernelContext,
  { accumulator: call, frame, finish }: Extract<WindowCall, { kind: "aggregate" }>,
  order: readonly SortKey[],
  memory: TaskMemory,
): Evaluator {
  const states = new AccumulatorStates(kernels, [call], memory.reserve("window"));
  const partials: Track = { type: call.type, compute: (batch) => states.ofRows(batch)[0] };
  const frames = frameEvaluator(kernels, frame, order);
  const merge = mergeCall(call, columnExpr(0, call.type));
  const summer =
    isSummed(merge) && kernels.fastPaths.take("plain-totals")
      ? new FrameSummer(kernels.scope, merge, SHORT_RANGE)
      : undefined;
  let merger: FrameMerger | undefined;
  const finisher = finish && new Projection(kernels, [finish]);
  const gatherer = new Gatherer(kernels.scope);
  /** By row: which of the stretch's distinct frames is its own. */
  const frameOfRow = kernels.scope.array(Int32Array);
  return {
    tracks: [partials, ...frames.tracks],
    start(segment) {
      const framesOf = frames.start(segment);
      summer?.start(segment.rowsOf(partials));
      let merging: FrameMerging | undefined;
      const merged = (bounds: Frames, stretch: Stretch) => {
        merger ??= new FrameMerger(kernels, merge);
        const tree = () => new PartialTree(kernels, segment.rowsOf(partials), merge, segment);
        merging ??= new FrameMerging(
          merger,
          segment.rowsOf(partials).cursor(),
          frame.from.kind === "unbounded" ? undefined : tree(),
        );
        return merging.merge(bounds, stretch, frameOfRow);
      };
      /** The previous stretch's results, when all of its rows had one frame. */
      let uniform: { results: Column; length: number; start: number; end: number } | undefined;
      return (stretch) => {
        const { length } = stretch;
        const bounds = framesOf(stretch);
        const [start, end] = [bounds.starts[length - 1], bounds.ends[length - 1]];
        if (uniform?.start === start && uniform.end === end && length <= uniform.length) return uniform.results;
        const { count, merged: distinct } = summer?.sum(bounds, length, frameOfRow) ?? merged(bounds, stretch);
        const values = finisher?.apply({ length: count, columns: [distinct] }).columns[0] ?? distinct;
        const results = count === length ? values : gatherer.gather(values, frameOfRow, length);
        uniform = count === 1 ? { results, length, start, end } : undefined;
        return results;
      };
    },
  };
}

/** Works through one segment's frames with any accumulator. */
class FrameMerging {
  private lastStart = -1;
  private lastEnd = -1;

  /** @param tree Left out for frames that only grow. */
  constructor(
    private readonly merger: FrameMerger,
    private readonly growth: PageCursor,
    private readonly tree: PartialTree | undefined,
  ) {}

  /** Gives a value for each run of rows that have one frame, and sets each row's place among them. */
  merge({ starts, ends }: Frames, stretch: Stretch, frameOfRow: Int32Array): { count: number; merged: Column } {
    const { merger, growth, tree } = this;
    let { lastStart, lastEnd } = this;
    merger.begin();
    let count = 0;
    for (let row = 0; row < stretch.length; row++) {
      const start = starts[row];
      const end = Math.max(start, ends[row]);
      const repeats = row > 0 && start === lastStart && end === lastEnd;
      frameOfRow[row] = repeats ? count - 1 : count;
      if (repeats) continue;
      if (start !== lastStart) merger.reset();
      if (start === lastStart) merger.merge(growth, lastEnd, end);
      else if (!tree || start >= lastEnd) merger.merge(growth, start, end);
      else tree.mergeInto(merger, start, end, 0);
      merger.output(count++);
      lastStart = start;
      lastEnd = end;
    }
    this.lastStart = lastStart;
    this.lastEnd = lastEnd;
    const merged = merger.finish();
    if (count > 1) stretch.builtBytes += merger.builtBytes;
    return { count, merged };
  }
}

/** Each level merges every `FAN_OUT` values of the one below. A level is built when a frame first needs it. */
class PartialTree {
  private readonly levels: { rows: PagedRows; left: PageCursor; right: PageCursor }[] = [];

  constructor(
    private readonly kernels: KernelContext,
    rows: PagedRows,
    private readonly merge: AccumulatorCall,
    private readonly segment: Segment,
  ) {
    this.addLevel(rows);
  }

  /** Merges in row order, which `first` and `collect_list` depend on. */
  mergeInto(merger: FrameMerger, from: number, to: number, level: number): void {
    const { left, right } = this.levels[level] ?? this.buildLevel();
    if (to - from <= SHORT_RANGE || !this.kernels.fastPaths.take("frame-tree")) {
      merger.merge(left, from, to);
      return;
    }
    const [first, last] = [Math.ceil(from / FAN_OUT), Math.floor(to / FAN_OUT)];
    merger.merge(left, from, first * FAN_OUT);
    this.mergeInto(merger, first, last, level + 1);
    merger.merge(right, last * FAN_OUT, to);
  }

  private buildLevel() {
    const below = this.levels[this.levels.length - 1].rows;
    const [cursor, merger, rows] = [
      below.cursor(),
      new FrameMerger(this.kernels, this.merge),
      this.segment.scratch(below.types),
    ];
    const total = Math.floor(below.length / FAN_OUT);
    const step = Math.min(BATCH_ROWS, Math.ceil(TARGET_BATCH_BYTES / (FAN_OUT * below.longestRowBytes + 1)));
    for (let first = 0; first < total; first += step) {
      const count = Math.min(step, total - first);
      merger.begin();
      for (let row = 0; row < count; row++) {
        merger.reset();
        merger.merge(cursor, (first + row) * FAN_OUT, (first + row + 1) * FAN_OUT);
        merger.output(row);
      }
      rows.append([merger.finish()], 0, count);
    }
    return this.addLevel(rows);
  }

  private addLevel(rows: PagedRows) {
    const level = { rows, left: rows.cursor(), right: rows.cursor() };
    this.levels.push(level);
    return level;
  }
}
