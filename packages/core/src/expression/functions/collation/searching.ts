/**
 * The functions that find a part of a collated string and give back the rest as it was written. Keys cannot serve
 * them, so they compare character by character. Each takes the collation's name before its usual arguments.
 */

import { fail } from "../../../base/value-errors.js";
import { plain } from "../declare.js";
import type { ScalarFunction } from "../definition.js";
import { foldCase, withoutPadding } from "./keys.js";

/** The dotted İ is the one letter whose small form has two characters. */
const SMALL_DOTTED_I = "i\u0307";

const folderOf = (collation: string) => (collation.includes("LCASE") ? foldCase : (text: string) => text);

/** A string's characters, each beside the form in which it is compared. */
class Characters {
  readonly written: readonly string[];
  readonly folded: readonly string[];
  private readonly fold: (text: string) => string;

  constructor(collation: string, text: string) {
    this.fold = folderOf(collation);
    this.written = [...text];
    this.folded = this.written.map(this.fold);
  }

  text(start: number, end?: number): string {
    return this.written.slice(start, end).join("");
  }

  /** The start and end of each run of whole characters that equals `part`. The runs may overlap. */
  occurrences(part: string): [number, number][] {
    const wanted = this.fold(part);
    if (wanted === "") return [];
    return this.folded.flatMap((_, start): [number, number][] => {
      let [end, matched] = [start, 0];
      while (end < this.folded.length && wanted.startsWith(this.folded[end], matched))
        matched += this.folded[end++].length;
      return matched === wanted.length ? [[start, end]] : [];
    });
  }

  /** What lies between the occurrences of `separator`, which are taken from the left. */
  split(separator: string): string[] {
    const parts: string[] = [];
    let from = 0;
    for (const [start, end] of this.occurrences(separator)) {
      if (start < from) continue;
      parts.push(this.text(from, start));
      from = end;
    }
    return [...parts, this.text(from)];
  }

  isDottedI(position: number): boolean {
    return this.folded[position] === "i" && this.folded[position + 1] === "\u0307";
  }
}

function trimStart(collation: string, unwanted: string, value: string): string {
  const set = new Set(new Characters(collation, unwanted).folded);
  const characters = new Characters(collation, value);
  let start = 0;
  for (;;) {
    if (set.has(SMALL_DOTTED_I) && characters.isDottedI(start)) start += 2;
    else if (set.has(characters.folded[start])) start++;
    else return characters.text(start);
  }
}

/** Under RTRIM, trailing spaces hide nothing from the trimming, and they stay unless they are unwanted themselves. */
function trimEnd(collation: string, unwanted: string, value: string): string {
  const set = new Set(new Characters(collation, unwanted).folded);
  const characters = new Characters(collation, value);
  let end = characters.written.length;
  while (collation.endsWith("RTRIM") && !set.has(" ") && characters.written[end - 1] === " ") end--;
  const spaces = characters.text(end);
  for (;;) {
    if (set.has(SMALL_DOTTED_I) && characters.isDottedI(end - 2)) end -= 2;
    else if (set.has(characters.folded[end - 1])) end--;
    else return characters.text(0, end) + spaces;
  }
}

function replace(collation: string, value: string, part: string, replacement = ""): string {
  return new Characters(collation, value).split(part).join(replacement);
}

function translate(collation: string, value: string, from: string, to: string): string {
  const targets = [...to];
  // The first of two equal characters decides.
  const pairs = new Characters(collation, from).folded.map((source, at) => [source, targets[at] ?? ""] as const);
  const replacements = new Map(pairs.reverse());
  const characters = new Characters(collation, value);
  let result = "";
  for (let at = 0; at < characters.written.length; at++) {
    const isPair = replacements.has(SMALL_DOTTED_I) && characters.isDottedI(at);
    result += replacements.get(isPair ? SMALL_DOTTED_I : characters.folded[at]) ?? characters.written[at];
    if (isPair) at++;
  }
  return result;
}

function splitPart(collation: string, value: string, separator: string, position: number): string {
  if (position === 0) fail("INVALID_INDEX_OF_ZERO", "The parts of `split_part` are counted from 1, or back from -1.");
  const parts = new Characters(collation, value).split(withoutPadding(collation, separator));
  return parts.at(position > 0 ? position - 1 : position) ?? "";
}

function substringIndex(collation: string, value: string, separator: string, count: number): string {
  const wanted = withoutPadding(collation, separator);
  if (wanted === "" || count === 0) return "";
  const characters = new Characters(collation, value);
  const found = characters.occurrences(wanted).at(count > 0 ? count - 1 : count);
  if (!found) return value;
  return count > 0 ? characters.text(0, found[0]) : characters.text(found[1]);
}

export function searchingFunctions(): ScalarFunction[] {
  return [
    plain("_collated_ltrim(string, string, string) -> string", trimStart),
    plain("_collated_rtrim(string, string, string) -> string", trimEnd),
    plain("_collated_trim(string, string, string) -> string", (collation: string, unwanted: string, value: string) =>
      trimEnd(collation, unwanted, trimStart(collation, unwanted, value)),
    ),
    plain("_collated_replace(string, string, string, string?) -> string", replace),
    plain("_collated_translate(string, string, string, string) -> string", translate),
    plain("_collated_split_part(string, string, string, int) -> string or error", splitPart),
    plain("_collated_substring_index(string, string, string, int) -> string", substringIndex),
  ];
}
