/**
 * One loop over all the columns of a row is about twice as fast as a loop for each column. But V8 takes over ten
 * milliseconds to warm up a new loop, on each thread, and a query has dozens of lists of columns, most with few rows.
 * The loops for single columns are few, and soon warm. So rows go through those until they repay a loop of their own.
 */

import type { FastPaths } from "../../base/fast-paths.js";
import { RecentMap } from "../../base/recent-map.js";

/** By this many values the shared loops have cost as much as the warm-up would. */
const BUSY_VALUES = 2 ** 23;
/** For each kind of work, how many values this thread has passed through it. */
const totals = new RecentMap<{ values: number }>(2 ** 17);

export class Traffic {
  private readonly total: { values: number };

  /**
   * @param name The same for all work that one loop of its own would serve.
   * @param width The values in a row.
   * @param expectedRows The planner's estimate for all threads. Large work skips the shared loops, so that only one set is warmed up.
   */
  constructor(
    name: string,
    private readonly width: number,
    private readonly fastPaths: FastPaths,
    expectedRows = 0,
  ) {
    this.total = totals.get(name) ?? totals.set(name, { values: 0 }, name.length);
    if (expectedRows * width >= BUSY_VALUES) this.total.values = BUSY_VALUES;
  }

  /** Counts these rows, and says whether they go through the shared loops. */
  isLight(rows: number): boolean {
    const { total } = this;
    if (total.values >= BUSY_VALUES) return false;
    total.values += rows * this.width;
    return this.fastPaths.take("shared-loops");
  }
}
