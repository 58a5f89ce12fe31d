import type { BytePool, Column } from "../columns/column.js";
import { isDeterministic } from "../functions/registry.js";
import { type CallExpr, columnIdsOf, someExpr } from "../plan/expression.js";
import { type Emitter, NEVER, type Operand, OwnValue, operand } from "./emitter.js";

/** One number per entry of the current dictionary, 0 until it is known. */
export class DictionaryMemo {
  private pool: BytePool | undefined;
  private entries = new Int32Array(0);

  /** One longer than the dictionary: the last element is for null. */
  of(pool: BytePool): Int32Array {
    if (pool !== this.pool) {
      this.pool = pool;
      if (this.entries.length <= pool.dictionarySize) this.entries = new Int32Array(pool.dictionarySize + 1);
      else this.entries.fill(0, 0, pool.dictionarySize + 1);
    }
    return this.entries;
  }
}

const createMemo = () => new DictionaryMemo();

const FALSE = 1;
const TRUE = 2;
const NULL = 3;

const remembering = new WeakSet<Emitter>();

/**
 * Remembers a predicate on one dictionary column by entry. An entry is tested when a row first reaches it, so an
 * entry that only excluded rows have cannot raise an error.
 */
export function emitOncePerEntry(code: Emitter, call: CallExpr, emit: () => Operand): Operand {
  const ordinal = remembering.has(code) ? undefined : soleDictionary(code, call);
  if (ordinal === undefined) return emit();
  const pool = code.member(ordinal, "pool");
  const memo = code.hoist(`${code.bind(new OwnValue(createMemo))}.of(${pool})`);
  const entryOfRow = `${code.member(ordinal, "codes")}[row]`;
  const isNull = code.isNullAt(ordinal);
  const entry = code.constant(isNull === NEVER ? entryOfRow : `${isNull} ? ${pool}.dictionarySize : ${entryOfRow}`);
  const answer = code.name("answer");
  let nullable = false;
  code.line(`let ${answer} = ${memo}[${entry}];`);
  code.block(`if (${answer} === 0)`, () => {
    remembering.add(code);
    const result = emit();
    remembering.delete(code);
    nullable = result.isNull !== NEVER;
    code.line(`${memo}[${entry}] = ${answer} = ${result.isNull} ? ${NULL} : ${result.value} ? ${TRUE} : ${FALSE};`);
  });
  return operand(call.type, `(${answer} === ${TRUE})`, nullable ? `(${answer} === ${NULL})` : NEVER);
}

function soleDictionary(code: Emitter, call: CallExpr): number | undefined {
  if (call.type.kind !== "boolean" || !code.sample.some(isDictionary)) return undefined;
  const [ordinal, ...others] = columnIdsOf(call);
  if (ordinal === undefined || others.length > 0 || !isDictionary(code.sample[ordinal])) return undefined;
  return isDeterministic(call) && !someExpr(call, (node) => node.kind === "variable") ? ordinal : undefined;
}

export function isDictionary(column: Column | undefined): boolean {
  return column?.layout === "bytes" && column.codes !== null && column.pool.dictionarySize > 0;
}
