import type { Batch, Column } from "../columns/column.js";
import { PackedColumn } from "../columns/packed-column.js";
import { isDictionary } from "./dictionary-memo.js";
import { Emitter } from "./emitter.js";

type Compiled = (columns: readonly Column[], length: number, bound: unknown[], ...args: unknown[]) => unknown;

interface Variant {
  readonly compiled: Compiled;
  readonly bound: unknown[];
}

const MAX_CACHED_FUNCTIONS = 1000;
const MAX_CACHED_SOURCE = 2 ** 16;

/** By source, least recently used first. Queries that differ only in their literals share V8's optimised code. */
const cache = new Map<string, Compiled>();

let sourceListener: ((source: string) => void) | undefined;

/** Reports the source of each kernel that this thread sets up from now on. */
export function watchSources(listener: ((source: string) => void) | undefined): void {
  sourceListener = listener;
}

function compile(source: string): Compiled {
  sourceListener?.(source);
  const compiled = cache.get(source) ?? (new Function(`"use strict"; return ${source}`)() as Compiled);
  cache.delete(source);
  if (source.length <= MAX_CACHED_SOURCE) cache.set(source, compiled);
  if (cache.size > MAX_CACHED_FUNCTIONS) cache.delete(cache.keys().next().value as string);
  return compiled;
}

/** A copy of the most general kind, whatever it holds and however the original was made. */
export function holeyArray<Item>(items: readonly Item[]): Item[] {
  const copy = new Array(items.length + 1).fill(null);
  for (const [index, item] of items.entries()) copy[index] = item;
  copy.length = items.length;
  return copy;
}

const SHAPES_PER_NUMBER = 10;

function shapeOf(column: Column | undefined): number {
  if (!column) return 0;
  const nulls = column.nulls ? 1 : 0;
  if (column.layout === "exact") return nulls + (column instanceof PackedColumn ? 4 : column.wide ? 2 : 0);
  if (column.layout === "bytes") return nulls + (column.codes ? 2 : 0) + (isDictionary(column) ? 4 : 0);
  return nulls;
}

/** A generated function over batches, with one variant per combination of column shapes that it meets. */
export class Kernel<Args extends unknown[] = [], Result = void> {
  private readonly variants = new Map<number | string, Variant>();
  /** Arrays come in several internal kinds, and optimised code is thrown away when it meets a new one. */
  private readonly inputs = holeyArray<Column>([]);

  /** @param signature The function's name and further parameters, such as `select(rows, count)`. */
  constructor(
    private readonly signature: string,
    private readonly emit: (code: Emitter) => void,
  ) {}

  run({ columns, length }: Batch, ...args: Args): Result {
    const variant = this.variantFor(columns);
    return variant.compiled(this.inputs, length, variant.bound, ...args) as Result;
  }

  private variantFor(columns: readonly Column[]): Variant {
    const { inputs } = this;
    let shapes = 0;
    let moreShapes = "";
    for (let index = 0; index < columns.length; index++) {
      inputs[index] = columns[index];
      if (index < SHAPES_PER_NUMBER) shapes = (shapes << 3) | shapeOf(columns[index]);
      else moreShapes += shapeOf(columns[index]);
    }
    const key = moreShapes === "" ? shapes : `${shapes} ${moreShapes}`;
    return this.variants.get(key) ?? this.generate(key, columns);
  }

  private generate(key: number | string, columns: readonly Column[]): Variant {
    const code = new Emitter(columns);
    this.emit(code);
    const header = this.signature.replace("(", "(columns, length, bound, ");
    const variant = { compiled: compile(`function ${header} {\n${code.source}\n}`), bound: holeyArray(code.bound) };
    this.variants.set(key, variant);
    return variant;
  }
}
