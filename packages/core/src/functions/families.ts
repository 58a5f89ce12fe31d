import { pickAccumulators, pickFunctions } from "./aggregate/picks.js";
import { sumAccumulators, sumFunctions, sumHelpers } from "./aggregate/sums.js";
import { castFunctions } from "./casts/cast.js";
import type { Accumulator, AggregateFunction, ScalarFunction } from "./definition.js";
import { accessFunctions } from "./scalar/access.js";
import { arithmeticFunctions } from "./scalar/arithmetic.js";
import { comparisonFunctions } from "./scalar/comparison.js";
import { conditionalFunctions } from "./scalar/conditional.js";
import { likeFunctions } from "./scalar/like.js";
import { logicFunctions } from "./scalar/logic.js";
import { stringByteFunctions } from "./scalar/string-bytes.js";
import { temporalArithmeticFunctions } from "./time/arithmetic.js";
import { fieldFunctions } from "./time/fields.js";

// These are functions, not constants, so that loading the engine builds no definition.

export function scalarFamilies(): Record<string, ScalarFunction[]> {
  return {
    "Logic and comparison": [...logicFunctions(), ...comparisonFunctions(), ...conditionalFunctions()],
    Casts: castFunctions(),
    Mathematics: arithmeticFunctions(),
    Strings: stringByteFunctions(),
    Patterns: likeFunctions(),
    "Dates and times": [...fieldFunctions(), ...temporalArithmeticFunctions()],
    "Arrays, maps and structs": accessFunctions(),
    Internal: sumHelpers(),
  };
}

export function aggregateFamilies(): Record<string, AggregateFunction[]> {
  return {
    Aggregates: [...sumFunctions(), ...pickFunctions()],
  };
}

export function allAccumulators(): Accumulator[] {
  return [...sumAccumulators(), ...pickAccumulators()];
}
