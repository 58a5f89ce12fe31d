import type { FastPaths } from "../../base/fast-paths.js";
import { BIGINT, BINARY, type DataType, DOUBLE, decimal, INT } from "../../base/types/data-type.js";
import { layoutOf, needs128Bits } from "../../data/columns/column.js";
import { Traffic } from "../../expression/codegen/traffic.js";

/** One type for each way in which a value is stored in a row. */
export const STORED_TYPES: readonly DataType[] = [INT, BIGINT, BINARY, DOUBLE, decimal(38, 0)];

const STORAGE_OF_LAYOUT = { int: 0, exact: 1, bytes: 2, float: 3 };

/** The position in `STORED_TYPES` of the type that is stored as this one is. */
function storageOf(type: DataType): number {
  return needs128Bits(type) ? STORED_TYPES.length - 1 : STORAGE_OF_LAYOUT[layoutOf(type)];
}

/** The rows that a thread encodes or decodes, counted together for all lists of types that are stored alike. */
export class RowTraffic extends Traffic {
  readonly storages: Int32Array;

  constructor(direction: "encode" | "decode", types: readonly DataType[], fastPaths: FastPaths, expectedRows?: number) {
    const storages = types.map(storageOf);
    super(direction + storages.join(""), types.length, fastPaths, expectedRows);
    this.storages = new Int32Array(storages);
  }
}
