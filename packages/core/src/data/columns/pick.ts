/**
 * Each of these copies the chosen elements of `source` to consecutive ones of `target`, from `at`. A kernel does it where
 * it can reach both arrays. The loops here are for the others, such as a broadcast table that is too large to copy.
 */
import { arena, wasm } from "../wasm/instance.js";
import { kernelInputs } from "../wasm/kernel-inputs.js";
import { rowLoop } from "./unroll.js";

type Picker<Values> = (count: number, source: Values, rows: Int32Array, target: Values, at: number) => number;

function picker<Values extends ArrayBufferView>(
  kernel: "gather8" | "gather32" | "gather64",
  bytesPerValue: number,
  body: string,
): Picker<Values> {
  const loop = rowLoop<[Values, Int32Array, Values, number]>(`${kernel}(source, rows, target, at)`, body);
  return (count, source, rows, target, at) => {
    if (!arena().holds(source) || !arena().holds(target)) return loop(count, source, rows, target, at);
    const list = kernelInputs().array(rows, count);
    return wasm()[kernel](source.byteOffset, list, count, target.byteOffset + at * bytesPerValue) ?? 0;
  };
}

const PICK = "target[(at + row) | 0] = source[rows[row]];";

export const pickInts = picker<Int32Array>("gather32", 4, PICK);
export const pickFloats = picker<Float64Array>("gather64", 8, PICK);

/** Gives 1 if any of the rows is null. */
export const pickNulls = picker<Uint8Array>("gather8", 1, `count |= ${PICK}`);

/** For the two words of each row of a packed column. */
export const pickPacked = picker<Int32Array>(
  "gather64",
  8,
  "const from = rows[row] << 1, to = (at + row) << 1; target[to] = source[from]; target[to | 1] = source[from | 1];",
);
