import { FRAME_BYTES, type Frame } from "./encoding.js";

export interface PartitionFrame extends Frame {
  readonly partition: number;
}

/** A counting sort by partition id: count every record, then place every record, and each lands in its final position. */
export class RunLayout {
  bytes = 0;
  /** While counting, each partition's size; while placing, its next position. */
  private readonly next: Int32Array;
  private readonly frameStarts: Int32Array;
  private readonly frameRows: Int32Array;
  private readonly cuts: { partition: number; start: number; end: number; rows: number }[] = [];

  constructor(partitions: number) {
    this.next = new Int32Array(partitions);
    this.frameStarts = new Int32Array(partitions);
    this.frameRows = new Int32Array(partitions);
  }

  count(partitionIds: Int32Array, sizes: Int32Array, length: number): void {
    const { next } = this;
    let bytes = 0;
    for (let record = 0; record < length; record++) {
      next[partitionIds[record]] += sizes[record];
      bytes += sizes[record];
    }
    this.bytes += bytes;
  }

  startPlacing(): void {
    for (let partition = 0, start = 0; partition < this.next.length; partition++) {
      const size = this.next[partition];
      this.next[partition] = start;
      this.frameStarts[partition] = start;
      start += size;
    }
  }

  place(partitionIds: Int32Array, sizes: Int32Array, length: number, positions: Int32Array): void {
    const { next, frameStarts, frameRows } = this;
    for (let record = 0; record < length; record++) {
      const partition = partitionIds[record];
      const position = next[partition];
      if (position - frameStarts[partition] >= FRAME_BYTES) this.cut(partition);
      positions[record] = position;
      next[partition] = position + sizes[record];
      frameRows[partition]++;
    }
  }

  /** The run's frames in partition order, once its records are written at their positions. */
  frames(run: Uint8Array): PartitionFrame[] {
    for (const [partition, rows] of this.frameRows.entries()) if (rows > 0) this.cut(partition);
    return this.cuts
      .sort((left, right) => left.start - right.start)
      .map(({ partition, start, end, rows }) => ({ partition, payload: run.subarray(start, end), rows }));
  }

  private cut(partition: number): void {
    const end = this.next[partition];
    this.cuts.push({ partition, start: this.frameStarts[partition], end, rows: this.frameRows[partition] });
    this.frameStarts[partition] = end;
    this.frameRows[partition] = 0;
  }
}
