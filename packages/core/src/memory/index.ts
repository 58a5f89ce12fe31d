export * from "./budget.js";
export * from "./page-pool.js";
export * from "./task-memory.js";
