/**
 * A resolved query. A column is an attribute: a `ColumnExpr` whose id is unique in the query and is defined by exactly
 * one node. Expressions hold no aggregate, window or subquery; those are nodes.
 */
import type {
  AccumulatorCall,
  ColumnExpr,
  ColumnPath,
  Exact,
  Expr,
  FileEncoding,
  JoinType,
  SortKey,
  TableStatistics,
  UsedFields,
  Value,
  WindowCall,
  WriteTarget,
} from "@spillway/core/plan";

export interface Attribute extends ColumnExpr {
  /** For EXPLAIN. */
  readonly name: string;
}

export type LogicalPlan =
  | Scan
  | Range
  | Values
  | Filter
  | Project
  | Aggregate
  | Join
  | Union
  | Sort
  | Limit
  | Expand
  | Generate
  | Window
  | Repartition
  | Write;

export interface Scan {
  readonly kind: "scan";
  /** The key under which the engine will be given the table. */
  readonly table: string;
  readonly label: string;
  readonly statistics: TableStatistics;
  readonly readsFields?: boolean;
  readonly columns: readonly { readonly attribute: Attribute; readonly path: ColumnPath; readonly used?: UsedFields }[];
  /** The ordinal of the hidden column that describes the file of each row. */
  readonly metadataOrdinal?: number;
  /** Set when the table is not the catalog's, and has to be computed before the query runs. */
  readonly computed?: ComputedTable;
}

/** A plan, and those of its attributes that are wanted. */
export interface Rows {
  readonly plan: LogicalPlan;
  readonly columns: readonly Attribute[];
}

/** The rows of a WITH clause that cannot be put in the place of each use: it is recursive, or it calls `rand`. */
export interface ComputedTable {
  readonly key: string;
  readonly name: string;
  /** All the rows, or the first level of a recursion. */
  readonly rows: Rows;
  /** Gives each further level from the one before it, which it scans as the table `previous`. */
  readonly step?: Rows & { readonly previous: string; readonly maxLevel?: number };
  /** With this, `rows` go into the program, and the table is what it prints. */
  readonly program?: Program;
  /** The keys of the tables that it reads, also through other computed tables. */
  readonly reads: ReadonlySet<string>;
}

/** A shell command that reads and prints lines. Both sets of options are those of the format `hivetext`. */
export interface Program {
  readonly command: string;
  readonly inputOptions: Readonly<Record<string, string>>;
  readonly outputOptions: Readonly<Record<string, string>>;
  /** Of the fields that it prints. */
  readonly types: readonly Attribute["type"][];
}

export interface Range {
  readonly kind: "range";
  readonly attribute: Attribute;
  readonly start: Exact;
  readonly step: Exact;
  readonly count: number;
  readonly slices?: number;
}

/** A SELECT without FROM reads one row of no columns. */
export interface Values {
  readonly kind: "values";
  readonly attributes: readonly Attribute[];
  readonly rows: readonly (readonly Value[])[];
}

export interface Filter {
  readonly kind: "filter";
  readonly input: LogicalPlan;
  readonly condition: Expr;
}

/** Defines `attribute`, or passes it through when `expr` is that same column. */
export interface Assignment {
  readonly attribute: Attribute;
  readonly expr: Expr;
}

export interface Project {
  readonly kind: "project";
  readonly input: LogicalPlan;
  readonly items: readonly Assignment[];
}

export interface Measure {
  readonly attribute: Attribute;
  readonly call: AccumulatorCall;
  /** Accumulates one row per distinct value of these: the arguments of `f(DISTINCT …)`, of which `call.args` are functions. */
  readonly distinct?: readonly Expr[];
}

/** Gives the keys, then the measures. Without keys it gives one row. */
export interface Aggregate {
  readonly kind: "aggregate";
  readonly input: LogicalPlan;
  readonly keys: readonly Assignment[];
  readonly measures: readonly Measure[];
  /** The positions of the keys that its shuffle hashes, when those are not all of them. */
  readonly hashedKeys?: readonly number[];
}

export interface JoinHint {
  readonly strategy: "broadcast" | "merge" | "shuffle_hash" | "shuffle_replicate_nl";
  readonly side: "left" | "right";
}

/** Semi and anti joins give the left columns; a mark join gives them and `mark`; the others give both sides. */
export interface Join {
  readonly kind: "join";
  readonly type: JoinType;
  readonly left: LogicalPlan;
  readonly right: LogicalPlan;
  readonly condition?: Expr;
  /** Never null. */
  readonly mark?: Attribute;
  readonly hint?: JoinHint;
}

/** UNION ALL. Each input's `columns` have the types of `attributes`. */
export interface Union {
  readonly kind: "union";
  readonly attributes: readonly Attribute[];
  readonly inputs: readonly Rows[];
}

export interface Sort {
  readonly kind: "sort";
  readonly input: LogicalPlan;
  readonly order: readonly SortKey[];
  /** ORDER BY, as opposed to SORT BY. */
  readonly global: boolean;
}

export interface Limit {
  readonly kind: "limit";
  readonly input: LogicalPlan;
  readonly limit?: number;
  readonly offset: number;
}

/** Gives each row once per projection, as the new `attributes`. */
export interface Expand {
  readonly kind: "expand";
  readonly input: LogicalPlan;
  readonly attributes: readonly Attribute[];
  readonly projections: readonly (readonly Expr[])[];
}

/** Gives the input's columns, `position` and `element`, once per element of an array. */
export interface Generate {
  readonly kind: "generate";
  readonly input: LogicalPlan;
  readonly array: Expr;
  readonly outer: boolean;
  readonly position: Attribute;
  readonly element: Attribute;
}

/** Gives the input's columns and one per call. The physical planner adds the shuffle and the sort. */
export interface Window {
  readonly kind: "window";
  readonly input: LogicalPlan;
  readonly partitionBy: readonly Expr[];
  readonly order: readonly SortKey[];
  readonly calls: readonly { readonly attribute: Attribute; readonly call: WindowCall }[];
  /** Set when a filter above drops every row that this many others of its partition precede. */
  readonly limit?: number;
}

/** By hash with `keys`, by range with `order`, otherwise round-robin. */
export interface Repartition {
  readonly kind: "repartition";
  readonly input: LogicalPlan;
  readonly partitions?: number;
  readonly keys?: readonly Expr[];
  readonly order?: readonly SortKey[];
}

/** Writes `columns`. Gives each file's path as `written` or, without a directory, the pieces of one file. */
export interface Write {
  readonly kind: "write";
  readonly input: LogicalPlan;
  readonly columns: readonly Attribute[];
  readonly target: WriteTarget | FileEncoding;
  readonly written: Attribute;
  readonly rows: Attribute;
}
