import { splitJoinCondition } from "../../logical/join-keys.js";
import type { Join } from "../../logical/plan.js";
import { conjunction } from "../../logical/traverse.js";
import { type ColumnEstimate, type Estimate, estimateExpression, withColumns, withRows } from "./estimate.js";
import { type ColumnPair, coveredShare, matchChance, matchedFraction, sharedDomain } from "./matching.js";
import { selectivity } from "./selectivity.js";

/** An anti join is written because some rows have no match, whatever the statistics suggest. */
const MIN_UNMATCHED_FRACTION = 0.2;

export function estimateJoin(join: Join, left: Estimate, right: Estimate): Estimate {
  const { keys, residual } = splitJoinCondition(join);
  const pairs = keys.map(
    (key): ColumnPair => [estimateExpression(key.left, left), estimateExpression(key.right, right)],
  );
  const reversed = pairs.map(([first, second]): ColumnPair => [second, first]);
  const both = withColumns({ ...left, rows: left.rows * right.rows }, right.columns);
  const condition = conjunction(residual);
  const passing = condition ? selectivity(condition, both) : 1;
  const innerRows = both.rows * matchChance(pairs) * passing;
  const leftMatched = Math.min(left.rows * matchedFraction(pairs, right.rows), innerRows);

  const sharedKeys = (rows: number) =>
    keys.flatMap((key, index) => {
      const domain = Math.min(...pairs[index].map((column) => column.domain));
      const share = Math.min(coveredShare(pairs[index]), coveredShare(reversed[index]));
      const distinct = Math.max(1, Math.min(rows, domain, share * sharedDomain(pairs[index])));
      return [key.left, key.right].flatMap((expr, side): [number, ColumnEstimate][] =>
        expr.kind === "column" ? [[expr.id, { ...pairs[index][side], distinct, domain }]] : [],
      );
    });

  switch (join.type) {
    case "inner": {
      const rightMatched = Math.min(right.rows * matchedFraction(reversed, left.rows), innerRows);
      const columns = [...withRows(left, leftMatched).columns, ...withRows(right, rightMatched).columns];
      return { rows: Math.max(1, innerRows), columns: new Map([...columns, ...sharedKeys(innerRows)]) };
    }
    case "semi":
      return withColumns(withRows(left, leftMatched), sharedKeys(leftMatched));
    case "anti":
      if (keys.length === 0) return left;
      return withRows(left, Math.max(left.rows - leftMatched, left.rows * MIN_UNMATCHED_FRACTION));
    case "mark":
      return left;
    case "single":
      return { ...both, rows: left.rows };
    case "left":
      return { ...both, rows: innerRows + left.rows - leftMatched };
    default:
      return { ...both, rows: Math.max(innerRows + left.rows - leftMatched, right.rows) };
  }
}
