export { redactText, SpillwayError, spillwayHome, standardStreamAt } from "@spillway/core";
export { splitStatements } from "@spillway/planner";
export type { QueryEvent, QueryOptions } from "./backend.js";
export type { Cell, Row } from "./results/js-values.js";
export type { Result, ResultColumn, WriteOptions } from "./results/result.js";
export type { TextRow } from "./results/row-builder.js";
export { Session, type SessionOptions } from "./session.js";
export type { TableInput } from "./table-input.js";
