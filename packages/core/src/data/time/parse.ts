/** Dates and timestamps in the forms that CAST accepts. Each parser gives null for any other text. */
import { type DataType, TIMESTAMP } from "../../base/types/data-type.js";
import type { Exact } from "../../base/types/value.js";
import { within } from "../values/exact.js";
import { trimControls } from "../values/trim.js";
import { clockMicros, daysOf, microsAt, parseFraction, validDays } from "./calendar.js";
import { findTimeZone, type TimeZone, timeZoneOf } from "./time-zone.js";

const DATE_TEXT = /^([+-]?\d{4,7})(?:-(\d\d?)(?:-(\d\d?)(?:$|[ T])|$)|$)/;
const TIMESTAMP_TEXT = /^([+-]?\d{4,6})(?:-(\d\d?)(?:-(\d\d?)(?:[ T](.+))?)?)?$/s;
const TIME_TEXT = /^(\d\d?)(?::(\d\d?)(?::(\d\d?)(?:\.(\d*))?(\D.*)?)?)?$/s;

export function parseDate(text: string): number | null {
  const match = DATE_TEXT.exec(trimControls(text));
  return match && validDays(Number(match[1]), Number(match[2] ?? 1), Number(match[3] ?? 1));
}

interface WrittenTimestamp {
  /** Absent when only a time was written. */
  readonly days: number | undefined;
  readonly time: number;
  readonly zone: TimeZone | undefined;
}

function readTimestamp(untrimmed: string): WrittenTimestamp | null {
  const text = trimControls(untrimmed);
  const date = TIMESTAMP_TEXT.exec(text);
  if (!date && !/^(T|\d\d?:)/.test(text)) return null;
  const days = date ? validDays(Number(date[1]), Number(date[2] ?? 1), Number(date[3] ?? 1)) : undefined;
  const clock = TIME_TEXT.exec(date ? (date[4] ?? "0") : text.replace(/^T/, ""));
  if (days === null || !clock) return null;
  const [hour, minute, second] = [1, 2, 3].map((group) => Number(clock[group] ?? 0));
  const zone = clock[5] === undefined ? undefined : findTimeZone(clock[5].trim());
  if (hour > 23 || minute > 59 || second > 59 || zone === null) return null;
  return { days, time: clockMicros(hour, minute, second) + parseFraction(clock[4] ?? ""), zone };
}

/** @param sessionZone For text that names no zone. */
export function parseTimestamp(text: string, sessionZone: TimeZone): Exact | null {
  const written = readTimestamp(text);
  if (!written) return null;
  const zone = written.zone ?? sessionZone;
  return within(
    TIMESTAMP,
    zone.toInstant(microsAt(written.days ?? daysOf(zone.toLocal(Date.now() * 1000)), written.time)),
  );
}

export function namesZone(text: string): boolean {
  return readTimestamp(text)?.zone !== undefined;
}

/** A zone in the text is ignored. */
export function parseTimestampNtz(text: string): Exact | null {
  const written = readTimestamp(text);
  if (written?.days === undefined) return null;
  return within(TIMESTAMP, microsAt(written.days, written.time));
}

/** The words that a constant may use in place of a date or timestamp. */
export function parseSpecialDatetime(
  text: string,
  type: DataType,
  context: { readonly timeZone: string; readonly now: number },
): Exact | null {
  const [first, zoneName, ...rest] = text.trim().split(/\s+/, 3);
  const word = first.toLowerCase();
  // A time zone may follow any word but `now`. It changes nothing.
  if (zoneName && (word === "now" || rest.length > 0 || !/^[a-z]+$/.test(word) || !findTimeZone(zoneName))) return null;
  if (word === "epoch") return 0;
  const distance = ["yesterday", "today", "tomorrow"].indexOf(word) - 1;
  if (word !== "now" && distance < -1) return null;
  const zone = timeZoneOf(context.timeZone);
  const now = zone.toLocal(context.now);
  const local = word === "now" ? now : microsAt(daysOf(now) + distance);
  if (type.kind === "date") return daysOf(local);
  return type.kind === "timestamp" ? zone.toInstant(local, zone.offsetAt(context.now)) : local;
}
