import { columnExpr, type SortKey } from "../../../base/plan/expression.js";
import type { Operator, ScanOperator, SortOperator } from "../../../base/plan/stage-plan.js";
import type { Value } from "../../../base/types/value.js";
import { ALL_ROWS, type Batch, type BytesColumn } from "../../../data/columns/column.js";
import { ColumnBuilder } from "../../../data/columns/column-builder.js";
import { addressOf, wasm } from "../../../data/wasm/instance.js";
import { kernelInputs } from "../../../data/wasm/kernel-inputs.js";
import type { KernelContext } from "../../../expression/codegen/emitter.js";
import { isDeterministic } from "../../../expression/functions/registry.js";
import { SortKeyEncoder } from "../../rows/sort-keys.js";

/** The first key of a sort with a limit, as a column of the scan beneath it. */
export interface ScannedKey extends SortKey {
  readonly scan: ScanOperator;
  /** Among the scan's columns. */
  readonly column: number;
}

export function scannedKeyOf({ order: [key], limit, input }: SortOperator): ScannedKey | undefined {
  const origin = limit !== undefined && key?.expr.kind === "column" ? originOf(input, key.expr.id) : undefined;
  return origin && { ...key, ...origin, expr: columnExpr(origin.column, key.expr.type) };
}

/**
 * Follows a column down to the scan that reads it. It passes only through operators in which dropping one input row
 * changes no other row.
 */
function originOf(operator: Operator, position: number): Pick<ScannedKey, "scan" | "column"> | undefined {
  switch (operator.kind) {
    case "scan":
      return operator.conditions.every(isDeterministic)
        ? { scan: operator, column: operator.output[position] }
        : undefined;
    case "filter":
      return operator.conditions.every(isDeterministic)
        ? originOf(operator.input, operator.output[position])
        : undefined;
    case "project": {
      const expr = operator.expressions[position];
      const passes = expr.kind === "column" && operator.expressions.every(isDeterministic);
      return passes ? originOf(operator.input, expr.id) : undefined;
    }
    case "join": {
      const { probe, output, condition } = operator;
      const passes = output[position] < probe.types.length && (!condition || isDeterministic(condition));
      return passes ? originOf(probe, output[position]) : undefined;
    }
    default:
      return undefined;
  }
}

/** The encoded key that a row must beat to be among the first rows of a sort. The sort tightens it as it goes. */
export interface Cutoff {
  key: Uint8Array | undefined;
}

/** Lists the rows that beat `cutoff`. A row's key may be only the start of its whole key. */
export function rowsBelow({ pool }: BytesColumn, length: number, cutoff: Uint8Array, kept: Int32Array): number {
  const bound = kernelInputs().array(cutoff, cutoff.length);
  return wasm().selectKeysBelow(
    addressOf(pool.bytes),
    addressOf(pool.starts),
    length,
    bound,
    cutoff.length,
    addressOf(kept),
  );
}

/** Lets a scan drop rows and splits by the first key alone, before it reads their other columns. */
export class ScanCutoff {
  readonly column: number;
  private readonly encoder: SortKeyEncoder;
  private readonly single: ColumnBuilder;
  private readonly singleKept: Int32Array;

  constructor(
    kernels: KernelContext,
    private readonly cutoff: Cutoff,
    key: ScannedKey,
  ) {
    this.column = key.column;
    this.encoder = new SortKeyEncoder(kernels, [key]);
    this.single = new ColumnBuilder(key.expr.type, 1);
    this.singleKept = kernels.scope.array(Int32Array, 1);
  }

  run(batch: Batch, kept: Int32Array): number {
    const { key } = this.cutoff;
    if (key) return rowsBelow(this.encoder.encode(batch), batch.length, key, kept);
    kept.set(ALL_ROWS.subarray(0, batch.length));
    return batch.length;
  }

  admits(value: Value): boolean {
    const { single } = this;
    single.reset();
    single.set(0, value);
    const columns = [];
    columns[this.column] = single.finish();
    return this.run({ length: 1, columns }, this.singleKept) > 0;
  }
}
