import { compareBytes, viewOf } from "../columns/bytes.js";
import type { Batch } from "../columns/column.js";
import { keyAt } from "../operators/sort/sort-buffer.js";
import type { SortKey } from "../plan/expression.js";
import { SortKeyEncoder } from "../rows/sort-keys.js";
import type { Partitioner } from "./encoding.js";

const PREFIX_BYTES = 6;
/** A bound need not be a whole key, and long ones would make the sample large. */
const MAX_BOUND_BYTES = 256;

export function sampleKeys(batches: Iterable<Batch>, order: readonly SortKey[]): Uint8Array[] {
  const encoder = new SortKeyEncoder(order);
  const sample: Uint8Array[] = [];
  for (const batch of batches) {
    const keys = { length: batch.length, columns: [encoder.encode(batch)] };
    for (let row = 0; row < batch.length; row++) sample.push(keyAt(keys, row, MAX_BOUND_BYTES));
  }
  return sample;
}

/** Evenly spaced, distinct keys of a sample: the inclusive upper bound of each partition but the last. */
export function chooseBounds(sample: Uint8Array[], partitions: number): Uint8Array[] {
  sample.sort(Buffer.compare);
  const bounds: Uint8Array[] = [];
  for (let index = 1; index < partitions && sample.length > 0; index++) {
    const bound = sample[Math.floor((index * sample.length) / partitions)];
    if (bounds.length === 0 || Buffer.compare(bound, bounds[bounds.length - 1]) > 0) bounds.push(bound);
  }
  return bounds;
}

/** Puts each row in the first partition whose bound is not below its sort key. */
export class RangePartitioner implements Partitioner<Batch> {
  private readonly encoder: SortKeyEncoder;
  /** The count of leading bytes that all bounds share. */
  private readonly shared: number;
  /** The bytes after those, as numbers, which decide nearly every comparison. */
  private readonly prefixes: Float64Array;

  constructor(
    readonly partitions: number,
    order: readonly SortKey[],
    private readonly bounds: readonly Uint8Array[],
  ) {
    this.encoder = new SortKeyEncoder(order);
    const [first = [], last = []] = [bounds[0], bounds.at(-1)];
    let shared = 0;
    while (shared < first.length && first[shared] === last[shared]) shared++;
    this.shared = shared;
    this.prefixes = Float64Array.from(bounds, (bound) => prefixOf(bound, shared, bound.length));
  }

  assign(batch: Batch, partitionIds: Int32Array): void {
    if (this.bounds.length === 0) {
      partitionIds.fill(0, 0, batch.length);
      return;
    }
    const { bytes, starts, ends } = this.encoder.encode(batch).pool;
    const view = viewOf(bytes);
    for (let row = 0; row < batch.length; row++)
      partitionIds[row] = this.partitionOf(bytes, view, starts[row], ends[row]);
  }

  private partitionOf(bytes: Uint8Array, view: DataView, start: number, end: number): number {
    const { bounds, prefixes, shared } = this;
    const outside = compareBytes(bytes, start, Math.min(end, start + shared), bounds[0], 0, shared);
    if (outside !== 0) return outside < 0 ? 0 : bounds.length;
    const at = start + shared;
    const prefix =
      at + PREFIX_BYTES <= end ? view.getUint32(at) * 2 ** 16 + view.getUint16(at + 4) : prefixOf(bytes, at, end);
    let low = 0;
    for (let count = bounds.length; count > 0; count >>= 1) {
      // Arithmetic in place of a branch that would be mispredicted half the time.
      low += Math.imul(+(prefix > prefixes[low + (count >> 1)]), count - (count >> 1));
    }
    for (let high = bounds.length; low < high && prefixes[low] === prefix; ) {
      const middle = (low + high) >> 1;
      if (compareBytes(bytes, start, end, bounds[middle], 0, bounds[middle].length) > 0) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

function prefixOf(bytes: Uint8Array, start: number, end: number): number {
  let prefix = 0;
  for (let at = start; at < start + PREFIX_BYTES; at++) prefix = prefix * 256 + (at < end ? bytes[at] : 0);
  return prefix;
}
