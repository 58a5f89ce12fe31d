// What the dashboard's pages import. None of it needs Node, Prisma or a native library.
export { currentHistory } from "./current-history.js";
export * from "./plan-figures.js";
export type { ApplicationHistory } from "./read/application-history.js";
export type { Comparison, Pair, RunTotals } from "./read/compare.js";
export type { ListedApplication, ListedQuery, StoredApplication } from "./read/history.js";
export { type Listing, type ListRequest, PAGE_SIZE, parseId } from "./read/listing.js";
export type { StageHistory, TimelineTask } from "./read/stage-history.js";
export type * from "./records.js";
export * from "./units.js";
