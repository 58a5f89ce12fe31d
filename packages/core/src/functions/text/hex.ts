/** The bytes that hexadecimal digits spell, with a 0 before an odd count, or null. */
export function parseHex(text: string): Uint8Array | null {
  if (/[^0-9a-f]/i.test(text)) return null;
  return new Uint8Array(Buffer.from(text.length % 2 === 0 ? text : `0${text}`, "hex"));
}
