import { type Exact, toExact } from "../../../base/types/value.js";
import { ByteWriter } from "../../../data/columns/byte-writer.js";
import { lastingViewOf } from "../../../data/columns/bytes.js";
import { noteShortLivedBuffer } from "../../../data/memory/native-garbage.js";
import type { InputFile } from "../../storage/input-file.js";
import type { ByteRange } from "../../storage/storage.js";
import { CHUNK_HEADER_BYTES, type Compression, decompressChunk } from "./compression.js";
import { decodeMessage } from "./messages.js";

const UNCOMPRESSED_READ_BYTES = 2 ** 16;
const MAX_METADATA_BYTES = 2 ** 23;
/** The digits of a decimal take up to 128 bits, at seven a byte. */
const MAX_VARINT_BITS = 133n;

/** Reads a range of a file as the bytes that it had before compression. It holds one chunk at a time. */
export class Stream {
  /** After `take`, its bytes end at `at` in this buffer, which is never written to again. */
  bytes: Buffer = Buffer.alloc(0);
  view = lastingViewOf(this.bytes);
  at = 0;
  private position: number;

  constructor(
    private readonly input: InputFile,
    private readonly compression: Compression,
    private readonly range: ByteRange,
  ) {
    this.position = range.start;
  }

  byte(): number {
    const at = this.at < this.bytes.length ? this.at++ : this.take(1);
    return this.bytes[at];
  }

  /** Moves past `count` bytes, and returns where they start in `bytes`. Read that property only afterwards. */
  take(count: number): number {
    if (count > this.bytes.length - this.at) this.gather(count);
    this.at += count;
    return this.at - count;
  }

  /** Unsigned, seven bits a byte, least significant first. */
  varint(): Exact {
    let low = 0;
    for (let shift = 0; shift < 28; shift += 7) {
      const byte = this.byte();
      low |= (byte & 0x7f) << shift;
      if (byte < 0x80) return low;
    }
    return this.longVarint(low);
  }

  private longVarint(low: number): Exact {
    let small = low;
    for (let weight = 2 ** 28; weight < 2 ** 49; weight *= 128) {
      const byte = this.byte();
      small += (byte & 0x7f) * weight;
      if (byte < 0x80) return small;
    }
    let large = BigInt(small);
    for (let shift = 49n; shift < MAX_VARINT_BITS; shift += 7n) {
      const byte = this.byte();
      large |= BigInt(byte & 0x7f) << shift;
      if (byte < 0x80) return toExact(large);
    }
    throw new Error("a number is too long");
  }

  /** The whole of a stream that has not been read from. */
  all(limit: number, what: string): Buffer {
    const all = new ByteWriter();
    while (this.position < this.range.end) {
      const chunk = this.nextChunk();
      if (all.length + chunk.length > limit) throw new Error(`${what} is over ${limit / 2 ** 20} MiB`);
      all.append(chunk, 0, chunk.length);
    }
    return all.bytes.subarray(0, all.length);
  }

  message<Name extends "Footer" | "StripeFooter">(name: Name) {
    return decodeMessage(name, this.all(MAX_METADATA_BYTES, "a footer"));
  }

  private gather(count: number): void {
    let length = this.bytes.length - this.at;
    const pieces = length > 0 ? [this.bytes.subarray(this.at)] : [];
    while (length < count) {
      const chunk = this.nextChunk();
      if (chunk.length > 0) pieces.push(chunk);
      length += chunk.length;
    }
    if (pieces.length > 1) noteShortLivedBuffer(length);
    this.bytes = pieces.length > 1 ? Buffer.concat(pieces) : pieces[0];
    this.view = lastingViewOf(this.bytes);
    this.at = 0;
  }

  private nextChunk(): Buffer {
    if (this.compression.name === "none")
      return this.stored(Math.min(UNCOMPRESSED_READ_BYTES, Math.max(1, this.range.end - this.position)));
    const header = this.stored(CHUNK_HEADER_BYTES).readUIntLE(0, CHUNK_HEADER_BYTES);
    const stored = this.stored(header >> 1);
    return header & 1 ? stored : decompressChunk(this.compression, stored);
  }

  private stored(length: number): Buffer {
    if (length > this.range.end - this.position) throw new Error("a stream ends too early");
    const bytes = this.input.slice(this.position, length);
    if (bytes.length < length) throw new Error("it is cut short");
    noteShortLivedBuffer(length);
    this.position += length;
    return bytes;
  }
}
