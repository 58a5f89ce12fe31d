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
  let view = views.get(bytes);
  if (!view) {
    view = viewOf(bytes);
    views.set(bytes, view);
  }
  return view;
}

export function bufferOf(bytes: ArrayBufferView): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** `copyBytes` for loops that hold views. Its moves may overlap, so that it branches little on the exact length. */
export function copyRange(source: DataView, start: number, end: number, target: DataView, at: number): void {
  const length = (end - start) | 0;
  if (length < 4) {
    for (let offset = 0; offset < length; offset++) target.setUint8(at + offset, source.getUint8(start + offset));
  } else if (length > 256) {
    copyAll(new Uint8Array(source.buffer, source.byteOffset + start, length), target, at);
  } else {
    const last = (length - 4) | 0;
    for (let offset = 0; offset < length; offset = (offset + 8) | 0) {
      const first = Math.min(offset, last);
      const second = Math.min((offset + 4) | 0, last);
      target.setInt32((at + first) | 0, source.getInt32((start + first) | 0, true), true);
      target.setInt32((at + second) | 0, source.getInt32((start + second) | 0, true), true);
    }
  }
}

/** Copies a long range. Unlike `set`, `fill` is a native copy even between unaligned parts of shared memory. */
export function copyAll(source: Uint8Array, target: ArrayBufferView, at: number): void {
  if (source.length > 0) Buffer.from(target.buffer, target.byteOffset + at, source.length).fill(source);
}
