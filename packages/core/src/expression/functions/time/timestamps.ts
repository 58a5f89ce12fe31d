import { type CallExpr, literalExpr } from "../../../base/plan/expression.js";
import { TIMESTAMP, TIMESTAMP_NTZ } from "../../../base/types/data-type.js";
import { DAY_TO_SECOND, isFloating, isIntegral, scaleOf, YEAR_TO_MONTH } from "../../../base/types/type-classes.js";
import type { Exact } from "../../../base/types/value.js";
import { fail, invalidParameter, orNull, overflow, quoted } from "../../../base/value-errors.js";
import { truncateDouble } from "../../../data/casts/convert.js";
import {
  civilFromDays,
  daysOf,
  MICROS_PER_DAY,
  MICROS_PER_MINUTE,
  MICROS_PER_SECOND,
  microsAt,
  microsOfDay,
} from "../../../data/time/calendar.js";
import { findTimeZone, type TimeZone, timeZoneOf, UTC, zoneFor } from "../../../data/time/time-zone.js";
import {
  addExact,
  divideExact,
  multiplyExact,
  type Rounding,
  shiftDigits,
  subtractExact,
  within,
} from "../../../data/values/exact.js";
import { castTo } from "../casts/cast.js";
import { type Implementation, type Options, plain, prepared, rewrite, text, zoned } from "../declare.js";
import type { ScalarFunction } from "../definition.js";
import { checked } from "../numbers/arithmetic-code.js";
import { remembered } from "../remembered.js";
import { formula, quotient, shifted, small } from "../shortcut.js";
import { addDayTimeCode } from "./arithmetic.js";
import { dateTruncation, lastDayOfMonth } from "./dates.js";
import { addDayTime, addMonthsToTimestamp } from "./move.js";
import { MICROS_PER_UNIT, secondsAt } from "./units.js";
import { dayCode, instantCode, localCode, midnightCode } from "./zone-code.js";

const MONTHS_PER_UNIT = new Map([
  ["MONTH", 1],
  ["QUARTER", 3],
  ["YEAR", 12],
]);

function monthsPer(unit: string): number {
  return MONTHS_PER_UNIT.get(unit.toUpperCase()) ?? invalidParameter("unit", `${quoted(unit)} is not a unit of time.`);
}

/** Units shorter than a day add elapsed time; the rest move the calendar. */
function timestampAdd(zone: TimeZone, unit: string, count: Exact, timestamp: Exact): Exact {
  const size = MICROS_PER_UNIT.get(unit.toUpperCase());
  const months = size ? 0 : Number(count) * monthsPer(unit);
  const add = () =>
    size
      ? addDayTime(timestamp, multiplyExact(count, size), size < MICROS_PER_DAY ? UTC : zone)
      : addMonthsToTimestamp(timestamp, months, zone);
  const isFeasible = Math.abs(months) < 2 ** 31 && Math.abs(Number(count) * (size ?? 0)) < 2 ** 63;
  return (
    (isFeasible ? orNull(add) : null) ??
    fail("DATETIME_OVERFLOW", `Adding ${count} of ${unit} overflows the timestamp.`)
  );
}

/** Counts whole units between the wall-clock times. */
function timestampDiff(zone: TimeZone, unit: string, start: Exact, end: Exact): Exact {
  const size = MICROS_PER_UNIT.get(unit.toUpperCase());

  const [from, to] = [zone.toLocal(start), zone.toLocal(end)];
  if (size) return divideExact(subtractExact(to, from), size, "down");
  const days = Number(divideExact(subtractExact(to, from), MICROS_PER_DAY, "down"));
  const ordinal = (day: number) => {
    const date = civilFromDays(day);
    return (date.year * 12 + date.month) * 32 + date.day;
  };
  return divideExact(ordinal(daysOf(from) + days) - ordinal(daysOf(from)), 32 * monthsPer(unit), "down");
}

/** The unit that a call names first, if that is the same for all rows. */
function literalUnit({ args: [unit] }: CallExpr): string {
  return unit.kind === "literal" ? String(unit.value).toUpperCase() : "";
}

const additionShortcut: Options["shortcut"] = (code, [, count, timestamp], call, sessionZone) => {
  const size = MICROS_PER_UNIT.get(literalUnit(call));
  if (!size) return undefined;
  const zone = size < MICROS_PER_DAY ? UTC : zoneFor(call.type, sessionZone);
  const micros = `${small(code, count.value)} * ${code.double(size)}`;
  return formula(code, call.type, addDayTimeCode(code, zone, timestamp.value, micros));
};

const differenceShortcut: Options["shortcut"] = (code, [, start, end], call, zone) => {
  const size = MICROS_PER_UNIT.get(literalUnit(call));
  if (!size) return undefined;
  const elapsed = small(code, `${localCode(code, zone, end.value)} - ${localCode(code, zone, start.value)}`);
  return formula(code, call.type, quotient(code, elapsed, code.double(size), "down"));
};

/** For the units of `date_trunc` that divide a day. */
function truncatedMicros(name: string): number | undefined {
  return name === "WEEK" || name === "DAYOFYEAR" ? undefined : MICROS_PER_UNIT.get(name === "DD" ? "DAY" : name);
}

const truncationShortcut: Options["shortcut"] = (code, [, timestamp], call, zone) => {
  const name = literalUnit(call);
  const size = truncatedMicros(name);
  if (!size && dateTruncation(name)(0) === null) return undefined;
  const local = localCode(code, zone, timestamp.value);
  if (size) {
    const start = `Math.floor(${local} / ${code.double(size)}) * ${code.double(size)}`;
    return formula(code, call.type, instantCode(code, zone, start));
  }
  const day = dayCode(code, local);
  const first = `(${day} === ${day} ? ${code.bind(dateTruncation(name))}(${day} | 0) : NaN)`;
  return formula(code, call.type, instantCode(code, zone, midnightCode(code, first)));
};

function timestampTruncation(zone: TimeZone, unit: string): (timestamp: Exact) => Exact | null {
  const name = unit.toUpperCase();
  const size = truncatedMicros(name);
  const firstDay = dateTruncation(name);
  return (timestamp) => {
    const local = zone.toLocal(timestamp);
    if (size) {
      const sinceMidnight = microsOfDay(local);
      const excess = sinceMidnight - Math.floor(sinceMidnight / size) * size;
      return zone.toInstant(subtractExact(local, excess), zone.offsetAt(timestamp));
    }
    const days = firstDay(daysOf(local));
    return days === null ? null : zone.toInstant(microsAt(days));
  };
}

function monthsBetween(zone: TimeZone, later: Exact, earlier: Exact, rounded = true): number {
  const [end, start] = [later, earlier].map((timestamp) => {
    const local = zone.toLocal(timestamp);
    const days = daysOf(local);
    const { year, month, day } = civilFromDays(days);
    const second = Math.floor(Number(subtractExact(timestamp, zone.toInstant(microsAt(days)))) / MICROS_PER_SECOND);
    return { months: year * 12 + month, day, second, isLast: days === lastDayOfMonth(days) };
  });
  const whole = end.months - start.months;
  if (end.day === start.day || (end.isLast && start.isLast)) return whole;
  const months = whole + ((end.day - start.day) * 86_400 + end.second - start.second) / (31 * 86_400);
  return rounded ? Math.round(months * 1e8) / 1e8 + 0 : months;
}

function secondsToTimestamp({ args: [{ type }] }: CallExpr): Implementation {
  if (isFloating(type)) {
    return (seconds: number) =>
      Number.isFinite(seconds) ? (truncateDouble(seconds * MICROS_PER_SECOND, TIMESTAMP) ?? overflow(TIMESTAMP)) : null;
  }
  const shift = 6 - scaleOf(type);
  return (seconds: Exact) => {
    const micros = shiftDigits(seconds, shift);
    return shiftDigits(micros, -shift) === seconds ? checked(micros, TIMESTAMP) : overflow(TIMESTAMP);
  };
}

function shifter(signature: string, direction: "toLocal" | "toInstant"): ScalarFunction {
  return plain(signature, (value: Exact, zone: string) => checked(timeZoneOf(zone)[direction](value), TIMESTAMP), {
    shortcut(code, [{ value }], { type, args: [, name] }) {
      const zone = name.kind === "literal" && name.value !== null && findTimeZone(String(name.value));
      return zone
        ? formula(code, type, (direction === "toLocal" ? localCode : instantCode)(code, zone, value))
        : undefined;
    },
  });
}

export function timestampFunctions(): ScalarFunction[] {
  const sinceEpoch = (name: string, digits: number, rounding: Rounding = "floor") =>
    plain(`${name}(timestamp!) -> bigint`, (timestamp: Exact) => shiftDigits(timestamp, -digits, rounding), {
      shortcut: (code, [{ value }], { type }) => formula(code, type, shifted(code, value, -digits, rounding)),
    });
  const fromEpoch = (name: string, digits: number) =>
    plain(`${name}(integral) -> timestamp or error`, (count: Exact) => checked(shiftDigits(count, digits), TIMESTAMP), {
      shortcut: (code, [{ value }]) => formula(code, TIMESTAMP, shifted(code, value, digits)),
    });
  return [
    rewrite("current_timestamp() -> timestamp", (_args, _build, { now }) => literalExpr(now, TIMESTAMP), ["now"]),
    rewrite("localtimestamp() -> timestamp_ntz", (_, build, context) => castTo(build("now"), TIMESTAMP_NTZ, context)),
    rewrite("current_timezone() -> string", (_args, _build, { timeZone }) => text(timeZone)),
    sinceEpoch("_whole_seconds", 6, "down"),
    sinceEpoch("unix_seconds", 6),
    sinceEpoch("unix_millis", 3),
    sinceEpoch("unix_micros", 0),
    prepared("timestamp_seconds(numeric!) -> timestamp or error", secondsToTimestamp, {
      shortcut: (code, [{ type, value }]) =>
        isIntegral(type) ? formula(code, TIMESTAMP, shifted(code, value, 6)) : undefined,
    }),
    fromEpoch("timestamp_millis", 3),
    fromEpoch("timestamp_micros", 0),
    zoned(
      "timestampadd(const string, bigint, timestamp|timestamp_ntz) -> timestamp or error",
      (zone, { type }) => timestampAdd.bind(null, zoneFor(type, zone)),
      { returns: (args) => args[2].type, shortcut: additionShortcut },
    ),
    zoned(
      "timestampdiff(const string, timestamp, timestamp) -> bigint or error",
      (zone) => timestampDiff.bind(null, zone),
      { shortcut: differenceShortcut },
    ),
    zoned(
      "date_trunc(string, timestamp) -> timestamp",
      (zone) => {
        const truncation = remembered((unit) => timestampTruncation(zone, unit));
        return (unit: string, timestamp: Exact) => within(TIMESTAMP, truncation(unit)(timestamp));
      },
      { shortcut: truncationShortcut },
    ),
    zoned("months_between(timestamp, timestamp, boolean?) -> double", (zone) => monthsBetween.bind(null, zone)),
    shifter("from_utc_timestamp(timestamp, string) -> timestamp or error", "toLocal"),
    shifter("to_utc_timestamp(timestamp, string) -> timestamp or error", "toInstant"),
    shifter("_to_zone(timestamp, string) -> timestamp_ntz or error", "toLocal"),
    shifter("_in_zone(timestamp_ntz, string) -> timestamp or error", "toInstant"),
    rewrite("convert_timezone(string, any, any?) -> timestamp_ntz or error", (args, build, { timeZone }) => {
      const [source, target, local] = args.length === 2 ? [text(timeZone), ...args] : args;
      return build("_to_zone", build("_in_zone", local, source), target);
    }),
    plain("make_ym_interval(int?, int?) -> year-month-interval or error", (years = 0, months = 0) =>
      checked(years * 12 + months, YEAR_TO_MONTH),
    ),
    plain(
      "make_dt_interval(int?, int?, int?, numeric?) -> day-time-interval or error",
      (days = 0, hours = 0, minutes = 0, micros: Exact = 0) =>
        checked(addExact(multiplyExact((days * 24 + hours) * 60 + minutes, MICROS_PER_MINUTE), micros), DAY_TO_SECOND),
      { adjust: secondsAt(3, 18) },
    ),
  ];
}
