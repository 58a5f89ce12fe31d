/**
 * The settings that change what a text says. A token that one of them affects is given the spelling that has the same
 * meaning without it, so the readers know only one way of quoting.
 */
import type { DataType, SqlModes } from "@spillway/core/plan";
import { type Token, tokenize } from "./lexer.js";
import { quoteIdentifier } from "./quoting.js";

export interface Dialect
  extends Partial<Pick<SqlModes, "doubleQuotedIdentifiers" | "escapedStringLiterals" | "timestampNtz">> {
  /** What STRING means without COLLATE, in a table that has a DEFAULT COLLATION. */
  readonly stringType?: DataType;
}

function respell(token: Token, dialect: Dialect): Token {
  if (token.kind !== "string" || /^r/i.test(token.text)) return token;
  const quoted = token.text.slice(1, -1);
  if (dialect.doubleQuotedIdentifiers && token.text[0] === '"') {
    return { ...token, kind: "backquoted", text: quoteIdentifier(quoted.replaceAll('""', '"')) };
  }
  return dialect.escapedStringLiterals ? { ...token, text: `'${quoted.replace(/['\\]/g, "\\$&")}'` } : token;
}

export function tokenizeIn(dialect: Dialect, text: string): Token[] {
  return tokenize(text).map((token) => respell(token, dialect));
}

/** The text with the usual quoting, for storing it where its settings are not stored. */
export function withUsualQuoting(dialect: Dialect, text: string): string {
  return tokenizeIn(dialect, text)
    .map((token, index, tokens) => text.slice(tokens[index - 1]?.end ?? 0, token.start) + token.text)
    .join("");
}
