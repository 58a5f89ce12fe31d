import { TIMESTAMP } from "../../base/types/data-type.js";
import type { Exact } from "../../base/types/value.js";
import { fitsType } from "../values/exact.js";
import {
  civilFromDays,
  clockMicros,
  daysFromCivil,
  MONTH_NAMES,
  microsAt,
  parseFraction,
  validDays,
} from "./calendar.js";
import { invalidPattern, type Token, tokenize } from "./pattern.js";
import { findTimeZone, type TimeZone } from "./time-zone.js";
import { zoneIdOfName } from "./zone-names.js";

type Field = Token & { kind: "field" };
/** The text of each field that was present, by its letter. */
type Texts = Partial<Record<string, string>>;

/** Letters that give the same information. */
const SYNONYMS: Texts = { L: "M", O: "V", X: "V", x: "V", Z: "V" };

/** The width of a number that always has the same one. */
function fixedWidth({ letter, count }: Field): number | undefined {
  if (letter === "y" || letter === "D")
    return count >= (letter === "y" ? 4 : 3) || (letter === "y" && count === 2) ? count : undefined;
  return "MLdhKkHms".includes(letter) && count === 2 ? 2 : undefined;
}

function offsetSource(letter: string, count: number): string {
  if (letter === "O" || (letter === "Z" && count === 4)) return "GMT(?:[+-]\\d\\d?(?::\\d\\d){0,2})?";
  const shape = letter !== "Z" ? count : count === 5 ? 5 : 2;
  const digits = ["(?:\\d\\d)?", "\\d\\d", ":\\d\\d", "\\d\\d(?:\\d\\d)?", ":\\d\\d(?::\\d\\d)?"][shape - 1];
  return `${letter === "X" || (letter === "Z" && count === 5) ? "Z|" : ""}[+-]\\d\\d${digits}`;
}

/** @param following The tokens after the field. A number of any width leaves digits only for fixed ones after it. */
function fieldSource(field: Field, following: readonly Token[]): string {
  const { letter, count } = field;
  if (letter === "G") return count === 4 ? "Anno Domini|Before Christ" : "AD|BC";
  if (letter === "a") return "[AP]M";
  if (letter === "z" && count === 4) return "(?:[a-z]{2,20} ){1,4}Time|[a-z+-][\\w/:+-]*";
  if (letter === "V" || letter === "z") return "[a-z+-][\\w/:+-]*";
  if ("OXxZ".includes(letter)) return offsetSource(letter, count);
  // A fraction takes as many digits as it can, and leaves the rest to a field that follows at once.
  if (letter === "S") return `\\d{${count}}|\\d{1,${count}}(?!\\d)`;
  if ("ML".includes(letter) && count > 2)
    return MONTH_NAMES.map((name) => (count === 4 ? name : name.slice(0, 3))).join("|");
  const width = fixedWidth(field);
  if (width) return letter === "y" && width > 2 ? `-?\\d{${width}}|[+-]\\d{${width + 1},9}` : `\\d{${width}}`;
  let reserved = 0;
  for (const next of following) {
    const nextWidth = next.kind === "field" ? fixedWidth(next) : undefined;
    if (!nextWidth) break;
    reserved += nextWidth;
  }
  return `${letter === "y" ? "-?" : ""}\\d{${count},9}(?=\\d{${reserved}}(?!\\d))`;
}

function readDays(texts: Texts, hasShortYear: boolean): number | null {
  const written = texts.y === undefined ? 1970 : Number(texts.y) + (hasShortYear ? 2000 : 0);
  const year = /^b/i.test(texts.G ?? "") ? 1 - written : written;
  const name = texts.M?.toLowerCase();
  const month =
    name && /^[a-z]/.test(name)
      ? MONTH_NAMES.findIndex((item) => item.toLowerCase().startsWith(name)) + 1
      : Number(name ?? 1);
  if (texts.D === undefined) return validDays(year, month, Number(texts.d ?? 1));
  const days = daysFromCivil(year, 1, Number(texts.D));
  const date = civilFromDays(days);
  const agrees =
    date.year === year && (name === undefined || date.month === month) && date.day === Number(texts.d ?? date.day);
  return agrees ? days : null;
}

function readHour({ H, k, h, K, a }: Texts): number | null {
  const within = (text: string, least: number, count: number) =>
    Number(text) >= least && Number(text) < least + count ? Number(text) % count : Number.NaN;
  const half = a === undefined ? undefined : /^p/i.test(a) ? 12 : 0;
  const hours = [
    H && within(H, 0, 24),
    k && within(k, 1, 24),
    h && within(h, 1, 12) + (half ?? 0),
    K && within(K, 0, 12) + (half ?? 0),
  ].filter((hour) => typeof hour === "number");
  const hour = hours[0] ?? half ?? 0;
  return hours.every((other) => other === hour) && (half === undefined || hour - (hour % 12) === half) ? hour : null;
}

/**
 * Compiles a pattern to a function that gives an instant, or null for text that does not match.
 * @param defaultZone For text that names no zone. Without one, the result is a wall-clock time.
 * @param dropsZone A wall-clock time may be written with a zone, which is ignored.
 */
export function timestampParser(
  pattern: string,
  defaultZone?: TimeZone,
  dropsZone = false,
): (text: string) => Exact | null {
  const tokens = tokenize(pattern);
  const fields = tokens.filter((token) => token.kind === "field");
  const unreadable = fields.find(({ letter }) => "EFQq".includes(letter));
  if (unreadable) invalidPattern(pattern, `has ${unreadable.letter}, which can be written but not read`);
  if (tokens.filter(({ kind }) => kind === "optional-start").length > 16)
    invalidPattern(pattern, "has over 16 optional parts");
  const sources = tokens.map((token, index) => {
    if (token.kind === "field") return `(${fieldSource(token, tokens.slice(index + 1))})`;
    if (token.kind === "literal") return token.text.replace(/[^\w\s]/g, "\\$&");
    return token.kind === "optional-start" ? "(?:" : ")?";
  });
  const expression = new RegExp(`^${sources.join("")}$`, "i");
  return (text) => {
    const match = expression.exec(text);
    if (!match) return null;
    const texts: Texts = {};
    let hasShortYear = false;
    for (const [index, { letter, count }] of fields.entries()) {
      const found = match[index + 1];
      const key = SYNONYMS[letter] ?? letter;
      if (found === undefined) continue;
      if (key !== "V" && (texts[key] ?? found) !== found) return null;
      texts[key] = found;
      hasShortYear ||= letter === "y" && count === 2;
    }
    const [days, hour] = [readDays(texts, hasShortYear), readHour(texts)];
    const [minute, second] = [Number(texts.m ?? 0), Number(texts.s ?? 0)];
    const zoneId = texts.V ?? (texts.z && zoneIdOfName(texts.z));
    const zone = zoneId === undefined ? defaultZone : defaultZone || dropsZone ? findTimeZone(zoneId) : null;
    if (days === null || hour === null || minute > 59 || second > 59 || zone === null) return null;
    const local = microsAt(days, clockMicros(hour, minute, second) + parseFraction(texts.S ?? ""));
    if (!fitsType(local, TIMESTAMP)) return null;
    return zone && defaultZone ? zone.toInstant(local) : local;
  };
}
