/**
 * `IDENTIFIER('db.' || 't')` may stand wherever a name may. Each one is replaced by the backquoted name that it spells
 * before anything else is read, so no reader has to know of it.
 */
import { type Span, SpillwayError } from "@spillway/core/plan";
import type { Expression, Name } from "./ast.js";
import { Cursor, type Grammar, groupBrackets, type Item, spanOver } from "./cursor.js";
import { tokenizeIn } from "./dialect.js";
import { MAX_NESTING } from "./limits.js";
import { quoteIdentifier } from "./quoting.js";

/** Gives the value of a constant expression, which may read parameters and variables. */
export type Evaluate = (expression: Expression) => unknown;

export function replaceIdentifierClauses(
  source: string,
  items: readonly Item[],
  grammar: Grammar,
  evaluate: Evaluate | undefined,
): readonly Item[] {
  /** The bracket may also be the column list of a table that is named `identifier`. */
  function argumentOf(bracket: Item): Expression | undefined {
    try {
      return Cursor.over(source, [bracket], grammar).inside((inner) => inner.expression());
    } catch (error) {
      if (error instanceof SpillwayError && error.code === "PARSE_SYNTAX_ERROR") return undefined;
      throw error;
    }
  }

  function nameOf(argument: Expression, span: Span): Name {
    const text = argument.kind === "string" ? argument.value : evaluate?.(argument);
    if (typeof text !== "string") {
      throw new SpillwayError("NOT_A_CONSTANT_STRING", "IDENTIFIER takes a constant string that is not null.", {
        span,
      });
    }
    try {
      return Cursor.over(text, groupBrackets(tokenizeIn(grammar.dialect, text)), grammar).readAll((cursor) =>
        cursor.name(),
      );
    } catch (cause) {
      const message = "The text in IDENTIFIER is not a name. A part with other characters needs backquotes.";
      throw new SpillwayError("PARSE_SYNTAX_ERROR", message, { span, cause });
    }
  }

  function replace(level: readonly Item[], depth: number): readonly Item[] {
    // What lies deeper is refused when it is read.
    if (depth > MAX_NESTING) return level;
    const result: Item[] = [];
    for (const written of level) {
      const item = written.children ? { ...written, children: replace(written.children, depth + 1) } : written;
      const keyword = result.at(-1);
      const argument = keyword?.key === "IDENTIFIER" && item.key === "(" && argumentOf(item);
      if (argument) {
        const span = spanOver(keyword, item);
        result.splice(-1, 1, ...itemsOf(nameOf(argument, span), span));
      } else {
        result.push(item);
      }
    }
    return result;
  }

  return /identifier/i.test(source) ? replace(items, 0) : items;
}

function itemsOf(name: Name, span: Span): Item[] {
  return name.flatMap((part, index): Item[] => {
    const isLast = index === name.length - 1;
    const item: Item = { kind: "backquoted", text: quoteIdentifier(part), key: "", ...span };
    return isLast
      ? [{ ...item, spelt: name.map(quoteIdentifier).join(".") }]
      : [item, { kind: "symbol", text: ".", key: ".", ...span }];
  });
}
