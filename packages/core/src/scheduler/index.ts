export * from "./engine.js";
export * from "./query.js";
