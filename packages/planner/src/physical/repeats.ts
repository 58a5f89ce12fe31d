import type { Aggregate, Attribute, Join, LogicalPlan, Window } from "../logical/plan.js";
import { mapExpressions, mapListedAttributes, outputOf, planInputs, transformUp } from "../logical/traverse.js";
import { binder } from "./fragment.js";
import { structureOf } from "./stage-structure.js";

/** The nodes that do enough work to be worth computing once. */
export type Shareable = Aggregate | Window | Join;

export function isShareable(node: LogicalPlan): node is Shareable {
  return node.kind === "aggregate" || node.kind === "window" || node.kind === "join";
}

export interface Repeat {
  /** A copy that is no part of the query's tree, so that what is planned for it belongs to none of the uses. */
  readonly shared: Shareable;
  readonly uses: number;
}

/**
 * Finds the aggregates, windows and joins that a query has several times, as when it reads a WITH clause twice. They are
 * equal but for the ids of their columns, so one stage can serve them all.
 */
export class Repeats {
  /** Nodes that give the same rows, column for column, have the same number. */
  private readonly shapes = new Map<LogicalPlan, number>();
  private readonly shapesByText = new Map<string, number>();
  private readonly uses = new Map<number, number>();
  private readonly copies = new Map<number, Shareable>();
  /** The nodes of the copies, each with the uses that its copy serves. */
  private readonly served = new Map<LogicalPlan, number>();

  constructor(root: LogicalPlan) {
    const sources = sourcesOf(root);
    if (new Set(sources).size < sources.length) this.countUses(root);
  }

  of(node: Shareable): Repeat | undefined {
    if (this.uses.size === 0) return undefined;
    const shape = this.shapeOf(node);
    const uses = this.uses.get(shape) ?? 0;
    // What lies in a copy already runs once for all of the copy's uses.
    if (uses <= (this.served.get(node) ?? 1)) return undefined;
    const shared = this.copies.get(shape) ?? this.copy(node, uses);
    this.copies.set(shape, shared);
    return { shared, uses };
  }

  private copy(node: Shareable, uses: number): Shareable {
    return transformUp(node, (each) => {
      const copy = { ...each };
      this.served.set(copy, uses);
      return copy;
    }) as Shareable;
  }

  private countUses(node: LogicalPlan): void {
    if (isShareable(node)) this.uses.set(this.shapeOf(node), (this.uses.get(this.shapeOf(node)) ?? 0) + 1);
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

/** Nothing repeats unless one of these does. */
function sourcesOf(node: LogicalPlan, found: string[] = []): string[] {
  if (planInputs(node).length === 0) found.push(node.kind === "scan" ? node.table : node.kind);
  for (const input of planInputs(node)) sourcesOf(input, found);
  return found;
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
