export * from "./arrow/to-arrow.js";
export * from "./codecs.js";
export * from "./open-table.js";
export * from "./output/single-file.js";
export * from "./output/staging.js";
export * from "./registry.js";
export { reviseInference } from "./revision.js";
export * from "./source.js";
export * from "./table.js";
