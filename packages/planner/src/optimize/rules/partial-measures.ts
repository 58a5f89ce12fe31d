/** For rules that split an aggregate in two: the first computes partial values, and the second merges them. */

import { type AccumulatorCall, accumulator, type Expr, mergeCall } from "@spillway/core/plan";
import type { AttributeSource } from "../../logical/attributes.js";
import type { Measure } from "../../logical/plan.js";

/** The same calls, with attributes of their own. */
export function partialsOf(measures: readonly Measure[], attributes: AttributeSource): Measure[] {
  return measures.map(({ attribute, call }) => ({ attribute: attributes.create(attribute.name, call.type), call }));
}

/** Measures that give the values of `measures` from their partial values, which `partials` holds in the same order. */
export function mergesOf(measures: readonly Measure[], partials: readonly Expr[]): Measure[] {
  return measures.map(({ attribute, call }, index) => ({ attribute, call: mergeCall(call, partials[index]) }));
}

/** Whether a call's result may follow the order of its rows. One whose accumulator does not say is taken to. */
export function mayFollowRowOrder({ name }: AccumulatorCall): boolean {
  return (accumulator(name).rowOrder ?? "kept") === "kept";
}
