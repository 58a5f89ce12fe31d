/** Decompressed pages of input files, kept from one query to the next. */

import { createHash } from "node:crypto";
import type { UsedFields } from "../../base/plan/stage-plan.js";
import type { CacheKey, PageCache } from "../../data/memory/page-cache.js";
import type { InputFile } from "../storage/input-file.js";
import type { ColumnPages, SplitPages } from "./kept-pages.js";

/** Which pages a scan needs, and where it looks for one before it decompresses it. */
export interface ScanPages {
  /** For each column of the split. The pages of other fields need not be read. A column that is not listed is used whole. */
  readonly used?: readonly UsedFields[];
  /** Those that an earlier scan of this query has kept. */
  readonly kept?: SplitPages;
  readonly cache?: PageCache;
}

/**
 * Gives the pages of each column of an open file. They are cached under the stamp that the file had when it was opened
 * just now, so a file that has changed, or that may no longer be read, never meets its old pages.
 */
export function pagesOf({ stamp }: InputFile, { kept, cache }: ScanPages = {}): SplitPages | undefined {
  if (!cache || stamp === undefined) return kept;
  const digest = createHash("sha256").update(stamp).digest();
  const file = Int32Array.from([0, 4, 8, 12], (at) => digest.readInt32LE(at));
  const keyOf = (position: number): CacheKey =>
    Int32Array.of(file[0] ^ position, file[1] ^ Math.floor(position / 2 ** 32), file[2], file[3]);
  return (column): ColumnPages => {
    const own = kept?.(column);
    return {
      find: (position, out) => own?.find(position, out) ?? cache.find(keyOf(position), out),
      offer(position, page) {
        own?.offer(position, page);
        cache.offer(keyOf(position), page);
      },
    };
  };
}
