import { ByteWriter } from "../../../columns/byte-writer.js";
import { IntList } from "./hybrid-encoder.js";

/** Gives a code to each distinct plain value, whatever its type. */
export class Dictionary {
  /** The entries, which are the dictionary page. */
  readonly page = new ByteWriter();
  private readonly starts = new IntList();
  private readonly hashes = new IntList();
  /** Open addressing; a code plus one, or 0 for a free slot. */
  private slots = new Int32Array(256);

  /** @param width Of a value, or 0 when its length comes before it. */
  constructor(private readonly width: number) {}

  get size(): number {
    return this.starts.length;
  }

  /** Appends the codes of the `count` values in `plain`. Values are read by words, the last of which may overlap. */
  encode(plain: ByteWriter, count: number, codes: IntList): void {
    const { view } = plain;
    const { width } = this;
    const out = codes.reserve(count);
    for (let index = 0, at = 0; index < count; index++) {
      const length = width || 4 + view.getInt32(at, true);
      const last = at + length - 4;
      let hash = view.getInt32(last, true);
      for (let word = at; word < last; word += 4)
        hash = Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) ^ view.getInt32(word, true);
      hash = Math.imul(hash ^ (hash >>> 16), 0x297a2d39);
      out[codes.length++] = this.codeOf(plain, at, length, hash ^ (hash >>> 15));
      at += length;
    }
  }

  private codeOf(plain: ByteWriter, at: number, length: number, hash: number): number {
    const { slots } = this;
    const mask = slots.length - 1;
    let slot = hash & mask;
    for (; slots[slot] !== 0; slot = (slot + 1) & mask) {
      const code = slots[slot] - 1;
      if (
        this.hashes.values[code] === hash &&
        sameWords(plain.view, at, this.page.view, this.starts.values[code], length)
      )
        return code;
    }
    slots[slot] = this.size + 1;
    this.starts.push(this.page.length);
    this.hashes.push(hash);
    this.page.append(plain.bytes, at, at + length);
    if (this.size * 4 > slots.length) this.grow();
    return this.size - 1;
  }

  private grow(): void {
    const slots = new Int32Array(this.slots.length * 4);
    for (let code = 0; code < this.size; code++) {
      let slot = this.hashes.values[code] & (slots.length - 1);
      while (slots[slot] !== 0) slot = (slot + 1) & (slots.length - 1);
      slots[slot] = code + 1;
    }
    this.slots = slots;
  }
}

/** Strings of different lengths differ in their first word. */
function sameWords(left: DataView, leftAt: number, right: DataView, rightAt: number, length: number): boolean {
  const last = length - 4;
  for (let word = 0; word < last; word += 4) {
    if (left.getInt32(leftAt + word, true) !== right.getInt32(rightAt + word, true)) return false;
  }
  return left.getInt32(leftAt + last, true) === right.getInt32(rightAt + last, true);
}
