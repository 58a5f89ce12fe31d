import { FastPaths } from "../../base/fast-paths.js";
import type { UsedFields } from "../../base/plan/stage-plan.js";
import type { ScanPages } from "../formats/cached-pages.js";
import { formatNamed } from "../formats/formats.js";
import type { Cursor, Split } from "../formats/table.js";
import type { FileRanges } from "../storage/storage.js";
import { PartitionedCursor, type PartitionedSplit } from "./file-table.js";
import { KeptRowsCursor, type KeptSplit } from "./kept-rows.js";
import { type NumberedSplit, NumberingCursor } from "./numbered-rows.js";
import { UnopenedCursor, type UnopenedSplit } from "./snapshot/file-splits.js";
import { LiveRowsCursor, type LiveRowsSplit } from "./snapshot/live-rows.js";

/** A table may wrap a format's split to add the values of partitions, to number or leave out rows, or to open it late. */
type TableSplit = Split | PartitionedSplit | LiveRowsSplit | UnopenedSplit | NumberedSplit | KeptSplit;

export function openSplit(split: TableSplit, pages: ScanPages = {}, fastPaths = new FastPaths()): Cursor {
  const { kept, cache, used } = pages;
  const openInner = (inner: Split) => openSplit(inner, { cache, used }, fastPaths);
  if ("allRows" in split) return new LiveRowsCursor(split, openInner);
  if ("scan" in split) return new UnopenedCursor(split, openInner);
  if ("numbered" in split) return new NumberingCursor(openSplit(split.numbered, { cache }, fastPaths), split);
  // Values from the cache would have escaped the checks that a rewrite makes as it decodes them.
  if ("whole" in split) return new KeptRowsCursor(openSplit(split.whole, {}, fastPaths), split);
  if (!("stored" in split)) return formatNamed(split.format).openSplit(split, pages, fastPaths);
  const storedUsed: UsedFields[] = [];
  for (const [index, column] of split.columns.entries()) {
    if (typeof column === "number") storedUsed[column] = used?.[index] ?? "all";
  }
  const storedPages = {
    cache,
    used: storedUsed,
    kept: kept && ((column: number) => kept(split.columns.indexOf(column))),
  };
  return new PartitionedCursor(openSplit(split.stored, storedPages, fastPaths), split);
}

/** The bytes that reading a split takes, if its file is remote. */
export function distantRangesOf(split: TableSplit): FileRanges | undefined {
  if ("allRows" in split) return distantRangesOf(split.allRows);
  // Only local tables have their rows changed.
  if ("scan" in split || "numbered" in split || "whole" in split) return undefined;
  if ("stored" in split) return distantRangesOf(split.stored);
  const ranges = formatNamed(split.format).rangesOf?.(split);
  return ranges?.file.via && ranges;
}
