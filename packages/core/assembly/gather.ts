/** Each writes, one after another, the entries of `table` whose positions are the `count` words at `rows`. */

/** Says whether any of the bytes is not 0. */
export function gather8(table: usize, rows: usize, count: u32, to: usize): bool {
  let any: u32 = 0;
  const end = to + count;
  for (const last = end - 4; to <= last; to += 4, rows += 16) {
    const first = load<u64>(rows);
    const second = load<u64>(rows, 8);
    let bytes = u32(load<u8>(table + usize(first))) | (u32(load<u8>(table + usize(first >> 32))) << 8);
    bytes |= (u32(load<u8>(table + usize(second))) << 16) | (u32(load<u8>(table + usize(second >> 32))) << 24);
    store<u32>(to, bytes);
    any |= bytes;
  }
  for (; to < end; to++, rows += 4) {
    store<u8>(to, load<u8>(table + load<u32>(rows)));
    any |= load<u8>(to);
  }
  return any !== 0;
}

export function gather32(table: usize, rows: usize, count: u32, to: usize): void {
  const end = to + (count << 2);
  for (const last = end - 16; to <= last; to += 16, rows += 16) {
    const first = load<u64>(rows) << 2;
    const second = load<u64>(rows, 8) << 2;
    let values = v128.load32_zero(table + usize(first));
    values = v128.load32_lane(table + usize(first >> 32), values, 1);
    values = v128.load32_lane(table + usize(second), values, 2);
    v128.store(to, v128.load32_lane(table + usize(second >> 32), values, 3));
  }
  for (; to < end; to += 4, rows += 4) store<u32>(to, load<u32>(table + (load<u32>(rows) << 2)));
}

export function gather64(table: usize, rows: usize, count: u32, to: usize): void {
  const end = to + (count << 3);
  for (const last = end - 16; to <= last; to += 16, rows += 8) {
    const pair = load<u64>(rows) << 3;
    v128.store(to, v128.load64_lane(table + usize(pair >> 32), v128.load64_zero(table + usize(pair)), 1));
  }
  if (to < end) store<u64>(to, load<u64>(table + (load<u32>(rows) << 3)));
}
