import { inputsIn, outputRows } from "../../plan-figures.js";
import type { PlanGraphNode } from "../../records.js";
import { formatCount } from "../../units.js";
import { type Rule, sizeSetting } from "../rule.js";

const MIN_ROWS = 1_000_000;
const USELESS_RATIO = 0.9;

function reducesNothing(rowsIn: number, rowsOut: number): boolean {
  return rowsIn >= MIN_ROWS && rowsOut >= rowsIn * USELESS_RATIO;
}

function evidence(rowsIn: number, rowsOut: number): string {
  return `Aggregating before the shuffle turned ${formatCount(rowsIn)} rows into ${formatCount(rowsOut)}: nearly every key is unique within its task.`;
}

export const uselessPartialAggregation: Rule = {
  id: "useless-partial-aggregation",
  title: "Partial aggregation reduces nothing",
  // Spillway's partial aggregation is the sort writer's combiner, so it shows on the stage.
  stage({ shuffle, write, shuffleWriteRecords, inputBytes, numTasks }) {
    if (!shuffle?.mapSideCombine || !write || !reducesNothing(write.inputRows, shuffleWriteRecords)) return;
    return {
      evidence: evidence(write.inputRows, shuffleWriteRecords),
      action: "Larger tasks meet more repeats of a key. If the keys are unique anyway, drop the GROUP BY or DISTINCT.",
      settings: { "spark.sql.files.maxPartitionBytes": sizeSetting((inputBytes / numTasks) * 4) },
    };
  },
  plan({ graph, engine }) {
    if (engine !== "spark") return [];
    const inputsOf = inputsIn(graph);
    const rowsOf = (node: PlanGraphNode | undefined): number | undefined =>
      node && (outputRows(node) ?? (/^(Project|Sort)$/.test(node.name) ? rowsOf(inputsOf(node)[0]) : undefined));
    return graph.nodes.flatMap((exchange) => {
      const [aggregate] = exchange.shuffle ? inputsOf(exchange) : [];
      // A final aggregate can also feed an exchange. A partial one names its functions so, or has none.
      if (!aggregate?.name.endsWith("Aggregate") || !/partial_|functions=\[\]/.test(aggregate.detail)) return [];
      const [input] = inputsOf(aggregate);
      const rowsIn = rowsOf(input) ?? 0;
      const rowsOut = outputRows(aggregate) ?? 0;
      if (input?.shuffle || !reducesNothing(rowsIn, rowsOut)) return [];
      return {
        stageId: exchange.stageIds[0] ?? null,
        evidence: evidence(rowsIn, rowsOut),
        action:
          "Spark has no switch for partial aggregation; this setting drops its first-level hash map. To shuffle the rows before any aggregating, put a REPARTITION hint on the grouping keys in a subquery.",
        settings: { "spark.sql.codegen.aggregate.map.twolevel.enabled": "false" },
      };
    });
  },
};
