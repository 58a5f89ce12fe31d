/**
 * SQL rows as bytes, for shuffles and spills: a bitmap of nulls, then each value that is not null, little-endian and
 * unaligned. An int takes 4 bytes, and a float or a 64-bit exact 8. A longer decimal is a double, followed by 16 bytes
 * when that is the NaN of a wide value. Bytes follow their length, which is one byte, or 255 and four more.
 *
 * Whole rows, rather than columns, give each partition one place to write and let a writer move a row as bytes.
 */

import type { DataType } from "../../base/types/data-type.js";
import { copyRange } from "../../data/columns/bytes.js";
import { BATCH_ROWS, type Batch, needs128Bits } from "../../data/columns/column.js";
import { type Emitter, type KernelContext, NEVER } from "../../expression/codegen/emitter.js";
import { emitExactWords, mayBeWide } from "../../expression/codegen/exact-words.js";
import { identityOfTypes } from "../../expression/codegen/identity.js";
import { Kernel } from "../../expression/codegen/kernel.js";
import type { Encoding } from "../../shuffle/encoding.js";
import { RowTraffic, STORED_TYPES } from "./row-traffic.js";

export const LONG_LENGTH = 255;

export function nullMaskBytes(columnCount: number): number {
  return Math.max(1, Math.ceil(columnCount / 8));
}

/** A multiple of 8, so that each group has whole bytes of the bitmap. */
const GROUP_COLUMNS = 32;

/**
 * The columns that one kernel handles, as ranges. V8 is slow to optimise a long function, and gives up on a very long
 * one, so a wide row is cut into groups. Groups of equal types share their code.
 */
export function columnGroups(columnCount: number): { readonly first: number; readonly end: number }[] {
  if (columnCount <= 2 * GROUP_COLUMNS) return [{ first: 0, end: columnCount }];
  return Array.from({ length: Math.ceil(columnCount / GROUP_COLUMNS) }, (_, group) => ({
    first: group * GROUP_COLUMNS,
    end: Math.min(columnCount, (group + 1) * GROUP_COLUMNS),
  }));
}

type Sizer = Kernel<[sizes: Int32Array]>;
type Encoder = Kernel<
  [from: number, to: number, positions: Int32Array, view: DataView, cursors: Int32Array, first: number]
>;

const SIZER = "measureRows(sizes)";
const ENCODER = "encodeRows(from, to, positions, view, cursors, first)";

/** Some consecutive columns, and the loops for them. */
interface Group {
  readonly first: number;
  readonly end: number;
  readonly sizer: Sizer;
  readonly encoder: Encoder;
}

/** When a row has several groups, where its next value goes. */
const cursors = new Int32Array(BATCH_ROWS);

export class RowEncoding implements Encoding<Batch> {
  readonly relocatable = true;
  private readonly traffic: RowTraffic;
  private readonly maskBytes: number;
  private singleColumns: readonly Group[] | undefined;
  private ownGroups: readonly Group[] | undefined;

  constructor(
    private readonly kernels: KernelContext,
    private readonly types: readonly DataType[],
    expectedRows?: number,
  ) {
    this.maskBytes = nullMaskBytes(types.length);
    this.traffic = new RowTraffic("encode", types, kernels.fastPaths, expectedRows);
  }

  measure(batch: Batch, sizes: Int32Array): void {
    const groups = this.groupsFor(batch.length);
    if (groups.length === 1) {
      groups[0].sizer.run(batch, sizes);
      return;
    }
    sizes.fill(this.maskBytes, 0, batch.length);
    for (const group of groups) group.sizer.run(partOf(batch, group), sizes);
  }

  encode(batch: Batch, from: number, to: number, positions: Int32Array, target: DataView): void {
    const groups = this.groupsFor(0);
    if (groups.length === 1) {
      groups[0].encoder.run(batch, from, to, positions, target, cursors, 0);
      return;
    }
    startRows(from, to, positions, target, this.maskBytes);
    for (const group of groups)
      group.encoder.run(partOf(batch, group), from, to, positions, target, cursors, group.first);
  }

  private groupsFor(newRows: number): readonly Group[] {
    const { types, traffic } = this;
    if (types.length > 1 && traffic.isLight(newRows)) {
      if (this.singleColumns) return this.singleColumns;
      const loops = STORED_TYPES.map((type, storage) => this.loopsFor([type], false, String(storage)));
      this.singleColumns = types.map((_, first) => ({ first, end: first + 1, ...loops[traffic.storages[first]] }));
      return this.singleColumns;
    }
    this.ownGroups ??= columnGroups(types.length).map(({ first, end }, _, all) => {
      const own = types.slice(first, end);
      return { first, end, ...this.loopsFor(own, all.length === 1, identityOfTypes(own)) };
    });
    return this.ownGroups;
  }

  private loopsFor(types: readonly DataType[], isWhole: boolean, name: string): Pick<Group, "sizer" | "encoder"> {
    const identity = `${name} ${isWhole}`;
    return {
      sizer: new Kernel(this.kernels, SIZER, (code) => emitSizes(code, types, isWhole), identity),
      encoder: new Kernel(this.kernels, ENCODER, (code) => emitRows(code, types, isWhole), identity),
    };
  }
}

function partOf({ length, columns }: Batch, { first, end }: Group): Batch {
  return { length, columns: columns.slice(first, end) };
}

/** Clears each row's bitmap, and puts its cursor after that. */
function startRows(from: number, to: number, positions: Int32Array, view: DataView, maskBytes: number): void {
  for (let row = from; row < to; row++) {
    cursors[row] = positions[row] + maskBytes;
    for (let at = positions[row]; at < cursors[row]; at++) view.setUint8(at, 0);
  }
}

function rangeOf(code: Emitter, ordinal: number): { start: string; end: string } {
  const column = code.sample[ordinal];
  const entry =
    column.layout === "bytes" && column.codes ? code.constant(`${code.member(ordinal, "codes")}[row]`) : "row";
  return {
    start: code.constant(`${code.member(ordinal, "pool.starts")}[${entry}]`),
    end: code.constant(`${code.member(ordinal, "pool.ends")}[${entry}]`),
  };
}

function emitSizes(code: Emitter, types: readonly DataType[], isWhole: boolean): void {
  code.forEachRow(() => {
    code.line(`let size = ${isWhole ? nullMaskBytes(types.length) : 0};`);
    for (const ordinal of types.keys()) {
      const column = code.sample[ordinal];
      code.unless(code.isNullAt(ordinal), () => {
        if (column.layout === "bytes") {
          const { start, end } = rangeOf(code, ordinal);
          code.line(`size += ${end} - ${start} + (${end} - ${start} < ${LONG_LENGTH} ? 1 : 5);`);
        } else if (needs128Bits(types[ordinal]) && mayBeWide(column)) {
          code.line(`size += Number.isNaN(${code.member(ordinal, "values")}[row]) ? 24 : 8;`);
        } else {
          code.line(`size += ${column.layout === "int" ? 4 : 8};`);
        }
      });
    }
    code.line(isWhole ? "sizes[row] = size;" : "sizes[row] += size;");
  });
}

function emitRows(code: Emitter, types: readonly DataType[], isWhole: boolean): void {
  code.forEachRow(() => {
    code.line(isWhole ? "let at = positions[row];" : "let at = cursors[row];");
    for (let byte = 0; byte < nullMaskBytes(types.length); byte++) {
      const tests = types.slice(byte * 8, byte * 8 + 8).map((_, bit) => code.isNullAt(byte * 8 + bit));
      const bits = tests.flatMap((test, bit) => (test === NEVER ? [] : `(${test} << ${bit})`)).join(" | ");
      if (isWhole) code.line(`view.setUint8(at, ${bits || 0}); at = (at + 1) | 0;`);
      if (isWhole || !bits) continue;
      // A group starts on a byte of the bitmap, or else is a single column.
      const place = code.constant(`(positions[row] + (first >> 3) + ${byte}) | 0`);
      code.line(`view.setUint8(${place}, view.getUint8(${place}) | ((${bits}) << (first & 7)));`);
    }
    for (const ordinal of types.keys())
      code.unless(code.isNullAt(ordinal), () => emitValue(code, ordinal, types[ordinal]));
    if (!isWhole) code.line("cursors[row] = at;");
  }, "for (let row = from | 0, end = to | 0; row < end; row = (row + 1) | 0)");
}

function emitValue(code: Emitter, ordinal: number, type: DataType): void {
  const column = code.sample[ordinal];
  if (column.layout === "bytes") {
    const { start, end } = rangeOf(code, ordinal);
    const source = code.view(ordinal);
    code.line(`if (${end} - ${start} < ${LONG_LENGTH}) view.setUint8(at++, ${end} - ${start});`);
    code.line(`else { view.setUint8(at, ${LONG_LENGTH}); view.setInt32(at + 1, ${end} - ${start}, true); at += 5; }`);
    code.line(`${code.bind(copyRange)}(${source}, ${start}, ${end}, view, at); at += ${end} - ${start};`);
    return;
  }
  if (column.layout === "exact" && !needs128Bits(type)) {
    const [low, high] = emitExactWords(code, ordinal, 2);
    code.line(`view.setInt32(at, ${low}, true); view.setInt32((at + 4) | 0, ${high}, true); at = (at + 8) | 0;`);
    return;
  }
  const value = code.constant(`${code.member(ordinal, "values")}[row]`);
  if (column.layout === "int") code.line(`view.setInt32(at, ${value}, true); at = (at + 4) | 0;`);
  else code.line(`view.setFloat64(at, ${value}, true); at = (at + 8) | 0;`);
  if (!mayBeWide(column)) return;
  const wide = code.member(ordinal, "wide");
  code.block(`if (${value} !== ${value})`, () =>
    code.line(`for (let word = 0; word < 4; word++, at += 4) view.setInt32(at, ${wide}[row * 4 + word], true);`),
  );
}
