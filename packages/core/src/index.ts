/**
 * The public surface of `@spillway/core`: the record API and the parts of the shuffle. Spillway's other packages use
 * the subpaths in `entries/`, which may change in any release.
 */

export type { EngineEvent, EngineListener, TaskMetrics, WriterKind } from "./base/engine-event.js";
export { SpillwayError } from "./base/errors.js";
export type { Operator, Stage, StageOutput, StagePlan } from "./base/plan/stage-plan.js";
export { PagePool } from "./data/memory/page-pool.js";
export { TaskMemory } from "./data/memory/task-memory.js";
export { Engine } from "./execution/scheduler/engine.js";
export {
  DEFAULT_EXECUTION_SETTINGS,
  type EngineOptions,
  type ExecutionSettings,
  type Query,
} from "./execution/scheduler/query.js";
export type { ArrowBatch } from "./records/arrow-rows.js";
export * from "./records/operations.js";
export type * from "./records/options.js";
export type { RecordGroup } from "./records/record-groups.js";
export type { RecordResult } from "./records/record-result.js";
export { fromBatches, type RecordSource } from "./records/record-source.js";
export { BlockResolver, FetchFailedError } from "./shuffle/block-resolver.js";
export { BypassWriter } from "./shuffle/bypass-writer.js";
export { chooseWriter, type ShuffleTraits, type WriterChoice } from "./shuffle/choose-writer.js";
export type { Chunk, Combiner, Encoding, Frame, Partitioner } from "./shuffle/encoding.js";
export { MapOutputTracker } from "./shuffle/map-output-tracker.js";
export { MapOutputWriter } from "./shuffle/map-output-writer.js";
export { type Block, blocksOf, type MapLocation, type MapStatus } from "./shuffle/map-status.js";
export { SerializedWriter } from "./shuffle/serialized-writer.js";
export type { ShuffleSettings } from "./shuffle/settings.js";
export { openMapWrite, type RecordHandling, type ShuffleHandle, ShuffleManager } from "./shuffle/shuffle-manager.js";
export { ShuffleReader } from "./shuffle/shuffle-reader.js";
export { SortWriter } from "./shuffle/sort-writer.js";
export { emptyTaskMetrics, type TaskIo, WriteRecorder } from "./shuffle/task-io.js";
export { WriteProcessor } from "./shuffle/write-processor.js";
export type { ShuffleWriter } from "./shuffle/writer.js";
