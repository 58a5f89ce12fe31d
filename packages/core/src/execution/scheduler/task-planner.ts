/** Cuts a stage into tasks, from the splits of its table or the sizes of the outputs it reads. */
import { internalError } from "../../base/errors.js";
import type { Operator, RangeOperator, ReadOperator, ScanOperator, Stage } from "../../base/plan/stage-plan.js";
import type { Split } from "../../io/formats/table.js";
import { joinTableKey } from "../operators/context.js";
import { type ScannedKey, scannedKeyOf } from "../operators/sort/cutoff.js";
import { planShuffleReads } from "./adaptive-reads.js";
import { groupBySize } from "./group-by-size.js";
import { dealLeadingSplits } from "./leading-splits.js";
import type { PlannedSlice, PlannedTask, PlanningInputs, ReadRange } from "./planned-task.js";
import { rangesOf } from "./scan-ranges.js";

/** Less work than this is not worth a task of its own. */
const MIN_TASK_BYTES = 2 ** 18;
/** A result task's output waits whole for the caller, so it is kept small. */
const MAX_RESULT_TASK_BYTES = 2 ** 22;
/**
 * A task that encodes a part of one output file is also kept small, but less so, because its end also ends a Parquet
 * row group.
 */
const MAX_PART_TASK_BYTES = 2 ** 24;
/** Of the work that is left, the share that the threads' next tasks take together. */
const SHARE_OF_ROUND = 0.84;
/** Smaller tasks follow the first round only if they get at least this much each. Each costs about a millisecond. */
const MIN_LATER_TASK_BYTES = 2 ** 20;
/** No task is smaller than this share of one thread's work. */
const LEAST_SHARE = 0.06;
const MAX_RANGE_TASKS = 2 ** 15;
const BYTES_PER_VALUE = 8;

export function planTasks(stage: Stage, inputs: PlanningInputs): PlannedTask[] {
  return new TaskPlanner(inputs, Math.min(inputs.settings.maxSplitBytes, maxTaskBytes(stage))).tasksOf(stage.root);
}

function maxTaskBytes({ root, output }: Stage): number {
  if (output.kind !== "result" || root.kind === "write") return Number.POSITIVE_INFINITY;
  return root.kind === "encode" ? MAX_PART_TASK_BYTES : MAX_RESULT_TASK_BYTES;
}

function wholeOutput(read: ReadOperator, maps: number): ReadRange {
  return { read, firstPartition: 0, endPartition: 1, firstMap: 0, endMap: maps };
}

class TaskPlanner {
  /** Keyed by the id of the scan operator. */
  private readonly sortKeys = new Map<number, ScannedKey>();

  constructor(
    private readonly inputs: PlanningInputs,
    private readonly maxBytes: number,
  ) {}

  /** Always returns at least one task, so that an aggregate over no input still gives its row. */
  tasksOf(operator: Operator): PlannedTask[] {
    const { inputs } = this;
    switch (operator.kind) {
      case "scan":
        return this.scanTasks(operator);
      case "range":
        return this.rangeTasks(operator);
      case "values":
        return [{ slices: [{}], bytes: operator.rows.length * operator.types.length * BYTES_PER_VALUE }];
      case "read":
        return this.isBroadcast(operator)
          ? this.broadcastTasks(operator)
          : planShuffleReads([operator], undefined, inputs, this.targets());
      case "union":
        return operator.inputs.flatMap((input, branch) =>
          extend(this.tasksOf(input), (slice) => ({ branches: { ...slice.branches, [operator.id]: branch } })),
        );
      case "join": {
        const { probe, build } = operator;
        if (!this.isBroadcast(build)) {
          if (probe.kind !== "read") throw internalError("A shuffled join must read two shuffles.");
          return planShuffleReads([probe, build], operator.type, inputs, this.targets());
        }
        if (inputs.shared.tables[joinTableKey(operator)]) return this.tasksOf(probe);
        const all = wholeOutput(build, inputs.outputsOf(build.stage).length);
        return extend(this.tasksOf(probe), (slice) => ({ reads: [...(slice.reads ?? []), all] }));
      }
      case "sort": {
        const key = scannedKeyOf(operator);
        if (key) this.sortKeys.set(key.scan.id, key);
        return this.tasksOf(operator.input);
      }
      default:
        return this.tasksOf(operator.input);
    }
  }

  /**
   * Gives the size of each task in turn. Every thread first gets an equal share of most of the work, because large tasks
   * combine more rows and are set up only once. Smaller tasks follow, so that the threads end together.
   */
  private targets(): (remainingBytes: number) => number {
    const { threads } = this.inputs;
    let [tasks, size, least, isLast] = [0, 0, 0, false];
    return (remainingBytes) => {
      least ||= Math.max(MIN_TASK_BYTES, (remainingBytes * LEAST_SHARE) / threads);
      if (tasks % threads === 0) {
        isLast = threads === 1 || (remainingBytes * (1 - SHARE_OF_ROUND)) / threads < MIN_LATER_TASK_BYTES;
        size = (remainingBytes * SHARE_OF_ROUND) / threads;
      }
      const threadsLeft = threads - (tasks++ % threads);
      return Math.min(this.maxBytes, Math.max(least, isLast ? remainingBytes / threadsLeft : size));
    };
  }

  private isBroadcast(read: ReadOperator): boolean {
    return this.inputs.stageOf(read.stage).output.kind === "broadcast";
  }

  private scanTasks(scan: ScanOperator): PlannedTask[] {
    const table = this.inputs.tables.get(scan.table);
    if (!table) throw internalError(`The query was not given the table ${scan.table}.`);
    const { fastPaths, shared, threads } = this.inputs;
    const ranges = rangesOf(scan, shared);
    const splits = table.splits(scan.columns, ranges.length > 0 && fastPaths.take("split-skipping") ? ranges : []);
    const total = splits.reduce((sum, split) => sum + split.bytes, 0);
    const isLarge = total > MIN_TASK_BYTES;
    const key = isLarge ? this.sortKeys.get(scan.id) : undefined;
    const leading = key && dealLeadingSplits(table, splits, key, threads);
    // Each task of a distant table starts by waiting for its first bytes, so a thread gets as few of them as it can.
    const target = table.isDistant
      ? () => Math.min(this.maxBytes, Math.max(MIN_TASK_BYTES, total / threads))
      : this.targets();
    const groups = leading && fastPaths.take("leading-splits") ? leading : groupBySize<Split>(splits, target);
    return groups.map(({ items, bytes }) => ({
      slices: [{ splits: { [scan.id]: items } }],
      bytes,
    }));
  }

  private rangeTasks({ id, count, slices }: RangeOperator): PlannedTask[] {
    const tasks: PlannedTask[] = [];
    const target = this.targets();
    let from = 0;
    do {
      const size = Math.max(target((count - from) * BYTES_PER_VALUE) / BYTES_PER_VALUE, count / MAX_RANGE_TASKS);
      const to = Math.min(count, slices ? Math.floor(((tasks.length + 1) * count) / slices) : from + Math.ceil(size));
      tasks.push({ slices: [{ positions: { [id]: { from, to } } }], bytes: (to - from) * BYTES_PER_VALUE });
      from = to;
    } while (slices ? tasks.length < slices : from < count);
    return tasks;
  }

  private broadcastTasks(read: ReadOperator): PlannedTask[] {
    const outputs = this.inputs.outputsOf(read.stage).map(({ lengths }, map) => ({ map, bytes: lengths[0] }));
    return groupBySize(outputs, this.targets()).map(({ items, bytes }) => {
      const range = { ...wholeOutput(read, items[0].map + items.length), firstMap: items[0].map };
      return { slices: [{ reads: [range] }], bytes };
    });
  }
}

function extend(tasks: readonly PlannedTask[], addition: (slice: PlannedSlice) => PlannedSlice): PlannedTask[] {
  return tasks.map((task) => ({ ...task, slices: task.slices.map((slice) => ({ ...slice, ...addition(slice) })) }));
}
