export {
  containsKind,
  everyInnerPair,
  innerTypes,
  isCollated,
  isExactNumeric,
  isIntegral,
  isNumeric,
  sameShape,
  scaleOf,
} from "../../base/types/type-classes.js";
export { canCast } from "../../data/casts/can-cast.js";
export { converter } from "../../data/casts/convert.js";
export { parseBoolean, parseDecimal, parseDouble, parseInteger } from "../../data/casts/from-text.js";
export { valueToText } from "../../data/casts/to-text.js";
export { civilFromDays, daysFromCivil } from "../../data/time/calendar.js";
export { parseDate, parseTimestamp, parseTimestampNtz } from "../../data/time/parse.js";
export { systemTimeZone } from "../../data/time/system-zone.js";
export { findTimeZone, type TimeZone, timeZoneOf } from "../../data/time/time-zone.js";
export { compareValues, isHashable, isOrderable } from "../../data/values/compare-values.js";
export { type CastMode, castTo, castToColumn, explicitCast } from "./casts/cast.js";
export { commonType } from "./casts/coercion.js";
export { canStoreAssign } from "./casts/store-assignment.js";
export { inOneCollation } from "./collation/calls.js";
export { collatedString, collationKey, withStrings } from "./collation/keys.js";
export * from "./definition.js";
export { type Cell, type Converter, cellConverter, type Row, uniqueNames } from "./js-values/to-object.js";
export { type IntervalLiteralPart, intervalLiteral, typedLiteral } from "./literals.js";
export * from "./modes.js";
export type { UserRoutine } from "./registry.js";
export {
  accumulator,
  canFail,
  evaluateConstant,
  FunctionRegistry,
  formatCall,
  functionContext,
  isConstant,
  isDeterministic,
  mayRunLong,
  mergeCall,
  traitsOf,
} from "./registry.js";
export * from "./resolve.js";
export { takesLambdaAt } from "./signature.js";
export { importFunctions, packCode, type UserCode } from "./user/code.js";
export { jsAggregate } from "./user/js-aggregate.js";
export { type JsSignature, jsScalar, jsTableFunction } from "./user/js-scalar.js";
export { invalidFunction } from "./user/source-text.js";
