import { type DataType, type Field, unsupported } from "@spillway/core";
import type { Script, Statement } from "./ast.js";

export type * as ast from "./ast.js";

export function parseStatement(_sql: string): Statement {
  throw unsupported("Parsing");
}

export function splitStatements(_script: string): Script {
  throw unsupported("Parsing");
}

export function parseDataType(_text: string): DataType {
  throw unsupported("Parsing");
}

/** Reads `a INT, b STRING` or `STRUCT<a: INT, b: STRING>`. */
export function parseSchema(_ddl: string): readonly Field[] {
  throw unsupported("Parsing");
}
