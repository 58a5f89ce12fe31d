/**
 * UNICODE and the collations of languages, such as `de_CI_AI`. Node compares two strings by their rules but gives no
 * keys, so they serve comparisons, and not sorting or grouping rows.
 */

import { unsupported } from "../../../base/errors.js";
import { COLLATIONS, type Collation } from "../../../base/types/data-type.js";

/** UNICODE or a language with an optional script, then a country, then the options. */
const NAME = /^(?:UNICODE|([A-Z]{2,3})(?:_([A-Z]{4}))?(_[A-Z]{3})?)((?:_(?:CI|CS|AI|AS|RTRIM))*)$/;

/** The options in the order in which they are printed. CS and AS are the defaults, and are left out. */
const PRINTED_OPTIONS = ["CI", "AI", "RTRIM"];

export function followsLanguage(collation: Collation | undefined): boolean {
  return collation !== undefined && !COLLATIONS.includes(collation);
}

/** The usual spelling of a name that is given in upper case, or undefined if it names no such collation. */
export function languageCollation(name: string): Collation | undefined {
  const match = NAME.exec(name);
  if (!match) return undefined;
  const [, language, script, country, suffix] = match;
  const options = suffix.split("_").slice(1);
  // CI and CS exclude each other, as do AI and AS.
  if (new Set(options.map(([letter]) => letter)).size < options.length) return undefined;
  const locale = language ? [language.toLowerCase()] : [];
  if (script) locale.push(script[0] + script.slice(1).toLowerCase());
  if (language && Intl.Collator.supportedLocalesOf(locale.join("-"))[0] !== locale.join("-")) return undefined;
  if (country) throw unsupported(`The collation ${name}, like all that name a country,`);
  return [...(language ? locale : ["UNICODE"]), ...PRINTED_OPTIONS.filter((option) => options.includes(option))].join(
    "_",
  );
}

export function collatorOf(collation: Collation): Intl.Collator {
  const parts = collation.split("_");
  // English keeps Unicode's own order. The locale `und` would not do, since it stands for the machine's language.
  const locale = parts[0] === "UNICODE" ? "en" : parts.filter((part) => !PRINTED_OPTIONS.includes(part)).join("-");
  const [ignoresCase, ignoresAccents] = [parts.includes("CI"), parts.includes("AI")];
  const sensitivity = ignoresCase ? (ignoresAccents ? "base" : "accent") : ignoresAccents ? "case" : "variant";
  return new Intl.Collator(locale, { sensitivity });
}
