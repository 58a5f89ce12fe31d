/** A byte's place in this thread's WebAssembly memory, which is also its offset in the memory's buffer. */
export type Address = number;
type Flag = 0 | 1;

/** The functions of `packages/core/assembly`, where each is explained. */
export interface WasmExports {
  arenaStart(): Address;
  decompressSnappy(at: Address, end: Address, to: Address, size: number): Flag;
  decompressNarrowSnappy(at: Address, end: Address, to: Address, levelBytes: number, count: number): Flag;

  startRuns(state: Address, at: Address, end: Address, width: number, limit: number): void;
  runsRepeat(state: Address, value: number, count: number): Flag;
  skipRuns(state: Address, count: number): number;
  readRuns(state: Address, count: number, to: Address): number;
  pickRuns(state: Address, rows: Address, count: number, total: number, to: Address, spare: Address): number;
  readNulls(state: Address, count: number, defined: number, to: Address, spare: Address): number;
  countValues(nulls: Address, count: number, before: Address): number;
  rankRows(nulls: Address, before: Address, count: number, to: Address): void;
  pickRanks(nulls: Address, before: Address, rows: Address, count: number, to: Address): Flag;
  gather32(table: Address, rows: Address, count: number, to: Address): void;
  gather64(table: Address, rows: Address, count: number, to: Address): void;

  copyBytes(from: Address, length: number, to: Address): void;
  int32sToDoubles(from: Address, count: number, to: Address): void;
  uint32sToDoubles(from: Address, count: number, to: Address): void;
  floatsToDoubles(from: Address, count: number, to: Address): void;
  int64sToDoubles(from: Address, count: number, to: Address): Flag;
  locateStrings(base: Address, at: number, end: number, count: number, starts: Address, ends: Address): number;

  findCsvMarks(base: Address, from: number, to: number, separator: number, quote: number, positions: Address): number;

  findBytePair(at: Address, count: number, first: number, last: number, distance: number): number;

  startMd5(): void;
  updateMd5(at: Address, length: number): void;
  finishMd5(at: Address, length: number, totalLength: number, to: Address): void;

  compressLz4(at: Address, length: number, to: Address): number;
  decompressLz4(at: Address, end: Address, to: Address, size: number): Flag;

  multiplyWide(left: number, right: number, to: Address): number;
  divideWide(dividend: number, divisor: number, shift: number, to: Address): number;
}
