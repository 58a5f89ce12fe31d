import prettyBytes from "pretty-bytes";
import prettyMilliseconds from "pretty-ms";

export const MEBIBYTE = 2 ** 20;

export function formatBytes(bytes: number): string {
  return prettyBytes(bytes, { binary: true });
}

export function formatDuration(milliseconds: number): string {
  if (milliseconds < 999.5) return `${Number(milliseconds.toPrecision(milliseconds < 100 ? 2 : 3))}ms`;
  return prettyMilliseconds(milliseconds, { unitCount: 2, secondsDecimalDigits: milliseconds < 60_000 ? 1 : 0 });
}

export function formatNanoseconds(nanoseconds: number): string {
  return formatDuration(nanoseconds / 1e6);
}

const counts = new Intl.NumberFormat("en-US");

export function formatCount(count: number): string {
  return counts.format(count);
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : nouns}`;
}
