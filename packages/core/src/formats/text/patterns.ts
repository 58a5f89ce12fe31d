import { unsupported } from "../../errors.js";
import type { DataType } from "../../types/data-type.js";
import type { Value } from "../../types/value.js";

export function patternParser(_type: DataType, _pattern: string, _timeZone: string): (text: string) => Value {
  throw unsupported("A date pattern");
}

export function patternPrinter(_type: DataType, _pattern: string, _timeZone: string): (value: Value) => string {
  throw unsupported("A date pattern");
}
