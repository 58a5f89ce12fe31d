import { Backtracker } from "./backtracker.js";
import { longestSafeInput, nativeSource } from "./native.js";
import { parseRegexp, type Syntax } from "./syntax.js";

/** The text of each group, the whole match first. */
export type Match = ReadonlyArray<string | undefined> & { readonly index: number };

/** A regular expression with Java's syntax and meaning, whose searches always end. */
export class JavaRegexp {
  readonly syntax: Syntax;
  private readonly nativeLimit: number;
  private native: RegExp | undefined;
  private backtracker: Backtracker | undefined;

  constructor(pattern: string) {
    this.syntax = parseRegexp(pattern);
    this.nativeLimit = longestSafeInput(this.syntax.root);
  }

  find(text: string, from = 0): Match | null {
    if (text.length > this.nativeLimit) {
      this.backtracker ??= new Backtracker(this.syntax);
      return this.backtracker.find(text, from);
    }
    this.native ??= new RegExp(nativeSource(this.syntax.root), "gu");
    this.native.lastIndex = from;
    return this.native.exec(text);
  }

  findAll(text: string): Match[] {
    const matches: Match[] = [];
    for (let from = 0; from <= text.length; ) {
      const match = this.find(text, from);
      if (!match) break;
      matches.push(match);
      from = endOf(match);
      if (from === match.index) from += (text.codePointAt(from) ?? 0) > 0xffff ? 2 : 1;
    }
    return matches;
  }
}

export function endOf(match: Match): number {
  return match.index + (match[0] as string).length;
}
