import type { Emitter } from "./emitter.js";

/**
 * The first `count` 32-bit words, least significant first, of an exact input column's value in this row. Hashing and
 * encoding go through these, so that a wide value never becomes a BigInt.
 *
 * @param value The name of the row's double.
 */
export function emitExactWords(code: Emitter, ordinal: number, value: string, count: number): string[] {
  const column = code.sample[ordinal];
  const words = Array.from({ length: count }, () => code.name("word"));
  const assign = (sources: readonly string[]) =>
    code.line(words.map((word, index) => `${word} = ${sources[index]};`).join(" "));
  const narrow = [`${value} | 0`, `Math.floor(${value} * ${2 ** -32}) | 0`, `${words[1]} >> 31`, `${words[1]} >> 31`];
  code.line(`let ${words.map((word) => `${word} = 0`).join(", ")};`);
  if (column.layout !== "exact" || !column.wide) {
    assign(narrow);
    return words;
  }
  code.block(`if (${value} === ${value})`, () => assign(narrow));
  code.block("else", () => assign(words.map((_, index) => `${code.member(ordinal, "wide")}[(row << 2) + ${index}]`)));
  return words;
}
