/**
 * The fixed inner loops, in AssemblyScript. They take addresses in the calling thread's arena, and may read or write up
 * to 64 bytes past the end of any buffer. They report damaged input by their result, and never trap.
 * `src/data/wasm/exports.ts` declares them for TypeScript.
 */

export { findCsvMarks } from "./csv-marks";
export { gather32, gather64 } from "./gather";
export { countValues, pickRanks, rankRows, readNulls } from "./levels";
export { compressLz4, decompressLz4 } from "./lz4";
export { finishMd5, startMd5, updateMd5 } from "./md5";
export { decompressNarrowSnappy } from "./narrow-snappy";
export { copyBytes, floatsToDoubles, int32sToDoubles, int64sToDoubles, locateStrings, uint32sToDoubles } from "./plain";
export { pickRuns, readRuns, runsRepeat, skipRuns, startRuns } from "./runs";
export { findBytePair } from "./search";
export { decompressSnappy } from "./snappy";
export { divideWide, multiplyWide } from "./wide-arithmetic";

/** The first address after the kernels' own tables. */
export function arenaStart(): usize {
  return __heap_base;
}
