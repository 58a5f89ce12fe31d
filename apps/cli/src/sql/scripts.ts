import { readFileSync } from "node:fs";
import { SpillwayError, splitStatements } from "@spillway/session";

export interface ScriptStatement {
  readonly text: string;
  /** `file:line`, for a statement that came from a file. */
  readonly origin?: string;
}

export function statementsOf(script: string, file?: string): ScriptStatement[] {
  let line = 1;
  let counted = 0;
  return splitStatements(script).statements.map(({ text, start }) => {
    line += script.slice(counted, start).split("\n").length - 1;
    counted = start;
    return { text, origin: file && `${file}:${line}` };
  });
}

export function statementsOfFile(file: string): ScriptStatement[] {
  try {
    return statementsOf(new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(file)), file);
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : cause;
    throw new SpillwayError("FAILED_READ_FILE", `Cannot read the script ${file}: ${reason}`, { cause });
  }
}
