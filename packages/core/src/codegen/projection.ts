import { valueAt } from "../columns/boxing.js";
import { BATCH_ROWS, type Batch, type Column } from "../columns/column.js";
import { ColumnBuilder } from "../columns/column-builder.js";
import { containsFloat } from "../columns/nested.js";
import type { ColumnExpr, Expr } from "../plan/expression.js";
import type { Value } from "../types/value.js";
import { identityOfExpressions } from "./identity.js";
import { holeyArray, Kernel } from "./kernel.js";

/** Computes expressions over batches in one fused loop. Plain columns pass through untouched. */
export class Projection {
  private readonly builders: (ColumnBuilder | undefined)[];
  private readonly kernel: Kernel<[builders: unknown, maxBytes: number], number | undefined> | undefined;

  /** @param options `asKeys` turns -0.0 into 0.0, so that equal values have equal bits. */
  constructor(
    private readonly expressions: readonly Expr[],
    { capacity = BATCH_ROWS, asKeys = false } = {},
  ) {
    const passes = (expr: Expr) => expr.kind === "column" && !(asKeys && containsFloat(expr.type));
    this.builders = holeyArray(
      expressions.map((expr) => (passes(expr) ? undefined : new ColumnBuilder(expr.type, capacity))),
    );
    if (expressions.every(passes)) return;
    this.kernel = new Kernel(
      "project(builders, maxBytes)",
      (code) =>
        code.forEachRow(() => {
          for (const [index, expr] of expressions.entries()) {
            if (passes(expr)) continue;
            const value = code.evaluate(expr);
            code.store(`builders[${index}]`, "row", asKeys ? code.normalized(value) : value);
          }
          const sizes = this.builders.flatMap((builder, index) =>
            builder?.layout === "bytes" ? [`${code.hoist(`builders[${index}].writer`)}.length`] : [],
          );
          if (sizes.length > 0) code.line(`if (${sizes.join(" + ")} > maxBytes) return row + 1;`);
        }),
      capacity > 1 ? identityOfExpressions(expressions, String(asKeys)) : undefined,
    );
  }

  /** @param maxBytes Stops at the row that takes the computed values past this size, and gives a shorter batch. */
  apply(batch: Batch, maxBytes = Number.POSITIVE_INFINITY): Batch {
    const { builders, expressions } = this;
    for (let index = 0; index < builders.length; index++) builders[index]?.reset();
    const length = this.kernel?.run(batch, builders, maxBytes) ?? batch.length;
    const columns: Column[] = [];
    for (let index = 0; index < builders.length; index++) {
      columns.push(builders[index]?.finish() ?? batch.columns[(expressions[index] as ColumnExpr).id]);
    }
    return { length, columns };
  }
}

/** The value of an expression that reads no column, from the same code that would run it on rows. */
export function evaluateConstant(expr: Expr): Value {
  if (expr.kind === "literal") return expr.value;
  const { columns } = new Projection([expr], { capacity: 1 }).apply({ length: 1, columns: [] });
  return valueAt(expr.type, columns[0], 0);
}
