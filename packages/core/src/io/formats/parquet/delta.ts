import type { ByteReader } from "../../../data/columns/byte-reader.js";
import { addressOf, wasm } from "../../../data/wasm/instance.js";
import type { PooledBuffer } from "../../../data/wasm/pooled-buffer.js";
import { damaged } from "./damage.js";

/** A signed varint as the two halves of 64 bits. */
function readZigzag(source: ByteReader): { low: number; high: number } {
  let low = 0;
  let high = 0;
  for (let shift = 0, byte = 0x80; byte >= 0x80; shift += 7) {
    if (shift > 63) throw damaged("a number is too long");
    byte = source.byte();
    if (shift < 32) low |= (byte & 0x7f) << shift;
    if (shift >= 28) high |= shift === 28 ? (byte & 0x7f) >> 4 : (byte & 0x7f) << (shift - 32);
  }
  const sign = -(low & 1);
  return { low: ((low >>> 1) | (high << 31)) ^ sign, high: (high >>> 1) ^ sign };
}

/**
 * Decodes DELTA_BINARY_PACKED into little-endian integers of `width` bytes, and leaves `source` after them. Each block
 * has a least difference and miniblocks of what each difference adds to it. Sums wrap around, as they did in the writer.
 * @param source Lies in a `PooledBuffer`, whose slack may be read.
 */
export function decodeDeltas(source: ByteReader, count: number, width: number, out: PooledBuffer): void {
  const blockSize = source.varint();
  const miniblocks = source.varint();
  const miniblockSize = blockSize / miniblocks;
  if (source.varint() !== count || !(miniblockSize > 0 && miniblockSize % 8 === 0))
    throw damaged("a page has an impossible delta header");
  out.ensure(count * width);
  const { view } = out;
  const packed = addressOf(source.bytes);
  const { low, high } = readZigzag(source);
  // Values of four bytes have their high half overwritten by the next one.
  view.setInt32(0, low, true);
  view.setInt32(4, high, true);
  for (let done = 1; done < count; ) {
    const least = readZigzag(source);
    const widthsAt = source.skip(miniblocks);
    for (let miniblock = 0; miniblock < miniblocks && done < count; miniblock++) {
      const bits = source.bytes[widthsAt + miniblock];
      if (bits > 64) throw damaged("a page has an impossible bit width");
      const step = Math.min(miniblockSize, count - done);
      const at = source.skip(Math.ceil((step * bits) / 8));
      source.at = Math.min(source.end, at + (miniblockSize * bits) / 8);
      wasm().addDeltas(packed + at, bits, step, least.low, least.high, out.address + done * width, width);
      done += step;
    }
  }
}
