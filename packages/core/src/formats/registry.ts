import { PartitionedCursor, type PartitionedSplit } from "./file-table.js";
import { formatNamed } from "./formats.js";
import type { SplitPages } from "./kept-pages.js";
import type { Cursor, Split } from "./table.js";

export { encodePart } from "./output/parts.js";
export { outputFormatOf, type WrittenFile, writeFiles } from "./output/task-files.js";

export function openSplit(split: Split | PartitionedSplit, pages?: SplitPages): Cursor {
  if (!("stored" in split)) return formatNamed(split.format).openSplit(split, pages);
  const storedPages = pages && ((column: number) => pages(split.columns.indexOf(column)));
  return new PartitionedCursor(openSplit(split.stored, storedPages), split);
}
