import type { FastPaths } from "../../base/fast-paths.js";
import type { DataType } from "../../base/types/data-type.js";
import {
  bytePool,
  bytesColumn,
  type Column,
  exactColumn,
  floatColumn,
  intColumn,
  layoutOf,
  needs128Bits,
} from "../../data/columns/column.js";
import { PackedColumn, Unpacker, unpacked } from "../../data/columns/packed-column.js";
import { aligned, SLACK } from "../../data/wasm/arena.js";
import { Field, Form, Trait } from "../../data/wasm/column-description.js";
import type { Address } from "../../data/wasm/exports.js";
import { wasm } from "../../data/wasm/instance.js";
import { kernelInputs } from "../../data/wasm/kernel-inputs.js";

/** What a value takes. A long decimal has a double, and room for 16 bytes in case it is wide. */
const VALUE_BYTES = { int: 4, float: 8, packed: 8, bytes: 8, exact: 24 } as const;

function formOf(type: DataType): keyof typeof Form {
  const layout = layoutOf(type);
  return layout === "exact" && !needs128Bits(type) ? "packed" : layout;
}

/** The arrays into which the row decoder puts one column. */
export class DecodedColumn {
  private readonly form: keyof typeof Form;
  private readonly nulls: Uint8Array;
  /** Ints, the starts of strings, or the two words of each 64-bit integer. */
  private readonly ints: Int32Array;
  /** The ends of strings, or the words of wide decimals. */
  private readonly more: Int32Array;
  private readonly doubles: Float64Array;
  /** Set once a 64-bit column has had a value past 2^53. From then on its batches stay packed. */
  private unpacker: Unpacker | undefined;

  static bytesFor(type: DataType, rows: number): number {
    return aligned(rows * (VALUE_BYTES[formOf(type)] + 1)) + 2 * SLACK;
  }

  /**
   * @param description Where the kernel looks for the arrays, and says what it has met.
   * @param place Starts a piece of the arena that has `bytesFor` these rows.
   */
  constructor(
    type: DataType,
    rows: number,
    private readonly description: Uint32Array,
    { buffer, address }: { buffer: ArrayBufferLike; address: Address },
    private readonly fastPaths: FastPaths,
  ) {
    const form = formOf(type);
    const more = address + (form === "bytes" ? 4 : 8) * rows;
    this.form = form;
    this.ints = new Int32Array(buffer, address, form === "packed" ? 2 * rows : rows);
    this.more =
      form === "bytes" || form === "exact"
        ? new Int32Array(buffer, more, form === "bytes" ? rows : 4 * rows)
        : this.ints;
    this.doubles = new Float64Array(buffer, address, form === "int" ? 0 : rows);
    this.nulls = new Uint8Array(buffer, address + VALUE_BYTES[form] * rows + SLACK, rows);
    description[Field.form] = Form[form];
    description[Field.traits] = Trait.hasNulls;
    description[Field.nulls] = this.nulls.byteOffset;
    description[Field.values] = description[Field.starts] = address;
    description[Field.wide] = description[Field.ends] = more;
  }

  reset(): void {
    const { description, nulls } = this;
    if (description[Field.traits] & Trait.hasNulls) wasm().clearBytes(nulls.byteOffset, nulls.length);
    description[Field.traits] = 0;
  }

  /** @param bytes What the strings lie in. */
  finish(length: number, bytes: Buffer): Column {
    const traits = this.description[Field.traits];
    const nulls = traits & Trait.hasNulls ? this.nulls : null;
    switch (this.form) {
      case "int":
        return intColumn(this.ints, nulls);
      case "float":
        return floatColumn(this.doubles, nulls);
      case "exact":
        return exactColumn(this.doubles, traits & Trait.hasWide ? this.more : null, nulls);
      case "bytes":
        return bytesColumn(bytePool(bytes, this.ints, this.more), null, nulls);
      case "packed":
        return this.finishInt64s(length, nulls);
    }
  }

  private finishInt64s(length: number, nulls: Uint8Array | null): Column {
    const { ints, doubles } = this;
    if (!this.unpacker) {
      const converted = kernelInputs().spare(8 * length);
      if (wasm().int64sToDoubles(ints.byteOffset, length, converted)) {
        wasm().moveBytes(converted, 8 * length, doubles.byteOffset);
        return exactColumn(doubles, null, nulls);
      }
    }
    this.unpacker ??= new Unpacker();
    const packed = new PackedColumn(ints, length, nulls, this.unpacker);
    return this.fastPaths.take("packed-column") ? packed : unpacked(packed);
  }
}
