import { ColumnBuilder } from "../../columns/column-builder.js";
import type { WindowCall } from "../../plan/stage-plan.js";
import type { DataType } from "../../types/data-type.js";
import type { Evaluator, Page } from "./evaluator.js";

type RankingCall = Exclude<WindowCall, { kind: "aggregate" | "offset" | "nth" }>;

/** The functions that depend only on a row's place among its partition and its peers. */
export function rankingEvaluator(call: RankingCall, type: DataType): Evaluator {
  const builder = new ColumnBuilder(type);
  const { ints, floats } = builder;
  let denseRank = 0;

  function fill({ first, length, partitions: { starts, ends }, peers }: Page): void {
    switch (call.kind) {
      case "row_number":
        for (let row = 0; row < length; row++) ints[row] = first + row - starts[row] + 1;
        return;
      case "rank":
        for (let row = 0; row < length; row++) ints[row] = peers.starts[row] - starts[row] + 1;
        return;
      case "dense_rank":
        for (let row = 0; row < length; row++) {
          if (first + row === starts[row]) denseRank = 0;
          if (first + row === peers.starts[row]) denseRank++;
          ints[row] = denseRank;
        }
        return;
      case "percent_rank":
        for (let row = 0; row < length; row++)
          floats[row] = (peers.starts[row] - starts[row]) / Math.max(1, ends[row] - starts[row] - 1);
        return;
      case "cume_dist":
        for (let row = 0; row < length; row++)
          floats[row] = (peers.ends[row] - starts[row]) / (ends[row] - starts[row]);
        return;
      case "ntile":
        for (let row = 0; row < length; row++)
          ints[row] = bucketOf(first + row - starts[row], ends[row] - starts[row], call.buckets);
    }
  }

  return {
    tracks: [],
    start: () => (page) => {
      fill(page);
      return builder.finish();
    },
  };
}

/** The first buckets take one more row each when the rows do not divide evenly. */
function bucketOf(index: number, rows: number, buckets: number): number {
  const size = Math.floor(rows / buckets);
  const larger = rows % buckets;
  return 1 + Math.floor(index < larger * (size + 1) ? index / (size + 1) : (index - larger) / size);
}
