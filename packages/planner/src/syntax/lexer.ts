import type { Span } from "@spillway/core/plan";
import moo from "moo";

export type TokenKind =
  "word" | "backquoted" | "string" | "number" | "symbol" | "unclosed-quote" | "unclosed-comment" | "end";

export interface Token extends Span {
  readonly kind: TokenKind;
  readonly text: string;
  /** What the grammar compares: a word in upper case, a symbol as written, and "" for anything else. */
  readonly key: string;
}

/** A `dfs` command's arguments on its first line are one token, since `folder/*` opens no comment there. */
const DFS_ARGUMENTS = /[ \t]+-[a-zA-Z]{2,}[ \t][^;\n]*[^;\s]/y;

/** Scripts for Hive's Beeline have such comments between their statements. Within a statement, `#` stays an error. */
const HASH_COMMENT = /#[^\r\n]*/y;

const lexer = moo.states({
  main: {
    space: { match: /\s+/u, lineBreaks: true },
    comment: { match: /--(?:\\\n|[^\r\n])*/u, lineBreaks: true },
    commentStart: { match: /\/\*(?!\+)/u, push: "comment" },
    string: [
      { match: /[rR](?:'[^']*'|"[^"]*")/u, lineBreaks: true },
      { match: /'[^'\\]*(?:(?:\\[\s\S]|'')[^'\\]*)*'/u, lineBreaks: true },
      { match: /"[^"\\]*(?:(?:\\[\s\S]|"")[^"\\]*)*"/u, lineBreaks: true },
    ],
    backquoted: { match: /`[^`]*(?:``[^`]*)*`/u, lineBreaks: true },
    "unclosed-quote": { match: /['"`][\s\S]*/u, lineBreaks: true },
    // A name may start with digits, so a number must not run into a letter.
    number: /(?:(?:\d+\.\d*|\.\d+|\d+)(?:[eE][+-]?\d+)?(?:[bB][dD]|[fFdD])?|\d+[lLsSyY])(?![\p{L}\w])/u,
    word: /[\p{L}\p{M}\w]+/u,
    // `>>` stays two tokens, because it also closes `array<array<int>>`.
    symbol: /\/\*\+|\*\/(?!\*)|<=>|<>|<=|<<|>=|==|=>|![=<>]|->|::|\|[|>]|\S/u,
  },
  comment: {
    commentStart: { match: /\/\*(?!\+)/u, push: "comment" },
    commentEnd: { match: /\*\//u, pop: 1 },
    comment: { match: /[^*/]+|[*/]/u, lineBreaks: true },
  },
});

/** Never fails: what is wrong with a text is for its reader to say, and SET takes any text as a value. */
export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  const openComments: number[] = [];
  let skipped = 0;
  for (const { type, text: written, offset: lexed } of lexer.reset(text)) {
    const offset = skipped + lexed;
    if (type === "commentStart") openComments.push(offset);
    else if (type === "commentEnd") openComments.pop();
    else if (type !== "space" && type !== "comment") {
      const key = type === "word" ? written.toUpperCase() : type === "symbol" ? written : "";
      const opensStatement = (tokens.at(-1)?.key ?? ";") === ";";
      if (key === "#" && opensStatement) {
        HASH_COMMENT.lastIndex = offset;
        HASH_COMMENT.test(text);
        skipped = HASH_COMMENT.lastIndex;
        lexer.reset(text.slice(skipped));
        continue;
      }
      tokens.push({ kind: type as TokenKind, text: written, key, start: offset, end: offset + written.length });
      if (key !== "DFS" || !opensStatement) continue;
      const start = offset + written.length;
      DFS_ARGUMENTS.lastIndex = start;
      const rest = DFS_ARGUMENTS.exec(text)?.[0];
      if (rest === undefined) continue;
      skipped = start + rest.length;
      tokens.push({ kind: "symbol", text: rest, key: "", start, end: skipped });
      lexer.reset(text.slice(skipped));
    }
  }
  if (openComments.length > 0) {
    tokens.push({ kind: "unclosed-comment", text: "/*", key: "", start: openComments[0], end: text.length });
  }
  lexer.reset("");
  return tokens;
}
