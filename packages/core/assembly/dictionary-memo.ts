/** The loops of `src/expression/codegen/dictionary-memo.ts`, which remembers a number for each entry of a dictionary. */
import { nullsAt, setWord, wordAt } from "./column";
import { gather32 } from "./gather";

/** The memo holds a number plus 2, so that -1 fits, and 0 can mean unknown. This marks an entry that was just listed. */
const LISTED: u32 = ~0;
const BIAS: u32 = 2;

/** Writes the number of each row whose entry is known. Lists each of the other entries once, and returns their count. */
export function recall(
  memo: usize,
  codes: usize,
  nulls: usize,
  count: u32,
  ofNull: u32,
  to: usize,
  unknown: usize,
): u32 {
  if (nulls === 0 && recallAll(memo, codes, count, to)) return 0;
  nulls = nullsAt(nulls);
  let listed: u32 = 0;
  for (let row: u32 = 0; row < count; row++) {
    if (load<u8>(nulls + row) !== 0) {
      setWord(to, row, ofNull);
      continue;
    }
    const code = wordAt(codes, row);
    const known = wordAt(memo, code);
    setWord(to, row, known - BIAS);
    if (known !== 0) continue;
    setWord(memo, code, LISTED);
    setWord(unknown, listed++, code);
  }
  return listed;
}

/** The usual case, in which every entry is known. Says whether that is so. */
function recallAll(memo: usize, codes: usize, count: u32, to: usize): bool {
  gather32(memo, codes, count, to);
  const end = to + (count << 2);
  let least = i32x4.splat(1);
  v128.store(end, least);
  for (; to < end; to += 16) {
    const known = v128.load(to);
    least = i32x4.min_u(least, known);
    v128.store(to, i32x4.sub(known, i32x4.splat(BIAS)));
  }
  return i32x4.all_true(least);
}

export function remember(memo: usize, codes: usize, count: u32, numbers: usize): void {
  for (let index: u32 = 0; index < count; index++) setWord(memo, wordAt(codes, index), wordAt(numbers, index) + BIAS);
}
