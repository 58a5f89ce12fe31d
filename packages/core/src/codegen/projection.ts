import { valueAt } from "../columns/boxing.js";
import { BATCH_ROWS, type Batch } from "../columns/column.js";
import { ColumnBuilder } from "../columns/column-builder.js";
import type { Expr } from "../plan/expression.js";
import type { Value } from "../types/value.js";
import { Kernel } from "./kernel.js";

/** Computes expressions over batches in one fused loop. Plain columns pass through untouched. */
export class Projection {
  private readonly builders: (ColumnBuilder | undefined)[];
  private readonly kernel: Kernel<[unknown]> | undefined;

  constructor(
    private readonly expressions: readonly Expr[],
    capacity = BATCH_ROWS,
  ) {
    this.builders = expressions.map((expr) =>
      expr.kind === "column" ? undefined : new ColumnBuilder(expr.type, capacity),
    );
    if (!this.builders.some(Boolean)) return;
    this.kernel = new Kernel("project(builders)", (code) =>
      code.forEachRow(() => {
        for (const [index, expr] of expressions.entries()) {
          if (expr.kind !== "column") code.store(`builders[${index}]`, "row", code.evaluate(expr));
        }
      }),
    );
  }

  apply(batch: Batch): Batch {
    for (const builder of this.builders) builder?.reset();
    this.kernel?.run(batch, this.builders);
    const columns = this.expressions.map((expr, index) =>
      expr.kind === "column" ? batch.columns[expr.id] : (this.builders[index] as ColumnBuilder).finish(),
    );
    return { length: batch.length, columns };
  }
}

/** The value of an expression that reads no column, from the same code that would run it on rows. */
export function evaluateConstant(expr: Expr): Value {
  if (expr.kind === "literal") return expr.value;
  const { columns } = new Projection([expr], 1).apply({ length: 1, columns: [] });
  return valueAt(expr.type, columns[0], 0);
}
