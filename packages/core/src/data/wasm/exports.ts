/** A byte's place in this thread's WebAssembly memory, which is also its offset in the memory's buffer. */
export type Address = number;
type Flag = 0 | 1;

/** The functions of `packages/core/assembly`, where each is explained. */
export interface WasmExports {
  arenaStart(): Address;
  decompressSnappy(at: Address, end: Address, to: Address, size: number): Flag;
  decompressNarrowSnappy(at: Address, end: Address, to: Address, levelBytes: number, count: number): Flag;

  unpack(at: Address, width: number, first: number, count: number, to: Address): number;
  addDeltas(
    at: Address,
    width: number,
    count: number,
    leastLow: number,
    leastHigh: number,
    to: Address,
    size: number,
  ): void;
  startRuns(state: Address, at: Address, end: Address, width: number, limit: number): void;
  runsRepeat(state: Address, value: number, count: number): Flag;
  skipRuns(state: Address, count: number): number;
  readRuns(state: Address, count: number, table: Address, to: Address): number;
  pickRuns(state: Address, rows: Address, count: number, total: number, to: Address, spare: Address): number;
  readNulls(state: Address, count: number, defined: number, to: Address, spare: Address): number;
  countValues(nulls: Address, count: number, before: Address): number;
  spreadValues(values: Address, width: number, nulls: Address, count: number, defined: number): void;
  pickRanks(nulls: Address, before: Address, rows: Address, count: number, to: Address): Flag;
  gather8(table: Address, rows: Address, count: number, to: Address): Flag;
  gather32(table: Address, rows: Address, count: number, to: Address): void;
  gather64(table: Address, rows: Address, count: number, to: Address): void;

  copyBytes(from: Address, length: number, to: Address): void;
  int32sToDoubles(from: Address, count: number, to: Address): void;
  uint32sToDoubles(from: Address, count: number, to: Address): void;
  floatsToDoubles(from: Address, count: number, to: Address): void;
  int64sToDoubles(from: Address, count: number, to: Address): Flag;
  bigEndiansToDoubles(
    base: Address,
    starts: Address,
    ends: Address,
    rows: Address,
    count: number,
    to: Address,
    wide: Address,
  ): number;
  locateFixed(at: number, width: number, count: number, starts: Address, ends: Address): void;
  locateStrings(base: Address, at: number, end: number, count: number, starts: Address, ends: Address): number;

  findCsvMarks(base: Address, from: number, to: number, separator: number, quote: number, positions: Address): number;

  findBytePair(at: Address, count: number, first: number, last: number, distance: number): number;

  startMd5(): void;
  updateMd5(at: Address, length: number): void;
  finishMd5(at: Address, length: number, totalLength: number, to: Address): void;

  compressLz4(at: Address, length: number, to: Address): number;
  decompressLz4(at: Address, end: Address, to: Address, size: number): Flag;

  clearBytes(at: Address, length: number): void;
  moveBytes(from: Address, length: number, to: Address): void;
  fillWords(at: Address, count: number, word: number): void;
  measureStrings(column: Address, count: number, start: number, to: Address): number;
  packStrings(column: Address, count: number, offsets: Address, bytes: Address): void;
  numberInRange(column: Address, count: number, base: number, span: number, to: Address): void;
  widenRange(column: Address, count: number, range: Address): void;

  selectRange(column: Address, count: number, least: number, greatest: number, kept: Address): number;
  addToBitmap(column: Address, count: number, bitmap: Address, base: number, span: number): void;
  selectInBitmap(column: Address, count: number, bitmap: Address, base: number, span: number, kept: Address): number;
  addToBloom(column: Address, count: number, words: Address, wordCount: number): void;
  selectInBloom(column: Address, count: number, words: Address, wordCount: number, kept: Address): number;

  recall(
    memo: Address,
    codes: Address,
    nulls: Address,
    count: number,
    ofNull: number,
    to: Address,
    unknown: Address,
  ): number;
  remember(memo: Address, codes: Address, count: number, numbers: Address): void;

  openInterner(slots: Address, slotCount: number, offsets: Address, bytes: Address, size: number): void;
  intern(
    column: Address,
    from: number,
    count: number,
    nullId: number,
    maxSize: number,
    maxBytes: number,
    ids: Address,
  ): number;
  internerSize(): number;
  rehashInterner(old: Address, oldCount: number): void;

  openKeyTable(slots: Address, slotBits: number, slotWords: number): void;
  takeSingleKeys(column: Address, count: number): void;
  takeKeys(columns: Address, columnCount: number, maskWords: number, count: number, keys: Address): void;
  numberKeys(count: number, firstId: number, ids: Address, newRows: Address): number;
  rehashKeys(old: Address, oldBits: number): void;

  locateInGrid(column: Address, count: number, base: number, span: number, isFirst: number, cells: Address): Flag;
  numberCells(grid: Address, count: number, firstId: number, ids: Address, newRows: Address): number;

  countRows(nulls: Address, count: number, groups: Address, slots: Address, stride: number): void;
  addRows(column: Address, count: number, groups: Address, slots: Address, stride: number, limit: number): number;
  keepExtremes(
    column: Address,
    count: number,
    groups: Address,
    slots: Address,
    stride: number,
    isGreatest: number,
  ): void;
  prefetchGroups(count: number, groups: Address, slots: Address, stride: number): void;
  fillSlots(slots: Address, stride: number, count: number, value: number): void;
  readTotals(
    slots: Address,
    stride: number,
    count: number,
    limit: number,
    hasCarries: number,
    to: Address,
    nulls: Address,
  ): number;

  murmur3Int(value: number, seed: number): number;
  murmur3Long(low: number, high: number, seed: number): number;
  murmur3Decimal(first: number, second: number, third: number, fourth: number, seed: number): number;
  updateMurmur3(at: Address, length: number, hash: number): number;
  finishMurmur3(at: Address, length: number, hash: number, totalLength: number, isStandard: number): number;
  seedXxh64(seed: number): void;
  currentXxh64(): bigint;
  rankXxh64(bits: number): number;
  xxh64Int(word: number): void;
  xxh64Long(low: number, high: number): void;
  updateXxh64(at: Address, length: number, done: number): void;
  finishXxh64(at: Address, length: number, done: number): void;
  hashColumn(column: Address, count: number, isSparks: number, hashes: Address): void;
  divideHashes(hashes: Address, count: number, partitions: number, to: Address): void;

  measureRows(columns: Address, columnCount: number, count: number, sizes: Address): void;
  encodeRows(
    columns: Address,
    columnCount: number,
    from: number,
    to: number,
    positions: Address,
    target: Address,
  ): void;
  decodeRows(columns: Address, columnCount: number, bytes: Address, start: number, from: number, to: number): number;

  encodeSortKeys(columns: Address, columnCount: number, count: number, bytes: Address, ends: Address): void;
  markChanges(bytes: Address, offsets: Address, count: number, mark: number, marks: Address): void;
  selectKeysBelow(
    bytes: Address,
    offsets: Address,
    count: number,
    bound: Address,
    boundLength: number,
    kept: Address,
  ): number;
  startSort(bytes: Address, offsets: Address, count: number, first: Address, second: Address, stack: Address): void;
  continueSort(budget: number): Flag;

  findSpans(
    marks: Address,
    mark: number,
    first: number,
    count: number,
    start: number,
    end: number,
    starts: Address,
    ends: Address,
  ): void;
  clampPositions(first: number, count: number, starts: Address, ends: Address, to: Address): void;
  sumFrames(
    state: Address,
    values: Address,
    nulls: Address,
    starts: Address,
    ends: Address,
    count: number,
    sums: Address,
    frameOfRow: Address,
  ): number;

  multiplyWide(left: number, right: number, to: Address): number;
  divideWide(dividend: number, divisor: number, shift: number, to: Address): number;
}
