export * from "./row-decoder.js";
export * from "./row-encoding.js";
export * from "./sort-keys.js";
