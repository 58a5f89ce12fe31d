import { redactSettings, redactText } from "@spillway/core/events";
import type { Settings } from "../records.js";

// A log is outside input. These checks throw on a field of the wrong type, which skips that line alone.

export const NAME_LIMIT = 500;
export const MESSAGE_LIMIT = 16_000;
export const DOCUMENT_LIMIT = 1_000_000;

export function integer(value: unknown): number {
  if (typeof value !== "number" || (value | 0) !== value) throw new TypeError("Not a 32-bit integer.");
  return value;
}

/** A figure that older logs may lack. */
export function amount(value: unknown): number {
  return typeof value === "number" && Number.isFinite(value) ? value : 0;
}

/** Text that is safe to store: redacted, and cut to `limit` characters. */
export function text(value: unknown, limit = NAME_LIMIT): string {
  const whole = String(value ?? "");
  // The margin lets a secret that straddles the cut be recognised.
  const redacted = redactText(whole.slice(0, limit + 2000));
  return whole.length > limit ? `${redacted.slice(0, limit)}…` : redacted;
}

export function optionalText(value: unknown, limit?: number): string | null {
  return value ? text(value, limit) : null;
}

export function settings(value: Settings | undefined): Settings {
  return redactSettings(value ?? {});
}
