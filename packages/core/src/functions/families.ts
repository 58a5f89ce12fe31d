import { pickAccumulators, pickFunctions } from "./aggregate/picks.js";
import { sumAccumulators, sumFunctions, sumHelpers } from "./aggregate/sums.js";
import { castFunctions } from "./casts/cast.js";
import { numberFormatFunctions } from "./casts/number-format.js";
import { castShorthands } from "./casts/shorthands.js";
import type { Accumulator, AggregateFunction, ScalarFunction } from "./definition.js";
import { accessFunctions } from "./scalar/access.js";
import { arithmeticFunctions } from "./scalar/arithmetic.js";
import { bitwiseFunctions } from "./scalar/bitwise.js";
import { comparisonFunctions } from "./scalar/comparison.js";
import { conditionalFunctions } from "./scalar/conditional.js";
import { encodingFunctions } from "./scalar/encodings.js";
import { likeFunctions } from "./scalar/like.js";
import { logicFunctions } from "./scalar/logic.js";
import { mathFunctions } from "./scalar/math.js";
import { printfFunctions } from "./scalar/printf.js";
import { regexpFunctions } from "./scalar/regexps.js";
import { roundingFunctions } from "./scalar/rounding.js";
import { stringByteFunctions } from "./scalar/string-bytes.js";
import { stringFunctions } from "./scalar/strings.js";
import { urlFunctions } from "./scalar/urls.js";
import { temporalArithmeticFunctions } from "./time/arithmetic.js";
import { fieldFunctions } from "./time/fields.js";

// These are functions, not constants, so that loading the engine builds no definition.

export function scalarFamilies(): Record<string, ScalarFunction[]> {
  return {
    "Logic and comparison": [...logicFunctions(), ...comparisonFunctions(), ...conditionalFunctions()],
    Casts: [...castFunctions(), ...castShorthands(), ...numberFormatFunctions()],
    Mathematics: [...arithmeticFunctions(), ...mathFunctions(), ...roundingFunctions(), ...bitwiseFunctions()],
    Strings: [
      ...stringByteFunctions(),
      ...stringFunctions(),
      ...printfFunctions(),
      ...encodingFunctions(),
      ...urlFunctions(),
    ],
    Patterns: [...likeFunctions(), ...regexpFunctions()],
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
