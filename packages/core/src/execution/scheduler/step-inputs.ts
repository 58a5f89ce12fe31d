/** Puts together what a step's tasks are given, from the current outputs of the steps before it. */

import type { FastPaths } from "../../base/fast-paths.js";
import type { PageSharing } from "../../io/formats/kept-pages.js";
import { type Block, blocksOf, type MapLocation, type MapStatus } from "../../shuffle/map-status.js";
import type { SharedInputs, Slice } from "../operators/context.js";
import type { PageKeeper } from "./page-keeper.js";
import type { PlannedSlice, ReadRange } from "./planned-task.js";
import { pruneUnions } from "./prune-unions.js";
import type { Step } from "./step.js";
import { boundsKey, type StepSpec, stageKey } from "./step-graph.js";
import type { StageWork, Task } from "./task.js";

export class StepInputs {
  readonly shared: SharedInputs;
  private readonly statuses = new Map<number, MapStatus[]>();
  private readonly locations = new Map<MapStatus, MapLocation>();

  /** It remembers the outputs of the step's dependencies, so it must be made anew if one of those is lost. */
  constructor(
    private readonly spec: StepSpec,
    private readonly steps: ReadonlyMap<string, Step>,
    private readonly keeper: PageKeeper,
    private readonly reread: PageSharing["reread"],
    private readonly fastPaths: FastPaths,
  ) {
    const made = spec.dependencies.map((key) => [key, steps.get(key)?.shared] as const);
    this.shared = {
      tables: Object.fromEntries(made.map(([key, shared]) => [key, shared?.table])),
      filters: Object.fromEntries(made.map(([key, shared]) => [key, shared?.filter])),
    };
  }

  outputsOf(stage: number): MapStatus[] {
    const statuses = this.statuses.get(stage) ?? this.steps.get(stageKey(stage))?.outputs.statuses() ?? [];
    this.statuses.set(stage, statuses);
    return statuses;
  }

  workOf(step: Step, index: number, sharings: StageWork["sharings"]): Task["work"] {
    const { stage, sharing } = this.spec;
    if (sharing) {
      const outputs = this.outputsOf(stage.id);
      const rows = outputs.reduce((sum, output) => sum + output.rows, 0);
      return {
        kind: "sharing",
        sharing,
        types: stage.root.types,
        blocks: outputs.flatMap((output) => this.blocksOf(output, 0, 1)),
        rows,
      };
    }
    const slices = step.tasks?.[index].slices.map((slice) => this.resolve(slice)) ?? [];
    const bounds = this.steps.get(boundsKey(stage))?.shared?.bounds;
    const pruned = { ...stage, root: pruneUnions(stage.root, slices) };
    const kept = this.keeper.keptFor(slices);
    if (kept.length > 0) this.fastPaths.take("kept-pages");
    const scans = slices.flatMap((slice) => Object.keys(slice.splits ?? {}).map(Number));
    const reread = scans.flatMap((scan) => (this.reread[scan]?.length ? [[scan, this.reread[scan]]] : []));
    const pages = kept.length + reread.length > 0 ? { kept, reread: Object.fromEntries(reread) } : undefined;
    return { kind: "stage", stage: pruned, slices, shared: this.shared, pages, handle: step.handle, bounds, sharings };
  }

  private resolve({ reads = [], ...slice }: PlannedSlice): Slice {
    const blocksIn = (range: ReadRange) =>
      this.outputsIn(range).flatMap((output) => this.blocksOf(output, range.firstPartition, range.endPartition));
    return { ...slice, blocks: Object.fromEntries(reads.map((range) => [range.read.id, blocksIn(range)])) };
  }

  private outputsIn({ read, firstMap, endMap }: ReadRange): MapStatus[] {
    const outputs = this.outputsOf(read.stage);
    const merger = this.steps.get(stageKey(read.stage))?.merger;
    return merger ? merger.substitute(outputs, firstMap, endMap) : outputs.slice(firstMap, endMap);
  }

  /** The block of these partitions in one map output, as a list that is empty if they hold no rows. */
  private blocksOf(status: MapStatus, firstPartition: number, endPartition: number): Block[] {
    // One object per output, so that a message to a worker carries it once.
    const location = this.locations.get(status) ?? {
      name: status.name,
      mapId: status.mapId,
      memoryOffset: status.memoryOffset,
    };
    this.locations.set(status, location);
    return blocksOf(status, firstPartition, endPartition, location);
  }
}
