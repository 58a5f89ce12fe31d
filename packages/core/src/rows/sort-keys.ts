import type { Emitter, Operand } from "../codegen/emitter.js";
import { identityOfExpressions } from "../codegen/identity.js";
import { Kernel } from "../codegen/kernel.js";
import type { ByteWriter } from "../columns/byte-writer.js";
import { type Batch, type BytesColumn, layoutOf, needs128Bits } from "../columns/column.js";
import { ColumnBuilder } from "../columns/column-builder.js";
import { isNested } from "../columns/nested.js";
import { writeOrderedBytes, writeOrderedExact, writeOrderedFloat, writeOrderedInt } from "../columns/ordered.js";
import type { SortKey } from "../plan/expression.js";
import { BINARY } from "../types/data-type.js";

/** Gives each row one string of bytes that compares as the row's sort keys do. No key is a prefix of another. */
export class SortKeyEncoder {
  private readonly builder = new ColumnBuilder(BINARY);
  private readonly kernel: Kernel<[ByteWriter, Int32Array, Int32Array]>;

  constructor(order: readonly SortKey[]) {
    this.kernel = new Kernel(
      "encodeSortKeys(out, starts, ends)",
      (code) =>
        code.forEachRow(() => {
          code.line("starts[row] = out.length;");
          for (const key of order) emitKey(code, key);
          code.line("ends[row] = out.length;");
        }),
      identityOfExpressions(
        order.map((key) => key.expr),
        order.map((key) => [key.descending, key.nullsFirst]).join(),
      ),
    );
  }

  encode(batch: Batch): BytesColumn {
    const { builder } = this;
    builder.reset();
    this.kernel.run(batch, builder.writer, builder.starts, builder.ends);
    return builder.finish() as BytesColumn;
  }
}

function emitKey(code: Emitter, { expr, descending, nullsFirst }: SortKey): void {
  const input = code.normalized(code.evaluate(expr));
  code.line(`out.byte(${input.isNull} ? ${nullsFirst ? 0 : 2} : 1);`);
  code.unless(input.isNull, () => {
    const start = code.constant("out.length");
    code.line(`${orderedWrite(code, input)};`);
    if (descending) code.line(`${code.bind(invert)}(out.bytes, ${start}, out.length);`);
  });
}

function orderedWrite(code: Emitter, { type, value, start, end }: Operand): string {
  switch (layoutOf(type)) {
    case "int":
      return `${code.bind(writeOrderedInt)}(out, ${value} | 0)`;
    case "float":
      return `${code.bind(writeOrderedFloat)}(out, ${value})`;
    case "exact":
      return `${code.bind(writeOrderedExact)}(out, ${value}, ${needs128Bits(type) ? 16 : 8})`;
    case "bytes":
      return isNested(type)
        ? `out.append(${value}, ${start}, ${end})`
        : `${code.bind(writeOrderedBytes)}(out, ${value}, ${start}, ${end})`;
  }
}

function invert(bytes: Uint8Array, start: number, end: number): void {
  for (let at = start; at < end; at++) bytes[at] = ~bytes[at];
}
