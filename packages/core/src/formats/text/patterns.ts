/** Dates and timestamps in the patterns that the options dateFormat and timestampFormat give. */
import { daysOf, microsAt } from "../../functions/time/calendar.js";
import { timestampFormatter } from "../../functions/time/pattern-format.js";
import { timestampParser } from "../../functions/time/pattern-parse.js";
import { timeZoneOf, UTC } from "../../functions/time/time-zone.js";
import type { DataType } from "../../types/data-type.js";
import type { Exact, Value } from "../../types/value.js";

export function patternParser(type: DataType, pattern: string, timeZone: string): (text: string) => Value {
  const parse = timestampParser(pattern, type.kind === "timestamp" ? timeZoneOf(timeZone) : undefined);
  if (type.kind !== "date") return parse;
  return (text) => {
    const micros = parse(text);
    return micros === null ? null : daysOf(micros);
  };
}

export function patternPrinter(type: DataType, pattern: string, timeZone: string): (value: Value) => string {
  const format = timestampFormatter(pattern, type.kind === "timestamp" ? timeZoneOf(timeZone) : UTC);
  return (value) => format(type.kind === "date" ? microsAt(value as number) : (value as Exact));
}
