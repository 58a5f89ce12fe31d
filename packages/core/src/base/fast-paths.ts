/**
 * A fast path is a special way of doing work that more general code could also do, with the same result. Each one is a
 * second place for a bug to hide, so all of them hang on one switch: tests run queries with it on and off, and compare.
 *
 * To add a path, name it here, guard it with `fastPaths.take(name)`, and give it a query in `test/fast-paths.test.ts`.
 */

export const FAST_PATHS = [
  // Planning. The optimiser's optional rules are fast paths too, and are named where they are listed.
  /** Several DISTINCT aggregates each read a plain table again, in place of sharing one expanded copy of its rows. */
  "distinct-by-rereading",
  /** Many DISTINCT aggregates are first grouped by their number, so that those of one kind share an accumulator. */
  "distinct-by-tag",
  /** A scan drops the rows whose join key the other side of the join lacks. */
  "key-filter",
  /** Two equal parts of a plan run as one stage. */
  "stage-reuse",
  /** An aggregate, window or join that a query has several times is computed once, whatever key filters its uses had. */
  "shared-repeat",
  /** A window or an aggregate whose input is already partitioned by some of its keys has no shuffle, and may need no sort. */
  "kept-partitioning",
  /** ORDER BY with LIMIT keeps only the leading rows of each task. */
  "top-n",
  /** One task sorts a small input, with no sampling. */
  "single-task-sort",
  /** The reader of the result applies the query's last LIMIT, which saves a shuffle. */
  "limit-at-result",
  /** A join on inequalities sorts and searches its build side, in place of testing every pair. */
  "range-join",

  // Scheduling.
  /** A step with very little input runs on the calling thread. */
  "calling-thread",
  /** The only task of a small broadcast also makes its hash tables and key filters. */
  "early-sharing",
  /** A scan skips the splits whose statistics rule out its filter. */
  "split-skipping",
  /** A scan under a top-N takes its most promising splits first. */
  "leading-splits",
  /** A scan keeps decompressed pages for a later scan of the same query. */
  "kept-pages",

  // File formats.
  /** A CSV or JSON cell in its usual spelling is parsed from its bytes, with no string made. */
  "quick-cells",
  /** CSV rows are cut at separators that were found many bytes at a time. */
  "plain-csv-rows",
  /** A Snappy page of 64-bit values that all fit 32 bits is decompressed to their low words. */
  "narrow-snappy",
  /** A nested Parquet column of which one leaf is read gets the bytes between its values from a table of levels. */
  "single-leaf",

  // Operators.
  /** A scan under a top-N drops the rows that cannot be among the leaders. */
  "scan-cutoff",
  /** A filter changes the order of its tests according to how many rows each drops. */
  "filter-reordering",
  /** A kernel compares a column of numbers with constants. */
  "number-test",
  /** A filter tests each entry of a dictionary once, and kernels look up the rows. */
  "dictionary-test",
  /** Kernels sum and count plain columns. */
  "plain-totals",
  /** A large shuffle partition is split in memory, so that each hash table fits the CPU's cache. */
  "subdivision",
  /** Integer grouping keys that lie close together index an array, with no hashing. */
  "dense-grouping",
  /** Partial aggregation stops looking for equal keys while it finds too few. */
  "ungrouped-rows",
  /** Integer join keys that lie close together index an array, with no hashing. */
  "dense-join",
  /** The strings of a small build side are passed on as a dictionary. */
  "join-dictionary",
  /** 64-bit values past 2^53 stay as two words each, and are not converted. */
  "packed-column",

  /** Few rows are aggregated one accumulator at a time, by loops that are already compiled. */
  "shared-loops",
  /** A long sliding window frame is merged from a tree of partial values. */
  "frame-tree",
  /** `explode` of `split` cuts the strings as it goes, and no array is made. */
  "explode-split",

  // Generated code.
  /** An expression of one dictionary column is computed once for each entry. */
  "once-per-entry",
  /** A costly function of a date is computed once for each day. */
  "once-per-day",
  /** LIKE searches a Parquet page across its rows, and matches only those in which the search stops. */
  "like-sieve",
  /** A function or a cast has generated code for its usual inputs. */
  "function-shortcut",
  /** A percentile of many values searches only those near where a sample puts it. */
  "sampled-selection",
  /** `min` and `max` of a struct compare its first field before they build the struct. */
  "leading-field",
  /** A sum takes a quotient of decimals as two doubles, and no BigInt is made. */
  "summed-quotient",
] as const;

export type FastPath = (typeof FAST_PATHS)[number] | `rule:${string}`;

/** The switch, together with a record of the paths that one query or one task has taken. */
export class FastPaths {
  readonly taken = new Set<FastPath>();

  constructor(readonly areOn = true) {}

  /** Whether the path may be taken. Ask last, when all its other conditions hold, because asking records it as taken. */
  take(path: FastPath): boolean {
    if (this.areOn) this.taken.add(path);
    return this.areOn;
  }
}
