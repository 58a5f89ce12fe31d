/** What the engine runs: plain data that can be sent to a worker. Columns in expressions are input positions. */
import type { DataType } from "../types/data-type.js";
import type { Exact, Value } from "../types/value.js";
import type { Expr, SortKey } from "./expression.js";

export interface StagePlan {
  /** Each stage comes after those it depends on. The last one gives the result. */
  readonly stages: readonly Stage[];
}

export interface Stage {
  /** Stages and operators draw their ids from one sequence. A finished stage keeps its id when a query is re-planned. */
  readonly id: number;
  readonly root: Operator;
  readonly output: StageOutput;
}

export type StageOutput =
  /** Rows in task order, but for the first `offset`. */
  | { readonly kind: "result"; readonly offset?: number }
  /** Rows kept whole and in task order, for any number of readers: joins, key filters, samples, plain reads. */
  | { readonly kind: "broadcast" }
  | ShuffleOutput;

export interface ShuffleOutput {
  readonly kind: "shuffle";
  readonly partitioner: Partitioning;
  /** When set, the stage's root is an aggregate, which runs as the sort writer's combiner and may repeat keys. */
  readonly mapSideCombine: boolean;
  /** The user asked for this many partitions, so readers neither coalesce nor split them. */
  readonly pinned: boolean;
}

export type Partitioning =
  | { readonly kind: "hash"; readonly partitions: number; readonly keys: readonly Expr[] }
  | { readonly kind: "round-robin"; readonly partitions: number }
  /** Its reader gets the rows in the order of the map tasks. */
  | { readonly kind: "single"; readonly partitions: 1 }
  /** The stage's root reads a broadcast stage, which is sampled for the bounds. */
  | { readonly kind: "range"; readonly partitions: number; readonly order: readonly SortKey[] };

export type Operator =
  | ScanOperator
  | RangeOperator
  | ValuesOperator
  | ReadOperator
  | FilterOperator
  | ProjectOperator
  | AggregateOperator
  | JoinOperator
  | SortOperator
  | LimitOperator
  | ExpandOperator
  | GenerateOperator
  | WindowOperator
  | GroupLimitOperator
  | UnionOperator
  | EncodeOperator
  | WriteOperator;

interface Node {
  readonly id: number;
  /** Of the output columns. */
  readonly types: readonly DataType[];
  readonly estimatedRows?: number;
}

interface UnaryNode extends Node {
  readonly input: Operator;
}

export interface Selection {
  /** Applied in order, each only to the rows that passed those before it. */
  readonly conditions: readonly Expr[];
  readonly keyFilters: readonly KeyFilterUse[];
  /** The positions of the columns to pass on. */
  readonly output: readonly number[];
}

/** Drops most rows whose `column` is null or absent from a broadcast stage's column. Both have one int or exact type. */
export interface KeyFilterUse {
  readonly column: number;
  readonly stage: number;
  readonly stageColumn: number;
  /** Tested on every row even if it drops few, so that equal keys are all kept or all dropped. */
  readonly mandatory?: boolean;
}

/** A position in the table's schema, and then of a field in each struct on the way down. */
export type ColumnPath = readonly number[];

/**
 * What a query looks at in a nested value: all of it, or some fields of a struct, by their positions. For an array, it
 * speaks of the elements.
 */
export type UsedFields = "all" | { readonly [position: number]: UsedFields | undefined };

/** The selection's positions refer to `columns`. */
export interface ScanOperator extends Node, Selection {
  readonly kind: "scan";
  /** A key of the query's tables. */
  readonly table: string;
  readonly columns: readonly ColumnPath[];
  /** For each column. A format may give null for a field that is not used. */
  readonly used?: readonly UsedFields[];
}

/** One BIGINT column. */
export interface RangeOperator extends Node {
  readonly kind: "range";
  readonly start: Exact;
  readonly step: Exact;
  readonly count: number;
  readonly slices?: number;
}

export interface ValuesOperator extends Node {
  readonly kind: "values";
  readonly rows: readonly (readonly Value[])[];
}

/** A shuffle's partitions, in order, or a broadcast stage's rows. */
export interface ReadOperator extends Node {
  readonly kind: "read";
  readonly stage: number;
}

export interface FilterOperator extends UnaryNode, Selection {
  readonly kind: "filter";
}

export interface ProjectOperator extends UnaryNode {
  readonly kind: "project";
  readonly expressions: readonly Expr[];
}

/** One running value per group. A final aggregate applies each accumulator's `merge` to the partial ones' columns. */
export interface AccumulatorCall {
  readonly name: string;
  readonly args: readonly Expr[];
  /** Of the accumulated value. Merging keeps it. */
  readonly type: DataType;
  readonly filter?: Expr;
}

/** Gives the keys, then the accumulators. Without keys it gives one row, even for no input. */
export interface AggregateOperator extends UnaryNode {
  readonly kind: "aggregate";
  readonly keys: readonly Expr[];
  readonly accumulators: readonly AccumulatorCall[];
}

/**
 * The probe side is "left". `single` is a left join that fails on a second match; `mark` gives each left row once,
 * with a boolean in place of the right columns: whether it has a match.
 */
export type JoinType = "inner" | "left" | "right" | "full" | "semi" | "anti" | "single" | "mark";

export interface JoinKey {
  /** Positions of two columns of one type. */
  readonly probe: number;
  readonly build: number;
  readonly nullsMatch: boolean;
}

/** An inequality, `build operator probe`, between numbers, dates or times. Each expression is over its own side's columns. */
export interface JoinBound {
  readonly build: Expr;
  readonly operator: "<" | "<=" | ">" | ">=";
  readonly probe: Expr;
}

/**
 * A hash join; without keys or bounds, a nested loop. When `build` reads a broadcast stage, `probe` is any pipeline and the type
 * is neither right nor full. Otherwise `probe` is a read too, and both stages are partitioned alike on the keys.
 */
export interface JoinOperator extends Node {
  readonly kind: "join";
  readonly type: JoinType;
  readonly probe: Operator;
  readonly build: ReadOperator;
  readonly keys: readonly JoinKey[];
  /** Over the probe's columns followed by the build's. */
  readonly condition?: Expr;
  /** One or two inequalities that the condition implies, by which the build side may be sorted and searched. */
  readonly bounds?: readonly JoinBound[];
  /** Positions among the probe's columns followed by the build's (or by the mark). */
  readonly output: readonly number[];
}

/** Sorts each task's input. */
export interface SortOperator extends UnaryNode {
  readonly kind: "sort";
  readonly order: readonly SortKey[];
  readonly limit?: number;
}

/**
 * Limits each task's input. A limit without an offset at the root of the result stage also holds across tasks; any
 * other global limit reads a single partition.
 */
export interface LimitOperator extends UnaryNode {
  readonly kind: "limit";
  readonly limit?: number;
  readonly offset: number;
}

/** Gives each row once per projection. */
export interface ExpandOperator extends UnaryNode {
  readonly kind: "expand";
  readonly projections: readonly (readonly Expr[])[];
}

/** Gives the input's columns once per element of `array`, then the element's position (an INT) and the element. */
export interface GenerateOperator extends UnaryNode {
  readonly kind: "generate";
  readonly array: Expr;
  /** Keeps a row whose array is null or empty, with nulls. */
  readonly outer: boolean;
  /** The positions of the input columns to repeat. */
  readonly output: readonly number[];
}

export type FrameBound =
  | { readonly kind: "unbounded" }
  /** A ROWS bound: negative precedes, 0 is the current row. */
  | { readonly kind: "rows"; readonly offset: number }
  /** RANGE's CURRENT ROW. */
  | { readonly kind: "peers" }
  /** A RANGE bound: the current row's sort key moved by the offset, and the sort key cast to the same type. */
  | { readonly kind: "range"; readonly bound: Expr; readonly key: Expr };

export interface WindowFrame {
  readonly from: FrameBound;
  readonly to: FrameBound;
}

export type WindowCall =
  /** With `finish`, gives that expression of the accumulated value, which it reads as column 0. */
  | {
      readonly kind: "aggregate";
      readonly accumulator: AccumulatorCall;
      readonly frame: WindowFrame;
      readonly finish?: Expr;
    }
  /** `percent_rank` and `cume_dist` are DOUBLE, the others INT. */
  | { readonly kind: "row_number" | "rank" | "dense_rank" | "percent_rank" | "cume_dist" }
  | { readonly kind: "ntile"; readonly buckets: number }
  /** `lead`, or `lag` with a negative offset. `fallback` has the value's type. */
  | {
      readonly kind: "offset";
      readonly value: Expr;
      readonly offset: number;
      readonly fallback: Expr;
      readonly ignoreNulls: boolean;
    }
  /** The frame's nth value from 1; -1 is its last. */
  | {
      readonly kind: "nth";
      readonly value: Expr;
      readonly position: number;
      readonly ignoreNulls: boolean;
      readonly frame: WindowFrame;
    };

/** Gives the input's columns, then one per call. The input is sorted by `partitionBy`, then `order`. */
export interface WindowOperator extends UnaryNode {
  readonly kind: "window";
  readonly partitionBy: readonly Expr[];
  readonly order: readonly SortKey[];
  readonly calls: readonly WindowCall[];
}

/**
 * May drop any row that `limit` others with the same `partitionBy` strictly precede in the order of `column`, which
 * holds numbers, dates or times.
 */
export interface GroupLimitOperator extends UnaryNode, Omit<SortKey, "expr"> {
  readonly kind: "group-limit";
  readonly partitionBy: readonly Expr[];
  readonly column: number;
  readonly limit: number;
}

/** Each task runs one of the inputs. */
export interface UnionOperator extends Node {
  readonly kind: "union";
  readonly inputs: readonly Operator[];
}

export interface FileEncoding {
  readonly format: string;
  readonly columnNames: readonly string[];
  readonly partitionBy: readonly number[];
  readonly options: Readonly<Record<string, string>>;
}

export interface WriteTarget extends FileEncoding {
  /** A staging folder, from which the caller commits the files that the result names. */
  readonly directory: string;
  /** Whether each file must have reached the disk before it is reported. */
  readonly durable: boolean;
}

/** Gives a task's rows as a part of one file: pieces (BINARY), the last with the row count (BIGINT). */
export interface EncodeOperator extends UnaryNode {
  readonly kind: "encode";
  readonly target: FileEncoding;
}

/** Gives one row per file written: its path within the folder (STRING) and its row count (BIGINT). */
export interface WriteOperator extends UnaryNode {
  readonly kind: "write";
  readonly target: WriteTarget;
}

export function inputsOf(operator: Operator): readonly Operator[] {
  if (operator.kind === "join") return [operator.probe, operator.build];
  if (operator.kind === "union") return operator.inputs;
  return "input" in operator ? [operator.input] : [];
}

export function operatorsOf(root: Operator): Operator[] {
  return [root, ...inputsOf(root).flatMap(operatorsOf)];
}

/** The ids of the stages that must finish before this one starts. */
export function dependenciesOf(stage: Stage): number[] {
  const ids = operatorsOf(stage.root).flatMap((operator) => {
    if (operator.kind === "read") return [operator.stage];
    return "keyFilters" in operator ? operator.keyFilters.map((filter) => filter.stage) : [];
  });
  return [...new Set(ids)];
}
