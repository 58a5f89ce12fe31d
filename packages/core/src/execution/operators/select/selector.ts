import { columnIdsOf, type Expr, someExpr } from "../../../base/plan/expression.js";
import type { Selection } from "../../../base/plan/stage-plan.js";
import { ALL_ROWS, type Batch, type Column, layoutOf } from "../../../data/columns/column.js";
import { Gatherer } from "../../../data/columns/gather.js";
import { pickInts } from "../../../data/columns/pick.js";
import { wasm } from "../../../data/wasm/instance.js";
import type { KernelContext } from "../../../expression/codegen/emitter.js";
import { canFail, isDeterministic } from "../../../expression/functions/registry.js";
import { KeyFilterTest } from "../../../expression/hash/key-filter.js";
import type { Cursor } from "../../../io/formats/table.js";
import { keyFilterKey, type TaskContext } from "../context.js";
import { DictionaryTest } from "./dictionary-test.js";
import { numberTest } from "./number-test.js";
import { GeneratedTest, type RowTest } from "./row-test.js";

interface Check {
  readonly columns: readonly number[];
  readonly test: RowTest;
  readonly cost: number;
  /** Whether it may run before the checks ahead of it. One that can fail may not, because they may be its guards. */
  readonly movable: boolean;
  /** Whether it only saves work, as a key filter does. Such a check is skipped while it drops few rows. */
  readonly optional: boolean;
  seen: number;
  passed: number;
}

const BATCHES_PER_REVIEW = 8;
const STRING_COST = 4;
const USELESS_PASS_RATE = 0.9;

/**
 * Filters batches of rows one test at a time. A column is fetched when a test first needs it, and only for the rows
 * still left, so a file format decodes little of what is dropped. Tests that cannot fail are reordered by how many
 * rows they have been dropping.
 */
export class Selector {
  private readonly checks: Check[];
  private readonly gatherers: Gatherer[] = [];
  private readonly kernels: KernelContext;
  private readonly rows: Int32Array;
  private readonly kept: Int32Array;
  /** For each column, the last check that reads it, or Infinity if it is output. After that it need not be narrowed. */
  private lastUse: number[] = [];
  private batches = 0;

  constructor(
    private readonly selection: Selection,
    { kernels, shared, memory }: TaskContext,
    cutoff?: RowTest & { readonly column: number },
  ) {
    this.kernels = kernels;
    this.rows = kernels.scope.uncleared(Int32Array);
    this.kept = kernels.scope.uncleared(Int32Array);
    const copies = memory.reserve("key filters");
    const filters = selection.keyFilters.flatMap((use): Check[] => {
      const filter = shared.filters[keyFilterKey(use)];
      return filter ? [keyCheck(new KeyFilterTest(filter, use.column, copies), use.column, !use.mandatory)] : [];
    });
    if (cutoff) filters.push(keyCheck(cutoff, cutoff.column, true));
    this.checks = [...filters, ...groupConditions(selection.conditions).map((group) => conditionCheck(kernels, group))];
    this.review();
  }

  /** Returns the output columns of the rows that pass, or undefined if none does. */
  select(source: Pick<Cursor, "column">, length: number): Batch | undefined {
    if (
      ++this.batches % BATCHES_PER_REVIEW === 0 &&
      this.isOutOfOrder() &&
      this.kernels.fastPaths.take("filter-reordering")
    )
      this.review();
    const columns: Column[] = [];
    let rows = ALL_ROWS;
    let count = length;
    for (let index = 0; index < this.checks.length; index++) {
      const check = this.checks[index];
      if (check.optional && check.passed > check.seen * USELESS_PASS_RATE && this.batches % BATCHES_PER_REVIEW > 1)
        continue;
      const inputs: Column[] = [];
      for (let input = 0; input < check.columns.length; input++) {
        const column = check.columns[input];
        columns[column] ??= source.column(column, rows, count);
        inputs[column] = columns[column];
      }
      const passed = check.test.run({ length: count, columns: inputs }, this.kept);
      check.seen += count;
      check.passed += passed;
      if (passed === 0) return undefined;
      if (passed === count) continue;
      count = passed;
      rows = this.narrow(rows, count);
      for (let column = 0; column < columns.length; column++) {
        if (columns[column] === undefined || this.lastUse[column] <= index) continue;
        this.gatherers[column] ??= new Gatherer(this.kernels.scope);
        columns[column] = this.gatherers[column].gather(columns[column], this.kept, count);
      }
    }
    const { output } = this.selection;
    const chosen: Column[] = [];
    for (let index = 0; index < output.length; index++) {
      columns[output[index]] ??= source.column(output[index], rows, count);
      chosen.push(columns[output[index]]);
    }
    return { length: count, columns: chosen };
  }

  private narrow(previous: Int32Array, count: number): Int32Array {
    const { rows, kept } = this;
    if (previous === ALL_ROWS) wasm().moveBytes(kept.byteOffset, 4 * count, rows.byteOffset);
    else pickInts(count, rows, kept, rows, 0);
    return rows;
  }

  private isOutOfOrder(): boolean {
    const { checks } = this;
    for (let index = 1; index < checks.length && checks[index - 1].movable && checks[index].movable; index++) {
      if (worth(checks[index]) > worth(checks[index - 1])) return true;
    }
    return false;
  }

  private review(): void {
    const { checks } = this;
    const firstFixed = checks.findIndex((check) => !check.movable);
    const movable = checks.splice(0, firstFixed < 0 ? checks.length : firstFixed);
    if (this.kernels.fastPaths.areOn) movable.sort((left, right) => worth(right) - worth(left));
    checks.unshift(...movable);
    this.lastUse = [];
    for (const [index, check] of checks.entries()) for (const column of check.columns) this.lastUse[column] = index;
    for (const column of this.selection.output) this.lastUse[column] = Number.POSITIVE_INFINITY;
  }
}

function worth({ passed, seen, cost }: Check): number {
  return (1 - (passed + 1) / (seen + 2)) / cost;
}

function isMovable(condition: Expr): boolean {
  return !canFail(condition) && isDeterministic(condition);
}

/** Conditions on the same columns, such as the two ends of a range, share one loop where neither guards the other. */
function groupConditions(conditions: readonly Expr[]): Expr[][] {
  const groups: Expr[][] = [];
  const open = new Map<string, Expr[]>();
  for (const condition of conditions) {
    const columns = [...columnIdsOf(condition)].sort().join();
    const group = isMovable(condition) ? open.get(columns) : undefined;
    if (group) group.push(condition);
    else groups.push([condition]);
    if (!isMovable(condition)) open.clear();
    else if (!group) open.set(columns, groups[groups.length - 1]);
  }
  return groups;
}

function keyCheck(test: RowTest, column: number, optional: boolean): Check {
  return { columns: [column], test, cost: 1, movable: true, optional, seen: 0, passed: 0 };
}

function conditionCheck(kernels: KernelContext, conditions: readonly Expr[]): Check {
  const readsStrings = someExpr(conditions[0], (node) => node.kind === "column" && layoutOf(node.type) === "bytes");
  const columns = [...columnIdsOf(conditions[0])];
  const cost = Math.max(1, columns.length) * (readsStrings ? STRING_COST : 1);
  const movable = isMovable(conditions[0]);
  const general = new GeneratedTest(kernels, conditions);
  let test: RowTest = general;
  if (movable && columns.length === 1)
    test = readsStrings
      ? new DictionaryTest(kernels, columns[0], general)
      : (numberTest(kernels, conditions, columns[0], general) ?? general);
  return { columns, test, cost, movable, optional: false, seen: 0, passed: 0 };
}
