/** Percentiles and the mode, all read from the count of each distinct value. */

import type { CallExpr, Expr, SortKey } from "../../../base/plan/expression.js";
import { literalExpr } from "../../../base/plan/expression.js";
import { arrayOf, BIGINT, type DataType, DOUBLE } from "../../../base/types/data-type.js";
import { DAY_TO_SECOND, innerTypes, isInterval, scaleOf, YEAR_TO_MONTH } from "../../../base/types/type-classes.js";
import type { Exact, Value } from "../../../base/types/value.js";
import { fail, mismatch } from "../../../base/value-errors.js";
import { truncateDouble } from "../../../data/casts/convert.js";
import type { ByteWriter } from "../../../data/columns/byte-writer.js";
import { copyRange, viewOf } from "../../../data/columns/bytes.js";
import { END, PRESENT } from "../../../data/columns/nested.js";
import { orderedWidth, writeOrderedExact } from "../../../data/columns/ordered.js";
import { compareValues } from "../../../data/values/compare-values.js";
import { decimalToDouble } from "../../../data/values/exact.js";
import type { Emitter, Operand } from "../../codegen/emitter.js";
import { castTo } from "../casts/cast.js";
import { builder, type Implementation, literalValue, plain, prepared, strict, truth } from "../declare.js";
import type { AggregateFunction, FunctionContext, ResolvedAggregate, ScalarFunction } from "../definition.js";
import { elementType } from "../scalar/access.js";
import { bindArguments, requireConstant } from "../signature.js";
import { checkFrequency, type Frequency, frequenciesType } from "./collect.js";
import { accumulate, aggregate } from "./declare.js";
import { selectRanks } from "./select-ranks.js";

/** Computes one percentile of `total` values, given the value at each position from 0. */
type Method = (fraction: number, total: number, valueAt: (position: number) => Value) => Value;

function valueType(frequencies: Expr): DataType {
  return innerTypes(elementType(frequencies))[0];
}

function sorted(type: DataType, frequencies: readonly Frequency[], descending: boolean): Frequency[] {
  return frequencies.toSorted(([left], [right]) => (descending ? -1 : 1) * compareValues(type, left, right));
}

function percentiles({ args }: CallExpr, method: Method): Implementation {
  return (frequencies: readonly Frequency[], fractions: number | number[], descending: boolean) => {
    const ordered = sorted(valueType(args[0]), frequencies, descending);
    const total = ordered.reduce((sum, [, count]) => sum + count, 0);
    const valueAt = (position: number) => {
      let index = 0;
      for (let seen = ordered[0][1]; seen <= position; seen += ordered[index][1]) index++;
      return ordered[index][0];
    };
    const compute = (fraction: number) => method(fraction, total, valueAt);
    if (total === 0) return null;
    return typeof fractions === "number" ? compute(fractions) : fractions.length > 0 ? fractions.map(compute) : null;
  };
}

const nearestRank: Method = (fraction, total, valueAt) => valueAt(Math.max(0, Math.ceil(fraction * total) - 1));

const interpolate: Method = (fraction, total, valueAt) => {
  const position = (total - 1) * fraction;
  const [below, above] = [Math.floor(position), Math.ceil(position)];
  const [low, high] = [valueAt(below) as number, valueAt(above) as number];
  return low === high ? low : (above - position) * low + (position - below) * high;
};

function continuousType(type: DataType): DataType {
  if (!isInterval(type)) return DOUBLE;
  return type.kind === "year-month-interval" ? YEAR_TO_MONTH : DAY_TO_SECOND;
}

/** A percentile that is computed on doubles, whatever the type of the values. */
function onDoubles(name: string, method: Method): ScalarFunction {
  const prepare = (call: CallExpr) => {
    const type = valueType(call.args[0]);
    const toDouble = (value: Value) => decimalToDouble(value as Exact, scaleOf(type));
    return percentiles(call, (fraction, total, valueAt) => {
      const result = method(fraction, total, (position) => toDouble(valueAt(position))) as number;
      return isInterval(type) ? truncateDouble(result, type) : result;
    });
  };
  return prepared(`${name}(array, any, boolean) -> T`, prepare, {
    returns: (args) => shapedLike(args[1], continuousType(valueType(args[0]))),
  });
}

function shapedLike(fractions: Expr, type: DataType): DataType {
  return fractions.type.kind === "array" ? arrayOf(type) : type;
}

/** Every position that a percentile may read, by either method and from either end. Ascending. */
function positionsRead(fractions: readonly number[], total: number): number[] {
  if (total === 0) return [];
  const positions = new Set<number>();
  const record = (position: number) => positions.add(position).add(total - 1 - position).size;
  for (const method of [nearestRank, interpolate]) for (const fraction of fractions) method(fraction, total, record);
  return [...positions].sort((left, right) => left - right);
}

const REMEMBERED_TOTALS = 64;

function rememberingPositions(fractions: Expr): (total: number) => readonly number[] {
  const list = [literalValue(fractions)].flat() as number[];
  const known = new Array<{ total: number; positions: number[] }>(REMEMBERED_TOTALS).fill({ total: 0, positions: [] });
  return (total) => {
    const place = total % REMEMBERED_TOTALS;
    if (known[place].total !== total) known[place] = { total, positions: positionsRead(list, total) };
    return known[place].positions;
  };
}

/** Whether a percentile reads any of the `count` positions before `end`. The last is kept too, for its running count. */
function prepareIsRead({ args }: CallExpr): Implementation {
  const positionsOf = rememberingPositions(args[3]);
  return (count: number, end: number, total: number) => {
    const positions = positionsOf(total);
    let low = 0;
    for (let high = positions.length; low < high; ) {
      const middle = (low + high) >>> 1;
      if (positions[middle] < end - count) low = middle + 1;
      else high = middle;
    }
    return end === total || (low < positions.length && positions[low] < end);
  };
}

/** Each value also takes the counts of those left out before it, so it keeps its positions and the total is the same. */
function fromRunningCounts(kept: readonly Frequency[]): Frequency[] {
  return kept
    .toSorted(([, left], [, right]) => left - right)
    .map(([value, end], index, all) => [value, end - (index > 0 ? all[index - 1][1] : 0)]);
}

/**
 * Of the values from `packed_values`, those that a percentile reads. Each also counts for those left out before it, and
 * the last for those after it.
 */
function emitSelection(code: Emitter, [packed]: Operand[], call: CallExpr): Operand {
  const ranksOf = rememberingPositions(call.args[1]);
  const width = orderedWidth(valueType(call));
  const maySample = code.context.fastPaths.take("sampled-selection");
  const select = (view: DataView, start: number, end: number, out: ByteWriter) => {
    const total = (end - start) / width;
    const ranks = ranksOf(total);
    const places = selectRanks(view, start, end, width, ranks, maySample);
    for (let index = 0; index < ranks.length; index++) {
      out.reserve(2 + width);
      out.byte(PRESENT);
      out.byte(PRESENT);
      copyRange(view, places[index], places[index] + width, out.view, out.length);
      out.length += width;
      out.byte(PRESENT);
      const last = index === ranks.length - 1 ? total - 1 : ranks[index];
      writeOrderedExact(out, last - (index > 0 ? ranks[index - 1] : -1), 8);
    }
    out.byte(END);
  };
  const view = code.viewOf(packed) ?? `${code.bind(viewOf)}(${packed.value})`;
  return code.written(call.type, (out) =>
    code.line(`${code.bind(select)}(${view}, ${packed.start}, ${packed.end}, ${out});`),
  );
}

function weighted(frequency: Exact, rows: Exact): number {
  checkFrequency(frequency);
  return Number(frequency) * Number(rows);
}

export function distributionHelpers(): ScalarFunction[] {
  return [
    plain("_weighted_count(integral, bigint) -> double or error", weighted),
    prepared("_is_read_by_percentile(double, double, double, const any) -> boolean", prepareIsRead),
    plain("_from_running_counts(array) -> T", fromRunningCounts, {
      returns: ([kept]) => frequenciesType(valueType(kept)),
    }),
    strict("_read_by_percentile(binary, const any) -> array", emitSelection),
    onDoubles("_continuous_percentile", interpolate),
    onDoubles("_discrete_percentile", nearestRank),
    prepared("_ranked_value(array, any, boolean) -> T", (call) => percentiles(call, nearestRank), {
      returns: (args) => shapedLike(args[1], valueType(args[0])),
    }),
    prepared(
      "_mode(array, boolean) -> T",
      ({ type }) =>
        (frequencies: readonly Frequency[], descending: boolean) =>
          sorted(type, frequencies, descending).reduce((best, next) => (next[1] > best[1] ? next : best), [null, 0])[0],
      { returns: ([frequencies]) => valueType(frequencies) },
    ),
  ];
}

const ONCE = literalExpr(1, BIGINT);

function mode(value: Expr, descending: boolean, context: FunctionContext): ResolvedAggregate {
  return accumulate("mode_frequencies", frequenciesType(value.type), [value, ONCE, truth(descending)], (all) =>
    builder(context)("_mode", all, truth(descending)),
  );
}

function percentile(
  reader: string,
  [value, frequency = ONCE]: Expr[],
  fractions: Expr,
  context: FunctionContext,
  descending = false,
): ResolvedAggregate {
  const constant = requireConstant("percentile", castTo(fractions, shapedLike(fractions, DOUBLE), context), context);
  const isFraction = (value: unknown) => typeof value === "number" && value >= 0 && value <= 1;
  if (![constant.value].flat().every(isFraction)) mismatch("A percentage must be between 0 and 1.");
  return accumulate("percentile_frequencies", frequenciesType(value.type), [value, frequency, constant], (all) =>
    builder(context)(reader, all, constant, truth(descending)),
  );
}

function soleKey(name: string, order: readonly SortKey[]): SortKey {
  return order.length === 1
    ? order[0]
    : fail("INVALID_WITHIN_GROUP_EXPRESSION", `\`${name}\` needs WITHIN GROUP (ORDER BY …) with one expression.`);
}

function inverseDistribution(name: string, reader: string): AggregateFunction {
  const signature = `${name}(const double|array) -> double`;
  const resolveOrdered: AggregateFunction["resolveOrdered"] = (args, order, context) => {
    const { expr, descending } = soleKey(name, order);
    const [fraction] = bindArguments(signature, args, context).args;
    return percentile(
      reader,
      bindArguments(`${name}(numeric|interval)`, [expr], context).args,
      fraction,
      context,
      descending,
    );
  };
  return { name, signature, resolveOrdered, resolve: (args, context) => resolveOrdered(args, [], context) };
}

export function distributionFunctions(): AggregateFunction[] {
  return [
    aggregate(
      "percentile(numeric|interval, double|array, integral?) -> double",
      ([value, fractions, ...weight], _, context) =>
        percentile("_continuous_percentile", [value, ...weight], fractions, context),
    ),
    aggregate("median(numeric|interval) -> double", (args, _, context) =>
      percentile("_continuous_percentile", args, literalExpr(0.5, DOUBLE), context),
    ),
    inverseDistribution("percentile_cont", "_continuous_percentile"),
    inverseDistribution("percentile_disc", "_discrete_percentile"),
    aggregate(
      "percentile_approx(numeric|date|timestamp|timestamp_ntz|interval, double|array, const integral?) -> same",
      ([value, fractions, accuracy], _, context) => {
        if (accuracy && !(Number(literalValue(accuracy)) > 0)) mismatch("The accuracy must be positive.");
        return percentile("_ranked_value", [value], fractions, context);
      },
      ["approx_percentile"],
    ),
    {
      ...aggregate("mode(orderable, const boolean?) -> same", ([value], _, context) => mode(value, false, context)),
      resolveOrdered(args, order, context) {
        bindArguments("mode()", args, context);
        const { expr, descending } = soleKey("mode", order);
        return mode(expr, descending, context);
      },
    },
  ];
}
