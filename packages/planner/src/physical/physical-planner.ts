import type { FastPaths, Operator, Replanned, StagePlan, StageSize } from "@spillway/core/plan";
import type { Join } from "../logical/plan.js";
import type { OptimizedQuery } from "../optimize/optimize.js";
import { broadcastLimit, type PlannerSettings } from "../settings.js";
import type { OperatorNames } from "./operator-factory.js";
import { planNode } from "./plan-node.js";
import { isTopN, limited } from "./plan-ordering.js";
import { type Demand, type JoinChoice, PlanningPass } from "./planning-pass.js";
import { Repeats } from "./repeats.js";
import { StageStore } from "./stage-store.js";

/** An estimate that is off by less than this factor is not worth planning again for. */
const TOLERATED_ERROR = 3;

/** Cuts an optimised query into stages, and cuts what has not started again when a stage's size is a surprise. */
export class PhysicalPlanner {
  plan: StagePlan;
  private readonly store: StageStore;
  private readonly reviewed = new Set<number>();
  private joins: ReadonlyMap<Join, JoinChoice> = new Map();

  constructor(
    private readonly query: OptimizedQuery,
    private readonly settings: PlannerSettings,
    private readonly fastPaths: FastPaths,
  ) {
    this.store = new StageStore(new Repeats(query.plan), fastPaths);
    this.plan = this.planStages();
  }

  get names(): WeakMap<Operator, OperatorNames> {
    return this.store.operators.names;
  }

  /**
   * Plans again if a finished stage's size is a surprise, and updates `plan`. Returns what changed, which may be
   * nothing.
   */
  replan(finished: ReadonlyMap<number, StageSize>, started: ReadonlySet<number>): Replanned["decisions"] {
    const [surprise] = this.findSurprises(finished);
    return surprise ? this.planAgain(surprise, finished, started) : [];
  }

  /** Like `replan`, when the engine could not build one shared hash table from a broadcast stage. */
  replanWithoutBroadcast(
    planStage: number,
    finished: ReadonlyMap<number, StageSize>,
    started: ReadonlySet<number>,
  ): Replanned["decisions"] {
    this.store.oversized.add(planStage);
    const detail = `The stage's ${finished.get(planStage)?.rows} rows do not fit the memory for broadcast tables.`;
    return this.planAgain({ planStage, detail }, finished, started);
  }

  private planAgain(
    surprise: { planStage: number; detail: string },
    finished: ReadonlyMap<number, StageSize>,
    started: ReadonlySet<number>,
  ): Replanned["decisions"] {
    const before = { plan: this.plan, joins: this.joins };
    if (started.has(before.plan.stages[before.plan.stages.length - 1].id)) return [];
    this.store.rewind(finished, started);
    this.plan = this.planStages();
    if (this.plan.stages.at(-1) === before.plan.stages.at(-1)) return [];

    const decisions = [...this.joins].flatMap(([join, now]) => {
      const earlier = before.joins.get(join) ?? now;
      if (earlier.broadcast === now.broadcast) return [];
      return now.broadcast ? (["switch-to-broadcast"] as const) : (["switch-to-shuffle"] as const);
    });
    return (decisions.length > 0 ? decisions : (["replan"] as const)).map((decision) => ({ decision, ...surprise }));
  }

  private findSurprises(finished: ReadonlyMap<number, StageSize>) {
    const limit = broadcastLimit(this.settings);
    const stages = new Set([...this.store.nodes.values()].flat().map((staged) => staged.stage));
    return [...stages].flatMap(({ id, root, output }) => {
      const size = finished.get(id);
      if (!size || this.reviewed.has(id)) return [];
      this.reviewed.add(id);
      const expected = root.estimatedRows ?? 1;
      const error = Math.max(size.rows, 1) / expected;
      const isMisplaced = size.bytes <= limit !== (output.kind === "broadcast");
      if (!isMisplaced && error < TOLERATED_ERROR && error > 1 / TOLERATED_ERROR) return [];
      return [
        {
          planStage: id,
          detail: `The stage gave ${size.rows} rows in ${size.bytes} bytes; ${expected} rows were expected.`,
        },
      ];
    });
  }

  private planStages(): StagePlan {
    const pass = new PlanningPass(this.store, this.settings, this.fastPaths, planNode);
    const { plan, columns } = this.query;
    const demand: Demand = { required: new Set(columns.map(({ id }) => id)), filters: [] };
    // The engine applies a plain limit and offset at the root across tasks, and stops early, so they need no shuffle.
    const cut =
      plan.kind === "limit" && !isTopN(pass, plan) && pass.fastPaths.take("limit-at-result") ? plan : undefined;
    const all = pass.operators.select(pass.plan(cut?.input ?? plan, demand), columns);
    const rows = cut?.limit === undefined ? all : limited(pass, all, cut.limit + cut.offset, 0);
    this.joins = pass.joins;
    return this.store.planFor(this.store.add(rows, { kind: "result", offset: cut?.offset || undefined }).stage);
  }
}
