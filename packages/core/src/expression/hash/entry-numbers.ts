import { type BytePool, type BytesColumn, bytePool, bytesColumn } from "../../data/columns/column.js";
import { threadInts } from "../../data/wasm/arena-scope.js";
import { addressOf, wasm } from "../../data/wasm/instance.js";
import { kernelInputs } from "../../data/wasm/kernel-inputs.js";

const unknownEntries = threadInts();
const newNumbers = threadInts();

/** Gives each row of a dictionary column a number, from -1 up, which is worked out only once for each entry. */
export abstract class EntryNumbers {
  private pool: BytePool | undefined;
  private memo = 0;

  /** Zeros in the arena, which replace those of the last call. */
  protected abstract newMemo(length: number): Int32Array;

  /** Sets the numbers of some entries, which come as an ordinary column without nulls. */
  protected abstract numberEntries(entries: BytesColumn, count: number, numbers: Int32Array): void;

  /** @param numbers In the arena. */
  protected numberRows(column: BytesColumn, length: number, ofNull: number, numbers: Int32Array): void {
    const { pool } = column;
    if (pool !== this.pool) this.memo = addressOf(this.newMemo(pool.dictionarySize));
    this.pool = pool;
    const count = this.recall(column, length, ofNull, numbers);
    if (count === 0) return;
    const entries = bytesColumn(bytePool(pool.bytes, pool.starts, pool.ends), unknownEntries(), null);
    this.numberEntries(entries, count, newNumbers());
    wasm().remember(this.memo, unknownEntries().byteOffset, count, newNumbers().byteOffset);
    this.recall(column, length, ofNull, numbers);
  }

  private recall({ codes, nulls }: BytesColumn, length: number, ofNull: number, numbers: Int32Array): number {
    const inputs = kernelInputs();
    const codesAt = inputs.array(codes, length);
    const nullsAt = inputs.array(nulls, length);
    return wasm().recall(this.memo, codesAt, nullsAt, length, ofNull, addressOf(numbers), unknownEntries().byteOffset);
  }
}
