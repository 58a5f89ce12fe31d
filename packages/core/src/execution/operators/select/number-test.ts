import type { Expr } from "../../../base/plan/expression.js";
import type { DataType } from "../../../base/types/data-type.js";
import { type Batch, layoutOf } from "../../../data/columns/column.js";
import { isNarrow } from "../../../data/columns/packed-column.js";
import { addressOf, wasm } from "../../../data/wasm/instance.js";
import { kernelInputs } from "../../../data/wasm/kernel-inputs.js";
import type { KernelContext } from "../../../expression/codegen/emitter.js";
import type { RowTest } from "./row-test.js";

/** The numbers that pass: those from `min` to `max`, or only the listed integers among them. An infinite `max` lets NaN pass. */
interface Numbers {
  readonly min: number;
  readonly max: number;
  readonly listed?: readonly number[];
}

const ALL: Numbers = { min: Number.NEGATIVE_INFINITY, max: Number.POSITIVE_INFINITY };
/** A list is tested through a bitmap, with a bit for each integer from its least to its greatest. */
const MAX_LIST_SPAN = 2 ** 18;

const double = new Float64Array(1);
const doubleBits = new BigInt64Array(double.buffer);

/** The next value of a column of this type, upwards for a `step` of 1 and downwards for -1. */
function neighbour(type: DataType, value: number, step: 1 | -1): number {
  if (layoutOf(type) !== "float") return value + step;
  if (value === 0) return step * Number.MIN_VALUE;
  double[0] = value;
  doubleBits[0] += BigInt(step * Math.sign(value));
  return double[0];
}

function isStoredAlike(left: DataType, right: DataType): boolean {
  return left.kind === right.kind && (left.kind !== "decimal" || left.scale === (right as typeof left).scale);
}

function numbersOf({ functions }: KernelContext, condition: Expr): Numbers | undefined {
  if (condition.kind === "column") return { min: 1, max: 1 };
  if (condition.kind !== "call") return undefined;
  const isFlipped = condition.args.length === 2 && condition.args[1].kind === "column";
  const name = isFlipped ? functions.traitsOf(condition).mirror : condition.name;
  const [column, ...others] = isFlipped ? condition.args.toReversed() : condition.args;
  if (column?.kind !== "column") return undefined;
  const { type } = column;
  const values: number[] = [];
  for (const other of others) {
    if (other.kind !== "literal" || !Number.isFinite(other.value) || !isStoredAlike(type, other.type)) return undefined;
    values.push(other.value as number);
  }
  const [value] = values;
  if (name === "isnotnull") return ALL;
  if (name === "not") return { min: 0, max: 0 };
  if (name === "in") return layoutOf(type) === "float" ? undefined : { ...ALL, listed: values };
  if (name === "=") return { min: value, max: value };
  if (name === "<" || name === "<=") return { ...ALL, max: name === "<" ? neighbour(type, value, -1) : value };
  if (name === ">" || name === ">=") return { ...ALL, min: name === ">" ? neighbour(type, value, 1) : value };
  return undefined;
}

function intersection(left: Numbers, right: Numbers): Numbers {
  const [min, max] = [Math.max(left.min, right.min), Math.min(left.max, right.max)];
  const others = left.listed && right.listed && new Set(right.listed);
  const listed = (left.listed ?? right.listed)?.filter(
    (value) => value >= min && value <= max && (others?.has(value) ?? true),
  );
  if (!listed) return { min, max };
  const sorted = listed.sort((first, second) => first - second);
  return { min: sorted[0] ?? 1, max: sorted.at(-1) ?? 0, listed: sorted };
}

/**
 * Compares one column that is not of strings with constants, in a kernel. It needs no warm-up, and takes sixteen rows at a
 * time. Undefined for other conditions.
 * @param general Tests the batches that have values past 2^53.
 */
export function numberTest(
  kernels: KernelContext,
  conditions: readonly Expr[],
  ordinal: number,
  general: RowTest,
): RowTest | undefined {
  let passing = ALL;
  for (const condition of conditions) {
    const numbers = numbersOf(kernels, condition);
    if (!numbers) return undefined;
    passing = intersection(passing, numbers);
  }
  if (passing.listed && passing.max - passing.min > MAX_LIST_SPAN) return undefined;
  return kernels.fastPaths.take("number-test") ? new NumberTest(kernels, passing, ordinal, general) : undefined;
}

class NumberTest implements RowTest {
  private readonly bitmap: Uint8Array | undefined;

  constructor(
    { scope }: KernelContext,
    private readonly passing: Numbers,
    private readonly ordinal: number,
    private readonly general: RowTest,
  ) {
    const { min, max, listed } = passing;
    if (!listed) return;
    this.bitmap = scope.array(Uint8Array, ((max - min + 1) >> 3) + 1);
    for (const value of listed) this.bitmap[(value - min) >> 3] |= 1 << ((value - min) & 7);
  }

  run(batch: Batch, kept: Int32Array): number {
    const { length } = batch;
    const column = batch.columns[this.ordinal];
    if (column.layout !== "float" && !isNarrow(column)) return this.general.run(batch, kept);
    const limit = column.layout === "int" ? 2 ** 31 : Number.POSITIVE_INFINITY;
    const min = Math.max(this.passing.min, -limit);
    const max = Math.min(this.passing.max, limit - 1);
    if (min > max) return 0;
    const values = kernelInputs().column(column, length);
    return this.bitmap
      ? wasm().selectInBitmap(values, length, this.bitmap.byteOffset, min, max - min + 1, addressOf(kept))
      : wasm().selectRange(values, length, min, max, addressOf(kept));
  }
}
