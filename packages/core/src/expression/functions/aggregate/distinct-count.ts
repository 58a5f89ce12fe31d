/** HyperLogLog, with Spark's hash and registers. Small counts equal Spark's; large ones are as accurate. */

import { BINARY } from "../../../base/types/data-type.js";
import { invalidParameter } from "../../../base/value-errors.js";
import { layoutOf, needs128Bits } from "../../../data/columns/column.js";
import { wasm } from "../../../data/wasm/instance.js";
import type { Emitter, Operand } from "../../codegen/emitter.js";
import { hashInt, hashLong, hashRange, startHash } from "../../hash/xxh64.js";
import { integer, literalValue, plain } from "../declare.js";
import type { Accumulator, AggregateFunction, ScalarFunction } from "../definition.js";
import { hashValue } from "../numbers/xxhash64.js";
import { accumulate, aggregate, OBJECT_BYTES, whenPresent } from "./declare.js";

const DEFAULT_DEVIATION = 0.05;
const MIN_INDEX_BITS = 4;
const MAX_INDEX_BITS = 18;

/** Takes the hash that is in progress. */
function observe(registers: Uint8Array, indexBits: number): void {
  const ranked = wasm().rankXxh64(indexBits);
  registers[ranked >> 8] = Math.max(registers[ranked >> 8], ranked & 255);
}

function hashingSource(code: Emitter, input: Operand): string {
  const { type, value, start, end } = input;
  if (type.kind === "string" || type.kind === "binary") return `${code.bind(hashRange)}(${value}, ${start}, ${end})`;
  if (layoutOf(type) === "int") return `${code.bind(hashInt)}(${value} | 0)`;
  const general = `${code.bind(hashValue)}(${code.bind(type)}, ${code.box(input)})`;
  if (layoutOf(type) !== "exact" || needs128Bits(type)) return general;
  const words = `${value} | 0, Math.floor(${value} * ${2 ** -32}) | 0`;
  return `if (typeof ${value} === "number") ${code.bind(hashLong)}(${words}); else ${general}`;
}

function emitObservation(code: Emitter, registers: string, [input, bits]: Operand[]): string {
  const observation = `${code.bind(observe)}(${registers}, ${bits.value})`;
  return `${code.bind(startHash)}(); ${hashingSource(code, input)}; ${observation};`;
}

function join(registers: Uint8Array, other: Uint8Array, start: number): void {
  for (let index = 0; index < registers.length; index++)
    registers[index] = Math.max(registers[index], other[start + index]);
}

/** What each register counts for in the harmonic mean when this share of them is empty, by Ertl's estimator. */
function emptyWeight(share: number): number {
  let weight = share;
  for (let [power, factor] = [share * share, 1]; power * factor > 1e-17; [power, factor] = [power * power, 2 * factor])
    weight += power * factor;
  return weight;
}

export function estimateDistinct(registers: Uint8Array): number {
  const size = registers.length;
  const empty = registers.reduce((count, rank) => count + Number(rank === 0), 0);
  // While many registers are empty, Spark counts them.
  const counted = size * Math.log(size / empty);
  if (counted <= 0.8 * size) return Math.round(counted);
  const harmonic = registers.reduce(
    (sum, rank) => (rank > 0 ? sum + 2 ** -rank : sum),
    size * emptyWeight(empty / size),
  );
  return Math.round(((0.7213 / (1 + 1.079 / size)) * size * size) / harmonic);
}

export function distinctCountAccumulators(): Accumulator[] {
  const sketch = (
    name: string,
    sizeOf: (args: Operand[]) => string,
    add: (code: Emitter, registers: string, args: Operand[]) => string,
  ): Accumulator => ({
    name,
    merge: "join_sketches",
    slots: () => [],
    update: (code, { boxed, boxedBytes }, call) =>
      whenPresent(code, call, (args) => {
        code.block(`if (${boxed} === undefined)`, () => {
          code.line(`${boxed} = new Uint8Array(${sizeOf(args)});`);
          code.line(`${boxedBytes} += ${boxed}.length + ${3 * OBJECT_BYTES};`);
        });
        code.line(add(code, boxed, args));
      }),
    result: (code, { boxed }) => code.unbox(BINARY, `${boxed} ?? null`, true),
  });
  return [
    { ...sketch("sketch", ([, bits]) => `1 << ${bits.value}`, emitObservation), rowOrder: "ignored" },
    sketch(
      "join_sketches",
      ([{ start, end }]) => `${end} - ${start}`,
      (code, registers, [{ value, start }]) => `${code.bind(join)}(${registers}, ${value}, ${start});`,
    ),
  ];
}

export function distinctCountHelpers(): ScalarFunction[] {
  return [
    plain(
      "_estimate_distinct(binary) -> bigint",
      (registers: Uint8Array | null) => (registers ? estimateDistinct(registers) : 0),
      { acceptsNull: true },
    ),
  ];
}

export function distinctCountFunctions(): AggregateFunction[] {
  return [
    aggregate("approx_count_distinct(any, const double?) -> bigint", ([value, deviation], build) => {
      const bits = Math.ceil(2 * Math.log2(1.106 / (deviation ? Number(literalValue(deviation)) : DEFAULT_DEVIATION)));
      if (!(bits >= MIN_INDEX_BITS && bits <= MAX_INDEX_BITS))
        invalidParameter("approx_count_distinct", "the deviation must be between 0.0022 and 0.39.");
      return accumulate("sketch", BINARY, [value, integer(bits)], (sketch) => build("_estimate_distinct", sketch));
    }),
  ];
}
