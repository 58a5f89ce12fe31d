export * from "./registry.js";
export * from "./table.js";
