/** Writes a variant's bytes as its parts arrive, so that whoever reads a document needs no tree of it. */
import { fail, quoted } from "../../base/value-errors.js";
import { ByteWriter } from "../columns/byte-writer.js";
import { sameRange, viewOf } from "../columns/bytes.js";
import { BASIC, FORMAT_VERSION, PRIMITIVE } from "./format.js";

const MAX_SHORT_STRING = 63;
/** How many keys are remembered from one variant to the next. It is a power of two. */
const KNOWN_KEYS = 4096;
/** Up to this many members are put in order by insertion, which makes no arrays. */
const FEW_MEMBERS = 24;

/** The key of an object's member. Documents repeat their keys, so each is decoded once and kept. */
export class Key {
  /** Of its UTF-8. */
  readonly view: DataView;
  readonly length: number;
  /** Its place in the metadata of the variant being built, or -1 if that does not have it yet. */
  id = -1;

  constructor(readonly text: string) {
    this.view = viewOf(Buffer.from(text));
    this.length = this.view.byteLength;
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

/** Writes an integer without touching the bytes after it, and gives where those start. */
function setWord(bytes: Buffer, at: number, value: number, width: number): number {
  if (width > 1) return bytes.writeUIntLE(value, at, width);
  bytes[at] = value;
  return at + 1;
}

export class VariantBuilder {
  /** The bytes of the value. The metadata is put before them at the end, when all the keys are known. */
  readonly value = new ByteWriter();
  /** That of the last variant. It serves the next too if that has the same keys in the same order. */
  private readonly metadata = new ByteWriter();
  /** The number of `usedKeys` that `metadata` lists, or -1 once one of them has been replaced. */
  private listedKeys = -1;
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
    this.listedKeys = -1;
  }

  /** Appends the finished variant to `out`. */
  finish(out: ByteWriter): void {
    const { metadata, value } = this;
    if (this.listedKeys !== this.usedCount) this.writeMetadata();
    out.appendRange(metadata.view, 0, metadata.length);
    out.appendRange(value.view, 0, value.length);
  }

  private writeMetadata(): void {
    const { usedKeys, usedCount, metadata: out } = this;
    this.listedKeys = usedCount;
    out.length = 0;
    let size = 0;
    for (let id = 0; id < usedCount; id++) size += usedKeys[id].length;
    const width = widthFor(Math.max(usedCount, size));
    out.byte(FORMAT_VERSION | ((width - 1) << 6));
    putWord(out, usedCount, width);
    for (let id = 0, offset = 0; id < usedCount; offset += usedKeys[id++].length) putWord(out, offset, width);
    putWord(out, size, width);
    for (let id = 0; id < usedCount; id++) out.appendRange(usedKeys[id].view, 0, usedKeys[id].length);
  }

  keyNamed(text: string): Key {
    let key = this.keysByText.get(text);
    if (!key) {
      key = new Key(text);
      this.keysByText.set(text, key);
    }
    return key;
  }

  /** The key that lies in a range of a buffer, which must have four more bytes after it. */
  keyAt(bytes: Buffer, view: DataView, start: number, end: number): Key {
    let mixed = 0;
    for (let at = start; at < end; at += 4) {
      const word = view.getInt32(at, true) << (8 * Math.max(0, at + 4 - end));
      mixed = Math.imul(mixed ^ (mixed >>> 15) ^ word, 0x9e3779b1);
    }
    const hash = mixed >>> Math.clz32(KNOWN_KEYS - 1);
    const known = this.keysByHash[hash];
    if (known !== NO_KEY && known.length === end - start && sameRange(view, start, known.view, 0, known.length))
      return known;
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
      if (this.usedKeys[key.id] !== key) this.listedKeys = -1;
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
    if (this.items - first > 1) this.sortMembers(first);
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
    const { value } = this;
    value.reserve(8);
    value.view.setInt32(value.length, integer | 0, true);
    if (width === 8) value.view.setInt32(value.length + 4, Math.floor(integer / 2 ** 32), true);
    value.length += width;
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
    const { value, items } = this;
    const size = value.length - start;
    const isLarge = items - first > 255;
    const offsetWidth = widthFor(size);
    const kind = idWidth ? BASIC.object | ((idWidth - 1) << 4) | (isLarge ? 64 : 0) : BASIC.array | (isLarge ? 16 : 0);
    const countWidth = isLarge ? 4 : 1;
    value.openGap(start, 1 + countWidth + (items - first) * (idWidth + offsetWidth) + offsetWidth);
    const { bytes } = value;
    bytes[start] = kind | ((offsetWidth - 1) << 2);
    let at = setWord(bytes, start + 1, items - first, countWidth);
    if (idWidth) for (let item = first; item < items; item++) at = setWord(bytes, at, this.itemKeys[item].id, idWidth);
    for (let item = first; item < items; item++) at = setWord(bytes, at, this.itemStarts[item] - start, offsetWidth);
    setWord(bytes, at, size, offsetWidth);
    this.items = first;
  }
}

export function duplicateKey(key: string): never {
  return fail("VARIANT_DUPLICATE_KEY", `An object in a VARIANT cannot have the key ${quoted(key)} twice.`);
}
