/** Control characters, and those that reorder the text around them. */
const UNSAFE = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;
const SHORT_ESCAPES: Readonly<Record<string, string>> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

function escapeCharacter(character: string): string {
  return SHORT_ESCAPES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** Text that takes one line and cannot drive the terminal. */
export function safeLine(text: string): string {
  return text.replace(UNSAFE, escapeCharacter);
}

/** As `safeLine`, but line breaks stay. */
export function safeLines(text: string): string {
  return text.replace(UNSAFE, (character) => (character === "\n" ? character : escapeCharacter(character)));
}
