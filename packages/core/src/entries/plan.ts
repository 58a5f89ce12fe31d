/** `@spillway/core/plan` holds what planning needs: types, expressions, functions, the stage plan and the writer rule. */
export type * from "../base/engine-event.js";
export * from "../base/errors.js";
export * from "../base/fast-paths.js";
export * from "../base/plan/index.js";
export { RecentMap } from "../base/recent-map.js";
export * from "../base/types/data-type.js";
export * from "../base/types/value.js";
export { layoutOf } from "../data/columns/column.js";
export { containsFloat } from "../data/columns/nested.js";
export { orderedWidth } from "../data/columns/ordered.js";
export type { Query, Replanned, StageSize } from "../execution/scheduler/query.js";
export * from "../expression/functions/index.js";
export type { ColumnStatistics, TableStatistics } from "../io/formats/table.js";
export { chooseWriter } from "../shuffle/choose-writer.js";
