import type { DataType } from "../../base/types/data-type.js";
import { bufferOf, copyRange, viewOf } from "../../data/columns/bytes.js";
import { type Batch, batchRowsFor, type Column, layoutOf, needs128Bits } from "../../data/columns/column.js";
import { ColumnBuilder } from "../../data/columns/column-builder.js";
import type { Emitter, KernelContext } from "../../expression/codegen/emitter.js";
import { identityOfTypes } from "../../expression/codegen/identity.js";
import { holeyArray, Kernel } from "../../expression/codegen/kernel.js";
import type { Frame } from "../../shuffle/encoding.js";
import { columnGroups, LONG_LENGTH, nullMaskBytes } from "./row-encoding.js";
import { RowTraffic, STORED_TYPES } from "./row-traffic.js";

/** A frame of fewer rows is merged with its neighbours, at the price of copying its strings. */
const SMALL_FRAME_ROWS = 256;
const MERGED_BATCH_BYTES = 2 ** 20;

const NO_INPUT: Batch = { length: 0, columns: [] };

type DecodeKernel = Kernel<
  [builders: ColumnBuilder[], view: DataView, start: number, from: number, to: number, mask: number],
  number
>;

type SharedKernel = Kernel<
  [builders: ColumnBuilder[], view: DataView, start: number, from: number, to: number, storages: Int32Array],
  number
>;

/** In a list of storages, a 64-bit column that is read as a packed one. */
const PACKED = STORED_TYPES.length;

/** Turns frames of `RowEncoding` back into batches. */
export class RowDecoder {
  private readonly builders: ColumnBuilder[];
  private readonly hasBytes: boolean;
  /**
   * For each column, whether it is read as a packed column. A 64-bit column switches to that after its first value past
   * 2^53.
   */
  private readonly packs: boolean[];
  /**
   * The kernels that copy strings, then those that leave them in the frame, one for each group of columns. They are
   * generated when they are first needed.
   */
  private kernels: DecodeKernel[][] = [];
  private readonly groups: readonly {
    readonly first: number;
    readonly end: number;
    readonly builders: ColumnBuilder[];
  }[];
  /** The two kernels that read any columns, in the same order. */
  private readonly sharedKernels: SharedKernel[];
  private readonly traffic: RowTraffic;
  private readonly maxRows: number;
  private length = 0;
  private copiedBytes = 0;

  constructor(
    private readonly context: KernelContext,
    private readonly types: readonly DataType[],
    expectedRows?: number,
  ) {
    this.maxRows = batchRowsFor(types.length);
    this.builders = holeyArray(types.map((type) => new ColumnBuilder(type, this.maxRows)));
    this.groups = columnGroups(types.length).map((range) => ({
      ...range,
      builders: holeyArray(this.builders.slice(range.first, range.end)),
    }));
    this.traffic = new RowTraffic("decode", types, context.fastPaths, expectedRows);
    const signature = "decodeAnyRows(builders, view, start, from, to, storages)";
    this.sharedKernels = [true, false].map(
      (copies) => new Kernel(context, signature, (code) => emitAnyDecoder(code, copies), String(copies)),
    );
    this.hasBytes = types.some((type) => layoutOf(type) === "bytes");
    this.packs = types.map(() => false);
  }

  *decode(frames: Iterable<Frame>): Generator<Batch> {
    this.length = 0;
    for (const { payload, rows } of frames) {
      const isLarge = rows >= SMALL_FRAME_ROWS || payload.length > MERGED_BATCH_BYTES;
      const inPlace = this.hasBytes && isLarge && this.context.fastPaths.take("strings-in-place");
      if (this.length > 0 && (inPlace || this.copiedBytes > MERGED_BATCH_BYTES)) yield this.finish(undefined);
      const view = viewOf(payload);
      for (let left = rows, at = 0; left > 0; ) {
        const count = Math.min(left, this.maxRows - this.length);
        at = this.read(view, at, count, inPlace);
        left -= count;
        if (inPlace || this.length === this.maxRows) yield this.finish(inPlace ? bufferOf(payload) : undefined);
      }
      this.copiedBytes += payload.length;
    }
    if (this.length > 0) yield this.finish(undefined);
  }

  /** Returns where the next row starts. */
  private read(view: DataView, at: number, count: number, inPlace: boolean): number {
    const { builders, length } = this;
    if (length === 0) {
      for (let index = 0; index < builders.length; index++) builders[index].reset();
      this.copiedBytes = 0;
    }
    this.length += count;
    if (this.traffic.isLight(count))
      return this.sharedKernels[+inPlace].run(NO_INPUT, builders, view, at, length, this.length, this.traffic.storages);
    const kernels = this.kernels[+inPlace] ?? this.createKernels(inPlace);
    if (kernels.length === 1) return kernels[0].run(NO_INPUT, builders, view, at, length, this.length, 0);
    // Only the end of one row tells where the next starts, so the groups take turns on each.
    let next = at;
    for (let row = length; row < this.length; row++) {
      const mask = next;
      next += nullMaskBytes(builders.length);
      for (let index = 0; index < kernels.length; index++) {
        const group = this.groups[index];
        next = kernels[index].run(NO_INPUT, group.builders, view, next, row, row + 1, mask + (group.first >> 3));
      }
    }
    return next;
  }

  private createKernels(inPlace: boolean): DecodeKernel[] {
    const isWhole = this.groups.length === 1;
    this.kernels[+inPlace] = this.groups.map(({ first, end }) => {
      const [types, packs] = [this.types.slice(first, end), this.packs.slice(first, end)];
      return new Kernel(
        this.context,
        "decodeRows(builders, view, start, from, to, mask)",
        (code) => emitDecoder(code, types, packs, !inPlace, isWhole),
        `${identityOfTypes(types)} ${packs} ${inPlace} ${isWhole}`,
      );
    });
    return this.kernels[+inPlace];
  }

  private finish(bytes: Buffer | undefined): Batch {
    const { builders, packs, length } = this;
    const columns: Column[] = [];
    for (let index = 0; index < builders.length; index++) {
      const column = packs[index] ? builders[index].finishPacked(length) : builders[index].finish(bytes);
      columns.push(column);
      if (packs[index] || column.layout !== "exact" || !column.wide || needs128Bits(this.types[index])) continue;
      if (!this.context.fastPaths.take("packed-column")) continue;
      packs[index] = true;
      this.traffic.storages[index] = PACKED;
      this.kernels = [];
    }
    this.length = 0;
    return { length, columns };
  }
}

function emitDecoder(
  code: Emitter,
  types: readonly DataType[],
  packs: readonly boolean[],
  copyStrings: boolean,
  isWhole: boolean,
): void {
  code.line("let at = start | 0;");
  code.forEachRow(() => {
    const masks = Array.from({ length: nullMaskBytes(types.length) }, (_, byte) =>
      code.constant(`view.getUint8((${isWhole ? "at" : "mask"} + ${byte}) | 0)`),
    );
    if (isWhole) code.line(`at = (at + ${masks.length}) | 0;`);
    for (const [ordinal, type] of types.entries()) {
      const builder = code.hoist(`builders[${ordinal}]`);
      code.line(`if (${masks[ordinal >> 3]} & ${1 << (ordinal & 7)}) ${builder}.setNull(row);`);
      code.block("else", () =>
        packs[ordinal] ? emitPacked(code, builder) : emitValue(code, type, builder, copyStrings),
      );
    }
  }, EACH_ROW);
  code.line("return at;");
}

/** A loop for any columns, which looks up how each value is stored. */
function emitAnyDecoder(code: Emitter, copyStrings: boolean): void {
  code.line("let at = start | 0;");
  code.forEachRow(() => {
    code.line("const mask = at, columnCount = storages.length;");
    code.line("at = (at + Math.max(1, (columnCount + 7) >> 3)) | 0;");
    code.block("for (let column = 0; column < columnCount; column++)", () => {
      code.line("const builder = builders[column], storage = storages[column];");
      code.line("if ((view.getUint8((mask + (column >> 3)) | 0) >> (column & 7)) & 1) builder.setNull(row);");
      for (const [storage, type] of STORED_TYPES.entries())
        code.block(`else if (storage === ${storage})`, () => emitValue(code, type, "builder", copyStrings));
      code.block("else", () => emitPacked(code, "builder"));
    });
  }, EACH_ROW);
  code.line("return at;");
}

const EACH_ROW = "for (let row = from | 0, end = to | 0; row < end; row = (row + 1) | 0)";

/** An array of a builder, which is looked up only once if the builder is the same for all of the loop. */
function arrayOf(code: Emitter, builder: string, array: string): string {
  return code.isHoisted(builder) ? code.hoist(`${builder}.${array}`) : `${builder}.${array}`;
}

const READ_HALVES = "const low = view.getInt32(at, true), high = view.getInt32((at + 4) | 0, true); at = (at + 8) | 0;";

function emitPacked(code: Emitter, builder: string): void {
  const words = arrayOf(code, builder, "words");
  code.line(`${READ_HALVES} ${words}[row << 1] = low; ${words}[(row << 1) | 1] = high;`);
}

function emitValue(code: Emitter, type: DataType, builder: string, copyStrings: boolean): void {
  const target = (array: string) => `${arrayOf(code, builder, array)}[row]`;
  const layout = layoutOf(type);
  if (layout === "int") {
    code.line(`${target("ints")} = view.getInt32(at, true); at = (at + 4) | 0;`);
  } else if (layout === "bytes") {
    code.line("let size = view.getUint8(at++);");
    code.line(`if (size === ${LONG_LENGTH}) { size = view.getInt32(at, true); at += 4; }`);
    if (copyStrings) code.line(`${code.bind(copyValue)}(${builder}, row, view, at, size);`);
    else code.line(`${target("starts")} = at; ${target("ends")} = at + size;`);
    code.line("at += size;");
  } else if (layout === "exact" && !needs128Bits(type)) {
    code.line(READ_HALVES);
    code.line(`if (high === low >> 31) ${target("floats")} = low;`);
    code.block("else", () => {
      code.line(`const value = high * ${2 ** 32} + (low >>> 0);`);
      code.line(`if (Math.abs(value) <= ${Number.MAX_SAFE_INTEGER}) ${target("floats")} = value;`);
      code.line(`else ${builder}.setWords(row, low, high, high >> 31, high >> 31);`);
    });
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
