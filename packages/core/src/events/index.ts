export * from "./engine-event.js";
