import { equalBytes } from "../../data/columns/bytes.js";
import { MURMUR3_SEED, murmur3Bytes } from "./murmur3.js";

/** A fixed set of byte strings, in which a value is looked up where it lies, without becoming a JavaScript string. */
export class ByteSet {
  private readonly byHash = new Map<number, Uint8Array[]>();

  constructor(members: readonly Uint8Array[]) {
    for (const member of members) {
      if (this.has(member, 0, member.length)) continue;
      const hash = murmur3Bytes(member, 0, member.length, MURMUR3_SEED);
      this.byHash.set(hash, [...(this.byHash.get(hash) ?? []), member]);
    }
  }

  has(bytes: Uint8Array, start: number, end: number): boolean {
    const candidates = this.byHash.get(murmur3Bytes(bytes, start, end, MURMUR3_SEED));
    if (candidates === undefined) return false;
    for (const member of candidates) if (equalBytes(member, 0, member.length, bytes, start, end)) return true;
    return false;
  }
}
