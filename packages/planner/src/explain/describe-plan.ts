import {
  chooseWriter,
  inputsOf,
  type Operator,
  type PlanDescription,
  type PlanNode,
  type ShuffleDescription,
  type Stage,
  type StagePlan,
  type TaskMetrics,
} from "@spillway/core/plan";
import type { OperatorNames } from "../physical/operator-factory.js";
import type { PlannerSettings } from "../settings.js";
import { type DescriptionContext, describeOperator, type OperatorText } from "./describe-operator.js";
import { ExpressionFormatter } from "./format-expression.js";
import { formatStages } from "./format-stages.js";

/** With `tasks`, the text shows what each operator gave and took. */
export function describePlan(
  { stages }: StagePlan,
  names: WeakMap<Operator, OperatorNames>,
  settings: PlannerSettings,
  tasks?: readonly TaskMetrics[],
): PlanDescription {
  // The engine renumbers the stages when it runs them, because a log's stage numbers run on from query to query.
  const renumber = (numberOf: (id: number) => number) =>
    whenRead(() => describeStages(stages, numberOf, names, settings, tasks));
  return Object.assign(
    renumber((id) => stages.findIndex((stage) => stage.id === id) + 1),
    { renumber },
  );
}

/** Most queries run with nobody to read their description, so it is made only on request. */
function whenRead(describe: () => PlanDescription): PlanDescription {
  let made: PlanDescription | undefined;
  const description = () => {
    made ??= describe();
    return made;
  };
  return {
    get root() {
      return description().root;
    },
    get text() {
      return description().text;
    },
  };
}

function describeStages(
  stages: readonly Stage[],
  numberOf: (id: number) => number,
  names: WeakMap<Operator, OperatorNames>,
  settings: PlannerSettings,
  tasks?: readonly TaskMetrics[],
): PlanDescription {
  const positions = new Map(stages.map((stage, position) => [stage.id, position]));
  const positionOf = (id: number) => positions.get(id) as number;
  const context: DescriptionContext = {
    namesOf: (operator) => names.get(operator) as OperatorNames,
    stage: (id) => stages[positionOf(id)],
    stageLabel: (id) => `stage ${numberOf(id)}`,
  };

  const nodes: PlanNode[] = [];
  const attached = new Set<number>();
  const toNode = (operator: Operator, stage: Stage): PlanNode => {
    if (operator.kind === "read") attached.add(operator.stage);
    const children =
      operator.kind === "read"
        ? [nodes[positionOf(operator.stage)]]
        : inputsOf(operator).map((input) => toNode(input, stage));
    const { id, estimatedRows } = operator;
    return { id, ...describeOperator(operator, stage, context), planStage: stage.id, estimatedRows, children };
  };
  for (const stage of stages) {
    const root = toNode(stage.root, stage);
    // A stage that only feeds key filters has no reader to appear under.
    const unread = stage.output.kind === "result" ? nodes.filter((node) => !attached.has(node.id)) : [];
    nodes.push({
      id: stage.id,
      ...describeOutput(stage, context, settings),
      planStage: stage.id,
      estimatedRows: root.estimatedRows,
      children: [root, ...unread],
    });
  }
  return { root: nodes[nodes.length - 1], text: formatStages(nodes, numberOf, tasks) };
}

function describeOutput(
  { root, output }: Stage,
  context: DescriptionContext,
  { bypassMergeThreshold }: PlannerSettings,
): OperatorText & { shuffle?: ShuffleDescription } {
  if (output.kind === "result") return { name: "Result", detail: output.offset ? `offset ${output.offset}` : "" };
  if (output.kind === "broadcast") return { name: "Broadcast", detail: "" };
  const { partitioner, mapSideCombine } = output;
  const { kind, partitions } = partitioner;
  const { writer, reason } = chooseWriter({ partitions, mapSideCombine, relocatable: true }, bypassMergeThreshold);
  const { columns } = context.namesOf(root);
  const format = new ExpressionFormatter(columns);
  const keys =
    kind === "hash"
      ? `(${format.list(partitioner.keys)})`
      : kind === "range"
        ? `(${format.order(partitioner.order)})`
        : "";
  return {
    name: "Exchange",
    detail: `${kind}${keys} partitions=${partitions} writer=${writer} (${reason})`,
    shuffle: { writer, reason, partitioner: kind, partitions, mapSideCombine },
  };
}
