import { PartitionedCursor, type PartitionedSplit } from "./file-table.js";
import { formatNamed } from "./formats.js";
import type { Cursor, Split } from "./table.js";

export { type WrittenFile, writeFiles } from "./output/task-files.js";

export function openSplit(split: Split | PartitionedSplit): Cursor {
  if ("stored" in split) return new PartitionedCursor(openSplit(split.stored), split);
  return formatNamed(split.format).openSplit(split);
}
