import type { Expr } from "../../base/plan/expression.js";
import type { Value } from "../../base/types/value.js";
import { valueAt } from "../../data/columns/boxing.js";
import { BATCH_ROWS, type Batch, type Column, layoutOf } from "../../data/columns/column.js";
import { ColumnBuilder } from "../../data/columns/column-builder.js";
import { containsFloat } from "../../data/columns/nested.js";
import {
  type CallableFunctions,
  type Emitter,
  type KernelContext,
  kernelContext,
  NEVER,
  type Operand,
} from "./emitter.js";
import { identityOfExpressions } from "./identity.js";
import { holeyArray, Kernel } from "./kernel.js";
import { OwnInputs } from "./own-inputs.js";

const COMPUTED = -1;

/** Computes expressions over batches in one fused loop. Plain columns pass through untouched. */
export class Projection {
  /** One for each expression that is computed. */
  private readonly builders: ColumnBuilder[];
  /** For each expression, the ordinal of the column that it passes on, or `COMPUTED`. */
  private readonly sources: number[] = [];
  private readonly inputs = new OwnInputs();
  private readonly kernel: Kernel<[builders: unknown, maxBytes: number], number | undefined> | undefined;

  /** @param options `asKeys` turns -0.0 into 0.0, so that equal values have equal bits. */
  constructor(context: KernelContext, all: readonly Expr[], { capacity = BATCH_ROWS, asKeys = false } = {}) {
    const expressions: Expr[] = [];
    for (const expr of all) {
      const passes = expr.kind === "column" && !(asKeys && containsFloat(expr.type));
      this.sources.push(passes ? expr.id : COMPUTED);
      if (!passes) expressions.push(this.inputs.bind(expr));
    }
    const memory = () => (capacity > 1 ? context.scope.array(Uint8Array, 8 * capacity) : undefined);
    this.builders = holeyArray(expressions.map(({ type }) => new ColumnBuilder(type, capacity, memory())));
    if (expressions.length === 0) return;
    this.kernel = new Kernel(
      context,
      "project(builders, maxBytes)",
      (code) =>
        code.forEachRow(() => {
          const sizes = expressions.flatMap((expr, index) => {
            const value = code.evaluate(expr);
            return emitOutput(code, `builders[${index}]`, asKeys ? code.normalized(value) : value);
          });
          if (sizes.length > 0) code.line(`if (${sizes.join(" + ")} > maxBytes) return row + 1;`);
        }),
      capacity > 1 ? identityOfExpressions(context, expressions, String(asKeys)) : undefined,
    );
  }

  /** @param maxBytes Stops at the row that takes the computed values past this size, and gives a shorter batch. */
  apply(batch: Batch, maxBytes = Number.POSITIVE_INFINITY): Batch {
    const { builders, sources } = this;
    for (let index = 0; index < builders.length; index++) builders[index].reset();
    const length = this.kernel?.run(this.inputs.of(batch), builders, maxBytes) ?? batch.length;
    const columns: Column[] = [];
    for (let index = 0, built = 0; index < sources.length; index++) {
      columns.push(sources[index] === COMPUTED ? builders[built++].finish() : batch.columns[sources[index]]);
    }
    return { length, columns };
  }
}

/** Remembered strings become a dictionary, and are not copied. Returns source for the bytes that this batch has added. */
function emitOutput(code: Emitter, builder: string, value: Operand): string[] {
  const place = code.memos.places.get(value);
  if (!place) {
    code.store(builder, "row", value);
    return layoutOf(value.type) === "bytes" ? [`${code.hoist(`${builder}.writer`)}.length`] : [];
  }
  code.line(`${code.hoist(`${builder}.codesInto(${place.memo}.lend())`)}[row] = ${place.entry};`);
  if (value.isNull !== NEVER) code.line(`if (${value.isNull}) ${code.hoist(builder)}.setNull(row);`);
  const size = `${place.memo}.writer.length`;
  return [`${size} - ${code.hoist(size)}`];
}

/** The value of an expression that reads no column, from the same code that would run it on rows. */
export function evaluateOnce(functions: CallableFunctions, expr: Expr): Value {
  if (expr.kind === "literal") return expr.value;
  const { columns } = new Projection(kernelContext(functions), [expr], { capacity: 1 }).apply({
    length: 1,
    columns: [],
  });
  return valueAt(expr.type, columns[0], 0);
}
