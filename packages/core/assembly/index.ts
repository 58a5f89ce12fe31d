/**
 * The fixed inner loops, in AssemblyScript. They take addresses in the calling thread's arena. They may write up to 64
 * bytes past the end of any buffer, and read a little further. They report damaged input by their result, and never trap.
 * `src/data/wasm/exports.ts` declares them for TypeScript.
 */

export { addDeltas, unpack } from "./bit-packing";
export { findCsvMarks } from "./csv-marks";
export { decodeRows } from "./decode-rows";
export { recall, remember } from "./dictionary-memo";
export { encodeRows, measureRows } from "./encode-rows";
export { clearBytes, fillWords, moveBytes } from "./fill";
export { clampPositions, findSpans, sumFrames } from "./frames";
export { gather8, gather32, gather64 } from "./gather";
export { locateInGrid, numberCells } from "./grid";
export { intern, internerSize, openInterner, rehashInterner } from "./interner";
export { numberKeys, openKeyTable, rehashKeys, takeKeys, takeSingleKeys } from "./key-table";
export { countValues, pickRanks, readNulls, spreadValues } from "./levels";
export { compressLz4, decompressLz4 } from "./lz4";
export { finishMd5, startMd5, updateMd5 } from "./md5";
export {
  divideHashes,
  finishMurmur3,
  hashColumn,
  murmur3Decimal,
  murmur3Int,
  murmur3Long,
  updateMurmur3,
} from "./murmur3";
export { decompressNarrowSnappy } from "./narrow-snappy";
export { numberInRange, widenRange } from "./offsets";
export {
  bigEndiansToDoubles,
  copyBytes,
  floatsToDoubles,
  int32sToDoubles,
  int64sToDoubles,
  locateFixed,
  locateStrings,
  uint32sToDoubles,
} from "./plain";
export { continueSort, startSort } from "./radix-sort";
export { pickRuns, readRuns, runsRepeat, skipRuns, startRuns } from "./runs";
export { findBytePair } from "./search";
export { addToBitmap, addToBloom, selectInBitmap, selectInBloom, selectRange } from "./select";
export { decompressSnappy } from "./snappy";
export { encodeSortKeys, markChanges, selectKeysBelow } from "./sort-keys";
export { measureStrings, packStrings } from "./strings";
export { addRows, countRows, fillSlots, keepExtremes, prefetchGroups, readTotals } from "./totals";
export { divideWide, multiplyWide } from "./wide-arithmetic";
export { currentXxh64, finishXxh64, rankXxh64, seedXxh64, updateXxh64, xxh64Int, xxh64Long } from "./xxh64";

/** The first address after the kernels' own tables. */
export function arenaStart(): usize {
  return __heap_base;
}
