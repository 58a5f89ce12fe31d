import { NEVER } from "../codegen/emitter.js";
import { Kernel } from "../codegen/kernel.js";
import type { Batch } from "../columns/column.js";
import type { ValueRange } from "../columns/value-range.js";
import type { Reservation } from "../memory/task-memory.js";

/** Room for values beyond those seen, as a multiple of their range. The first that fits is used. */
const HEADROOMS = [3, 1, 0.25];

interface Grid {
  /** By cell: an id plus 1, or 0. */
  cells: Int32Array;
  /** By key: its least value, and how many values it has room for. One more place is for null. */
  readonly bases: Float64Array;
  readonly spans: Float64Array;
  size: number;
}

/** Numbers keys of integers that lie close together, as a `KeyTable` does, in a grid with a cell for each possible key. */
export class DirectIndex {
  private readonly grid: Grid;
  private readonly kernel = new Kernel<[Grid, Int32Array, Int32Array], number>(
    "insertInGrid(grid, ids, newRows)",
    (code) => {
      const [cells, firstId] = [code.hoist("grid.cells"), code.hoist("grid.size | 0")];
      code.line("let added = 0;");
      code.forEachRow(() => {
        const cell = code.sample.reduce((outer, _, ordinal) => {
          const [base, span] = ["bases", "spans"].map((array) => code.hoist(`+grid.${array}[${ordinal}]`));
          const offset = code.constant(`${code.member(ordinal, "values")}[row] - ${base}`);
          const isNull = code.isNullAt(ordinal);
          code.line(`if (!${isNull} && !(${offset} >= 0 && ${offset} < ${span})) return -1;`);
          const place = isNull === NEVER ? offset : `${isNull} ? ${span} : ${offset}`;
          return `(Math.imul(${outer}, ${code.hoist(`(${span} + 1) | 0`)}) + ((${place}) | 0)) | 0`;
        }, "0");
        code.line(`const cell = ${cell}, known = ${cells}[cell], isNew = (known - 1) >> 31;`);
        code.line("newRows[added] = row; added = (added - isNew) | 0;");
        code.line(`const id = known | ((${firstId} + added) & isNew); ${cells}[cell] = id; ids[row] = (id - 1) | 0;`);
      });
      code.line("return added;");
    },
    "",
  );

  constructor(
    keyCount: number,
    private readonly memory: Reservation,
  ) {
    this.grid = {
      cells: new Int32Array(0),
      bases: new Float64Array(keyCount),
      spans: new Float64Array(keyCount),
      size: 0,
    };
  }

  /** Starts an empty grid around these ranges. False when that takes more than `maxCells`. */
  open(ranges: readonly ValueRange[], maxCells: number): boolean {
    const { grid } = this;
    for (const headroom of HEADROOMS) {
      let cells = 1;
      for (let key = 0; key < ranges.length; key++) {
        const { min, max } = ranges[key].min > ranges[key].max ? { min: 0, max: 0 } : ranges[key];
        // Past 2^52 the grid's own bounds could be rounded.
        if (!(Math.max(-min, max) < 2 ** 52)) return false;
        const margin = Math.ceil(((max - min + 1) * headroom) / 2);
        grid.bases[key] = min >= 0 ? Math.max(0, min - margin) : min - margin;
        grid.spans[key] = max + margin + 1 - grid.bases[key];
        cells *= grid.spans[key] + 1;
      }
      if (cells > maxCells) continue;
      grid.cells = this.memory.zeroed(Int32Array, cells);
      grid.size = 0;
      return true;
    }
    return false;
  }

  close(): void {
    this.memory.free(this.grid.cells);
  }

  /** As `KeyTable.insertInterned`; -1 when a key lies outside the grid, which must then be closed. */
  insert(keys: Batch, ids: Int32Array, newRows: Int32Array): number {
    const added = this.kernel.run(keys, this.grid, ids, newRows);
    this.grid.size += added;
    return added;
  }
}
