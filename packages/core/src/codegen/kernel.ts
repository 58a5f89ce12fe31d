import type { Batch, Column } from "../columns/column.js";
import { isDictionary } from "./dictionary-memo.js";
import { Emitter } from "./emitter.js";

type Compiled = (columns: readonly Column[], length: number, bound: unknown[], ...args: unknown[]) => unknown;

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

function shapeOf(column: Column | undefined): number {
  if (!column) return 0;
  const nulls = column.nulls ? 1 : 0;
  if (column.layout === "exact") return nulls + (column.wide ? 2 : 0);
  if (column.layout === "bytes") return nulls + (column.codes ? 2 : 0) + (isDictionary(column) ? 4 : 0);
  return nulls;
}

/** A generated function over batches, with one variant per combination of column shapes that it meets. */
export class Kernel<Args extends unknown[] = [], Result = void> {
  private readonly variants = new Map<string, { compiled: Compiled; bound: unknown[] }>();

  /** @param signature The function's name and further parameters, such as `select(rows, count)`. */
  constructor(
    private readonly signature: string,
    private readonly emit: (code: Emitter) => void,
  ) {}

  run({ columns, length }: Batch, ...args: Args): Result {
    let shapes = "";
    for (const column of columns) shapes += shapeOf(column);
    let variant = this.variants.get(shapes);
    if (!variant) {
      const code = new Emitter(columns);
      this.emit(code);
      const header = this.signature.replace("(", "(columns, length, bound, ");
      variant = { compiled: compile(`function ${header} {\n${code.source}\n}`), bound: code.bound };
      this.variants.set(shapes, variant);
    }
    return variant.compiled(columns, length, variant.bound, ...args) as Result;
  }
}
