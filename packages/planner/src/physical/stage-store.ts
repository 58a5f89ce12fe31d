import {
  dependenciesOf,
  type FastPaths,
  type Stage,
  type StageOutput,
  type StagePlan,
  type StageSize,
} from "@spillway/core/plan";
import type { Attribute, LogicalPlan } from "../logical/plan.js";
import type { Fragment } from "./fragment.js";
import type { KeyFilter } from "./key-filters.js";
import { OperatorFactory } from "./operator-factory.js";
import type { Repeats } from "./repeats.js";
import { structureOf } from "./stage-structure.js";

export interface StagedRows {
  readonly stage: Stage;
  readonly columns: readonly Attribute[];
}

/** A stage that holds all that the query needs of one logical node. */
export interface StagedNode extends StagedRows {
  /** The key filters that were applied before the rows reached the stage's output. */
  readonly filters: readonly KeyFilter[];
}

/**
 * One query's stages. The query is planned again as stages finish: a stage that has started is remembered by the
 * logical node that it serves, and one that comes out the same as an earlier one is that stage.
 */
export class StageStore {
  readonly operators = new OperatorFactory();
  readonly nodes = new Map<LogicalPlan, readonly StagedNode[]>();
  /** The shuffle inside an aggregate, sort, limit, window or repartition. */
  readonly exchanges = new Map<LogicalPlan, StagedRows>();
  /** The broadcast stages whose rows proved too many for a shared hash table, by id. */
  readonly oversized = new Set<number>();
  private readonly byStructure = new Map<string, Stage>();
  private stages = new Set<Stage>();
  private started: ReadonlySet<number> = new Set();
  private finished: ReadonlyMap<number, StageSize> = new Map();

  constructor(
    readonly repeats: Repeats,
    private readonly fastPaths: FastPaths,
  ) {}

  add({ operator, columns }: Fragment, output: StageOutput): StagedRows {
    const structure = structureOf({ root: operator, output });
    const known = structure === undefined ? undefined : this.byStructure.get(structure);
    // A stage that only an earlier planning pass made keeps its id. One that this plan already has would be shared.
    const isReused = known && (!this.stages.has(known) || this.fastPaths.take("stage-reuse"));
    const stage = isReused ? known : { id: this.operators.nextId(), root: operator, output };
    if (structure !== undefined) this.byStructure.set(structure, stage);
    this.stages.add(stage);
    return { stage, columns };
  }

  read({ stage, columns }: StagedRows) {
    const estimatedRows = this.sizeOf(stage)?.rows ?? stage.root.estimatedRows;
    return this.operators.make({ kind: "read", stage: stage.id, estimatedRows }, columns);
  }

  outputOf(id: number): StageOutput | undefined {
    return [...this.stages].find((stage) => stage.id === id)?.output;
  }

  sizeOf(stage: Stage): StageSize | undefined {
    return this.finished.get(stage.id);
  }

  /** Forgets the stages that have not started, ready for the query to be planned again. */
  rewind(finished: ReadonlyMap<number, StageSize>, started: ReadonlySet<number>): void {
    this.finished = finished;
    this.started = new Set([...started, ...finished.keys()]);
    const hasStarted = ({ stage }: StagedRows) => this.started.has(stage.id);
    this.stages = new Set([...this.stages].filter((stage) => this.started.has(stage.id)));
    for (const [node, staged] of this.nodes) this.nodes.set(node, staged.filter(hasStarted));
    for (const [node, staged] of this.exchanges) if (!hasStarted(staged)) this.exchanges.delete(node);
  }

  /** The stages that `result` needs, and those that have started, in the order in which they were added. */
  planFor(result: Stage): StagePlan {
    const needed = new Set([result.id, ...this.started]);
    for (const stage of [...this.stages].reverse()) {
      if (needed.has(stage.id)) for (const id of dependenciesOf(stage)) needed.add(id);
    }
    return { stages: [...this.stages].filter((stage) => needed.has(stage.id)) };
  }
}
