export * from "./boxing.js";
export * from "./byte-writer.js";
export * from "./bytes.js";
export * from "./column.js";
export * from "./column-builder.js";
export * from "./gather.js";
export * from "./nested.js";
export * from "./wide.js";
