export type { ArrowBatch } from "./arrow-rows.js";
export * from "./operations.js";
export type * from "./options.js";
export type { RecordGroup } from "./record-groups.js";
export type { RecordResult } from "./record-result.js";
export type { RecordSource } from "./record-source.js";
