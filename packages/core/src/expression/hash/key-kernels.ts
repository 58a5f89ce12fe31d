/**
 * The loops of a `KeyTable`, generated for its key types. A key becomes a fixed number of 32-bit words, and a slot is
 * an id plus 1 (0 when empty) followed by those words, so a lookup touches one cache line and no other array.
 */

import { INT } from "../../base/types/data-type.js";
import type { Batch } from "../../data/columns/column.js";
import { type Emitter, type KernelContext, NEVER } from "../codegen/emitter.js";
import { Kernel } from "../codegen/kernel.js";
import { ABSENT, type InternerState } from "./interner.js";
import {
  emitKeyIsNull,
  emitValueWords,
  identityOfKey,
  type KeySpec,
  KeyWords,
  needsNullBit,
  wordCount,
} from "./key-words.js";
import { GOLDEN_RATIO } from "./quick-hash.js";

/** A table as plain data, which other threads can read. */
export interface KeyTableState {
  slots: Int32Array;
  /** 32 less the bits of a slot number. */
  shift: number;
  size: number;
  /** By key; only for those of the bytes layout. */
  readonly interners: readonly (InternerState | undefined)[];
}

const WORD: KeySpec = { type: INT, nullsMatch: false };

const LISTED_ROWS = "for (let index = 0; index < count; index = (index + 1) | 0)";

/** Columns of the bytes layout come as their interned ids. */
export class KeyKernels {
  /** The words in a slot. */
  readonly stride: number;
  /**
   * Looks only at each key's first slot, and lists the rows that this does not settle: those that met another key, and
   * if `adding` is 1 those that met none. It has no branch, so the CPU overlaps its cache misses.
   */
  readonly glance: Kernel<[table: KeyTableState, ids: Int32Array, unsettled: Int32Array, adding: number], number>;
  /** For the listed rows. Lists those that bring a new key, and returns their count. */
  readonly insert: Kernel<
    [table: KeyTableState, ids: Int32Array, rows: Int32Array, count: number, newRows: Int32Array],
    number
  >;
  /** Writes where each key's first slot starts. */
  readonly locate: Kernel<[table: KeyTableState, ids: Int32Array]>;
  readonly find: Kernel<[table: KeyTableState, ids: Int32Array, rows: Int32Array, count: number]>;
  readonly rehash: Kernel<[table: KeyTableState, old: Int32Array]>;

  private readonly words: KeyWords | undefined;
  /** The columns that the loops read: one key, or the words of several. */
  private readonly parts: readonly KeySpec[];

  constructor(
    kernels: KernelContext,
    readonly keys: readonly KeySpec[],
  ) {
    this.words = keys.length > 1 ? new KeyWords(kernels, keys) : undefined;
    this.parts = this.words ? new Array(this.words.count).fill(WORD) : keys;
    this.stride = this.parts.reduce((sum, key) => sum + Number(needsNullBit(key)) + wordCount(key.type), 1);
    const identity = this.words ? String(this.stride) : keys.map(identityOfKey).join();
    this.glance = new Kernel(
      kernels,
      "glanceAtKeys(table, ids, unsettled, adding)",
      (code) => this.emitGlance(code),
      identity,
    );
    this.insert = new Kernel(
      kernels,
      "insertKeys(table, ids, rows, count, newRows)",
      (code) => {
        const firstId = code.hoist("table.size | 0");
        code.line("let added = 0;");
        this.emitLookups(code, (words) => {
          code.line(`${code.hoist("newRows")}[added] = row; added = (added + 1) | 0; id = (${firstId} + added) | 0;`);
          emitSlotWrite(code, ["id", ...words]);
        });
        code.line("return added;");
      },
      identity,
    );
    this.locate = new Kernel(kernels, "locateKeys(table, ids)", (code) => this.emitLocate(code), identity);
    this.find = new Kernel(
      kernels,
      "findKeys(table, ids, rows, count)",
      (code) => this.emitLookups(code, () => {}),
      identity,
    );
    this.rehash = new Kernel(kernels, "rehashKeys(table, old)", (code) => this.emitRehash(code), identity);
  }

  /** Interned keys in the form that the loops take. It is valid until any table of this thread is next used. */
  inputOf(keys: Batch): Batch {
    return this.words ? this.words.of(keys) : keys;
  }

  private emitGlance(code: Emitter): void {
    const adding = code.hoist("adding | 0");
    code.line("let count = 0;");
    code.forEachRow(() => {
      const words = this.emitWords(code);
      this.emitFirstSlot(code, words);
      code.line(`const id = ${slotWord(code, 0)}, isEmpty = (id - 1) >>> 31;`);
      code.line("ids[row] = (id - 1) | 0; unsettled[count] = row;");
      code.line(`count = (count + ((((${difference(code, words)}) !== 0) & ~isEmpty) | (isEmpty & ${adding}))) | 0;`);
    });
    code.line("return count;");
  }

  private emitLocate(code: Emitter): void {
    code.forEachRow(() => {
      this.emitFirstSlot(code, this.emitWords(code));
      code.line("ids[row] = slot;");
    });
  }

  private emitLookups(code: Emitter, onMissing: (words: string[]) => void): void {
    code.forEachRow(() => {
      code.line(`const row = ${code.hoist("rows")}[index];`);
      const words = this.emitWords(code);
      this.emitFirstSlot(code, words);
      code.line(`let id = ${slotWord(code, 0)};`);
      code.block(`while (id !== 0 && (${difference(code, words)}) !== 0)`, () =>
        code.line(`${this.nextSlot(code)} id = ${slotWord(code, 0)};`),
      );
      code.block("if (id === 0)", () => onMissing(words));
      code.line(`${code.hoist("ids")}[row] = (id - 1) | 0;`);
    }, LISTED_ROWS);
  }

  private emitRehash(code: Emitter): void {
    code.block(`for (let from = 0; from < old.length; from += ${this.stride})`, () => {
      code.line("if (old[from] === 0) continue;");
      const [id, ...words] = Array.from({ length: this.stride }, (_, index) => code.constant(`old[from + ${index}]`));
      this.emitFirstSlot(code, words);
      code.line(`while (${slotWord(code, 0)} !== 0) { ${this.nextSlot(code)} }`);
      emitSlotWrite(code, [id, ...words]);
    });
  }

  /** Words that are usually 0 come first, so a small integer is hashed by one multiplication, which spreads runs evenly. */
  private emitFirstSlot(code: Emitter, words: readonly string[]): void {
    const hash = words.reduce(
      (before, word) => code.constant(`Math.imul(((${before} << 15) | (${before} >>> 17)) ^ ${word}, ${GOLDEN_RATIO})`),
      "0",
    );
    code.line(`let slot = Math.imul(${hash} >>> ${code.hoist("table.shift | 0")}, ${this.stride});`);
  }

  private nextSlot(code: Emitter): string {
    return `slot = (slot + ${this.stride}) | 0; if (slot === ${code.hoist("table.slots.length | 0")}) slot = 0;`;
  }

  private emitWords(code: Emitter): string[] {
    return this.parts.flatMap((key, ordinal) => {
      const isNull = emitKeyIsNull(code, ordinal, key);
      if (!needsNullBit(key)) {
        if (isNull !== NEVER) code.line(`if (${isNull}) { ids[row] = ${ABSENT}; continue; }`);
        return emitValueWords(code, ordinal, key.type);
      }
      const words = emitValueWords(code, ordinal, key.type);
      if (isNull === NEVER) return ["0", ...words];
      return [`${isNull} | 0`, ...words.map((word) => `${word} & (${isNull} - 1)`)].map((word) => code.constant(word));
    });
  }
}

function slotWord(code: Emitter, index: number): string {
  return `${code.hoist("table.slots")}[(slot + ${index}) | 0]`;
}

/** Source that is 0 when the slot holds these words. */
function difference(code: Emitter, words: readonly string[]): string {
  return words.map((word, index) => `(${slotWord(code, index + 1)} ^ ${word})`).join(" | ") || "0";
}

function emitSlotWrite(code: Emitter, contents: readonly string[]): void {
  code.line(contents.map((word, index) => `${slotWord(code, index)} = ${word};`).join(" "));
}
