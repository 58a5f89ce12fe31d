import { DATE, type DataType, INT, TIMESTAMP } from "../../types/data-type.js";
import type { Value } from "../../types/value.js";
import { patternParser } from "../text/patterns.js";
import type { TextSettings } from "../text/settings.js";
import { TypeGuess } from "../text/type-guess.js";

interface Candidate {
  readonly type: DataType;
  readonly pattern: string;
  readonly parse: (text: string) => Value;
}

const YEAR_LAST = /^\d\d?([/.-])\d\d?\1\d{4}$/;
const YEAR_FIRST = /^\d{4}\/\d\d?\/\d\d?$/;

/** Also tries the date patterns that the options give or, without any, those that the first value could be in. */
export class ColumnGuess {
  private readonly guess = new TypeGuess();
  private candidates: Candidate[] | undefined;
  /** A value that the remaining candidates read differently. */
  private disputed: string | undefined;

  constructor(
    private readonly settings: TextSettings,
    private readonly guessesPatterns: boolean,
  ) {}

  add(untrimmed: string): void {
    this.guess.add(untrimmed);
    if (this.candidates?.length === 0) return;
    const text = untrimmed.trim();
    if (text === "") return;
    this.candidates = (this.candidates ?? this.candidatesFor(text)).filter(({ parse }) => parse(text) !== null);
    if (new Set(this.candidates.map(({ parse }) => parse(text))).size > 1 || this.disputed === undefined)
      this.disputed = text;
  }

  result(): { type: DataType; pattern?: string; ambiguous?: { text: string; patterns: string[] } } {
    const candidates = this.candidates ?? [];
    const [first] = candidates;
    if (first && (candidates.length === 1 || first.pattern === this.settings.patterns[first.type.kind])) {
      return { type: first.type, pattern: first.pattern };
    }
    const patterns = candidates.map(({ pattern }) => pattern);
    return { type: this.guess.type(INT), ambiguous: first && { text: this.disputed ?? "", patterns } };
  }

  private candidatesFor(text: string): Candidate[] {
    const { patterns, timeZone } = this.settings;
    const candidate = (type: DataType, pattern: string | undefined) =>
      pattern === undefined ? [] : [{ type, pattern, parse: patternParser(type, pattern, timeZone) }];
    const stated = [...candidate(DATE, patterns.date), ...candidate(TIMESTAMP, patterns.timestamp)];
    if (patterns.date !== undefined || !this.guessesPatterns) return stated;
    const mark = YEAR_LAST.exec(text)?.[1];
    const guessed = mark ? [`d${mark}M${mark}yyyy`, `M${mark}d${mark}yyyy`] : YEAR_FIRST.test(text) ? ["yyyy/M/d"] : [];
    return [...stated, ...guessed.flatMap((pattern) => candidate(DATE, pattern))];
  }
}
