/** These two touch no byte past the end. On shared memory they are many times faster than JavaScript's own. */

export function clearBytes(at: usize, length: u32): void {
  memory.fill(at, 0, length);
}

export function moveBytes(from: usize, length: u32, to: usize): void {
  memory.copy(to, from, length);
}

export function fillWords(at: usize, count: u32, word: u32): void {
  for (const end = at + (count << 2); at < end; at += 16) v128.store(at, i32x4.splat(word));
}
