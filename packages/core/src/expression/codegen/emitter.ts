import { internalError } from "../../base/errors.js";
import { FastPaths } from "../../base/fast-paths.js";
import {
  type CallExpr,
  type Expr,
  expressionKey,
  type LambdaExpr,
  type LiteralExpr,
} from "../../base/plan/expression.js";
import type { DataType } from "../../base/types/data-type.js";
import { isNested } from "../../base/types/data-type.js";
import { boxBytes, unboxBytes } from "../../data/columns/boxing.js";
import { ByteWriter } from "../../data/columns/byte-writer.js";
import { lastingViewOf } from "../../data/columns/bytes.js";
import { type Column, layoutOf } from "../../data/columns/column.js";
import { containsFloat, encodeNested } from "../../data/columns/nested.js";
import { mayHoldNegativeZero } from "../../data/columns/ordered.js";
import { PackedColumn } from "../../data/columns/packed-column.js";
import { unrolledLoop } from "../../data/columns/unroll.js";
import { readPacked, readWide } from "../../data/columns/wide.js";
import { ArenaScope } from "../../data/wasm/arena-scope.js";
import type { ScalarTraits } from "./traits.js";

/** A value in generated code. Each member is source text that is cheap to repeat and has no side effect. */
export interface Operand {
  readonly type: DataType;
  /** Exactly "false" when it is never null. The other members hold anything when it is. */
  readonly isNull: string;
  /** A `Value` of the type; for the bytes layout, a Buffer that holds the value from `start` to `end`. */
  readonly value: string;
  readonly start: string;
  readonly end: string;
  /** A `DataView` of those bytes, where one is at hand. */
  readonly view?: string;
}

/** What code generation needs to know of the functions that expressions call. The function registry provides it. */
export interface CallableFunctions {
  /** Generates the code of a call. */
  emit(code: Emitter, call: CallExpr): Operand;
  /** What is known about the function that `call` names. */
  traitsOf(call: CallExpr): ScalarTraits;
  /** Whether the expression always gives the same value for the same row. */
  isDeterministic(expr: Expr): boolean;
  /** Whether some row could make the expression raise an error. */
  canFail(expr: Expr): boolean;
}

/** The surroundings in which code is generated and run. Each attempt at a task has its own. */
export interface KernelContext {
  readonly functions: CallableFunctions;
  /** The task's number in its stage, which a retry shares. */
  readonly taskIndex: number;
  /** What calls such as `rand()` keep from one row to the next. All the variants of a kernel share it. */
  readonly callStates: Map<CallExpr, unknown>;
  /** Is told the source of each kernel that is set up, for EXPLAIN CODEGEN. */
  readonly onSource?: (source: string) => void;
  readonly fastPaths: FastPaths;
  /** Whoever made the context releases this, if operators have used it. */
  readonly scope: ArenaScope;
}

export function kernelContext(
  functions: CallableFunctions,
  taskIndex = 0,
  onSource?: KernelContext["onSource"],
  fastPaths = new FastPaths(),
): KernelContext {
  return { functions, taskIndex, callStates: new Map(), onSource, fastPaths, scope: new ArenaScope() };
}

/** The names, in generated code, of a `ResultMemo` and of this row's entry in it. */
export interface Place {
  readonly memo: string;
  readonly entry: string;
}

export const NEVER = "false";

export function operand(type: DataType, value: string, isNull = NEVER, start = "0", end = "0"): Operand {
  return { type, isNull, value, start, end };
}

export function anyNull(operands: readonly Operand[]): string {
  const tests = operands.map((item) => item.isNull).filter((test) => test !== NEVER);
  return tests.length === 0 ? NEVER : `(${tests.join(" || ")})`;
}

/** A bound value with state, which each user of the code gets afresh. */
export class OwnValue {
  constructor(readonly create: () => unknown) {}
}

const SCRATCH = new OwnValue(() => new ByteWriter());

const MAX_UNROLLED_LINES = 8;
/** A bound function or an inner loop outweighs the loop around it. */
const MAKES_CALL = /outer\d+\(|while|for /;

const NO_BYTES = Buffer.alloc(0);

/**
 * Builds the source of one function over a batch. In it, `columns` and `length` are the batch's and `row` is the
 * current row. The code is specialised to which columns have nulls, wide values or dictionaries.
 *
 * Only our own text is ever written into the source; names and literals go through `bind`.
 */
export class Emitter {
  readonly bound: unknown[] = [];
  /** As globals, in a branch that has never run, these would make V8 box every number that they might replace. */
  private readonly prologue = ["  const NaN = 0 / 0, Infinity = 1 / 0;"];
  private readonly body: string[] = [];
  private readonly boundNames = new Map<unknown, string>();
  private readonly hoisted = new Map<string, string>();
  /** Expressions already computed, by block, outermost first. */
  private readonly scopes = [new Map<string, Operand>()];
  private nextName = 0;
  /** The bookkeeping of `once-per-entry.ts`: how many memos the code has, and which operands lie in one. */
  readonly memos = { count: 0, isFilling: false, places: new Map<Operand, Place>() };

  /** @param sample Columns of the shapes that the code will meet. */
  constructor(
    public sample: readonly Column[],
    readonly context: KernelContext,
  ) {}

  /** Gives the source. Bound closures outlive the emitter's use, and must not keep a batch or its text alive through it. */
  finish(): string {
    this.sample = [];
    this.scopes.length = 0;
    this.hoisted.clear();
    this.boundNames.clear();
    return [...this.prologue.splice(0), ...this.body.splice(0)].join("\n");
  }

  name(prefix: string): string {
    return `${prefix}${this.nextName++}`;
  }

  line(source: string): void {
    this.body.push("  ".repeat(Math.min(this.scopes.length, 12)) + source);
  }

  /** Writes `header { … }`. What is evaluated inside is not reused outside. */
  block(header: string, emit: () => void): void {
    this.line(`${header} {`);
    this.scopes.push(new Map());
    emit();
    this.scopes.pop();
    this.line("}");
  }

  /** Runs `emit`'s code unless `condition`, which may be `NEVER`, holds. */
  unless(condition: string, emit: () => void): void {
    if (condition === NEVER) emit();
    else this.block(`if (!${condition})`, emit);
  }

  /** Names the value of `source` here. */
  constant(source: string): string {
    const name = this.name("value");
    this.line(`const ${name} = ${source};`);
    return name;
  }

  /** Names the value of `source`, computed once per batch. */
  hoist(source: string): string {
    let name = this.hoisted.get(source);
    if (name === undefined) {
      name = this.name("outer");
      this.hoisted.set(source, name);
      this.prologue.push(`  const ${name} = ${source};`);
    }
    return name;
  }

  /** Passes a literal, function or object to the code and returns its name there. */
  bind(value: unknown): string {
    const shareable = typeof value === "function" || typeof value === "object";
    const known = shareable ? this.boundNames.get(value) : undefined;
    if (known !== undefined) return known;
    const name = this.hoist(`bound[${this.bound.push(value) - 1}]`);
    if (shareable) this.boundNames.set(value, name);
    return name;
  }

  /** Names a double that V8 then keeps in a register. It would build a written one again at each use. */
  double(value: number): string {
    const key = `double ${value}`;
    if (!this.boundNames.has(key)) this.boundNames.set(key, this.hoist(`+${this.bind(value)}`));
    return this.boundNames.get(key) as string;
  }

  /** Whether `name` has one value for the whole batch. */
  isHoisted(name: string): boolean {
    return /^outer\d+$/.test(name);
  }

  /** The name of a `ByteWriter` for computed bytes, which is emptied before each row. */
  get scratch(): string {
    return this.bind(SCRATCH);
  }

  /** Loops over the batch, or with `header` over other rows; a header's loop body must define `row`. */
  forEachRow(emit: () => void, header?: string): void {
    const first = this.body.length;
    this.block(header ?? "for (let row = 0; row < length; row++)", emit);
    if (this.boundNames.has(SCRATCH)) this.body.splice(first + 1, 0, `    ${this.scratch}.length = 0;`);
    const lines = this.body.slice(first + 1, -1);
    const source = lines.join("\n");
    if (MAKES_CALL.test(source)) this.body.splice(first, 0, `  ${this.touches(source)}`);
    else if (!header && lines.length <= MAX_UNROLLED_LINES)
      this.body.splice(first, lines.length + 2, unrolledLoop(source));
  }

  /**
   * Reads the arrays that a loop uses, for running just before it. V8 checks an array's kind and loads its length in
   * each turn of a loop that has an inner one, unless it has done so already.
   */
  private touches(loop: string): string {
    const indexed = new Set(loop.match(/outer\d+(?=\[)/g));
    const names = [...this.hoisted].filter(([source, name]) => !source.endsWith("wide") && indexed.has(name));
    return names.map(([, name]) => `${name}[0];`).join(" ");
  }

  /** Generates the code of an expression, unless an enclosing block already has its value. */
  evaluate(expr: Expr): Operand {
    if (expr.kind === "literal") return this.literal(expr);
    const key = expressionKey(expr);
    const known = this.scopes.findLast((scope) => scope.has(key))?.get(key);
    if (known) return known;
    if (expr.kind !== "column" && expr.kind !== "call") throw internalError(`A ${expr.kind} is out of place.`);
    const { functions } = this.context;
    const result = expr.kind === "column" ? this.load(expr.id, expr.type) : functions.emit(this, expr);
    if (functions.isDeterministic(expr)) this.scopes[this.scopes.length - 1].set(key, result);
    return result;
  }

  /** Evaluates a lambda's body. Call it inside a block of its own. */
  apply(lambda: LambdaExpr, args: readonly Operand[]): Operand {
    const scope = this.scopes[this.scopes.length - 1];
    for (const [index, parameter] of lambda.parameters.entries()) scope.set(expressionKey(parameter), args[index]);
    return this.evaluate(lambda.body);
  }

  /** Variables for a value that branches will `assign`. When nullable it starts as null. */
  declare(type: DataType, nullable: boolean): Operand {
    const name = this.name("value");
    const isNull = nullable ? `${name}IsNull` : NEVER;
    if (nullable) this.line(`let ${isNull} = true;`);
    if (layoutOf(type) !== "bytes") {
      this.line(`let ${name} = ${type.kind === "boolean" ? "false" : "0"};`);
      return operand(type, name, isNull);
    }
    this.line(`let ${name} = ${this.bind(NO_BYTES)}, ${name}Start = 0, ${name}End = 0;`);
    return operand(type, name, isNull, `${name}Start`, `${name}End`);
  }

  assign(target: Operand, source: Operand): void {
    if (target.isNull !== NEVER) this.line(`${target.isNull} = ${source.isNull};`);
    this.line(`${target.value} = ${source.value};`);
    if (layoutOf(target.type) !== "bytes") return;
    this.line(`${target.start} = ${source.start}; ${target.end} = ${source.end};`);
  }

  /** A call that is null when any argument is. `compute` sees arguments that are not null, and may return null. */
  strict(call: CallExpr, compute: (args: Operand[]) => Operand): Operand {
    const args = call.args.map((arg) => this.evaluate(arg));
    const isNull = anyNull(args);
    if (isNull === NEVER) return compute(args);
    const result = this.declare(call.type, true);
    this.unless(isNull, () => this.assign(result, compute(args.map((arg) => ({ ...arg, isNull: NEVER })))));
    return result;
  }

  /** Source for the operand as a `Value`. */
  box({ type, isNull, value, start, end }: Operand): string {
    const boxed =
      layoutOf(type) === "bytes" ? `${this.bind(boxBytes)}(${this.bind(type)}, ${value}, ${start}, ${end})` : value;
    return isNull === NEVER ? boxed : `(${isNull} ? null : ${boxed})`;
  }

  /** The operand for `source`, which gives a `Value` of the type. */
  unbox(type: DataType, source: string, nullable: boolean): Operand {
    const boxed = this.constant(source);
    if (nullable) {
      const result = this.declare(type, true);
      this.block(`if (${boxed} !== null)`, () => this.assign(result, this.unbox(type, boxed, false)));
      return result;
    }
    if (layoutOf(type) !== "bytes") return operand(type, boxed);
    return this.written(type, (out) => this.line(`${this.bind(unboxBytes)}(${out}, ${this.bind(type)}, ${boxed});`));
  }

  /** The bytes that `emit`'s code appends to the `ByteWriter` it is given. Evaluate arguments before, not inside. */
  written(type: DataType, emit: (out: string) => void): Operand {
    const { scratch } = this;
    const start = this.constant(`${scratch}.length`);
    emit(scratch);
    return operand(type, this.constant(`${scratch}.bytes`), NEVER, start, this.constant(`${scratch}.length`));
  }

  /** The operand with -0.0 as 0.0 at any depth, so that equal values have equal bits. */
  normalized(input: Operand): Operand {
    const { type } = input;
    if (!containsFloat(type)) return input;
    if (!isNested(type)) return operand(type, this.constant(`${input.value} + 0`), input.isNull);
    const result = this.declare(type, input.isNull !== NEVER);
    this.unless(input.isNull, () => {
      const boxed = this.box({ ...input, isNull: NEVER });
      const encode = (out: string) =>
        this.line(`${this.bind(encodeNested)}(${out}, ${this.bind(type)}, ${boxed}, true);`);
      this.assign(result, { ...input, isNull: NEVER });
      this.block(`if (${this.bind(mayHoldNegativeZero)}(${input.value}, ${input.start}, ${input.end}))`, () =>
        this.assign(result, this.written(type, encode)),
      );
    });
    return result;
  }

  /** Writes an operand to row `at` of the `ColumnBuilder` that `builder` gives, once per batch. */
  store(builder: string, at: string, { type, isNull, value, start, end }: Operand): void {
    const target = this.hoist(builder);
    if (isNull !== NEVER) this.line(`if (${isNull}) ${target}.setNull(${at}); else`);
    const layout = layoutOf(type);
    if (layout === "bytes") {
      this.line(`${target}.setBytes(${at}, ${value}, ${start}, ${end});`);
    } else if (layout === "int") {
      this.line(`${this.hoist(`${target}.ints`)}[${at}] = ${value} | 0;`);
    } else {
      if (layout === "exact") this.line(`if (typeof ${value} !== "number") ${target}.setWide(${at}, ${value}); else`);
      this.line(`${this.hoist(`${target}.floats`)}[${at}] = ${value};`);
    }
  }

  /** The name of a member of an input column, such as "values" or "pool.starts". */
  member(ordinal: number, path: string): string {
    return this.hoist(`columns[${ordinal}].${path}`);
  }

  /** The name of a `DataView` of an input column's bytes. */
  view(ordinal: number): string {
    return this.hoist(`${this.bind(lastingViewOf)}(${this.member(ordinal, "pool.bytes")})`);
  }

  /** The name of a `DataView` of an operand's bytes, where that costs nothing for each row. */
  viewOf({ value, view }: Operand): string | undefined {
    if (view) return view;
    return this.isHoisted(value) ? this.hoist(`${this.bind(lastingViewOf)}(${value})`) : undefined;
  }

  /** Source for whether an input column is null in this row. */
  isNullAt(ordinal: number): string {
    return this.sample[ordinal].nulls ? `(${this.member(ordinal, "nulls")}[row] !== 0)` : NEVER;
  }

  private load(ordinal: number, type: DataType): Operand {
    const column = this.sample[ordinal];
    const isNull = column.nulls ? this.constant(this.isNullAt(ordinal)) : NEVER;
    if (column.layout === "bytes") {
      const entry = column.codes ? this.constant(`${this.member(ordinal, "codes")}[row]`) : "row";
      const bound = (path: string) => {
        const read = `${this.member(ordinal, path)}[${entry}]`;
        return this.constant(isNull === NEVER ? read : `${isNull} ? 0 : ${read}`);
      };
      return operand(type, this.member(ordinal, "pool.bytes"), isNull, bound("pool.starts"), bound("pool.ends"));
    }
    if (column instanceof PackedColumn) {
      const words = this.member(ordinal, "words");
      const near = this.constant(`${words}[(row << 1) | 1] * ${2 ** 32} + (${words}[row << 1] >>> 0)`);
      const exact = `Math.abs(${near}) <= ${Number.MAX_SAFE_INTEGER} ? ${near} : ${this.bind(readPacked)}(${words}, row)`;
      return operand(type, this.constant(exact), isNull);
    }
    const value = this.constant(`${this.member(ordinal, "values")}[row]${type.kind === "boolean" ? " !== 0" : ""}`);
    if (column.layout !== "exact" || !column.wide) return operand(type, value, isNull);
    const wide = `${this.bind(readWide)}(${this.member(ordinal, "wide")}, row)`;
    return operand(type, this.constant(`${value} === ${value} ? ${value} : ${wide}`), isNull);
  }

  private literal({ type, value }: LiteralExpr): Operand {
    const layout = layoutOf(type);
    if (value === null) {
      return operand(type, layout === "bytes" ? this.bind(NO_BYTES) : type.kind === "boolean" ? "false" : "0", "true");
    }
    if (typeof value === "boolean") return operand(type, String(value));
    if (layout === "bytes") {
      const out = new ByteWriter();
      unboxBytes(out, type, value);
      return operand(type, this.bind(out.bytes), NEVER, "0", this.hoist(`${this.bind(out.length)} | 0`));
    }
    if (typeof value === "bigint") return operand(type, this.bind(value));
    // The coercions let V8 unbox the number once, outside the loop.
    return operand(type, this.hoist(layout === "int" ? `${this.bind(value)} | 0` : `+${this.bind(value)}`));
  }
}
