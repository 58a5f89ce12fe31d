/** With a worker's 2 MB of young space, this brings a minor collection after at most 16 MB of buffers. */
const HEAP_BYTES_PER_BUFFER_BYTE = 1 / 8;
const BYTES_PER_ELEMENT = 8;
/** Longer arrays go to the large-object space. */
const MAX_ELEMENTS = 2 ** 13;

const ballast: { last?: unknown[] } = {};

/**
 * Call it for each short-lived buffer that a library allocates. Tasks make few JS objects, so V8 would not collect such
 * buffers until 64 MB of them forced a full collection, which takes ten times as long as a minor one and throws away
 * optimised code. A little ordinary garbage gets them collected young.
 */
export function noteShortLivedBuffer(bytes: number): void {
  for (let left = (bytes * HEAP_BYTES_PER_BUFFER_BYTE) / BYTES_PER_ELEMENT; left >= 1; left -= MAX_ELEMENTS) {
    ballast.last = new Array(Math.floor(Math.min(left, MAX_ELEMENTS)));
  }
}
