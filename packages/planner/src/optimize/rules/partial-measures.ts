/** For rules that split an aggregate in two: the first computes partial values, and the second merges them. */

import { mergeCall } from "@spillway/core/plan";
import type { AttributeSource } from "../../logical/attributes.js";
import type { Measure } from "../../logical/plan.js";

/** The same calls, with attributes of their own. */
export function partialsOf(measures: readonly Measure[], attributes: AttributeSource): Measure[] {
  return measures.map(({ attribute, call }) => ({ attribute: attributes.create(attribute.name, call.type), call }));
}

/** Measures that give the values of `measures` from those of `partials`. */
export function mergesOf(measures: readonly Measure[], partials: readonly Measure[]): Measure[] {
  return measures.map(({ attribute, call }, index) => ({
    attribute,
    call: mergeCall(call, partials[index].attribute),
  }));
}
