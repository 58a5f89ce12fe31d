import type { Expr } from "../../base/plan/expression.js";
import type { DataType } from "../../base/types/data-type.js";
import { BATCH_ROWS, type Batch } from "../../data/columns/column.js";
import type { Reservation } from "../../data/memory/task-memory.js";
import type { Frame } from "../../shuffle/encoding.js";
import { PartitionBuffers } from "../../shuffle/partition-buffers.js";
import { FIRST_PARTITION } from "../../shuffle/sequence-writer.js";
import { SpillFile } from "../../shuffle/spill-file.js";
import { HashPartitioner } from "../partitioners/hash-partitioner.js";
import { decodeRows } from "../rows/row-decoder.js";
import { RowEncoding } from "../rows/row-encoding.js";
import type { OperatorIo } from "./context.js";

const BUFFER_BYTES = 2 ** 16;

/** Rows on disk in numbered sections, each of which can be read any number of times. */
abstract class RowSpill {
  protected readonly file: SpillFile;
  protected readonly memory: Reservation;

  constructor(
    protected readonly io: OperatorIo,
    protected readonly types: readonly DataType[],
  ) {
    this.file = new SpillFile(io);
    this.memory = io.memory.reserve("spill buffer");
  }

  /** Cuts the rows into the same batches on every call, so a caller may keep notes by batch between readings. */
  read(section: number): Iterable<Batch> {
    return decodeRows(this.io.kernels, this.types, this.file.frames(section));
  }

  discard(): void {
    this.file.discard();
    this.memory.release();
  }
}

/** A spill in which each section is written whole and keeps its rows in order, such as a sorted run. */
export class RunSpill extends RowSpill {
  private sections = 0;

  /** Returns the new section's number. */
  write(batches: Iterable<Batch>): number {
    const section = this.sections++;
    const encoding = new RowEncoding(this.types);
    const buffer = new PartitionBuffers(encoding, 1, BUFFER_BYTES, this.memory, (_, frame) =>
      this.file.add(section, frame),
    );
    for (const batch of batches) buffer.add(batch, FIRST_PARTITION);
    const rest = buffer.take(0);
    if (rest) this.file.add(section, rest);
    this.memory.release();
    return section;
  }
}

export const SPILL_BUCKETS = 16;

/**
 * A spill that divides rows into buckets by the hash of their keys, with one section for each bucket. Each `depth` uses
 * another hash, so that a bucket which is still too large can be divided again.
 */
export class HashSpill extends RowSpill {
  readonly rows = new Float64Array(SPILL_BUCKETS);
  private readonly partitioner: HashPartitioner;
  private readonly buffers: PartitionBuffers<Batch>;
  private readonly partitionIds = new Int32Array(BATCH_ROWS);

  constructor(io: OperatorIo, types: readonly DataType[], keys: readonly Expr[], depth: number) {
    super(io, types);
    this.partitioner = new HashPartitioner(this.io.kernels, SPILL_BUCKETS, keys, { seed: 1000 + depth });
    this.buffers = new PartitionBuffers(
      new RowEncoding(types),
      SPILL_BUCKETS,
      BUFFER_BYTES / 2,
      this.memory,
      (section, frame) => this.store(section, frame),
    );
  }

  add(batches: Iterable<Batch>): void {
    for (const batch of batches) {
      this.partitioner.assign(batch, this.partitionIds);
      this.buffers.add(batch, this.partitionIds);
    }
  }

  /** Writes out the rows that are still buffered. Call it once, before reading. */
  finish(): void {
    for (let section = 0; section < SPILL_BUCKETS; section++) {
      const rest = this.buffers.take(section);
      if (rest) this.store(section, rest);
    }
    this.memory.release();
  }

  private store(section: number, frame: Frame): void {
    this.rows[section] += frame.rows;
    this.file.add(section, frame);
  }
}
