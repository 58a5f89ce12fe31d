import type { Batch } from "../../data/columns/column.js";
import { isNarrow } from "../../data/columns/packed-column.js";
import type { ValueRange } from "../../data/columns/value-range.js";
import type { Reservation } from "../../data/memory/task-memory.js";
import { addressOf, wasm } from "../../data/wasm/instance.js";
import { kernelInputs } from "../../data/wasm/kernel-inputs.js";

/** Room for values beyond those seen, as a multiple of their range. The first that fits is used. */
const HEADROOMS = [3, 1, 0.25];

const NO_CELLS = new Int32Array(0);

/** Numbers keys of integers that lie close together, as a `KeyTable` does, in a grid with a cell for each possible key. */
export class DirectIndex {
  /** By cell: an id plus 1, or 0. */
  private cells: Int32Array = NO_CELLS;
  /** By key: its least value, and how many values it has room for. One more place is for null. */
  private readonly bases: Float64Array;
  private readonly spans: Float64Array;
  private size = 0;

  constructor(
    keyCount: number,
    private readonly memory: Reservation,
  ) {
    this.bases = new Float64Array(keyCount);
    this.spans = new Float64Array(keyCount);
  }

  /** Starts an empty grid around these ranges. False when that takes more than `maxCells`. */
  open(ranges: readonly ValueRange[], maxCells: number): boolean {
    const { bases, spans } = this;
    for (const headroom of HEADROOMS) {
      let cells = 1;
      for (let key = 0; key < ranges.length; key++) {
        const { min, max } = ranges[key].min > ranges[key].max ? { min: 0, max: 0 } : ranges[key];
        // Past 2^52 the grid's own bounds could be rounded.
        if (!(Math.max(-min, max) < 2 ** 52)) return false;
        const margin = Math.ceil(((max - min + 1) * headroom) / 2);
        bases[key] = min >= 0 ? Math.max(0, min - margin) : min - margin;
        spans[key] = max + margin + 1 - bases[key];
        cells *= spans[key] + 1;
      }
      if (cells > maxCells) continue;
      this.cells = this.memory.zeroed(Int32Array, cells);
      this.size = 0;
      return true;
    }
    return false;
  }

  close(): void {
    this.memory.free(this.cells);
  }

  /** As `KeyTable.insertInterned`; -1 when a key lies outside the grid, which must then be closed. */
  insert({ columns, length }: Batch, ids: Int32Array, newRows: Int32Array): number {
    const places = addressOf(ids);
    for (let key = 0; key < columns.length; key++) {
      if (!isNarrow(columns[key])) return -1;
      const column = kernelInputs().column(columns[key], length);
      if (!wasm().locateInGrid(column, length, this.bases[key], this.spans[key], +(key === 0), places)) return -1;
    }
    const added = wasm().numberCells(this.cells.byteOffset, length, this.size, places, addressOf(newRows));
    this.size += added;
    return added;
  }
}
