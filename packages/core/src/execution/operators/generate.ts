import { columnExpr } from "../../base/plan/expression.js";
import type { GenerateOperator } from "../../base/plan/stage-plan.js";
import { isNested } from "../../base/types/data-type.js";
import { limitBatchBytes, sliceBatch } from "../../data/columns/batch-bytes.js";
import { BATCH_ROWS, type Batch, type BytesColumn, layoutOf, TARGET_BATCH_BYTES } from "../../data/columns/column.js";
import { ColumnBuilder } from "../../data/columns/column-builder.js";
import { RowGatherer } from "../../data/columns/gather.js";
import { END, elementOf } from "../../data/columns/nested.js";
import type { Emitter, KernelContext } from "../../expression/codegen/emitter.js";
import { identityOfTypes } from "../../expression/codegen/identity.js";
import { Kernel } from "../../expression/codegen/kernel.js";
import { emitTagged } from "../../expression/codegen/nested-parts.js";
import { skipperOf } from "../../expression/codegen/nested-skippers.js";
import { Projection } from "../../expression/codegen/projection.js";
import type { Pipeline } from "./context.js";
import { type ElementPlace, SplitExploder } from "./explode-split.js";

class Progress implements ElementPlace {
  row = 0;
  position = 0;
  offset = 0;
  /**
   * Whether string elements are copied. At first the output just points into the arrays' own bytes. That stops working
   * at the first string whose encoding has an escape, because its bytes are not the string's.
   */
  copies: boolean;

  constructor(copies: boolean) {
    this.copies = copies;
  }
}

type Output = [progress: Progress, rows: Int32Array, positions: ColumnBuilder, elements: ColumnBuilder];

/**
 * Generates the loop that writes out elements. The loop pauses when it has filled a batch, and returns the batch's
 * length.
 */
function emitElements(code: Emitter, { array: { type }, outer }: GenerateOperator): void {
  const skip = code.bind(skipperOf(elementOf(type)));
  const pause = "progress.row = row; progress.position = position; progress.offset = offset; return count;";
  const whenFull = `if (count === ${BATCH_ROWS}) { ${pause} }`;
  code.line("let count = 0, { position, offset, copies } = progress;");
  code.forEachRow(() => {
    const { isNull, value, start } = code.evaluate(columnExpr(0, type));
    code.block(`if (${isNull} || ${value}[${start}] === ${END})`, () => {
      if (outer) code.line(`${whenFull} positions.setNull(count); elements.setNull(count); rows[count++] = row;`);
      code.line("continue;");
    });
    code.block(`while (${value}[${start} + offset] > ${END})`, () => {
      code.line(whenFull);
      const tag = code.constant(`${start} + offset`);
      const element = emitTagged(code, elementOf(type), value, tag);
      const copy = () => {
        code.store("elements", "count", element);
        code.line(`offset = ${skip}(${value}, ${tag}) - ${start};`);
      };
      if (layoutOf(element.type) === "bytes") {
        code.block(`if (copies || ${element.isNull})`, copy);
        code.line(`else if (${element.value} !== ${value}) { progress.copies = true; ${pause} }`);
        code.block("else", () => {
          code.line(`${code.hoist("elements.starts")}[count] = ${element.start};`);
          code.line(`${code.hoist("elements.ends")}[count] = ${element.end};`);
          code.line(`offset = ${element.end} + ${isNested(element.type) ? 0 : 1} - ${start};`);
        });
      } else copy();
      code.line(`${code.hoist("positions.ints")}[count] = position++; rows[count++] = row;`);
    });
  }, "for (let row = progress.row; row < length; row++, position = offset = 0)");
  code.line("progress.row = length; return count;");
}

/** Computes the arrays of only so many rows at a time as fit a batch's bytes, and gives them with those rows. */
function* withArrays(batches: Iterable<Batch>, projection: Projection): Generator<[rows: Batch, arrays: Batch]> {
  for (const batch of batches) {
    for (let from = 0; from < batch.length; ) {
      const rest = from === 0 ? batch : sliceBatch(batch, from, batch.length);
      const arrays = projection.apply(rest, TARGET_BATCH_BYTES);
      from += arrays.length;
      yield [{ length: arrays.length, columns: rest.columns }, arrays];
    }
  }
}

export function generatePipeline(kernels: KernelContext, generate: GenerateOperator, input: Pipeline): Pipeline {
  const exploder = SplitExploder.of(generate.array, generate.outer);
  const splitter = exploder && kernels.fastPaths.take("explode-split") ? exploder : undefined;
  const projection = new Projection(kernels, [splitter?.text ?? generate.array]);
  const gatherer = new RowGatherer(generate.output);
  const [positions, elements] = generate.types.slice(-2).map((type) => new ColumnBuilder(type));
  const rows = new Int32Array(BATCH_ROWS);
  const kernel = new Kernel<Output, number>(
    kernels,
    "generate(progress, rows, positions, elements)",
    (code) => emitElements(code, generate),
    `${generate.outer} ${identityOfTypes([generate.array.type])}`,
  );

  return function* (slice) {
    for (const [batch, arrays] of withArrays(input(slice), projection)) {
      for (const progress = new Progress(!kernels.fastPaths.areOn); progress.row < batch.length; ) {
        positions.reset();
        elements.reset();
        const column = arrays.columns[0] as BytesColumn;
        const source = progress.copies ? undefined : column.pool?.bytes;
        const length = splitter
          ? splitter.run(column, batch.length, progress, rows, positions, elements)
          : kernel.run(arrays, progress, rows, positions, elements);
        if (length === 0) continue;
        const repeated = gatherer.gather(batch.columns, rows, length);
        yield* limitBatchBytes([{ length, columns: [...repeated, positions.finish(), elements.finish(source)] }]);
      }
    }
  };
}
