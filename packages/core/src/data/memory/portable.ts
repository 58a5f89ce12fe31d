/**
 * Moves plain data that holds typed arrays, such as a hash table, from one thread to the others through the pool.
 *
 * V8 keeps only 32 bits of a typed array's offset when it copies a message, which silently moves an array that lies
 * past 4 GiB in the pool. So arrays in the pool travel between threads as plain descriptions.
 */
import { copyAll } from "../columns/bytes.js";
import { aligned } from "../wasm/arena.js";
import type { Extent, PagePool } from "./page-pool.js";
import type { Reservation, TaskMemory } from "./task-memory.js";

const ARRAY_TYPES = [Uint8Array, Int32Array, Float64Array] as const;

interface PoolArray {
  readonly poolOffset: number;
  readonly length: number;
  /** A position in `ARRAY_TYPES`. */
  readonly arrayType: number;
}

function mapObjects(value: unknown, replace: (object: object) => object | undefined): unknown {
  if (typeof value !== "object" || value === null) return value;
  const replaced = replace(value);
  if (replaced || ArrayBuffer.isView(value)) return replaced ?? value;
  if (Array.isArray(value)) return value.map((item) => mapObjects(item, replace));
  const copy: Record<string, unknown> = { ...value };
  for (const key in copy) copy[key] = mapObjects(copy[key], replace);
  return copy;
}

type SharedArray = InstanceType<(typeof ARRAY_TYPES)[number]>;

function mapArrays<Data>(data: Data, replace: (array: SharedArray) => object): Data {
  return mapObjects(data, (object) =>
    ArrayBuffer.isView(object) ? replace(object as SharedArray) : undefined,
  ) as Data;
}

const arrayTypeOf = (array: SharedArray) => ARRAY_TYPES.findIndex((Type) => array instanceof Type);

export function arrayBytesOf(data: unknown): number {
  let bytes = 0;
  mapArrays(data, (array) => {
    bytes += aligned(array.byteLength);
    return array;
  });
  return bytes;
}

/** Copies the arrays one after another to `target`, and replaces each with what `describe` makes of its copy's offset. */
function packArrays<Data>(
  data: Data,
  target: Uint8Array,
  describe: (array: SharedArray, offset: number) => object,
): Data {
  let next = 0;
  return mapArrays(data, (array) => {
    const at = next;
    copyAll(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), target, at);
    next += aligned(array.byteLength);
    return describe(array, target.byteOffset + at);
  });
}

/**
 * Copies the data's arrays to stored pages, which the caller must release. The copy is safe to send, and its arrays cannot
 * be used until `reattachArrays`. Undefined when the budget has no room.
 */
export function storeArrays<Data>(data: Data, memory: TaskMemory): { data: Data; extent: Extent } | undefined {
  const extent = memory.claimShared(arrayBytesOf(data));
  if (!extent) return undefined;
  const target = new Uint8Array(memory.pool.shared.buffer, extent.offset, extent.bytes);
  const describe = (array: SharedArray, poolOffset: number): PoolArray => ({
    poolOffset,
    length: array.length,
    arrayType: arrayTypeOf(array),
  });
  return { data: packArrays(data, target, describe), extent };
}

function arrayAt(buffer: ArrayBufferLike, arrayType: number, offset: number, length: number): object {
  const Type: new (buffer: ArrayBufferLike, offset: number, length: number) => object = ARRAY_TYPES[arrayType];
  return new Type(buffer, offset, length);
}

export function reattachArrays<Data>(data: Data, pool: PagePool): Data {
  return mapObjects(data, (object) => {
    if (!("poolOffset" in object)) return undefined;
    const { poolOffset, length, arrayType } = object as PoolArray;
    return arrayAt(pool.shared.buffer, arrayType, poolOffset, length);
  }) as Data;
}

/** A copy whose arrays lie in this thread's working memory, where the kernels can read them. */
export function ownArrays<Data>(data: Data, memory: Reservation): Data {
  const target = memory.allocate(Uint8Array, arrayBytesOf(data));
  return packArrays(data, target, (array, offset) => arrayAt(target.buffer, arrayTypeOf(array), offset, array.length));
}
