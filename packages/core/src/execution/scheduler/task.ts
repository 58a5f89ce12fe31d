/** What passes between the scheduler and the thread that runs a task. All of it is plain data. */

import type { Failure, HotKey, TaskMetrics } from "../../base/engine-event.js";
import type { FastPath } from "../../base/fast-paths.js";
import type { SortKey } from "../../base/plan/expression.js";
import type { Stage } from "../../base/plan/stage-plan.js";
import type { DataType } from "../../base/types/data-type.js";
import type { Extent } from "../../data/memory/page-pool.js";
import type { KeyFilter } from "../../expression/hash/key-filter.js";
import type { KeptPage, PageSharing } from "../../io/formats/kept-pages.js";
import type { Block, MapStatus } from "../../shuffle/map-status.js";
import type { ShuffleHandle } from "../../shuffle/shuffle-manager.js";
import type { SharedInputs, Slice } from "../operators/context.js";
import type { JoinIndexing, JoinTable } from "../operators/join/join-table.js";
import type { ExecutionSettings } from "./query.js";

export interface Task {
  readonly taskId: number;
  /** From `PagePool.newQueryNumber`. */
  readonly queryNumber: number;
  readonly index: number;
  readonly directory: string;
  readonly settings: ExecutionSettings;
  /** The task's working memory, in bytes. */
  readonly quota: number;
  readonly reportsCode: boolean;
  readonly usesFastPaths: boolean;
  readonly work: StageWork | SharingWork | MergeWork;
}

export interface StageWork {
  readonly kind: "stage";
  readonly stage: Stage;
  readonly slices: readonly Slice[];
  readonly shared: SharedInputs;
  readonly pages?: PageSharing;
  readonly handle?: ShuffleHandle;
  /** The upper bound of each partition, when the stage's output is partitioned by range. */
  readonly bounds?: readonly Uint8Array[];
  /** For the only task of a broadcast stage: what later steps will make of its rows, by the keys of those steps. */
  readonly sharings?: Readonly<Record<string, Sharing>>;
}

/** Something to make once from a broadcast stage's rows, for all tasks of later stages. */
export type Sharing =
  | ({ readonly kind: "table" } & JoinIndexing)
  | { readonly kind: "filter"; readonly column: number }
  | { readonly kind: "bounds"; readonly order: readonly SortKey[]; readonly partitions: number };

export interface SharingWork {
  readonly kind: "sharing";
  readonly sharing: Sharing;
  readonly types: readonly DataType[];
  readonly blocks: readonly Block[];
  readonly rows: number;
}

/** A push-based merge of finished map outputs. */
export interface MergeWork {
  readonly kind: "merge";
  readonly shuffleId: number;
  readonly sources: readonly MapStatus[];
}

/**
 * What a sharing step built, and the pool memory that it holds. A table or filter is absent when it did not fit the
 * budget.
 */
export interface SharedObject {
  readonly table?: JoinTable;
  readonly filter?: KeyFilter;
  readonly bounds?: readonly Uint8Array[];
  readonly extents: readonly Extent[];
}

export interface TaskProduct {
  readonly status?: MapStatus;
  readonly hotKeys?: readonly HotKey[];
  readonly shared?: SharedObject;
  readonly kept?: readonly KeptPage[];
  /** Those of the work's `sharings` that the task has made. */
  readonly madeEarly?: Readonly<Record<string, SharedObject>>;
}

export interface TaskFailure extends Omit<Failure, "block"> {
  /** The output that could not be read. */
  readonly lost?: { readonly mapId: number; readonly partition: number };
  /** Further properties of the error, for its handler on the calling thread. */
  readonly details?: Readonly<Record<string, unknown>>;
}

export interface TaskOutcome extends TaskProduct {
  readonly failure?: TaskFailure;
  readonly metrics?: TaskMetrics;
  /** The most that the thread's arena has ever held, which the thread keeps until it ends. */
  readonly arenaBytes?: number;
  readonly code?: readonly string[];
  readonly fastPaths?: readonly FastPath[];
}
