import type { Aggregate, Attribute, LogicalPlan } from "../logical/plan.js";
import { mapExpressions, mapListedAttributes, outputOf, planInputs, transformUp } from "../logical/traverse.js";
import { binder } from "./fragment.js";
import { structureOf } from "./stage-structure.js";

export interface Repeat {
  /** A copy that is no part of the query's tree, so that what is planned for it belongs to none of the uses. */
  readonly shared: Aggregate;
  readonly uses: number;
}

/**
 * Finds the aggregates that a query has several times, as when it reads a WITH clause twice. They are equal but for the
 * ids of their columns, so one shuffle of partial values can serve them all.
 */
export class RepeatedAggregates {
  /** Nodes that give the same rows, column for column, have the same number. */
  private readonly shapes = new Map<LogicalPlan, number>();
  private readonly shapesByText = new Map<string, number>();
  private readonly uses = new Map<number, number>();
  private readonly copies = new Map<number, Aggregate>();

  constructor(root: LogicalPlan) {
    if (countAggregates(root) > 1) this.countUses(root);
  }

  of(node: Aggregate): Repeat | undefined {
    if (this.uses.size === 0 || [...this.copies.values()].includes(node)) return undefined;
    const shape = this.shapeOf(node);
    const uses = this.uses.get(shape) ?? 0;
    if (uses < 2) return undefined;
    const shared = this.copies.get(shape) ?? (transformUp(node, (each) => ({ ...each })) as Aggregate);
    this.copies.set(shape, shared);
    return { shared, uses };
  }

  private countUses(node: LogicalPlan): void {
    if (node.kind === "aggregate") {
      const earlier = this.uses.get(this.shapeOf(node)) ?? 0;
      this.uses.set(this.shapeOf(node), earlier + 1);
      // What lies beneath a repeat runs only once, and has been counted.
      if (earlier > 0) return;
    }
    for (const input of planInputs(node)) this.countUses(input);
  }

  private shapeOf(node: LogicalPlan): number {
    let shape = this.shapes.get(node);
    if (shape === undefined) {
      const inputs = planInputs(node).map((input) => this.shapeOf(input));
      const text = structureOf({ node: withoutIdentity(node), inputs });
      shape = (text === undefined ? undefined : this.shapesByText.get(text)) ?? this.shapes.size;
      if (text !== undefined) this.shapesByText.set(text, shape);
      this.shapes.set(node, shape);
    }
    return shape;
  }
}

function countAggregates(node: LogicalPlan): number {
  return planInputs(node).reduce((count, input) => count + countAggregates(input), Number(node.kind === "aggregate"));
}

/** The node's own fields, in which a column is known only by its position among those of the inputs. */
function withoutIdentity(node: LogicalPlan): object {
  const available = planInputs(node).flatMap(outputOf);
  const positions = new Map(available.map(({ id }, position) => [id, position]));
  const byPosition = (attribute: Attribute) => ({ ...attribute, id: positions.get(attribute.id) ?? -1 });
  const bound = mapListedAttributes(mapExpressions(node, binder(available)), byPosition);
  return {
    ...bound,
    hashedKeys: undefined,
    types: outputOf(node).map(({ type }) => type),
    inputs: bound.kind === "union" ? bound.inputs.map(({ columns }) => columns) : undefined,
    ...{ input: undefined, left: undefined, right: undefined, statistics: undefined, computed: undefined },
  };
}
