import { literalExpr } from "../../../base/plan/expression.js";
import { DATE, INT } from "../../../base/types/data-type.js";
import { fail, quoted } from "../../../base/value-errors.js";
import {
  civilFromDays,
  DAY_NAMES,
  daysFromCivil,
  daysInMonth,
  daysOf,
  validDays,
  weekdayOf,
} from "../../../data/time/calendar.js";
import { timeZoneOf } from "../../../data/time/time-zone.js";
import { within } from "../../../data/values/exact.js";
import { plain, rewrite, strict } from "../declare.js";
import type { ScalarFunction } from "../definition.js";
import { checked } from "../numbers/arithmetic-code.js";
import { remembered } from "../remembered.js";

export function makeDate(year: number, month: number, day: number): number {
  return (
    validDays(year, month, day) ?? fail("DATETIME_FIELD_OUT_OF_BOUNDS", `There is no date ${year}-${month}-${day}.`)
  );
}

const PERIOD_MONTHS = new Map(Object.entries({ YEAR: 12, YYYY: 12, YY: 12, QUARTER: 3, MONTH: 1, MON: 1, MM: 1 }));

/** Gives the first day of the period that holds a date, or null for a word that names no period. */
export function dateTruncation(period: string): (days: number) => number | null {
  if (period.toUpperCase() === "WEEK") return (days) => days - weekdayOf(days);
  const months = PERIOD_MONTHS.get(period.toUpperCase());
  if (!months) return () => null;
  return (days) => {
    const { year, month } = civilFromDays(days);
    return daysFromCivil(year, month - ((month - 1) % months), 1);
  };
}

export function lastDayOfMonth(days: number): number {
  const { year, month, day } = civilFromDays(days);
  return days - day + daysInMonth(year, month);
}

function nextDay(days: number, name: string): number {
  const spellings = (day: string) => [day, day.slice(0, 3), day.slice(0, 2)];
  const weekday = DAY_NAMES.findIndex((day) => spellings(day.toUpperCase()).includes(name.toUpperCase()));
  if (weekday < 0) fail("ILLEGAL_DAY_OF_WEEK", `${quoted(name)} is not a day of the week.`);
  return days + 1 + ((weekday - weekdayOf(days) + 6) % 7);
}

export function dateFunctions(): ScalarFunction[] {
  const truncation = remembered(dateTruncation);
  return [
    rewrite(
      "current_date() -> date",
      (_args, _build, { now, timeZone }) => literalExpr(daysOf(timeZoneOf(timeZone).toLocal(now)), DATE),
      ["curdate"],
    ),
    plain("make_date(int, int, int) -> date or error", makeDate, { nullUnlessAnsi: true }),
    plain("last_day(date) -> date", (days: number) => within(DATE, lastDayOfMonth(days))),
    plain(
      "next_day(date, string) -> date or error",
      (days: number, name: string) => checked(nextDay(days, name), DATE),
      { nullUnlessAnsi: true },
    ),
    plain("trunc(date, string) -> date", (days: number, period: string) => within(DATE, truncation(period)(days))),
    strict("unix_date(date) -> int", (_, [date]) => ({ ...date, type: INT })),
    strict("date_from_unix_date(int) -> date", (_, [days]) => ({ ...days, type: DATE })),
  ];
}
