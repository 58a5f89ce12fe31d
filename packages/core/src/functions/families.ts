import { castFunctions } from "./casts/cast.js";
import type { Accumulator, AggregateFunction, ScalarFunction } from "./definition.js";

// These are functions, not constants, so that loading the engine builds no definition.

export function scalarFamilies(): Record<string, ScalarFunction[]> {
  return {
    Casts: castFunctions(),
  };
}

export function aggregateFamilies(): Record<string, AggregateFunction[]> {
  return {};
}

export function allAccumulators(): Accumulator[] {
  return [];
}
