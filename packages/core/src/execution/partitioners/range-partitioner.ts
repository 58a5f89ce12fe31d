import type { SortKey } from "../../base/plan/expression.js";
import { compareRanges, viewOf } from "../../data/columns/bytes.js";
import type { Batch, BytePool } from "../../data/columns/column.js";
import type { KernelContext } from "../../expression/codegen/emitter.js";
import type { Partitioner } from "../../shuffle/encoding.js";
import { keyAt } from "../operators/sort/sort-buffer.js";
import { SortKeyEncoder } from "../rows/sort-keys.js";

const PREFIX_BYTES = 6;
const STEPS_PER_BOUND = 32;
/** A bound need not be a whole key, and long ones would make the sample large. */
export const MAX_BOUND_BYTES = 256;

export function sampleKeys(kernels: KernelContext, batches: Iterable<Batch>, order: readonly SortKey[]): Uint8Array[] {
  const encoder = new SortKeyEncoder(kernels, order);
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
  private readonly bounds: DataView[];
  /** The count of leading bytes that all bounds share. */
  private readonly shared: number;
  /**
   * The next few bytes of each bound, as a number. Comparing these decides nearly every comparison without reading
   * whole keys.
   */
  private readonly prefixes: Float64Array;
  /**
   * Shortens the binary search. The span of the prefixes is cut into equal intervals, and this counts the prefixes
   * below each.
   */
  private readonly guide: Int32Array;
  private readonly stepsPerUnit: number;

  constructor(
    kernels: KernelContext,
    readonly partitions: number,
    order: readonly SortKey[],
    bounds: readonly Uint8Array[],
  ) {
    this.encoder = new SortKeyEncoder(kernels, order);
    this.bounds = bounds.map(viewOf);
    const [first = [], last = []] = [bounds[0], bounds.at(-1)];
    let shared = 0;
    while (shared < first.length && first[shared] === last[shared]) shared++;
    this.shared = shared;
    const prefixes = this.bounds.map((bound) => prefixOf(bound, shared, bound.byteLength));
    this.prefixes = Float64Array.from(prefixes);
    this.guide = new Int32Array(STEPS_PER_BOUND * bounds.length + 2);
    this.stepsPerUnit = (this.guide.length - 2) / (prefixes[prefixes.length - 1] - prefixes[0] + 1);
    for (const prefix of prefixes) this.guide[this.stepOf(prefix) + 1]++;
    for (let step = 1; step < this.guide.length; step++) this.guide[step] += this.guide[step - 1];
  }

  assign(batch: Batch, partitionIds: Int32Array): void {
    if (this.bounds.length === 0) partitionIds.fill(0, 0, batch.length);
    else this.assignEncoded(this.encoder.encode(batch).pool, batch.length, partitionIds);
  }

  /** For keys that are already bytes which compare as the bounds do. There must be at least one bound. */
  assignEncoded({ bytes, starts, ends }: BytePool, count: number, partitionIds: Int32Array): void {
    const view = viewOf(bytes);
    for (let row = 0; row < count; row++) partitionIds[row] = this.partitionOf(view, starts[row], ends[row]);
  }

  /**
   * Which entry of `guide` a prefix falls in. Rounding may blur the borders, but a greater prefix never gets a lower
   * entry.
   */
  private stepOf(prefix: number): number {
    return Math.min(this.guide.length - 2, Math.max(0, (prefix - this.prefixes[0]) * this.stepsPerUnit)) | 0;
  }

  private partitionOf(view: DataView, start: number, end: number): number {
    const { bounds, prefixes, shared, guide } = this;
    const outside = compareRanges(view, start, Math.min(end, start + shared), bounds[0], 0, shared);
    if (outside !== 0) return outside < 0 ? 0 : bounds.length;
    const prefix = prefixOf(view, start + shared, end);
    const step = this.stepOf(prefix);
    let low = guide[step];
    for (let high = guide[step + 1]; low < high; ) {
      const middle = (low + high) >> 1;
      const isAbove =
        prefix === prefixes[middle]
          ? compareRanges(view, start, end, bounds[middle], 0, bounds[middle].byteLength) > 0
          : prefix > prefixes[middle];
      if (isAbove) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

function prefixOf(view: DataView, start: number, end: number): number {
  if (start + PREFIX_BYTES <= end) return view.getUint32(start) * 2 ** 16 + view.getUint16(start + 4);
  let prefix = 0;
  for (let at = start; at < start + PREFIX_BYTES; at++) prefix = prefix * 256 + (at < end ? view.getUint8(at) : 0);
  return prefix;
}
