/** The readers of ORC's commonest numbers. They are classes, so that V8 can inline them in the loops of `fillers.ts`. */
import type { DataType } from "../../../base/types/data-type.js";
import type { Exact, Value } from "../../../base/types/value.js";
import { rebaseLegacyDays } from "../../../data/time/legacy-calendar.js";
import { rangeOf, shiftDigits, within } from "../../../data/values/exact.js";
import { type IntegerRuns, unzigzag } from "./runs.js";
import type { Stream } from "./stream.js";
import { checkedCount } from "./strings.js";

const MAX_SCALE = 100;

export class SmallIntegers {
  private readonly least: Exact;
  private readonly greatest: Exact;

  constructor(
    private readonly runs: IntegerRuns,
    private readonly kind: "smallint" | "int" | "date",
    private readonly isJulian: boolean,
  ) {
    const range = rangeOf({ kind: kind === "date" ? "int" : kind });
    this.least = range.least;
    this.greatest = range.greatest;
  }

  next(): number {
    const value = this.runs.next();
    if (typeof value !== "number" || value < this.least || value > this.greatest)
      throw new Error(`${value} is too large for a column of the type ${this.kind}`);
    return this.isJulian ? rebaseLegacyDays(value) : value;
  }
}

export class Floats {
  constructor(
    private readonly data: Stream,
    private readonly width: 4 | 8,
  ) {}

  next(): number {
    const { data, width } = this;
    const at = data.take(width);
    return width === 4 ? data.view.getFloat32(at, true) : data.view.getFloat64(at, true);
  }
}

/** Each value has a scale of its own, as writers leave off trailing zeros. */
export class Decimals {
  private readonly scale: number;

  constructor(
    private readonly type: DataType,
    private readonly data: Stream,
    private readonly scales: IntegerRuns,
  ) {
    this.scale = type.kind === "decimal" ? type.scale : 0;
  }

  next(): Value {
    const digits = unzigzag(this.data.varint());
    const scale = Number(this.scales.next());
    checkedCount(Math.abs(scale), MAX_SCALE, "the scale of a decimal");
    return within(this.type, scale === this.scale ? digits : shiftDigits(digits, this.scale - scale));
  }
}
