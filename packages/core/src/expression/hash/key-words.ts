/**
 * Turns a key of several columns into columns of 32-bit words, without nulls. A hash table's loops then depend only on
 * the number of words, so a few compiled loops serve all the lists of types and all the patterns of nulls.
 */

import type { DataType } from "../../base/types/data-type.js";
import { BATCH_ROWS, type Batch, type Column, intColumn, layoutOf, needs128Bits } from "../../data/columns/column.js";
import { type Emitter, type KernelContext, NEVER } from "../codegen/emitter.js";
import { emitExactWords } from "../codegen/exact-words.js";
import { holeyArray, Kernel } from "../codegen/kernel.js";
import { ABSENT } from "./interner.js";

export interface KeySpec {
  readonly type: DataType;
  /** Null is a key like any other, as in GROUP BY. Otherwise a row with a null here matches nothing. */
  readonly nullsMatch: boolean;
}

type Splitter = Kernel<[words: Int32Array[], first: number, mask: Int32Array, bit: number, absent: Uint8Array]>;

const ZEROS = new Int32Array(BATCH_ROWS);
// These live only during one call, so all tables of a thread share them.
const wordLists = holeyArray<Int32Array>([]);
const absent = new Uint8Array(BATCH_ROWS);
const floatBits = new Float64Array(1);
const floatWords = new Int32Array(floatBits.buffer);

export class KeyWords {
  /** The words in a key. Zeros pad it to one of a few lengths. */
  readonly count: number;
  private readonly masks: number;
  private readonly used: number;
  private readonly splitters: Splitter[];

  constructor(
    kernels: KernelContext,
    private readonly keys: readonly KeySpec[],
  ) {
    this.masks = Math.ceil(keys.filter(needsNullBit).length / 32);
    this.used = this.masks + keys.reduce((sum, key) => sum + wordCount(key.type), 0);
    const step = 2 ** Math.max(0, 30 - Math.clz32(this.used));
    this.count = Math.ceil(this.used / step) * step;
    this.splitters = keys.map(
      (key) =>
        new Kernel(
          kernels,
          "splitKey(words, first, mask, bit, absent)",
          (code) => emitSplit(code, key),
          identityOfKey(key),
        ),
    );
  }

  /** A row that can match nothing is null in the first column. The result is valid until any table is next used. */
  of({ length, columns }: Batch): Batch {
    const { keys, masks, used } = this;
    for (let index = 0; index < used; index++) {
      if (index === wordLists.length || wordLists[index].length < length) wordLists[index] = new Int32Array(length);
      if (index < masks) wordLists[index].fill(0, 0, length);
    }
    const words: Int32Array[] = [];
    // Words that are usually 0 come first, as in a key of one column.
    for (let index = used; index < this.count; index++) words.push(ZEROS);
    for (let index = 0; index < masks; index++) words.push(wordLists[index]);
    let hasAbsent = false;
    for (let index = 0, first = masks, bit = 0; index < keys.length; index++) {
      const [key, column] = [keys[index], columns[index]];
      const end = first + wordCount(key.type);
      const mayBeAbsent = !key.nullsMatch && (column.nulls !== null || layoutOf(key.type) === "bytes");
      if (mayBeAbsent && !hasAbsent) absent.fill(0, 0, length);
      hasAbsent ||= mayBeAbsent;
      if (column.layout === "int" && column.nulls === null && !mayBeAbsent) words.push(column.values);
      else {
        const mask = needsNullBit(key) ? wordLists[bit >> 5] : ZEROS;
        this.splitters[index].run({ length, columns: [column] }, wordLists, first, mask, bit & 31, absent);
        for (let word = first; word < end; word++) words.push(wordLists[word]);
      }
      first = end;
      if (needsNullBit(key)) bit++;
    }
    const result: Column[] = [];
    for (let index = 0; index < words.length; index++)
      result.push(intColumn(words[index], index === 0 && hasAbsent ? absent : null));
    return { length, columns: result };
  }
}

function emitSplit(code: Emitter, key: KeySpec): void {
  code.forEachRow(() => {
    const isNull = emitKeyIsNull(code, 0, key);
    const isMasked = needsNullBit(key) && isNull !== NEVER;
    if (isMasked) code.line(`mask[row] |= ${isNull} << ${code.hoist("bit | 0")};`);
    else if (isNull !== NEVER) code.line(`absent[row] |= ${isNull};`);
    for (const [index, word] of emitValueWords(code, 0, key.type).entries())
      code.line(`${code.hoist(`words[first + ${index}]`)}[row] = ${word}${isMasked ? ` & (${isNull} - 1)` : ""};`);
  });
}

/** Keys with the same identity are turned into words by the same code. */
export function identityOfKey({ type, nullsMatch }: KeySpec): string {
  return `${layoutOf(type)} ${wordCount(type)} ${nullsMatch}`;
}

export function needsNullBit({ type, nullsMatch }: KeySpec): boolean {
  return nullsMatch && layoutOf(type) !== "bytes";
}

export function wordCount(type: DataType): number {
  const layout = layoutOf(type);
  if (layout === "int" || layout === "bytes") return 1;
  return needs128Bits(type) ? 4 : 2;
}

/** Columns of the bytes layout come as their interned ids. */
export function emitKeyIsNull(code: Emitter, ordinal: number, { type }: KeySpec): string {
  const isInterned = layoutOf(type) === "bytes";
  return isInterned ? `(${code.member(ordinal, "values")}[row] === ${ABSENT})` : code.isNullAt(ordinal);
}

/** Most significant first. */
export function emitValueWords(code: Emitter, ordinal: number, type: DataType): string[] {
  const { layout } = code.sample[ordinal];
  if (layout === "exact") return emitExactWords(code, ordinal, wordCount(type)).reverse();
  const value = code.constant(`${code.member(ordinal, "values")}[row]`);
  if (layout === "int") return [value];
  code.line(`${code.bind(floatBits)}[0] = ${value};`);
  return [1, 0].map((word) => code.constant(`${value} === ${value} ? ${code.bind(floatWords)}[${word}] : -1`));
}
