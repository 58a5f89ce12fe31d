/**
 * An ORC timestamp is a time on the writer's clock: seconds since 2015 began in the writer's zone, and nanoseconds.
 * Spark reads it as the same time on its own machine's clock, whatever the session's time zone is, and so do we.
 */
import type { Exact } from "../../../base/types/value.js";
import { daysFromCivil, MICROS_PER_SECOND, microsAt } from "../../../data/time/calendar.js";
import { FIRST_AGREED_MICROS, legacyMicrosRebaser, standardOffsetOf } from "../../../data/time/legacy-calendar.js";
import type { TimeZone } from "../../../data/time/time-zone.js";
import { addExact, divideExact, multiplyExact, subtractExact } from "../../../data/values/exact.js";

const MICROS_PER_MILLI = 1000;

function epochSecondsIn(zone: TimeZone): number {
  return Number(zone.toInstant(microsAt(daysFromCivil(2015, 1, 1)))) / MICROS_PER_SECOND;
}

/** The lowest three bits count trailing zeros that were left off, less one. */
function fractionMicros(stored: Exact): number {
  const zeros = Number(stored) & 7;
  const nanos = Math.floor(Number(stored) / 8) * (zeros === 0 ? 1 : 10 ** (zeros + 1));
  if (Math.abs(nanos) >= 1e9) throw new Error("a timestamp has a fraction of more than a second");
  return Math.floor(nanos / 1000);
}

export function timestampDecoder(writer: TimeZone, reader: TimeZone, isProleptic: boolean) {
  const epoch = epochSecondsIn(writer);
  const rebase = legacyMicrosRebaser(writer);
  const standardOffset = standardOffsetOf(writer);
  return (storedSeconds: Exact, storedNanos: Exact): Exact => {
    if (Math.abs(Number(storedSeconds)) > 2 ** 63 / MICROS_PER_SECOND) throw new Error("a timestamp is out of range");
    const fraction = fractionMicros(storedNanos);
    const seconds = Number(storedSeconds) + epoch;
    // Writers divide milliseconds by 1000 and round towards zero, which leaves a time before 1970 a second too late.
    const whole = seconds < 0 && fraction >= MICROS_PER_MILLI ? seconds - 1 : seconds;
    const micros = addExact(multiplyExact(whole, MICROS_PER_SECOND), fraction);
    if (micros < FIRST_AGREED_MICROS && isProleptic) return reader.toInstant(addExact(micros, standardOffset));
    return writer.id === reader.id ? rebase(micros) : reader.toInstant(writer.toLocal(rebase(micros)));
  };
}

/** For a file in the proleptic calendar. */
export function timestampEncoder(zone: TimeZone): (micros: Exact) => [seconds: number, nanos: Exact] {
  const epoch = epochSecondsIn(zone);
  const standardOffset = standardOffsetOf(zone);
  return (instant) => {
    const micros = instant < FIRST_AGREED_MICROS ? subtractExact(zone.toLocal(instant), standardOffset) : instant;
    const whole = Number(divideExact(micros, MICROS_PER_SECOND, "floor"));
    const fraction = Number(subtractExact(micros, multiplyExact(whole, MICROS_PER_SECOND)));
    const seconds = whole < 0 && fraction >= MICROS_PER_MILLI ? whole + 1 : whole;
    // In the last second of 1969, only a negative fraction tells a time from the one a second later.
    if (seconds === 0 && whole < 0) return [-epoch, BigInt.asUintN(64, BigInt(micros) * 8000n)];
    // The 2 says that three zeros are left off.
    return [seconds - epoch, fraction === 0 ? 0 : fraction * 8 + 2];
  };
}
