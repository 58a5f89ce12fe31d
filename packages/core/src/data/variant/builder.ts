/** Writes a variant's bytes as its parts arrive, so that whoever reads a document needs no tree of it. */
import { fail, quoted } from "../../base/value-errors.js";
import { ByteWriter } from "../columns/byte-writer.js";
import { equalBytes } from "../columns/bytes.js";
import { BASIC, FORMAT_VERSION, PRIMITIVE } from "./format.js";

const MAX_SHORT_STRING = 63;
/** How many keys are remembered from one variant to the next. It is a power of two. */
const KNOWN_KEYS = 4096;
/** Up to this many members are put in order by insertion, which makes no arrays. */
const FEW_MEMBERS = 24;

/** The key of an object's member. Documents repeat their keys, so each is decoded once and kept. */
export class Key {
  readonly bytes: Buffer;
  /** Its place in the metadata of the variant being built, or -1 if that does not have it yet. */
  id = -1;

  constructor(readonly text: string) {
    this.bytes = Buffer.from(text);
  }
}

const NO_KEY = new Key("");

function widthFor(greatest: number): number {
  return greatest < 2 ** 8 ? 1 : greatest < 2 ** 16 ? 2 : greatest < 2 ** 24 ? 3 : 4;
}

/** Appends an integer of up to four bytes, signed or not. */
function putWord(out: ByteWriter, value: number, width: number): void {
  out.reserve(4);
  out.view.setInt32(out.length, value, true);
  out.length += width;
}

export class VariantBuilder {
  /** The bytes of the value. The metadata is put before them at the end, when all the keys are known. */
  readonly value = new ByteWriter();
  private readonly header = new ByteWriter();
  private readonly keysByText = new Map<string, Key>();
  /** The key that was last seen with each hash of bytes. */
  private readonly keysByHash: Key[] = new Array(KNOWN_KEYS).fill(NO_KEY);
  private readonly usedKeys: Key[] = [];
  private usedCount = 0;
  /** A stack of the items of the containers that are open: where each starts in `value`, and in an object its key. */
  private readonly itemStarts: number[] = [];
  private readonly itemKeys: Key[] = [];
  /** The height of that stack. Note it before a container's first item, and give it to `endArray` or `endObject`. */
  items = 0;

  begin(): void {
    while (this.usedCount > 0) this.usedKeys[--this.usedCount].id = -1;
    this.value.length = this.items = 0;
    if (this.keysByText.size < KNOWN_KEYS) return;
    this.keysByText.clear();
    this.keysByHash.fill(NO_KEY);
    this.usedKeys.length = this.itemKeys.length = this.itemStarts.length = 0;
  }

  /** Appends the finished variant to `out`. */
  finish(out: ByteWriter): void {
    const { usedKeys, usedCount } = this;
    let size = 0;
    for (let id = 0; id < usedCount; id++) size += usedKeys[id].bytes.length;
    const width = widthFor(Math.max(usedCount, size));
    out.byte(FORMAT_VERSION | ((width - 1) << 6));
    putWord(out, usedCount, width);
    for (let id = 0, offset = 0; id < usedCount; offset += usedKeys[id++].bytes.length) putWord(out, offset, width);
    putWord(out, size, width);
    for (let id = 0; id < usedCount; id++) out.append(usedKeys[id].bytes, 0, usedKeys[id].bytes.length);
    out.append(this.value.bytes, 0, this.value.length);
  }

  keyNamed(text: string): Key {
    let key = this.keysByText.get(text);
    if (!key) {
      key = new Key(text);
      this.keysByText.set(text, key);
    }
    return key;
  }

  keyAt(bytes: Buffer, start: number, end: number): Key {
    let hash = 0;
    for (let at = start; at < end; at++) hash = (Math.imul(hash, 31) + bytes[at]) & (KNOWN_KEYS - 1);
    const known = this.keysByHash[hash];
    if (known !== NO_KEY && equalBytes(bytes, start, end, known.bytes, 0, known.bytes.length)) return known;
    this.keysByHash[hash] = this.keyNamed(bytes.toString("utf8", start, end));
    return this.keysByHash[hash];
  }

  /** Says that the next value is an element of an array. */
  element(): void {
    this.itemKeys[this.items] = NO_KEY;
    this.itemStarts[this.items++] = this.value.length;
  }

  /** Says that the next value is a member of an object. */
  member(key: Key): void {
    if (key.id < 0) {
      key.id = this.usedCount;
      this.usedKeys[this.usedCount++] = key;
    }
    this.itemKeys[this.items] = key;
    this.itemStarts[this.items++] = this.value.length;
  }

  endArray(first: number): void {
    this.endContainer(first, this.startOf(first), 0);
  }

  /** It fails on an object that has a key twice. */
  endObject(first: number): void {
    const start = this.startOf(first);
    this.sortMembers(first);
    for (let item = first + 1; item < this.items; item++) {
      if (this.itemKeys[item] === this.itemKeys[item - 1]) duplicateKey(this.itemKeys[item].text);
    }
    this.endContainer(first, start, widthFor(this.usedCount));
  }

  primitive(id: number): void {
    this.value.byte(BASIC.primitive | (id << 2));
  }

  /** Appends a safe integer as 1, 2, 4 or 8 bytes. */
  signed(integer: number, width: number): void {
    putWord(this.value, integer | 0, Math.min(width, 4));
    if (width === 8) putWord(this.value, Math.floor(integer / 2 ** 32), 4);
  }

  /** Writes a safe integer as the narrowest primitive that holds it. */
  integer(integer: number): void {
    const magnitude = integer < 0 ? -1 - integer : integer;
    const size = magnitude < 2 ** 7 ? 0 : magnitude < 2 ** 15 ? 1 : magnitude < 2 ** 31 ? 2 : 3;
    this.primitive(PRIMITIVE.int8 + size);
    this.signed(integer, 1 << size);
  }

  /** Writes what precedes a decimal's digits, and gives the number of bytes that those must take. */
  startDecimal(precision: number, scale: number): number {
    const size = precision <= 9 ? 0 : precision <= 18 ? 1 : 2;
    this.primitive(PRIMITIVE.decimal4 + size);
    this.value.byte(scale);
    return 4 << size;
  }

  /** Writes what precedes a string of this many bytes. */
  startString(length: number): void {
    if (length <= MAX_SHORT_STRING) this.value.byte(BASIC.shortString | (length << 2));
    else {
      this.primitive(PRIMITIVE.string);
      this.signed(length, 4);
    }
  }

  private startOf(first: number): number {
    return first < this.items ? this.itemStarts[first] : this.value.length;
  }

  /** An object's header lists its members in the order of their keys. Their values stay in the order of arrival. */
  private sortMembers(first: number): void {
    const { itemKeys, itemStarts, items } = this;
    if (items - first > FEW_MEMBERS) {
      const members = itemKeys.slice(first, items).map((key, index) => ({ key, start: itemStarts[first + index] }));
      members.sort((left, right) => (left.key.text < right.key.text ? -1 : 1));
      for (const [index, { key, start }] of members.entries()) {
        itemKeys[first + index] = key;
        itemStarts[first + index] = start;
      }
      return;
    }
    for (let next = first + 1; next < items; next++) {
      const key = itemKeys[next];
      const start = itemStarts[next];
      let place = next;
      for (; place > first && key.text < itemKeys[place - 1].text; place--) {
        itemKeys[place] = itemKeys[place - 1];
        itemStarts[place] = itemStarts[place - 1];
      }
      itemKeys[place] = key;
      itemStarts[place] = start;
    }
  }

  /** The header's widths depend on the items' size, so it is put before them afterwards. An array's `idWidth` is 0. */
  private endContainer(first: number, start: number, idWidth: number): void {
    const { value, header, items } = this;
    const size = value.length - start;
    const isLarge = items - first > 255;
    const offsetWidth = widthFor(size);
    const kind = idWidth ? BASIC.object | ((idWidth - 1) << 4) | (isLarge ? 64 : 0) : BASIC.array | (isLarge ? 16 : 0);
    header.length = 0;
    header.byte(kind | ((offsetWidth - 1) << 2));
    putWord(header, items - first, isLarge ? 4 : 1);
    if (idWidth) for (let item = first; item < items; item++) putWord(header, this.itemKeys[item].id, idWidth);
    for (let item = first; item < items; item++) putWord(header, this.itemStarts[item] - start, offsetWidth);
    putWord(header, size, offsetWidth);
    value.insert(start, header.bytes, header.length);
    this.items = first;
  }
}

export function duplicateKey(key: string): never {
  return fail("VARIANT_DUPLICATE_KEY", `An object in a VARIANT cannot have the key ${quoted(key)} twice.`);
}
