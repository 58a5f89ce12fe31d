import { columnExpr, type Expr, replaceColumns } from "../../base/plan/expression.js";
import type { Batch, Column } from "../../data/columns/column.js";

/**
 * The columns that one loop reads, numbered from 0 in the order of their first use. Loops that differ only in where
 * their columns lie in the batch then have the same source, and so share V8's optimised code.
 */
export class OwnInputs {
  private readonly places = new Map<number, number>();
  private readonly ordinals: number[] = [];

  /** The expression, reading the batches that `of` gives. */
  readonly bind = (expr: Expr): Expr => replaceColumns(expr, ({ id, type }) => columnExpr(this.placeOf(id), type));

  of({ length, columns }: Batch): Batch {
    const { ordinals } = this;
    const own: Column[] = [];
    for (let place = 0; place < ordinals.length; place++) own.push(columns[ordinals[place]]);
    return { length, columns: own };
  }

  private placeOf(ordinal: number): number {
    const place = this.places.get(ordinal) ?? this.ordinals.push(ordinal) - 1;
    this.places.set(ordinal, place);
    return place;
  }
}
