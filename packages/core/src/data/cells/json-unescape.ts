const BACKSLASH = 92;
const LETTER_U = 117;
const REPLACEMENT = 0xfffd;

const UNESCAPED = Uint8Array.from({ length: 128 }, (_, byte) => {
  const place = "bfnrt".indexOf(String.fromCharCode(byte));
  return place < 0 ? byte : "\b\f\n\r\t".charCodeAt(place);
});

function codeUnitAt(bytes: Uint8Array, at: number): number {
  let unit = 0;
  for (let digit = at; digit < at + 4; digit++) unit = (unit << 4) | ((bytes[digit] & 15) + 9 * (bytes[digit] >> 6));
  return unit;
}

function putUtf8(bytes: Uint8Array, at: number, point: number): number {
  const further = +(point >= 0x80) + +(point >= 0x800) + +(point >= 0x10000);
  bytes[at] = further === 0 ? point : (0xff80 >> further) | (point >> (6 * further));
  for (let index = 1; index <= further; index++) bytes[at + index] = 0x80 | ((point >> (6 * (further - index))) & 63);
  return at + further + 1;
}

/** Rewrites the content of a well-formed string as UTF-8, and returns its new end. Half a surrogate pair becomes U+FFFD. */
export function unescapeInPlace(bytes: Uint8Array, start: number, end: number): number {
  let to = start;
  for (let at = start; at < end; ) {
    if (bytes[at] !== BACKSLASH) {
      bytes[to++] = bytes[at++];
    } else if (bytes[at + 1] !== LETTER_U) {
      bytes[to++] = UNESCAPED[bytes[at + 1]];
      at += 2;
    } else {
      const unit = codeUnitAt(bytes, at + 2);
      at += 6;
      const next = bytes[at] === BACKSLASH && bytes[at + 1] === LETTER_U ? codeUnitAt(bytes, at + 2) : 0;
      const isPair = unit >> 10 === 0x36 && next >> 10 === 0x37;
      if (isPair) at += 6;
      const single = unit >> 11 === 0x1b ? REPLACEMENT : unit;
      to = putUtf8(bytes, to, isPair ? 0x10000 + ((unit & 0x3ff) << 10) + (next & 0x3ff) : single);
    }
  }
  return to;
}
