import type { Emitter } from "../codegen/emitter.js";
import { holeyArray, Kernel } from "../codegen/kernel.js";
import { bufferOf, copyRange, viewOf } from "../columns/bytes.js";
import { BATCH_ROWS, type Batch, layoutOf, needs128Bits } from "../columns/column.js";
import { ColumnBuilder } from "../columns/column-builder.js";
import type { Frame } from "../shuffle/encoding.js";
import type { DataType } from "../types/data-type.js";
import { LONG_LENGTH, nullMaskBytes } from "./row-encoding.js";

/** A frame of fewer rows is merged with its neighbours, at the price of copying its strings. */
const SMALL_FRAME_ROWS = 256;
const MERGED_BATCH_BYTES = 2 ** 20;

const NO_INPUT: Batch = { length: 0, columns: [] };

type DecodeKernel = Kernel<
  [builders: ColumnBuilder[], view: DataView, start: number, from: number, to: number],
  number
>;

/** Turns frames of `RowEncoding` back into batches. */
export class RowDecoder {
  private readonly builders: ColumnBuilder[];
  private readonly hasBytes: boolean;
  private readonly copying: DecodeKernel;
  private readonly pointing: DecodeKernel;

  constructor(types: readonly DataType[]) {
    this.builders = holeyArray(types.map((type) => new ColumnBuilder(type)));
    this.hasBytes = types.some((type) => layoutOf(type) === "bytes");
    const signature = "decodeRows(builders, view, start, from, to)";
    this.copying = new Kernel(signature, (code) => emitDecoder(code, types, true));
    this.pointing = new Kernel(signature, (code) => emitDecoder(code, types, false));
  }

  *decode(frames: Iterable<Frame>): Generator<Batch> {
    let length = 0;
    let copiedBytes = 0;
    for (const { payload, rows } of frames) {
      const inPlace = this.hasBytes && (rows >= SMALL_FRAME_ROWS || payload.length > MERGED_BATCH_BYTES);
      if (length > 0 && (inPlace || copiedBytes > MERGED_BATCH_BYTES)) {
        yield this.finish(length);
        length = 0;
      }
      const view = viewOf(payload);
      for (let left = rows, at = 0; left > 0; ) {
        if (length === 0) {
          for (const builder of this.builders) builder.reset();
          copiedBytes = 0;
        }
        const count = Math.min(left, BATCH_ROWS - length);
        at = (inPlace ? this.pointing : this.copying).run(NO_INPUT, this.builders, view, at, length, length + count);
        left -= count;
        length += count;
        if (!inPlace && length < BATCH_ROWS) continue;
        yield this.finish(length, inPlace ? bufferOf(payload) : undefined);
        length = 0;
      }
      copiedBytes += payload.length;
    }
    if (length > 0) yield this.finish(length);
  }

  private finish(length: number, bytes?: Buffer): Batch {
    return { length, columns: this.builders.map((builder) => builder.finish(bytes)) };
  }
}

function emitDecoder(code: Emitter, types: readonly DataType[], copyStrings: boolean): void {
  code.line("let at = start;");
  code.forEachRow(() => {
    const masks = Array.from({ length: nullMaskBytes(types.length) }, () => code.constant("view.getUint8(at++)"));
    for (const [ordinal, type] of types.entries()) {
      const builder = code.hoist(`builders[${ordinal}]`);
      code.line(`if (${masks[ordinal >> 3]} & ${1 << (ordinal & 7)}) ${builder}.setNull(row);`);
      code.block("else", () => emitValue(code, type, builder, copyStrings));
    }
  }, "for (let row = from; row < to; row++)");
  code.line("return at;");
}

function emitValue(code: Emitter, type: DataType, builder: string, copyStrings: boolean): void {
  const target = (array: string) => `${code.hoist(`${builder}.${array}`)}[row]`;
  const layout = layoutOf(type);
  if (layout === "int") {
    code.line(`${target("ints")} = view.getInt32(at, true); at += 4;`);
  } else if (layout === "bytes") {
    code.line("let size = view.getUint8(at++);");
    code.line(`if (size === ${LONG_LENGTH}) { size = view.getInt32(at, true); at += 4; }`);
    if (copyStrings) code.line(`${code.bind(copyValue)}(${builder}, row, view, at, size);`);
    else code.line(`${target("starts")} = at; ${target("ends")} = at + size;`);
    code.line("at += size;");
  } else if (layout === "exact" && !needs128Bits(type)) {
    code.line("const low = view.getInt32(at, true), high = view.getInt32(at + 4, true); at += 8;");
    code.line(`const value = high * ${2 ** 32} + (low >>> 0);`);
    code.line(`if (Math.abs(value) <= ${Number.MAX_SAFE_INTEGER}) ${target("floats")} = value;`);
    code.line(`else ${builder}.setWords(row, low, high, high >> 31, high >> 31);`);
  } else {
    code.line(`const value = view.getFloat64(at, true); ${target("floats")} = value; at += 8;`);
    if (layout !== "exact") return;
    const words = [0, 4, 8, 12].map((offset) => `view.getInt32(at + ${offset}, true)`);
    code.line(`if (value !== value) { ${builder}.setWords(row, ${words.join(", ")}); at += 16; }`);
  }
}

function copyValue(builder: ColumnBuilder, row: number, source: DataView, start: number, size: number): void {
  const { writer } = builder;
  writer.reserve(size);
  copyRange(source, start, start + size, writer.view, writer.length);
  builder.starts[row] = writer.length;
  writer.length += size;
  builder.ends[row] = writer.length;
}
