import { type Batch, type BytesColumn, bytesColumn, type Column, intColumn } from "../../../data/columns/column.js";
import { threadInts } from "../../../data/wasm/arena-scope.js";
import { addressOf, wasm } from "../../../data/wasm/instance.js";
import { kernelInputs } from "../../../data/wasm/kernel-inputs.js";
import type { PooledBuffer } from "../../../data/wasm/pooled-buffer.js";
import { isDictionary } from "../../../expression/codegen/dictionary-memo.js";
import type { KernelContext } from "../../../expression/codegen/emitter.js";
import { EntryNumbers } from "../../../expression/hash/entry-numbers.js";
import type { RowTest } from "./row-test.js";

const ONE_NULL = Uint8Array.of(1);

const verdicts = threadInts();
const passingEntries = threadInts();

/**
 * For conditions on one string column, which cannot fail. When the column is a dictionary, the generated loop sees only the
 * entries that are new, and kernels look up the rows. With few entries that loop never has to warm up.
 */
export class DictionaryTest extends EntryNumbers implements RowTest {
  private readonly memoBuffer: PooledBuffer;
  private nullVerdict: number | undefined;

  constructor(
    private readonly kernels: KernelContext,
    private readonly ordinal: number,
    private readonly general: RowTest,
  ) {
    super();
    this.memoBuffer = kernels.scope.buffer();
  }

  run(batch: Batch, kept: Int32Array): number {
    const { length } = batch;
    const column = batch.columns[this.ordinal] as BytesColumn;
    if (!isDictionary(column) || !this.kernels.fastPaths.take("dictionary-test")) return this.general.run(batch, kept);
    if (column.nulls) this.nullVerdict ??= this.test(bytesColumn(column.pool, column.codes, ONE_NULL), 1);
    this.numberRows(column, length, this.nullVerdict ?? 0, verdicts());
    return wasm().selectRange(
      kernelInputs().column(intColumn(verdicts(), null), length),
      length,
      1,
      1,
      addressOf(kept),
    );
  }

  protected newMemo(length: number): Int32Array {
    return this.memoBuffer.zeroed(Int32Array, length);
  }

  protected numberEntries(entries: BytesColumn, count: number, numbers: Int32Array): void {
    const passed = this.test(entries, count);
    const passing = passingEntries();
    wasm().clearBytes(numbers.byteOffset, 4 * count);
    for (let index = 0; index < passed; index++) numbers[passing[index]] = 1;
  }

  private test(column: Column, length: number): number {
    const columns: Column[] = [];
    columns[this.ordinal] = column;
    return this.general.run({ length, columns }, passingEntries());
  }
}
