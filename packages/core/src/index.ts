export * from "./errors.js";
export * from "./events/index.js";
export * from "./types/data-type.js";
export * from "./types/value.js";
