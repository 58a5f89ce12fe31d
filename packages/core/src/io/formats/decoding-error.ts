import { SpillwayError } from "../../base/errors.js";
import type { DataFile } from "../storage/storage.js";

/** Names the file in a decoder's error. Errors of the system and coded errors pass unchanged. */
export function decodingError(file: DataFile, format: string, cause: unknown): unknown {
  if (!(cause instanceof Error) || "syscall" in cause) return cause;
  if (cause instanceof SpillwayError && cause.code !== "CORRUPT_BLOCK") return cause;
  const message = `${file.label} is not a valid ${format} file: ${cause.message.replace(/\.$/, "")}.`;
  return new SpillwayError("FAILED_READ_FILE", message, { cause });
}
