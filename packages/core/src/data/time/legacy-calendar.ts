/**
 * Spark 2 and Hive counted days in the Julian calendar up to 1582-10-04, and knew no zone's history before 1900. These
 * functions turn their counts into ours, so that a value shows the date and the time of day that its writer saw.
 */
import type { Exact } from "../../base/types/value.js";
import { addExact } from "../values/exact.js";
import { daysFromCivil, daysOf, MICROS_PER_DAY, MICROS_PER_SECOND, microsAt, microsOfDay } from "./calendar.js";
import type { TimeZone } from "./time-zone.js";

/** From this day, and from this instant, both ways of counting agree. */
export const FIRST_GREGORIAN_DAY = daysFromCivil(1582, 10, 15);
export const FIRST_AGREED_MICROS = daysFromCivil(1900, 1, 1) * MICROS_PER_DAY;

const DAYS_FROM_JULIAN_MARCH_OF_YEAR_0 = 719_470;

/** A Julian 29 February that the Gregorian year lacks becomes 1 March. */
export function rebaseLegacyDays(days: number): number {
  if (days >= FIRST_GREGORIAN_DAY) return days;
  // Years are counted from March, which puts the leap day last.
  const sinceYear0 = days + DAYS_FROM_JULIAN_MARCH_OF_YEAR_0;
  const year = Math.floor((4 * sinceYear0 + 3) / 1461);
  return daysFromCivil(year, 3, 1) + sinceYear0 - Math.floor((1461 * year) / 4);
}

/** Spark converts by tables that it made from the zone database as it stood in this year. */
const YEAR_OF_SPARKS_TABLES = 2020;

/** For times before 1900, Java's old classes applied the zone's latest standard offset. It is in microseconds. */
export function standardOffsetOf(zone: TimeZone): number {
  const offsets = [1, 7].map((month) => zone.offsetAt(microsAt(daysFromCivil(YEAR_OF_SPARKS_TABLES, month, 15))));
  return Math.min(...offsets) * MICROS_PER_SECOND;
}

/** @param zone The zone in which the writer ran. */
export function legacyMicrosRebaser(zone: TimeZone): (micros: Exact) => Exact {
  const standardOffset = standardOffsetOf(zone);
  return (micros) => {
    if (micros >= FIRST_AGREED_MICROS) return micros;
    const written = addExact(micros, standardOffset);
    const local = microsAt(rebaseLegacyDays(daysOf(written)), microsOfDay(written));
    // A time that the zone repeats is taken at its later offset.
    return zone.toInstant(local, zone.offsetAt(addExact(local, MICROS_PER_DAY)));
  };
}
