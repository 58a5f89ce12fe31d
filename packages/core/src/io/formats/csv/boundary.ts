import { viewOf } from "../../../data/columns/bytes.js";
import { SLACK } from "../../../data/wasm/arena.js";
import type { RecordFinder } from "../text/cutting.js";
import { Spans } from "../text/spans.js";
import { LINE_FEED } from "../text/text-buffer.js";
import type { Layout } from "./layout.js";
import { INCOMPLETE, Tokenizer } from "./tokenizer.js";

/**
 * A line in the middle of a file either starts a row or continues a quoted field. This reads the lines both ways, and
 * answers when only one way gives well-formed rows. Lines without a quote are taken for rows, which is wrong only
 * within a quoted field longer than them all; the split that ends there finds out.
 */
export function recordFinder({ dialect, fields, isPadded }: Layout): RecordFinder {
  const tokenizer = new Tokenizer(dialect, new Int32Array(1));
  const spans = new Spans(0, 1);
  return (lines) => {
    if (dialect.quote < 0 || !lines.includes(dialect.quote)) return 0;
    const bytes = Buffer.concat([Buffer.of(dialect.quote), lines, Buffer.alloc(SLACK, LINE_FEED)]);
    const text = { bytes, view: viewOf(bytes), limit: lines.length + 1, ended: false };
    const isWellFormed = (from: number) => {
      for (let at = from; at < text.limit; at = tokenizer.end) {
        const count = tokenizer.row(text, at, spans, 0);
        if (count === INCOMPLETE) return true;
        if (count !== fields.length && !(isPadded && count > fields.length) && (count < 0 || tokenizer.end - at > 2))
          return false;
      }
      return true;
    };
    const closing = tokenizer.row(text, 0, spans, 0);
    const afterField = tokenizer.end;
    const continues = closing > 0 && closing <= fields.length && isWellFormed(afterField);
    if (continues === isWellFormed(1)) return undefined;
    return continues ? afterField - 1 : 0;
  };
}
