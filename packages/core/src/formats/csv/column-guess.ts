import { DATE, type DataType, INT, TIMESTAMP } from "../../types/data-type.js";
import type { Value } from "../../types/value.js";
import { patternParser } from "../text/patterns.js";
import type { TextSettings } from "../text/settings.js";
import { excerpt } from "../text/text-cursor.js";
import { TypeGuess } from "../text/type-guess.js";

interface Candidate {
  readonly type: DataType;
  readonly pattern: string;
  readonly parse: (text: string) => Value;
}

export interface GuessedColumn {
  readonly type: DataType;
  readonly pattern?: string;
  /** Why a column that looks like more than text is left as text. */
  readonly doubt?: { readonly code: string; readonly message: string };
}

/** Numbers as a spreadsheet shows them, where 1,234 may be a thousand or about one. */
const AMOUNT = /^ ?[-−(]?\p{Sc}?-?\d+(?:[.,\s]\d{3}){0,9}(?:[.,]\d+)?(?:[-)%]| ?\p{Sc})?$/u;
const AMOUNT_MARK = /[,−(%\p{Sc}]|-$/u;
const YEAR_LAST = /^\d\d?([/.-])\d\d?\1\d{4}$/;
const YEAR_FIRST = /^\d{4}\/\d\d?\/\d\d?$/;

/** Also tries the date patterns that the options give or, without any, those that the first value could be in. */
export class ColumnGuess {
  private readonly guess = new TypeGuess();
  private candidates: Candidate[] | undefined;
  /** A value that the remaining candidates read differently. */
  private disputed: string | undefined;
  private allAmounts = true;
  private formatted: string | undefined;

  constructor(
    private readonly settings: TextSettings,
    private readonly guessesPatterns: boolean,
  ) {}

  add(untrimmed: string): void {
    this.guess.add(untrimmed);
    if (this.allAmounts && this.guess.isString) {
      this.allAmounts = AMOUNT.test(untrimmed);
      if (AMOUNT_MARK.test(untrimmed)) this.formatted ??= untrimmed;
    }
    if (this.candidates?.length === 0) return;
    const text = untrimmed.trim();
    if (text === "") return;
    this.candidates = (this.candidates ?? this.candidatesFor(text)).filter(({ parse }) => parse(text) !== null);
    if (new Set(this.candidates.map(({ parse }) => parse(text))).size > 1 || this.disputed === undefined)
      this.disputed = text;
  }

  result(): GuessedColumn {
    const candidates = this.candidates ?? [];
    const [first] = candidates;
    if (first && (candidates.length === 1 || first.pattern === this.settings.patterns[first.type.kind])) {
      return { type: first.type, pattern: first.pattern };
    }
    const type = this.guess.type(INT);
    if (first) {
      const fix = `Set the option dateFormat to ${candidates.map(({ pattern }) => pattern).join(" or ")}.`;
      const message = `the date ${excerpt(this.disputed ?? "")} is ambiguous, so the column stays a string. ${fix}`;
      return { type, doubt: { code: "AMBIGUOUS_DATE", message } };
    }
    if (!this.allAmounts || this.formatted === undefined) return { type };
    const message = `${excerpt(this.formatted)} is not a plain number, so the column stays a string. Convert it with replace and CAST, or with to_number.`;
    return { type, doubt: { code: "FORMATTED_NUMBER", message } };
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
