/**
 * The loops of a `KeyTable`, generated for its key types. A key becomes a fixed number of 32-bit words, and a slot is
 * an id plus 1 (0 when empty) followed by those words, so a lookup touches one cache line and no other array.
 */
import type { Emitter } from "../codegen/emitter.js";
import { emitExactWords } from "../codegen/exact-words.js";
import { Kernel } from "../codegen/kernel.js";
import { layoutOf, needs128Bits } from "../columns/column.js";
import type { DataType } from "../types/data-type.js";
import { ABSENT, GOLDEN_RATIO } from "./interner.js";

export interface KeySpec {
  readonly type: DataType;
  /** Null is a key like any other, as in GROUP BY. Otherwise a row with a null here matches nothing. */
  readonly nullsMatch: boolean;
}

const floatBits = new Float64Array(1);
const floatWords = new Int32Array(floatBits.buffer);

export class KeyKernels {
  /** The words in a slot. */
  readonly stride: number;
  /** Returns the new size. Columns of the bytes layout come as their interned ids. */
  readonly insert: Kernel<[slots: Int32Array, shift: number, ids: Int32Array, size: number], number>;
  readonly find: Kernel<[slots: Int32Array, shift: number, ids: Int32Array]>;
  /** Sets where each key's search starts. */
  readonly locate: Kernel<[slots: Int32Array, shift: number, ids: Int32Array]>;
  readonly rehash: Kernel<[slots: Int32Array, shift: number, old: Int32Array]>;

  constructor(readonly keys: readonly KeySpec[]) {
    const masks = Math.ceil(keys.filter(needsNullBit).length / 32);
    this.stride = 1 + masks + keys.reduce((sum, key) => sum + wordCount(key.type), 0);
    this.insert = new Kernel("insertKeys(slots, shift, ids, firstId)", (code) => {
      code.line("let size = firstId | 0;");
      this.emitLookups(code, (words) => emitSlotWrite(code, ["id = ++size", ...words]));
      code.line("return size;");
    });
    this.find = new Kernel("findKeys(slots, shift, ids)", (code) => this.emitLookups(code, () => {}));
    this.locate = new Kernel("locateKeys(slots, shift, ids)", (code) =>
      code.forEachRow(() => {
        this.emitFirstSlot(code, this.emitWords(code));
        code.line("ids[row] = slot;");
      }),
    );
    this.rehash = new Kernel("rehashKeys(slots, shift, old)", (code) => this.emitRehash(code));
  }

  private emitLookups(code: Emitter, onMissing: (words: string[]) => void): void {
    code.forEachRow(() => {
      const words = this.emitWords(code);
      this.emitFirstSlot(code, words);
      code.line("let id = slots[slot];");
      const differs = words.map((word, index) => `(slots[slot + ${index + 1}] ^ ${word})`).join(" | ") || "0";
      code.block(`while (id !== 0 && (${differs}) !== 0)`, () => code.line(`${this.nextSlot(code)} id = slots[slot];`));
      code.block("if (id === 0)", () => onMissing(words));
      code.line("ids[row] = id - 1;");
    });
  }

  private emitRehash(code: Emitter): void {
    code.block(`for (let from = 0; from < old.length; from += ${this.stride})`, () => {
      code.line("if (old[from] === 0) continue;");
      const [id, ...words] = Array.from({ length: this.stride }, (_, index) => code.constant(`old[from + ${index}]`));
      this.emitFirstSlot(code, words);
      code.line(`while (slots[slot] !== 0) { ${this.nextSlot(code)} }`);
      emitSlotWrite(code, [id, ...words]);
    });
  }

  /** Words that are usually 0 come first, so a small integer is hashed by one multiplication, which spreads runs evenly. */
  private emitFirstSlot(code: Emitter, words: readonly string[]): void {
    code.line("let hash = 0;");
    for (const word of words) code.line(`hash = Math.imul(((hash << 15) | (hash >>> 17)) ^ ${word}, ${GOLDEN_RATIO});`);
    code.line(`let slot = Math.imul(hash >>> shift, ${this.stride});`);
  }

  private nextSlot(code: Emitter): string {
    return `slot += ${this.stride}; if (slot === ${code.hoist("slots.length | 0")}) slot = 0;`;
  }

  private emitWords(code: Emitter): string[] {
    const nullBits: string[][] = [];
    const words = this.keys.flatMap((key, ordinal) => {
      const isInterned = layoutOf(key.type) === "bytes";
      const isNull = isInterned ? `(${code.member(ordinal, "values")}[row] === ${ABSENT})` : code.isNullAt(ordinal);
      if (needsNullBit(key)) {
        if ((nullBits.at(-1)?.length ?? 32) === 32) nullBits.push([]);
        nullBits[nullBits.length - 1].push(isNull);
      } else {
        code.line(`if (${isNull}) { ids[row] = ${ABSENT}; continue; }`);
      }
      const value = `${code.member(ordinal, "values")}[row]`;
      return emitValueWords(
        code,
        ordinal,
        key.type,
        code.constant(needsNullBit(key) ? `${isNull} ? 0 : ${value}` : value),
      );
    });
    const masks = nullBits.map((bits) => code.constant(bits.map((isNull, bit) => `(${isNull} << ${bit})`).join(" | ")));
    return [...masks, ...words];
  }
}

function needsNullBit({ type, nullsMatch }: KeySpec): boolean {
  return nullsMatch && layoutOf(type) !== "bytes";
}

function wordCount(type: DataType): number {
  const layout = layoutOf(type);
  if (layout === "int" || layout === "bytes") return 1;
  return needs128Bits(type) ? 4 : 2;
}

/** Most significant first. */
function emitValueWords(code: Emitter, ordinal: number, type: DataType, value: string): string[] {
  const column = code.sample[ordinal];
  if (column.layout === "int") return [value];
  if (column.layout === "float") {
    code.line(`${code.bind(floatBits)}[0] = ${value};`);
    return [1, 0].map((word) => code.constant(`${value} === ${value} ? ${code.bind(floatWords)}[${word}] : -1`));
  }
  return emitExactWords(code, ordinal, value, wordCount(type)).reverse();
}

function emitSlotWrite(code: Emitter, contents: readonly string[]): void {
  for (const [index, word] of contents.entries()) code.line(`slots[slot + ${index}] = ${word};`);
}
