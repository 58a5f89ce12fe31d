import { internalError } from "../errors.js";
import { type Expr, someExpr } from "../plan/expression.js";
import type { Accumulator, ScalarFunction } from "./definition.js";

const scalars = new Map<string, ScalarFunction>();
const accumulators = new Map<string, Accumulator>();

export function scalarFunction(name: string): ScalarFunction {
  const definition = scalars.get(name);
  if (!definition) throw internalError(`The plan calls an unknown function, ${name}.`);
  return definition;
}

export function accumulator(name: string): Accumulator {
  const definition = accumulators.get(name);
  if (!definition) throw internalError(`The plan uses an unknown accumulator, ${name}.`);
  return definition;
}

export function canFail(expr: Expr): boolean {
  return someExpr(expr, (node) => node.kind === "call" && (scalarFunction(node.name).canFail?.(node) ?? false));
}

export function isDeterministic(expr: Expr): boolean {
  return !someExpr(expr, (node) => node.kind === "call" && scalarFunction(node.name).nondeterministic === true);
}
