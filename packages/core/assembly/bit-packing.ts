/** Unsigned values of 0 to 32 bits, packed from the least significant bit. Eight of them fill `width` bytes. */

/** Up to this width a value lies within the four bytes from its first. */
const MAX_VECTOR_WIDTH: u32 = 25;

/**
 * For each width and each half of a group of eight, two vectors: the bytes that hold each lane's value, and the factor
 * that moves the value up to bit 7. WebAssembly cannot shift lanes by different amounts.
 */
const LAYOUTS = memory.data(26 * 64, 16);
for (let width: u32 = 0; width <= MAX_VECTOR_WIDTH; width++) {
  for (let index: u32 = 0; index < 8; index++) {
    const half = index >> 2;
    const bit = index * width - half * ((width >> 1) << 3);
    const lane = LAYOUTS + width * 64 + half * 32 + (index & 3) * 4;
    store<u32>(lane, (bit >> 3) * 0x01010101 + 0x03020100);
    store<u32>(lane, 128 >> (bit & 7), 16);
  }
}

export function maskOf(width: u32): u32 {
  return u32((u64(1) << width) - 1);
}

export function bitsAt(at: usize, bit: u32, mask: u32): u32 {
  return u32(load<u64>(at + (bit >> 3)) >> (bit & 7)) & mask;
}

/** Writes `count` values as 32-bit words, starting with the one at position `first`, and returns the greatest. */
export function unpack(at: usize, width: u32, first: u32, count: u32, to: usize): u32 {
  const group = at + (first >> 3) * width;
  const head = width > MAX_VECTOR_WIDTH ? count : min(count, (0 - first) & 7);
  const groups = (count - head) >> 3;
  const done = head + (groups << 3);
  let greatest = unpackEach(group, width, first & 7, head, to);
  if (groups > 0)
    greatest = max(greatest, unpackGroups(head > 0 ? group + width : group, width, groups, to + head * 4));
  return max(greatest, unpackEach(group, width, (first & 7) + done, count - done, to + done * 4));
}

function unpackEach(at: usize, width: u32, first: u32, count: u32, to: usize): u32 {
  const mask = maskOf(width);
  let greatest: u32 = 0;
  for (let index: u32 = 0; index < count; index++) {
    const value = inline.always(bitsAt(at, (first + index) * width, mask));
    greatest = max(greatest, value);
    store<u32>(to + (index << 2), value);
  }
  return greatest;
}

function unpackGroups(at: usize, width: u32, groups: u32, to: usize): u32 {
  const layout = LAYOUTS + (width << 6);
  const lowBytes = v128.load(layout);
  const lowFactors = v128.load(layout, 16);
  const highBytes = v128.load(layout, 32);
  const highFactors = v128.load(layout, 48);
  const mask = i32x4.splat(maskOf(width));
  let greatest = i32x4.splat(0);
  for (const end = to + (groups << 5); to < end; to += 32) {
    const low = v128.and(i32x4.shr_u(i32x4.mul(v128.swizzle(v128.load(at), lowBytes), lowFactors), 7), mask);
    const rest = v128.load(at + (width >> 1));
    const high = v128.and(i32x4.shr_u(i32x4.mul(v128.swizzle(rest, highBytes), highFactors), 7), mask);
    v128.store(to, low);
    v128.store(to, high, 16);
    greatest = i32x4.max_u(greatest, i32x4.max_u(low, high));
    at += width;
  }
  greatest = i32x4.max_u(greatest, i32x4.shuffle(greatest, greatest, 2, 3, 0, 1));
  return max(u32(i32x4.extract_lane(greatest, 0)), u32(i32x4.extract_lane(greatest, 1)));
}

/**
 * Continues a list of integers of `size` bytes at `to`. Each is the one before, plus the least difference, plus a packed
 * value of up to 64 bits. Eight bytes are written for each, so the last may run over.
 */
export function addDeltas(
  at: usize,
  width: u32,
  count: u32,
  leastLow: u32,
  leastHigh: u32,
  to: usize,
  size: u32,
): void {
  const least = (u64(leastHigh) << 32) | leastLow;
  const lowMask = maskOf(min<u32>(width, 32));
  const highMask = maskOf(width - min<u32>(width, 32));
  let value = load<u64>(to - size);
  for (let index: u32 = 0; index < count; index++, to += size) {
    // The values of a page may take over 2^32 bits, so the bytes of each group of eight are counted first.
    const group = at + (index >> 3) * width;
    const bit = (index & 7) * width;
    value += least + inline.always(bitsAt(group, bit, lowMask));
    if (width > 32) value += u64(inline.always(bitsAt(group, bit + 32, highMask))) << 32;
    store<u64>(to, value);
  }
}
