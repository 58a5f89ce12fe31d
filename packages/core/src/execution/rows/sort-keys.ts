import type { SortKey } from "../../base/plan/expression.js";
import { BINARY } from "../../base/types/data-type.js";
import { ByteWriter } from "../../data/columns/byte-writer.js";
import { copyRange } from "../../data/columns/bytes.js";
import { type Batch, type BytesColumn, layoutOf } from "../../data/columns/column.js";
import { ColumnBuilder } from "../../data/columns/column-builder.js";
import { orderedWidth, putOrderedFloat } from "../../data/columns/ordered.js";
import { type Emitter, type KernelContext, NEVER } from "../../expression/codegen/emitter.js";
import { emitExactWords } from "../../expression/codegen/exact-words.js";
import { identityOfExpressions } from "../../expression/codegen/identity.js";
import { Kernel } from "../../expression/codegen/kernel.js";
import { emitPutPresent } from "../../expression/codegen/nested-parts.js";
import { OwnInputs } from "../../expression/codegen/own-inputs.js";
import { Traffic } from "../../expression/codegen/traffic.js";

const SIGN = 1 << 31;

/**
 * Gives each row one string of bytes that compares as the row's sort keys do. No key is a prefix of another. Each value
 * follows a byte that places nulls, and is in the encoding of `ordered.ts`, inverted if it descends.
 */
export class SortKeyEncoder {
  private readonly builder = new ColumnBuilder(BINARY);
  private readonly parts = new ByteWriter();
  private partEnds = new Int32Array(0);
  private readonly traffic: Traffic | undefined;
  private whole: KeyLoop | undefined;
  private separate: KeyLoop[] | undefined;

  constructor(
    private readonly kernels: KernelContext,
    private readonly order: readonly SortKey[],
    expectedRows?: number,
  ) {
    const identity = order.length > 1 ? identityOfOrder(kernels, order) : undefined;
    // A key costs more to encode and copy than a column does to move, so it counts for two.
    if (identity) this.traffic = new Traffic(identity, 2 * order.length, kernels.fastPaths, expectedRows);
  }

  encode(batch: Batch): BytesColumn {
    const { builder } = this;
    builder.reset();
    if (this.traffic?.isLight(batch.length)) this.encodeSeparately(batch);
    else {
      this.whole ??= new KeyLoop(this.kernels, this.order);
      this.whole.run(batch, builder.writer, builder.starts, builder.ends);
    }
    return builder.finish() as BytesColumn;
  }

  /** Encodes each key for all rows, and then puts each row's parts together. */
  private encodeSeparately(batch: Batch): void {
    this.separate ??= this.order.map((key) => new KeyLoop(this.kernels, [key]));
    const { separate, builder, parts } = this;
    const { length } = batch;
    if (this.partEnds.length <= separate.length * length) this.partEnds = new Int32Array(separate.length * length + 1);
    parts.length = 0;
    for (let key = 0; key < separate.length; key++)
      separate[key].run(batch, parts, builder.starts, this.partEnds.subarray(key * length + 1));
    builder.writer.reserve(parts.length);
    joinParts(parts.view, this.partEnds, separate.length, length, builder);
    builder.writer.length = parts.length;
  }
}

/** Part number `n` lies between `partEnds[n]` and `partEnds[n + 1]`. Those of one key are consecutive. */
function joinParts(parts: DataView, partEnds: Int32Array, keys: number, length: number, builder: ColumnBuilder): void {
  const { starts, ends } = builder;
  const { view } = builder.writer;
  for (let row = 0, at = 0; row < length; row++) {
    starts[row] = at;
    for (let key = 0, part = row; key < keys; key++, part += length) {
      copyRange(parts, partEnds[part], partEnds[part + 1], view, at);
      at += partEnds[part + 1] - partEnds[part];
    }
    ends[row] = at;
  }
}

class KeyLoop {
  private readonly inputs = new OwnInputs();
  private readonly kernel: Kernel<[ByteWriter, Int32Array, Int32Array]>;

  constructor(kernels: KernelContext, given: readonly SortKey[]) {
    const order = given.map((key) => ({ ...key, expr: this.inputs.bind(key.expr) }));
    const emit = (code: Emitter) => emitKeys(code, order);
    this.kernel = new Kernel(kernels, "encodeSortKeys(out, starts, ends)", emit, identityOfOrder(kernels, order));
  }

  run(batch: Batch, out: ByteWriter, starts: Int32Array, ends: Int32Array): void {
    this.kernel.run(this.inputs.of(batch), out, starts, ends);
  }
}

function identityOfOrder(kernels: KernelContext, order: readonly SortKey[]): string | undefined {
  const expressions = order.map((key) => key.expr);
  return identityOfExpressions(kernels, expressions, order.map((key) => [key.descending, key.nullsFirst]).join());
}

/** Room for all that has a fixed width is made once per batch, and again after each string. */
function emitKeys(code: Emitter, order: readonly SortKey[]): void {
  const fixedBytes = order.reduce((sum, key) => sum + 1 + orderedWidth(key.expr.type), 0);
  const makeRoom = (rows: string) => `out.reserve(${rows} * ${fixedBytes}); view = out.view; at = out.length | 0;`;
  code.line(`let view, at; ${makeRoom("length")}`);
  code.forEachRow(() => {
    code.line("starts[row] = at;");
    for (const key of order) emitKey(code, key, makeRoom("(length - row)"));
    code.line("ends[row] = at;");
  }, "for (let row = 0; row < length; row++)");
  code.line("out.length = at;");
}

function emitKey(code: Emitter, { expr, descending, nullsFirst }: SortKey, makeRoom: string): void {
  const layout = layoutOf(expr.type);
  const put = (word: string, flip = 0) =>
    code.line(`view.setInt32(at, (${word}) ^ ${descending ? ~flip : flip}); at = (at + 4) | 0;`);
  const whenPresent = (isNull: string, emit: () => void) => {
    code.line(
      `view.setUint8(at, ${isNull === NEVER ? 1 : `${isNull} ? ${nullsFirst ? 0 : 2} : 1`}); at = (at + 1) | 0;`,
    );
    code.unless(isNull, emit);
  };
  if (layout === "exact" && expr.kind === "column") {
    const words = emitExactWords(code, expr.id, orderedWidth(expr.type) / 4).reverse();
    whenPresent(code.isNullAt(expr.id), () => {
      for (const [index, word] of words.entries()) put(word, index === 0 ? SIGN : 0);
    });
    return;
  }
  const input = code.normalized(code.evaluate(expr));
  whenPresent(input.isNull, () => {
    if (layout === "int") return put(`${input.value} | 0`, SIGN);
    if (layout === "float") {
      return code.line(
        `${code.bind(putOrderedFloat)}(view, at, ${input.value}, ${descending ? -1 : 0}); at = (at + 8) | 0;`,
      );
    }
    code.line("out.length = at;");
    emitPutPresent(code, "out", input);
    if (descending) code.line(`${code.bind(invert)}(out.bytes, at, out.length);`);
    code.line(makeRoom);
  });
}

function invert(bytes: Uint8Array, start: number, end: number): void {
  for (let at = start; at < end; at++) bytes[at] = ~bytes[at];
}
