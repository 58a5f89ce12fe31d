/** How a column is described to the kernels. These numbers are those of `assembly/column.ts`. */
import type { DataType } from "../../base/types/data-type.js";
import { needs128Bits } from "../columns/column.js";

export const DESCRIPTION_WORDS = 8;

/** The positions of a description's words. */
export const Field = { form: 0, traits: 1, nulls: 2, values: 3, wide: 4, codes: 5, starts: 6, ends: 7 } as const;

export const Form = { int: 0, float: 1, exact: 2, packed: 3, bytes: 4 } as const;

export const Trait = {
  /** The type is a decimal that may need more than 64 bits. */
  is128Bits: 1,
  /** In a hash table, null is a key like any other. */
  nullsMatch: 2,
  /** In a sort. */
  descends: 4,
  nullsFirst: 8,
  /** The bytes are a nested value, which already sorts as it should and is no prefix of another. */
  isOrdered: 16,
  /** The row decoder sets these two, to say what it has met. */
  hasNulls: 32,
  hasWide: 64,
} as const;

export function traitsOfType(type: DataType): number {
  return needs128Bits(type) ? Trait.is128Bits : 0;
}
