import type { PlanGraph, PlanGraphNode } from "./records.js";

export function metricTotal(node: PlanGraphNode, name: string): number | undefined {
  return node.metrics.find((metric) => metric.name === name)?.summary?.total;
}

export function outputRows(node: PlanGraphNode): number | undefined {
  return metricTotal(node, "number of output rows") ?? metricTotal(node, "shuffle records written");
}

/** Milliseconds over all tasks: Spark times a whole pipeline, and Spillway each operator. */
export function nodeTime(node: PlanGraphNode): number | undefined {
  const nanoseconds = metricTotal(node, "operator time");
  return nanoseconds === undefined ? metricTotal(node, "duration") : nanoseconds / 1e6;
}

/** Returns a function from a node to the nodes that it reads, in order. */
export function inputsIn(graph: PlanGraph): (node: PlanGraphNode) => PlanGraphNode[] {
  const inputs = graph.nodes.map((): PlanGraphNode[] => []);
  for (const { fromId, toId } of graph.edges) {
    const input = graph.nodes[fromId];
    if (input) inputs[toId]?.push(input);
  }
  return (node) => inputs[node.id] ?? [];
}
