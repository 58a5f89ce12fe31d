import type { CallExpr } from "../../../base/plan/expression.js";
import { checkSize } from "../../../base/value-errors.js";
import type { ByteWriter } from "../../../data/columns/byte-writer.js";
import { equalBytes } from "../../../data/columns/bytes.js";
import { END, PRESENT } from "../../../data/columns/nested.js";
import { writeOrderedBytes } from "../../../data/columns/ordered.js";

/** The text that a regular expression stands for, if it plainly matches nothing else. */
export function plainSeparator(pattern: string): string | undefined {
  return /^(?:[\w \t\n,;:/@=#%&~!<>'"-]|\\[|.*+?^$()[\]{}\\])+$/.test(pattern)
    ? pattern.replace(/\\(.)/g, "$1")
    : undefined;
}

/** The separator of a call of `split`, if that has no limit and a constant, plain pattern. */
export function plainSeparatorOf({ args: [, pattern, limit] }: CallExpr): Buffer | undefined {
  const separator = !limit && pattern.kind === "literal" && plainSeparator(String(pattern.value));
  return separator ? Buffer.from(separator) : undefined;
}

/** Appends the array of the parts between separators. */
export function splitBytes(bytes: Buffer, start: number, end: number, separator: Buffer, out: ByteWriter): void {
  const { length } = separator;
  const first = separator[0];
  let from = start;
  let parts = 1;
  for (let at = start; at + length <= end; at++) {
    if (bytes[at] !== first || (length > 1 && !equalBytes(bytes, at, at + length, separator, 0, length))) continue;
    out.byte(PRESENT);
    writeOrderedBytes(out, bytes, from, at);
    from = at + length;
    at = from - 1;
    parts++;
  }
  checkSize("array", parts);
  out.byte(PRESENT);
  writeOrderedBytes(out, bytes, from, end);
  out.byte(END);
}
