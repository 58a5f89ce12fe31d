/**
 * Brings batches to the kernels. A kernel sees only its thread's arena, where most arrays already lie. The others, such as
 * strings that JavaScript has computed or that a broadcast table holds, are copied there for the length of a call.
 */
import { internalError } from "../../base/errors.js";
import { valuesTooLarge } from "../columns/byte-writer.js";
import { copyRange, lastingViewOf } from "../columns/bytes.js";
import { ALL_ROWS, BATCH_ROWS, type BytesColumn, type Column } from "../columns/column.js";
import { PackedColumn } from "../columns/packed-column.js";
import { DESCRIPTION_WORDS, Field, Form, Trait } from "./column-description.js";
import type { Address } from "./exports.js";
import { arena } from "./instance.js";
import { PooledBuffer } from "./pooled-buffer.js";

type Values = Uint8Array | Int32Array | Float64Array;

/** Picking out one string costs about as much as copying this many bytes together with others. */
const BYTES_PER_PICK = 128;

class KernelInputs {
  /** Counts the calls that have used these buffers, so that a caller can tell whether its own are still there. */
  turn = 0;
  private readonly buffers: PooledBuffer[] = [];
  private used = 0;
  private readonly descriptions = new PooledBuffer();
  private words = new Uint32Array(0);

  start(): this {
    this.turn++;
    this.used = 0;
    return this;
  }

  /** Room for anything else that the call needs. */
  spare(bytes: number): Address {
    return this.nextBuffer().ensure(bytes).byteOffset;
  }

  /** The address of the first `length` elements, or 0 for no array. */
  array(array: Values | null, length: number): Address {
    if (array === null) return 0;
    if (arena().holds(array)) return array.byteOffset;
    const bytes = Math.min(length, array.length) * array.BYTES_PER_ELEMENT;
    return this.nextBuffer().load(new Uint8Array(array.buffer, array.byteOffset, bytes)).byteOffset;
  }

  /** The address of one column's description. There is room for one column, or one list of them, at a time. */
  column(column: Column, length: number, traits = 0): Address {
    this.makeRoom(1, length);
    this.describe(0, column, length, traits);
    return this.descriptions.address;
  }

  columns(columns: readonly Column[], length: number, traits: readonly number[]): Address {
    this.makeRoom(traits.length, length);
    for (let index = 0; index < traits.length; index++)
      this.describe(index * DESCRIPTION_WORDS, columns[index], length, traits[index]);
    return this.descriptions.address;
  }

  release(): void {
    this.start();
    for (const buffer of this.buffers) buffer.release();
  }

  private nextBuffer(): PooledBuffer {
    if (this.used === this.buffers.length) this.buffers.push(new PooledBuffer());
    return this.buffers[this.used++];
  }

  private makeRoom(columnCount: number, length: number): void {
    if (length > BATCH_ROWS) throw internalError("A kernel was given more than a batch of rows.");
    if (columnCount * DESCRIPTION_WORDS > this.words.length)
      this.words = this.descriptions.array(Uint32Array, 2 * columnCount * DESCRIPTION_WORDS);
  }

  private describe(at: number, column: Column, length: number, traits: number): void {
    const { words } = this;
    words[at + Field.traits] = traits;
    words[at + Field.nulls] = this.array(column.nulls, length);
    words[at + Field.wide] = 0;
    if (column.layout === "bytes") {
      words[at + Field.form] = Form.bytes;
      this.describeStrings(at, column, length);
    } else if (column instanceof PackedColumn && (traits & Trait.is128Bits) === 0) {
      words[at + Field.form] = Form.packed;
      words[at + Field.values] = this.array(column.words, 2 * length);
    } else {
      words[at + Field.form] = Form[column.layout];
      words[at + Field.values] = this.array(column.values, length);
      if (column.layout === "exact") words[at + Field.wide] = this.array(column.wide, 4 * length);
    }
  }

  private describeStrings(at: number, column: BytesColumn, length: number): void {
    const { words } = this;
    const { pool, codes } = column;
    const entries = codes ? pool.starts.length : length;
    const isNear = (array: Values, bytes: number) => bytes <= length * BYTES_PER_PICK || arena().holds(array);
    if (isNear(pool.bytes, pool.bytes.length) && isNear(pool.starts, 8 * entries)) {
      words[at + Field.values] = this.array(pool.bytes, pool.bytes.length);
      words[at + Field.codes] = this.array(codes, length);
      words[at + Field.starts] = this.array(pool.starts, entries);
      words[at + Field.ends] = this.array(pool.ends, entries);
      return;
    }
    const offsets = this.nextBuffer().array(Int32Array, length + 1);
    const bytes = this.nextBuffer();
    bytes.ensure(measureRows(column, length, offsets));
    copyRows(column, length, offsets, bytes.view);
    words[at + Field.values] = bytes.address;
    words[at + Field.codes] = 0;
    words[at + Field.starts] = offsets.byteOffset;
    words[at + Field.ends] = offsets.byteOffset + 4;
  }
}

function measureRows(
  { pool: { starts, ends }, codes, nulls }: BytesColumn,
  length: number,
  offsets: Int32Array,
): number {
  const entries = codes ?? ALL_ROWS;
  let end = 0;
  offsets[0] = 0;
  for (let row = 0; row < length; row++) {
    if (nulls === null || nulls[row] === 0) end += ends[entries[row]] - starts[entries[row]];
    offsets[row + 1] = end;
  }
  if (end >= 2 ** 31) throw valuesTooLarge();
  return end;
}

function copyRows({ pool, codes }: BytesColumn, length: number, offsets: Int32Array, target: DataView): void {
  const { starts, ends } = pool;
  const [source, entries] = [lastingViewOf(pool.bytes), codes ?? ALL_ROWS];
  for (let row = 0; row < length; row++) {
    if (offsets[row + 1] > offsets[row])
      copyRange(source, starts[entries[row]], ends[entries[row]], target, offsets[row]);
  }
}

const inputs = new KernelInputs();

/** Begins a call of a kernel. What it gives lasts until this is next called. */
export function kernelInputs(): KernelInputs {
  return inputs.start();
}

/** Whether nobody has begun another call since the one of this `turn`. */
export function isTurnOf(turn: number): boolean {
  return inputs.turn === turn;
}

/** Call it when a task ends, because the copies may be large. */
export function releaseKernelInputs(): void {
  inputs.release();
}
