import { type Span, SpillwayError } from "@spillway/core/plan";
import type { Expression, Name, Query } from "./ast.js";
import type { Dialect } from "./dialect.js";
import type { Token } from "./lexer.js";
import { MAX_NESTING, tooComplex } from "./limits.js";
import { unquoteIdentifier, unquoteString } from "./quoting.js";

/** A token, or a whole bracket with its contents, so that looking past a bracket is one step. */
export interface Item extends Token {
  readonly children?: readonly Item[];
  /** The closing bracket. */
  readonly closer?: Token;
  /** For `?`: how many others precede it. */
  readonly position?: number;
  /** On the last part of a name that IDENTIFIER spelt: the whole name, in backquotes. */
  readonly spelt?: string;
}

/**
 * The readers at the top of the grammar. Almost any construct can hold an expression or a query, so the cursor hands
 * these two down, and no reader has to import the ones that import it.
 */
export interface Grammar {
  readonly dialect: Dialect;
  expression(cursor: Cursor): Expression;
  query(cursor: Cursor): Query;
}

const CLOSERS: ReadonlyMap<string, string> = new Map([
  ["(", ")"],
  ["[", "]"],
  ["/*+", "*/"],
]);
const CLOSING_KEYS: ReadonlySet<string> = new Set(CLOSERS.values());
const MAX_QUOTED_LENGTH = 40;

export function syntaxError(token: Token, detail?: string): SpillwayError {
  const text = token.text.length > MAX_QUOTED_LENGTH ? `${token.text.slice(0, MAX_QUOTED_LENGTH)}…` : token.text;
  const place = token.kind === "end" ? "end of input" : `'${text}'`;
  const span = { start: token.start, end: token.start + token.text.length };
  return new SpillwayError("PARSE_SYNTAX_ERROR", `Syntax error at or near ${place}${detail ? `: ${detail}` : ""}.`, {
    span,
  });
}

export function spanOver(first: Span, last: Span): Span {
  return { start: first.start, end: last.end };
}

export function isIdentifier(token: Token): boolean {
  return token.kind === "word" || token.kind === "backquoted";
}

function endOf(tokens: readonly Token[]): Token {
  const offset = tokens.at(-1)?.end ?? 0;
  return { kind: "end", text: "", key: "", start: offset, end: offset };
}

export function groupBrackets(tokens: readonly Token[]): Item[] {
  const open: { opener: Token; siblings: Item[] }[] = [];
  let items: Item[] = [];
  let position = 0;
  for (const token of tokens) {
    if (token.kind === "unclosed-quote") throw syntaxError(token, "the quote is never closed");
    if (token.kind === "unclosed-comment") {
      const span = spanOver(token, token);
      throw new SpillwayError("UNCLOSED_BRACKETED_COMMENT", "The comment is never closed with */.", { span });
    }
    if (CLOSERS.has(token.key)) {
      open.push({ opener: token, siblings: items });
      items = [];
    } else if (CLOSING_KEYS.has(token.key)) {
      const bracket = open.pop();
      if (!bracket || CLOSERS.get(bracket.opener.key) !== token.key) throw syntaxError(token, "nothing opened it");
      bracket.siblings.push({ ...bracket.opener, end: token.end, children: items, closer: token });
      items = bracket.siblings;
    } else {
      items.push(token.key === "?" ? { ...token, position: position++ } : token);
    }
  }
  const unclosed = open.pop();
  if (unclosed) throw syntaxError(endOf(tokens), `missing '${CLOSERS.get(unclosed.opener.key)}'`);
  return items;
}

/** Reads the items of one bracket level from left to right. */
export class Cursor {
  private index = 0;

  private constructor(
    readonly source: string,
    private readonly grammar: Grammar,
    private readonly items: readonly Item[],
    private readonly terminator: Token,
    private depth: number,
  ) {}

  static over(source: string, items: readonly Item[], grammar: Grammar): Cursor {
    return new Cursor(source, grammar, items, endOf(items), 0);
  }

  get dialect(): Dialect {
    return this.grammar.dialect;
  }

  get done(): boolean {
    return this.index >= this.items.length;
  }

  /** The offset of the next item. */
  get start(): number {
    return this.peek().start;
  }

  /** From `start` to the end of the last item taken. */
  spanFrom(start: number): Span {
    return { start, end: this.items[this.index - 1]?.end ?? start };
  }

  /** The text of a part of this level, for storing it. An IDENTIFIER clause is replaced by the name that it spelt. */
  textOf({ start, end }: Span): string {
    let [text, copied] = ["", start];
    const visit = (item: Item): void => {
      if (item.start < start || item.end > end) return;
      item.children?.forEach(visit);
      if (item.spelt === undefined) return;
      text += `${this.source.slice(copied, item.start)} ${item.spelt} `;
      copied = item.end;
    };
    this.items.forEach(visit);
    return text + this.source.slice(copied, end);
  }

  peek(ahead = 0): Item {
    return this.items[this.index + ahead] ?? this.terminator;
  }

  endsAfter(count: number): boolean {
    return this.index + count >= this.items.length;
  }

  take(): Item {
    if (this.done) throw this.error();
    return this.items[this.index++];
  }

  /** Whether the next items have these keys. */
  at(...keys: string[]): boolean {
    return keys.every((key, ahead) => this.peek(ahead).key === key);
  }

  accept(...keys: string[]): boolean {
    if (!this.at(...keys)) return false;
    this.index += keys.length;
    return true;
  }

  /** Takes the next item if it has one of these keys, and returns that key. */
  acceptAny<const Key extends string>(...keys: Key[]): Key | undefined {
    return keys.find((key) => this.accept(key));
  }

  expect(...keys: string[]): void {
    for (const key of keys) if (!this.accept(key)) throw this.error(key);
  }

  expectEnd(): void {
    if (!this.done) throw this.error();
  }

  error(expected?: string): SpillwayError {
    return syntaxError(this.peek(), expected && `expected ${expected}`);
  }

  identifier(): string {
    if (!isIdentifier(this.peek())) throw this.error("a name");
    const { kind, text } = this.take();
    return kind === "word" ? text : unquoteIdentifier(text);
  }

  /** `(a, b)`. */
  identifiers(): string[] {
    return this.bracketedList((inner) => inner.identifier());
  }

  name(): Name {
    const parts = [this.identifier()];
    while (isIdentifier(this.peek(1)) && this.accept(".")) parts.push(this.identifier());
    return parts;
  }

  get atString(): boolean {
    return this.peek().kind === "string";
  }

  /** Adjacent strings are one. */
  string(): string {
    let value = this.singleString();
    while (this.atString) value += this.singleString();
    return value;
  }

  singleString(): string {
    if (!this.atString) throw this.error("a quoted string");
    return unquoteString(this.take().text);
  }

  integer(): number {
    if (!/^\d+$/.test(this.peek().text)) throw this.error("a whole number");
    return Number(this.take().text);
  }

  expression(): Expression {
    return this.grammar.expression(this);
  }

  /** One or more expressions, separated by commas. */
  expressions(): Expression[] {
    return this.list(this.grammar.expression);
  }

  /** A query in parentheses. */
  subquery(): Query {
    return this.inside(this.grammar.query);
  }

  /** One or more, separated by commas. */
  list<T>(read: (cursor: Cursor) => T): T[] {
    const values = [read(this)];
    while (this.accept(",")) values.push(read(this));
    return values;
  }

  /** Reads the whole contents of the next bracket. */
  inside<T>(read: (inner: Cursor) => T, opener = "("): T {
    const { key, children, closer } = this.peek();
    if (key !== opener || !children || !closer) throw this.error(`'${opener}'`);
    const value = new Cursor(this.source, this.grammar, children, closer, this.depth).readAll(read);
    this.index++;
    return value;
  }

  bracketedList<T>(read: (cursor: Cursor) => T): T[] {
    return this.inside((inner) => inner.list(read));
  }

  /** Whether any item left at this level has the key. */
  contains(key: string): boolean {
    return this.indexOf(key) >= 0;
  }

  /** Reads everything before the next `key`, which it skips. */
  before<T>(key: string, read: (part: Cursor) => T): T {
    if (!this.contains(key)) throw this.error(key);
    const value = this.until(key, read);
    this.index++;
    return value;
  }

  /** Reads everything before the next `key`, or to the end if there is none. */
  until<T>(key: string, read: (part: Cursor) => T): T {
    const stop = this.contains(key) ? this.indexOf(key) : this.items.length;
    // The keyword is there only for messages to point at, so it must pass neither for itself nor for a name.
    const keyword: Token | undefined = this.items[stop] && { ...this.items[stop], kind: "symbol", key: "" };
    const terminator = keyword ?? this.terminator;
    const part = new Cursor(this.source, this.grammar, this.items.slice(this.index, stop), terminator, this.depth);
    this.index = stop;
    return part.readAll(read);
  }

  /** Every recursion of the grammar passes through here, which bounds the stack. */
  nested<T>(read: (cursor: Cursor) => T): T {
    if (++this.depth > MAX_NESTING) {
      throw tooComplex(`it nests more than ${MAX_NESTING} levels deep`, { start: this.start, end: this.start + 1 });
    }
    const value = read(this);
    this.depth--;
    return value;
  }

  readAll<T>(read: (cursor: Cursor) => T): T {
    const value = this.nested(read);
    this.expectEnd();
    return value;
  }

  private indexOf(key: string): number {
    return this.items.findIndex((item, index) => index >= this.index && item.key === key);
  }
}
