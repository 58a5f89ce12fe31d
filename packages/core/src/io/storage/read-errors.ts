import { SpillwayError } from "../../base/errors.js";
import type { DataFile } from "./storage.js";
import { withoutSecrets } from "./urls.js";

const CHANGED = "file-changed";

export function cannotRead(label: string, problem: string, cause?: unknown): SpillwayError {
  return new SpillwayError("FAILED_READ_FILE", `Cannot read ${label}: ${problem}`, { cause });
}

export function acidTable(label: string): SpillwayError {
  const message = `${label} is part of a transactional (ACID) table of Hive's, whose files alone do not say which rows are current. Have Hive copy the rows to an external table.`;
  return new SpillwayError("UNSUPPORTED_FEATURE", message);
}

export function fileChanged(file: DataFile): SpillwayError {
  // Starting the query again would not help, as the metadata would name the same file.
  if (file.isImmutable) {
    const problem = `the table's metadata lists it with ${file.size} bytes, but it is missing or has another size.`;
    return cannotRead(file.label, `${problem} Cleaning up a table removes the files of its old versions.`);
  }
  const message = `${file.label} was changed or removed while the query ran.`;
  return new SpillwayError("FAILED_READ_FILE", message, { details: CHANGED });
}

/** A remote file that a table's metadata names is there, but with another size. */
export function wrongSize(file: DataFile, realSize: number): SpillwayError {
  const message = `Cannot read ${file.label}: the table's metadata lists it with ${file.size} bytes, but it has ${realSize}.`;
  return new SpillwayError("FAILED_READ_FILE", message, { details: { realSize } });
}

export function realSizeIn(error: unknown): number | undefined {
  return error instanceof SpillwayError ? (error.details as { realSize?: number } | undefined)?.realSize : undefined;
}

export function isFileChange(error: unknown): boolean {
  return error instanceof SpillwayError && error.details === CHANGED;
}

export function pathNotFound(path: string): SpillwayError {
  return new SpillwayError("PATH_NOT_FOUND", `Path does not exist: ${withoutSecrets(path)}.`);
}

/** Whether an error of the operating system has one of these codes. */
export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && "code" in error && codes.includes(String(error.code));
}
