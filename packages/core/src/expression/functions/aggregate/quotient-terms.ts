/**
 * Spark gives a quotient of decimals so many places that it is usually past 2^53, where it would become a BigInt. A sum
 * does not need it whole. Here it is computed exactly as two doubles: an estimate, and a small correction that comes from
 * the estimate's remainder.
 */
import type { Expr } from "../../../base/plan/expression.js";
import { scaleOf } from "../../../base/types/type-classes.js";
import { MAX_DOUBLE_POWER } from "../../../data/values/exact.js";
import type { Emitter } from "../../codegen/emitter.js";
import { legacyName } from "../variants.js";

/** With fewer added places than this, most quotients are safe integers, for which the usual code is quicker. */
const MIN_SHIFT = 10;
/** Below these, the remainder is a safe integer even when doubled, and so is the estimate's count of 2^32. */
const MAX_DIVIDEND = 2 ** 100;
const MAX_DIVISOR = 2 ** 50;
const MAX_QUOTIENT = 2 ** 82;

export interface QuotientTerms {
  /** Source for whether this row has such terms. If it does, its quotient is not null and raises no error. */
  readonly when: string;
  /** Generates two whole numbers whose sum is the unscaled quotient. The second is a safe integer. */
  emit(): [estimate: string, correction: string];
}

/** Cuts a double into two halves of 26 bits, whose products with other such halves are exact. */
function halves(code: Emitter, value: string): [high: string, low: string] {
  const spread = code.constant(`${value} * ${code.double(2 ** 27 + 1)}`);
  const high = code.constant(`${spread} - (${spread} - ${value})`);
  return [high, code.constant(`${value} - ${high}`)];
}

/** What rounding took from `product`, which is `left * right`. This is Dekker's method, and it is exact. */
function roundingError(code: Emitter, left: string, right: string, product: string): string {
  const [[a, b], [c, d]] = [halves(code, left), halves(code, right)];
  return code.constant(`${a} * ${c} - ${product} + ${a} * ${d} + ${b} * ${c} + ${b} * ${d}`);
}

/** Gives undefined unless `expr` divides decimals to many places. */
export function quotientTerms(code: Emitter, expr: Expr): QuotientTerms | undefined {
  const { type } = expr;
  if (expr.kind !== "call" || type.kind !== "decimal" || ![legacyName("/"), "/"].includes(expr.name)) return undefined;
  const shift = type.scale + scaleOf(expr.args[1].type) - scaleOf(expr.args[0].type);
  const { functions, fastPaths } = code.context;
  // A row without terms evaluates `expr` itself, which must find the same operands.
  const applies = shift >= MIN_SHIFT && shift <= 2 * MAX_DOUBLE_POWER && functions.isDeterministic(expr);
  if (!applies || !fastPaths.take("summed-quotient")) return undefined;

  const [left, right] = expr.args.map((arg) => {
    const { isNull, value } = code.evaluate(arg);
    return code.constant(`!${isNull} && typeof ${value} === "number" ? ${value} : NaN`);
  });
  // A double holds powers of ten up to a limit. The rest is applied first, and is exact for any dividend in range.
  const places = Math.min(shift, MAX_DOUBLE_POWER);
  const [power, rest] = [places, shift - places].map((digits) => code.double(Number(`1e${digits}`)));
  const size = code.constant(`Math.abs(${left}) * ${rest}`);
  const dividend = code.constant(`${size} * ${power}`);
  const divisor = code.constant(`Math.abs(${right})`);
  const estimate = code.constant(`Math.floor(${dividend} / ${divisor})`);
  const limits = [
    [dividend, MAX_DIVIDEND],
    [divisor, MAX_DIVISOR],
    [estimate, Math.min(MAX_QUOTIENT, 10 ** type.precision / 2)],
  ] as const;
  return {
    when: limits.map(([value, limit]) => `${value} < ${code.double(limit)}`).join(" && "),
    emit() {
      const product = code.constant(`${estimate} * ${divisor}`);
      const errors = `${roundingError(code, size, power, dividend)} - ${roundingError(code, estimate, divisor, product)}`;
      const remainder = code.constant(`(${dividend} - ${product}) + (${errors})`);
      const roundedHalfUp = `Math.floor((2 * ${remainder} + ${divisor}) / (2 * ${divisor}))`;
      const sign = code.constant(`${left} * ${right} < 0 ? -1 : 1`);
      return [code.constant(`${sign} * ${estimate}`), code.constant(`${sign} * ${roundedHalfUp}`)];
    },
  };
}
