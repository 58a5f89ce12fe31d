export * from "./engine.js";
export { cancelledError } from "./failures.js";
export * from "./query.js";
