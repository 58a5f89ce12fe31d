/** The loops of `src/expression/codegen/dictionary-memo.ts`, which remembers a number for each entry of a dictionary. */
import { nullsAt, setWord, wordAt } from "./column";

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

export function remember(memo: usize, codes: usize, count: u32, numbers: usize): void {
  for (let index: u32 = 0; index < count; index++) setWord(memo, wordAt(codes, index), wordAt(numbers, index) + BIAS);
}
