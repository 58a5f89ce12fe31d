/** Unsigned values of 0 to 32 bits, packed from the least significant bit. Reads go up to 8 bytes past the last value. */

/** Unpacks `groups` groups of eight values, each group as many bytes long as a value has bits. */
export type Unpacker = (view: DataView, at: number, groups: number, out: Int32Array, to: number) => void;

export function bitWidthOf(greatest: number): number {
  return 32 - Math.clz32(greatest);
}

export function maskOf(width: number): number {
  return width === 32 ? -1 : (2 ** width - 1) | 0;
}

/** The value that starts `bit` bits after the byte `at`. */
export function bitsAt(view: DataView, at: number, bit: number, width: number): number {
  const byte = at + Math.floor(bit / 8);
  const shift = bit & 7;
  const low = view.getInt32(byte, true) >>> shift;
  return (shift + width > 32 ? low | (view.getUint8(byte + 4) << (32 - shift)) : low) & maskOf(width);
}

const unpackers: Unpacker[] = [];

/** Generated for each width, so that every shift and mask is a constant. */
export function unpackerOf(width: number): Unpacker {
  unpackers[width] ??= new Function("view", "at", "groups", "out", "to", unpackerSource(width)) as Unpacker;
  return unpackers[width];
}

function unpackerSource(width: number): string {
  const lines: string[] = [];
  for (let word = 0; word * 4 < width; word++) lines.push(`const word${word} = view.getInt32(at + ${word * 4}, true);`);
  for (let index = 0; index < 8; index++) {
    const word = (index * width) >> 5;
    const shift = (index * width) & 31;
    const carried = shift + width > 32 ? ` | (word${word + 1} << ${32 - shift})` : "";
    lines.push(
      `out[to + ${index}] = ${width === 0 ? 0 : `((word${word} >>> ${shift})${carried}) & ${maskOf(width)}`};`,
    );
  }
  return `for (; groups > 0; groups--, at += ${width}, to += 8) {\n${lines.join("\n")}\n}`;
}
