/** JSON as Spark reads it. Unlike `JSON.parse`, this keeps numbers' digits and repeated keys, and allows 'quotes'. */

export type Json =
  | { readonly kind: "null" | "boolean" | "number" | "string"; readonly text: string }
  | { readonly kind: "array"; readonly items: readonly Json[] }
  | { readonly kind: "object"; readonly members: readonly (readonly [string, Json])[] };

/** The limit of Jackson, which Spark uses. */
export const MAX_DEPTH = 1000;
const ATOM = /(?:null|true|false|NaN|[+-]?(?:Infinity|INF)|-?\d+(?:\.\d+)?(?:[eE][+-]?\d+)?)(?![\w.])/y;
const COMMENT = /\/\/.*|\/\*[\s\S]*?\*\//y;
const BARE_NAME = /[\p{L}\p{N}_$@#*+-]+/uy;
const ESCAPES: Partial<Record<string, string>> = {
  b: "\b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  "/": "/",
  "\\": "\\",
  '"': '"',
};

/** What is allowed beyond standard JSON. Each name is that of Spark's option. */
export interface JsonDialect {
  readonly allowSingleQuotes?: boolean;
  readonly allowNonNumericNumbers?: boolean;
  readonly allowUnquotedControlChars?: boolean;
  readonly allowComments?: boolean;
  readonly allowUnquotedFieldNames?: boolean;
  readonly allowNumericLeadingZeros?: boolean;
  readonly allowBackslashEscapingAnyCharacter?: boolean;
}

/** What `get_json_object` and its kin read. */
const PATH_DIALECT: JsonDialect = {
  allowSingleQuotes: true,
  allowNonNumericNumbers: true,
  allowUnquotedControlChars: true,
};

/** The first value in the text, or undefined when it is malformed. */
export function parseJson(text: string, dialect = PATH_DIALECT): Json | undefined {
  return new JsonReader(text, dialect).value(0);
}

/** All the values that follow each other in the text, or undefined when any of it is malformed. */
export function parseJsonValues(text: string, dialect: JsonDialect): Json[] | undefined {
  const reader = new JsonReader(text, dialect);
  const values: Json[] = [];
  while (reader.next() !== undefined) {
    const value = reader.value(0);
    if (!value) return undefined;
    values.push(value);
  }
  return values;
}

class JsonReader {
  private at = 0;

  constructor(
    private readonly text: string,
    private readonly dialect: JsonDialect,
  ) {}

  value(depth: number): Json | undefined {
    if (depth > MAX_DEPTH) return undefined;
    if (this.accept("[")) {
      const items = this.list("]", () => this.value(depth + 1));
      return items && { kind: "array", items };
    }
    if (this.accept("{")) {
      const members = this.list("}", () => this.member(depth + 1));
      return members && { kind: "object", members };
    }
    const atom = this.take(ATOM);
    if (atom === "null") return { kind: "null", text: atom };
    if (atom === "true" || atom === "false") return { kind: "boolean", text: atom };
    const text = atom === undefined ? this.string() : this.checkedNumber(atom);
    return text === undefined ? undefined : { kind: atom === undefined ? "string" : "number", text };
  }

  private checkedNumber(text: string): string | undefined {
    if (/[NI]/.test(text)) return this.dialect.allowNonNumericNumbers ? text : undefined;
    if (!/^-?0\d/.test(text)) return text;
    return this.dialect.allowNumericLeadingZeros ? text.replace(/0+(?=\d)/, "") : undefined;
  }

  private take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.text)?.[0];
    this.at += found?.length ?? 0;
    return found;
  }

  /** Moves past white space and comments, and gives the character after them. */
  next(): string | undefined {
    do {
      while (this.text.charCodeAt(this.at) <= 0x20) this.at++;
    } while (this.dialect.allowComments && this.take(COMMENT));
    return this.text[this.at];
  }

  private accept(symbol: string): boolean {
    const found = this.next() === symbol;
    if (found) this.at++;
    return found;
  }

  private list<Item>(closing: string, read: () => Item | undefined): Item[] | undefined {
    const items: Item[] = [];
    if (this.accept(closing)) return items;
    do {
      const item = read();
      if (item === undefined) return undefined;
      items.push(item);
    } while (this.accept(","));
    return this.accept(closing) ? items : undefined;
  }

  private member(depth: number): [string, Json] | undefined {
    const key = this.string() ?? (this.dialect.allowUnquotedFieldNames ? this.take(BARE_NAME) : undefined);
    if (key === undefined || !this.accept(":")) return undefined;
    const value = this.value(depth);
    return value && [key, value];
  }

  private string(): string | undefined {
    const { text, dialect } = this;
    const quote = this.accept('"') ? '"' : dialect.allowSingleQuotes && this.accept("'") ? "'" : undefined;
    let result = "";
    for (let from = this.at; quote && this.at < text.length; ) {
      const character = text[this.at++];
      if (character === quote) return result + text.slice(from, this.at - 1);
      if (character < " " && !dialect.allowUnquotedControlChars) return undefined;
      if (character !== "\\") continue;
      const hex = /^u[\da-fA-F]{4}/.exec(text.slice(this.at, this.at + 5))?.[0];
      const next = text[this.at];
      const standsForItself = dialect.allowBackslashEscapingAnyCharacter || (next === "'" && dialect.allowSingleQuotes);
      const escaped = hex
        ? String.fromCharCode(Number.parseInt(hex.slice(1), 16))
        : (ESCAPES[next] ?? (standsForItself ? next : undefined));
      if (escaped === undefined) return undefined;
      result += text.slice(from, this.at - 1) + escaped;
      this.at += hex ? 5 : 1;
      from = this.at;
    }
    return undefined;
  }
}
