/** Operations on ranges of bytes. Short ranges use plain loops, because a native call costs as much as 30 bytes. */

const SHORT = 48;

export function copyBytes(source: Uint8Array, start: number, end: number, target: Uint8Array, at: number): void {
  if (end - start > SHORT) {
    target.set(new Uint8Array(source.buffer, source.byteOffset + start, end - start), at);
    return;
  }
  for (let from = start, to = at; from < end; from++, to++) target[to] = source[from];
}

export function compareBytes(
  left: Uint8Array,
  leftStart: number,
  leftEnd: number,
  right: Uint8Array,
  rightStart: number,
  rightEnd: number,
): number {
  const shared = Math.min(leftEnd - leftStart, rightEnd - rightStart);
  for (let offset = 0; offset < shared; offset++) {
    const difference = left[leftStart + offset] - right[rightStart + offset];
    if (difference !== 0) return difference;
  }
  return leftEnd - leftStart - (rightEnd - rightStart);
}

/** `compareBytes` for loops that hold views. */
export function compareRanges(
  left: DataView,
  leftStart: number,
  leftEnd: number,
  right: DataView,
  rightStart: number,
  rightEnd: number,
): number {
  const excess = (leftEnd - leftStart - (rightEnd - rightStart)) | 0;
  const shared = excess < 0 ? (leftEnd - leftStart) | 0 : (rightEnd - rightStart) | 0;
  let offset = 0;
  // Strings such as addresses share long starts. Equal doubles have equal bits, unless they are zeros.
  for (; offset < shared - 7; offset = (offset + 8) | 0) {
    const bits = left.getFloat64((leftStart + offset) | 0, true);
    if (bits !== right.getFloat64((rightStart + offset) | 0, true) || bits === 0) break;
  }
  for (; offset < shared - 3; offset = (offset + 4) | 0) {
    const first = left.getInt32((leftStart + offset) | 0);
    const second = right.getInt32((rightStart + offset) | 0);
    if (first !== second) return first >>> 0 < second >>> 0 ? -1 : 1;
  }
  for (; offset < shared; offset++) {
    const difference = left.getUint8(leftStart + offset) - right.getUint8(rightStart + offset);
    if (difference !== 0) return difference;
  }
  return excess;
}

export function equalBytes(
  left: Uint8Array,
  leftStart: number,
  leftEnd: number,
  right: Uint8Array,
  rightStart: number,
  rightEnd: number,
): boolean {
  const length = leftEnd - leftStart;
  if (length !== rightEnd - rightStart) return false;
  for (let offset = 0; offset < length; offset++) {
    if (left[leftStart + offset] !== right[rightStart + offset]) return false;
  }
  return true;
}

export function viewOf(bytes: ArrayBufferView): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

const views = new WeakMap<Uint8Array, DataView>();

/** `viewOf` for an array that is asked about many times. Making a view costs as much as copying twenty strings. */
export function lastingViewOf(bytes: Uint8Array): DataView {
  const known = views.get(bytes);
  if (known) return known;
  const view = viewOf(bytes);
  // Only arrays in shared memory are reused. An entry for any other would delay its collection.
  if (bytes.buffer instanceof SharedArrayBuffer) views.set(bytes, view);
  return view;
}

export function bufferOf(bytes: ArrayBufferView): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** `copyBytes` for loops that hold views. Its moves may overlap, so that it branches little on the exact length. */
export function copyRange(source: DataView, start: number, end: number, target: DataView, at: number): void {
  const length = (end - start) | 0;
  if (length >= 4 && length <= 8) {
    target.setInt32(at, source.getInt32(start, true), true);
    target.setInt32((at + length - 4) | 0, source.getInt32((end - 4) | 0, true), true);
    return;
  }
  if (length > 8 && length <= 256) {
    // A double is the widest move, and keeps its bits unless it is a NaN. The maximum is NaN if any of them is.
    const last = (length - 8) | 0;
    let greatest = source.getFloat64((start + last) | 0, true);
    target.setFloat64((at + last) | 0, greatest, true);
    for (let offset = 0; offset < last; offset = (offset + 8) | 0) {
      const bits = source.getFloat64((start + offset) | 0, true);
      target.setFloat64((at + offset) | 0, bits, true);
      greatest = Math.max(greatest, bits);
    }
    if (!Number.isNaN(greatest)) return;
  }
  copyUnusual(source, start, length, target, at);
}

function copyUnusual(source: DataView, start: number, length: number, target: DataView, at: number): void {
  if (length > 256) {
    copyAll(new Uint8Array(source.buffer, source.byteOffset + start, length), target, at);
    return;
  }
  let offset = 0;
  for (; offset + 4 <= length; offset += 4) target.setInt32(at + offset, source.getInt32(start + offset, true), true);
  for (; offset < length; offset++) target.setUint8(at + offset, source.getUint8(start + offset));
}

/** Whether `length` bytes are the same in both views. */
export function sameRange(left: DataView, from: number, right: DataView, at: number, length: number): boolean {
  if (length >= 4 && length <= 8) {
    const last = (length - 4) | 0;
    const head = left.getInt32(from, true) ^ right.getInt32(at, true);
    return (head | (left.getInt32((from + last) | 0, true) ^ right.getInt32((at + last) | 0, true))) === 0;
  }
  let offset = 0;
  // Equal doubles have equal bits, unless they are zeros. The bytes decide whatever this leaves open.
  for (const last = (length - 8) | 0; last > 0; offset = Math.min((offset + 8) | 0, last)) {
    const bits = left.getFloat64((from + offset) | 0, true);
    if (bits !== right.getFloat64((at + offset) | 0, true) || bits === 0) break;
    if (offset === last) return true;
  }
  for (; offset < length; offset++) if (left.getUint8(from + offset) !== right.getUint8(at + offset)) return false;
  return true;
}

/** Copies a long range. Unlike `set`, `fill` is a native copy even between unaligned parts of shared memory. */
export function copyAll(source: Uint8Array, target: ArrayBufferView, at: number): void {
  if (source.length > 0) Buffer.from(target.buffer, target.byteOffset + at, source.length).fill(source);
}
