/** The steps of Spark's XXH64, each of which changes the hash in progress. The arithmetic is in `assembly/xxh64.ts`. */
import { wasm } from "../../data/wasm/instance.js";
import { REACH_BYTES, reach } from "../../data/wasm/reach.js";

const SPARKS_SEED = 42;

export function startHash(): void {
  wasm().seedXxh64(SPARKS_SEED);
}

export function hashInt(word: number): void {
  wasm().xxh64Int(word);
}

export function hashLong(low: number, high: number): void {
  wasm().xxh64Long(low, high);
}

export function hashRange(bytes: Uint8Array, start: number, end: number): void {
  let at = start;
  for (; end - at > REACH_BYTES; at += REACH_BYTES)
    wasm().updateXxh64(reach(bytes, at, at + REACH_BYTES), REACH_BYTES, at - start);
  wasm().finishXxh64(reach(bytes, at, end), end - at, at - start);
}
