import type { CallExpr, Expr, SortKey } from "../../base/plan/expression.js";
import type { AccumulatorCall } from "../../base/plan/stage-plan.js";
import type { DataType } from "../../base/types/data-type.js";
import type { CallableFunctions, Emitter, Operand } from "../codegen/emitter.js";
import type { ScalarTraits } from "../codegen/traits.js";
import type { SqlModes } from "./modes.js";

/** What resolving a call depends on besides its arguments. The resolved call carries whatever of it is needed to run. */
export interface FunctionContext {
  readonly timeZone: string;
  /** The start of the query, in microseconds since 1970. */
  readonly now: number;
  readonly modes: SqlModes;
  readonly functions: Functions;
  /** The current database. */
  readonly database: string;
}

/** The functions that a session can call. `registry.ts` implements it; definitions know it only through their context. */
export interface Functions extends CallableFunctions {
  /** By lower-case name or alias. */
  readonly scalars: ReadonlyMap<string, ScalarFunction>;
  readonly aggregates: ReadonlyMap<string, AggregateFunction>;
  /** The user's table functions. A call resolves to an array with a struct for each row. */
  readonly tables: ReadonlyMap<string, ScalarFunction>;
  /** The key, in those maps, of the function that a statement means by this lower-case name. */
  keyOf(written: string): string;
}

export interface NamedFunction {
  readonly name: string;
  /** What the function reference shows, in the notation of `signature.ts`. Internal functions have none. */
  readonly signature?: string;
  readonly aliases?: readonly string[];
  /** For a function that takes named arguments. A parameter without a default must be given. */
  readonly parameters?: readonly { readonly name: string; readonly default?: string | null }[];
}

export interface ScalarFunction extends NamedFunction, ScalarTraits {
  /** Checks and casts the arguments. Returns a call of this function, or any expression that means the same. */
  resolve?(args: readonly Expr[], context: FunctionContext): Expr;
  /** Generates the code of a resolved call. It evaluates its own arguments, so it may skip some. */
  emit?(code: Emitter, call: CallExpr): Operand;
  /** The position of an argument that names a type in SQL. Functions read no SQL, so it reaches them as a NULL of that type. */
  readonly schemaArgument?: number;
  /** For a higher-order function: the types of a lambda's parameters, given the arguments before it. */
  lambdaParameters?(before: readonly Expr[], count: number, context: FunctionContext): readonly DataType[];
}

export interface AggregateFunction extends NamedFunction {
  /** It takes IGNORE NULLS, which reaches it as a last argument of `true`. */
  readonly takesIgnoreNulls?: boolean;
  resolve(args: readonly Expr[], context: FunctionContext): ResolvedAggregate;
  /** Resolves a call that has `WITHIN GROUP (ORDER BY …)`. */
  resolveOrdered?(args: readonly Expr[], order: readonly SortKey[], context: FunctionContext): ResolvedAggregate;
}

/** An aggregate function is some accumulators and an expression over them: `avg` is a sum divided by a count. */
export interface ResolvedAggregate {
  readonly accumulators: readonly AccumulatorCall[];
  finish(accumulated: readonly Expr[]): Expr;
}

/** Where generated code keeps one accumulator of one group. Each member gives assignable source text. */
export interface AccumulatorState {
  /** A double. */
  slot(index: number): string;
  /** Any JS value, at first `undefined`. Much slower than a slot. */
  readonly boxed: string;
  /** The estimated bytes that all boxed values hold; add to it, so that the operator knows when to spill. */
  readonly boxedBytes: string;
  /** A `ByteWriter` that all groups share, for bytes whose place a slot remembers. */
  readonly arena: string;
}

/** Facts about an accumulator, which tell the planner how an aggregate may be split, moved or repeated. */
export interface AccumulatorTraits {
  /**
   * How the order of the rows affects the result: not at all, only through the rounding of floating-point numbers, or
   * in a way that users rely on. Left out, nothing is assumed.
   */
  readonly rowOrder?: "ignored" | "rounding" | "kept";
  /** The result for no rows, where it is 0 or null. An accumulator that gives 0 counts its rows. */
  readonly emptyResult?: 0 | null;
  /** The result is the least or the greatest of the values, so it can be had from a table's bounds. */
  readonly isExtreme?: boolean;
  /** It holds a group's distinct values, alone or counted for one purpose. A shuffle can often gather those more cheaply. */
  readonly holds?: "distinct-values" | "counts-for-percentiles" | "counts-for-mode";
  /** Whether the call may be run early, on rows that a join will drop: it is cheap, and no value makes it fail. */
  canRunEarly?(call: AccumulatorCall): boolean;
}

export interface Accumulator extends AccumulatorTraits {
  readonly name: string;
  /** Whether one update could take any length of time, which keeps it off the caller's thread. */
  readonly mayRunLong?: boolean;
  /** What plans show, where that is not the name. */
  readonly displayName?: string;
  /** The accumulator that combines this one's results, given as its only argument. */
  readonly merge: string;
  /** The first value of each slot. */
  slots(call: AccumulatorCall): readonly number[];
  /**
   * What its first slot holds, if it is one of these: the count of the rows that are not null, a sum of counts or of
   * values, or an extreme. For a plain column a kernel then does the work, and leaves what does not fit a double to
   * `update` and `result`.
   */
  readonly totals?: "rows" | "counts" | "values" | "least" | "greatest";
  /** Where it is simple: the value that one row alone would give. It saves running the accumulator for each row. */
  ofRow?(call: AccumulatorCall): Expr | undefined;
  /** Where `update` follows a slot to other memory: source for a small integer that is loaded from there. */
  touch?(state: AccumulatorState, call: AccumulatorCall): string | undefined;
  /** Generates the code that adds a row. */
  update(code: Emitter, state: AccumulatorState, call: AccumulatorCall): void;
  /** Generates the code that reads the value, of `call.type`, without changing the state. */
  result(code: Emitter, state: AccumulatorState, call: AccumulatorCall): Operand;
}
