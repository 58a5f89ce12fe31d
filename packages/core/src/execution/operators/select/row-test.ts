import type { Expr } from "../../../base/plan/expression.js";
import type { Batch } from "../../../data/columns/column.js";
import type { Emitter, KernelContext } from "../../../expression/codegen/emitter.js";
import { identityOfExpressions } from "../../../expression/codegen/identity.js";
import { Kernel } from "../../../expression/codegen/kernel.js";
import { OwnInputs } from "../../../expression/codegen/own-inputs.js";

/** Lists the rows that pass in `kept`, which lies in the arena, and returns their count. */
export interface RowTest {
  run(batch: Batch, kept: Int32Array): number;
}

/** Tests all the conditions on every row, without branches, so none of them may rely on another as its guard. */
export class GeneratedTest implements RowTest {
  private readonly inputs = new OwnInputs();
  private kernel: Kernel<[Int32Array], number> | undefined;

  constructor(
    private readonly kernels: KernelContext,
    private readonly conditions: readonly Expr[],
  ) {}

  run(batch: Batch, kept: Int32Array): number {
    this.kernel ??= this.createKernel();
    return this.kernel.run(this.inputs.of(batch), kept);
  }

  private createKernel(): Kernel<[Int32Array], number> {
    const conditions = this.conditions.map(this.inputs.bind);
    const emit = (code: Emitter) => {
      code.line("let count = 0;");
      code.forEachRow(() => {
        const tests = conditions
          .map((condition) => code.evaluate(condition))
          .map(({ isNull, value }) => `!${isNull} & ${value}`);
        code.line(`kept[count] = row; count = (count + (${tests.join(" & ")})) | 0;`);
      });
      code.line("return count;");
    };
    return new Kernel(this.kernels, "select(kept)", emit, identityOfExpressions(this.kernels, conditions));
  }
}
