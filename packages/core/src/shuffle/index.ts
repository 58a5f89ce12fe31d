export * from "./choose-writer.js";
