import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { markedEncoding } from "@spillway/core/engine";
import { SpillwayError } from "@spillway/core/plan";
import { splitStatements, tokenize } from "@spillway/planner";
import type { QueryOptions } from "./backend.js";
import { codedError, pointAtPlace } from "./errors.js";
import { Result } from "./results/result.js";
import { noRows } from "./results/rows.js";
import { storedKey } from "./settings/settings.js";
import type { Variables } from "./variables/substitution.js";

export interface ScriptOptions extends Omit<QueryOptions, "tables"> {
  /** The values of `:name` markers, in any of the statements. */
  readonly args?: Readonly<Record<string, unknown>>;
  /**
   * Gets the result of each statement but the last, also in a file that `source` runs, and is awaited.
   * Rows that it does not read are dropped.
   */
  readonly onResult?: (result: Result, statement: ScriptStatement) => unknown;
}

export interface ScriptStatement {
  /** Without the semicolon. */
  readonly text: string;
  /** The offset at which `text` starts in the script. */
  readonly start: number;
  /** The line on which it starts, from 1. */
  readonly line: number;
}

const MAX_SOURCE_DEPTH = 20;
const END_OF_SCRIPT = /^(?:exit|quit)$|^!(?:exit|quit)[ \t]*(?:[\r\n]|$)/i;
const ASSIGNED_KEY = /^set\s+`?([^\s=`]+)`?\s*=/i;

/**
 * A script file's text. It is UTF-8, or UTF-16 with a byte order mark. Scripts often have comments in an older encoding,
 * which do no harm. Anywhere else such bytes would change a value, and are refused.
 */
export function decodeScript(bytes: Uint8Array): string {
  const encoding = markedEncoding(Buffer.from(bytes.subarray(0, 2))) ?? "utf-8";
  const script = new TextDecoder(encoding).decode(bytes);
  const damaged =
    encoding === "utf-8" && !isUtf8(bytes) && tokenize(script).find(({ text }) => text.includes("\ufffd"));
  if (!damaged) return script;
  const line = script.slice(0, damaged.start).split("\n").length;
  throw new SpillwayError("FAILED_READ_FILE", `Line ${line} is not UTF-8. Save the file as UTF-8.`);
}

export function readScriptFile(file: string): string {
  try {
    return decodeScript(readFileSync(file));
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : cause;
    throw new SpillwayError("FAILED_READ_FILE", `Cannot read the script ${file}: ${reason}`, { cause });
  }
}

/** The statements that a script runs. As in spark-sql, `exit` or `quit` ends it, and so does Beeline's `!quit`. */
export function scriptStatements(script: string): ScriptStatement[] {
  const statements: ScriptStatement[] = [];
  let line = 1;
  let counted = 0;
  for (const { text, start } of splitStatements(script).statements) {
    if (END_OF_SCRIPT.test(text)) break;
    line += script.slice(counted, start).split("\n").length - 1;
    counted = start;
    statements.push({ text, start, line });
  }
  return statements;
}

export async function runScript<Shape>(
  script: string,
  { onResult, ...options }: ScriptOptions,
  execute: (statement: string, options: ScriptOptions) => Promise<Result<Shape>>,
): Promise<Result<Shape>> {
  if (typeof script !== "string") throw new SpillwayError("INVALID_SQL_ARG", "The script must be a string.");
  if (Array.isArray(options.args)) {
    throw new SpillwayError("INVALID_SQL_ARG", "A script's parameters need names: use :name markers.");
  }
  if ("tables" in options) {
    throw new SpillwayError(
      "INVALID_SQL_ARG",
      "A script takes no tables. Give them to the session, or to registerTable.",
    );
  }
  const statements = scriptStatements(script);
  let { vars } = options;
  for (const statement of statements) {
    const fail = (error: unknown) => Promise.reject(placedInScript(codedError(error), statement, script));
    const result = await execute(statement.text, { ...options, vars, onResult }).catch(fail);
    if (statement === statements.at(-1)) return result;
    await onResult?.(result as Result, statement);
    await result.finish().catch(fail);
    vars = withoutAssigned(vars, statement.text);
  }
  return new Result(noRows());
}

/** Runs the file that a `source` command names, below `depth` others. An error says where in the file it arose. */
export async function runScriptFile<Shape>(
  path: string,
  depth: number,
  { tables, args, ...options }: QueryOptions,
  execute: (statement: string, options: QueryOptions) => Promise<Result<Shape>>,
): Promise<Result<Shape>> {
  if (depth === MAX_SOURCE_DEPTH) {
    throw new SpillwayError("NESTED_SOURCE", `Files may source one another at most ${MAX_SOURCE_DEPTH} deep.`);
  }
  const script = readScriptFile(path);
  try {
    const result = await runScript(script, { ...options, args: args as ScriptOptions["args"] }, execute);
    // A file of settings has no result of its own, and the echo of its last SET would pass for one.
    return ASSIGNED_KEY.test(scriptStatements(script).at(-1)?.text ?? "") ? new Result(noRows()) : result;
  } catch (error) {
    if (!(error instanceof SpillwayError)) throw error;
    if (error.code !== "NESTED_SOURCE") error.message += `\nThat is in ${path}.`;
    error.span = undefined;
    throw error;
  }
}

/** Once the script sets a variable itself, that value counts, as it does after spark-sql's `--hivevar`. */
function withoutAssigned(vars: Variables | undefined, statement: string): Variables | undefined {
  const key = ASSIGNED_KEY.exec(statement)?.[1];
  if (!vars || key === undefined) return vars;
  const { [storedKey(key)]: _, ...others } = vars;
  return others;
}

/** An error without a place of its own points at its statement's first line. */
function placedInScript(error: unknown, { text, start }: ScriptStatement, script: string): unknown {
  if (!(error instanceof SpillwayError)) return error;
  const span = error.span && error.span.end <= text.length ? error.span : { start: 0, end: text.length };
  error.span = { start: start + span.start, end: start + span.end };
  return pointAtPlace(error, script);
}
