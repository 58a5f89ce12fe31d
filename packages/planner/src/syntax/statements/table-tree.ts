/** The trees of the statements that define, change, fill and describe databases, tables and views. */
import type { DataType, Field } from "@spillway/core/plan";
import type { Expression, FileReference, Name, Node, Options, Query, TableReference } from "../ast.js";

export type TableStatement =
  | Use
  | CreateDatabase
  | AlterDatabase
  | DropDatabase
  | CreateView
  | CreateTable
  | Alter
  | Drop
  | Truncate
  | Insert
  | InsertDirectory
  | MultiInsert
  | ChangeRows
  | LoadData
  | Cache
  | Maintain
  | Show
  | ShowOfTable
  | DescribeDatabase
  | DescribeHistory
  | DescribeTable;

/** `PARTITION (a = 1, b)`. */
export type PartitionSpec = readonly { readonly name: string; readonly value?: Expression }[];

/** Hive's DROP PARTITION may compare, as in `PARTITION (day < '2024-01-01', region = 'north')`. */
export type PartitionFilter = readonly (PartitionSpec[number] & {
  readonly operator?: "<" | "<=" | ">" | ">=" | "<>";
})[];

export interface Use extends Node {
  readonly kind: "use";
  readonly name: Name;
}

export interface DatabaseDetails {
  readonly comment?: string;
  readonly location?: string;
  readonly properties: Options;
}

export interface CreateDatabase extends Node, DatabaseDetails {
  readonly kind: "create-database";
  readonly name: Name;
  readonly ifNotExists: boolean;
}

export interface AlterDatabase extends Node, DatabaseDetails {
  readonly kind: "alter-database";
  readonly name: Name;
  readonly unset: readonly string[];
}

export interface DropDatabase extends Node {
  readonly kind: "drop-database";
  readonly name: Name;
  readonly ifExists: boolean;
  readonly cascade: boolean;
}

export interface CreateHeader {
  readonly name: Name;
  readonly orReplace: boolean;
  readonly ifNotExists: boolean;
  readonly temporary: boolean;
}

export interface ViewQuery {
  readonly query: Query;
  /** The query's own text, for a view that is stored. */
  readonly queryText: string;
}

export interface CreateView extends Node, CreateHeader, ViewQuery {
  readonly kind: "create-view";
  readonly global: boolean;
  readonly columns?: readonly { readonly name: string; readonly comment?: string }[];
  readonly comment?: string;
  readonly properties: Options;
  readonly schemaMode?: SchemaMode;
}

/** What a view does when its query's columns change: refuse, cast them back, take their types, or take them as they are. */
export type SchemaMode = "BINDING" | "COMPENSATION" | "TYPE EVOLUTION" | "EVOLUTION";

export interface ColumnDefinition extends Field {
  readonly comment?: string;
  readonly defaultValue?: Expression;
  /** The type as it was written, since its meaning depends on the table's DEFAULT COLLATION. */
  readonly typeText?: string;
  /** The limit of a CHAR(n) or VARCHAR(n) column, whose `type` is string. */
  readonly length?: { readonly kind: "char" | "varchar"; readonly limit: number };
}

/** Hive's ROW FORMAT and STORED AS. `ROW FORMAT DELIMITED` is given as the properties that it stands for. */
export interface HiveStorage {
  readonly serde?: string;
  readonly properties: Options;
  /** A name such as `textfile` in lower case, or the class of an INPUTFORMAT. */
  readonly storedAs?: string;
}

export interface Buckets {
  readonly count: number;
  readonly columns: readonly string[];
  readonly sortedBy: readonly string[];
}

/** The clauses that say how and where rows are stored. */
export interface Storage {
  /** From USING, in lower case. */
  readonly format?: string;
  readonly hive?: HiveStorage;
  readonly options: Options;
  readonly properties: Options;
  readonly partitionedBy: readonly string[];
  /** The text of each partition transform, such as `days(ts)`. */
  readonly transforms: readonly string[];
  readonly buckets?: Buckets;
  /** A string of the DEFAULT COLLATION. */
  readonly stringType?: DataType;
  readonly location?: string;
  readonly comment?: string;
}

/** Also `CREATE TEMPORARY VIEW name [(columns)] USING format OPTIONS (…)`, with `temporary` set. */
export interface CreateTable extends Node, CreateHeader, Storage {
  readonly kind: "create-table";
  readonly global: boolean;
  readonly external: boolean;
  /** REPLACE TABLE without CREATE OR. */
  readonly mustExist: boolean;
  /** Includes columns that PARTITIONED BY declares with a type. Empty when none are written. */
  readonly columns: readonly ColumnDefinition[];
  readonly like?: Name;
  readonly query?: Query;
}

export interface ColumnChange extends Partial<ColumnDefinition> {
  readonly name: string;
  readonly dropsDefault?: boolean;
}

export interface NewPartition {
  readonly spec: PartitionSpec;
  readonly location?: string;
}

export type PartitionAction =
  | { readonly action: "add-partitions"; readonly ifNotExists: boolean; readonly partitions: readonly NewPartition[] }
  | { readonly action: "drop-partitions"; readonly ifExists: boolean; readonly specs: readonly PartitionFilter[] }
  | { readonly action: "rename-partition"; readonly spec: PartitionSpec; readonly to: PartitionSpec }
  | { readonly action: "locate-partition"; readonly spec: PartitionSpec; readonly location: string }
  /** MSCK REPAIR TABLE, and RECOVER PARTITIONS. */
  | { readonly action: "repair"; readonly adds: boolean; readonly drops: boolean };

export type AlterAction =
  | PartitionAction
  | { readonly action: "rename"; readonly to: Name }
  | { readonly action: "set-properties"; readonly set: Options; readonly unset: readonly string[] }
  | { readonly action: "set-serde"; readonly serde?: string; readonly properties: Options }
  | { readonly action: "set-location"; readonly location: string }
  | { readonly action: "add-columns"; readonly columns: readonly NewColumn[] }
  | DropColumns
  | RenameColumn
  | { readonly action: "change-columns"; readonly changes: readonly ColumnChange[] }
  | ({ readonly action: "set-query" } & ViewQuery)
  | { readonly action: "set-schema-mode"; readonly schemaMode: SchemaMode };

export interface NewColumn {
  readonly definition: ColumnDefinition;
  /** From AFTER, or null for FIRST. */
  readonly after?: string | null;
}

export interface DropColumns {
  readonly action: "drop-columns";
  readonly names: readonly string[];
  readonly ifExists: boolean;
}

export interface RenameColumn {
  readonly action: "rename-column";
  readonly from: string;
  readonly to: string;
}

export interface Alter extends Node {
  readonly kind: "alter";
  readonly object: "table" | "view";
  readonly name: Name;
  readonly change: AlterAction;
}

export interface Drop extends Node {
  readonly kind: "drop";
  readonly object: "table" | "view";
  readonly name: Name;
  readonly ifExists: boolean;
}

export interface Truncate extends Node {
  readonly kind: "truncate";
  readonly table: Name;
  readonly partition: PartitionSpec;
}

/** A WITH clause before INSERT is moved onto `query`. */
export interface Insert extends Node {
  readonly kind: "insert";
  readonly table: Name;
  readonly overwrite: boolean;
  readonly partition: PartitionSpec;
  readonly ifNotExists: boolean;
  readonly columns?: readonly string[];
  readonly byName: boolean;
  readonly query: Query;
  /** For REPLACE WHERE: the query whose body is the `RowChanges` that deletes those rows. */
  readonly replaced?: Query;
}

export interface ChangeRows extends Node {
  readonly kind: "change-rows";
  readonly verb: "DELETE" | "UPDATE" | "MERGE";
  readonly table: Name;
  /** Has the statement's WITH clause, and a `RowChanges` for its body. */
  readonly query: Query;
}

export interface InsertDirectory extends Node {
  readonly kind: "insert-directory";
  /** Absent when the `path` option gives it. */
  readonly path?: string;
  readonly storage: Storage;
  readonly query: Query;
}

/** `FROM source INSERT … SELECT … INSERT … SELECT …`. Each query has been given the FROM clause. */
export interface MultiInsert extends Node {
  readonly kind: "multi-insert";
  readonly inserts: readonly (Insert | InsertDirectory)[];
}

export interface LoadData extends Node {
  readonly kind: "load-data";
  readonly path: string;
  readonly local: boolean;
  readonly overwrite: boolean;
  readonly table: Name;
  readonly partition: PartitionSpec;
}

export interface Cache extends Node {
  readonly kind: "cache";
  readonly name: Name;
  /** For `CACHE TABLE name AS …`, which also makes a temporary view. */
  readonly view?: CreateView;
}

/** UNCACHE, CLEAR CACHE, REFRESH, ANALYZE, OPTIMIZE and VACUUM, which change no result. */
export interface Maintain extends Node {
  readonly kind: "maintain";
  /** The table that must exist, if there is one. */
  readonly table?: Name;
  /** The columns that it must have. */
  readonly columns?: readonly string[];
  /** Set for the statements that would change a real Delta table's files, and so need a table that can be written. */
  readonly writes?: "OPTIMIZE" | "VACUUM";
}

export interface Show extends Node {
  readonly kind: "show";
  readonly objects: "tables" | "table-details" | "views" | "databases" | "catalogs" | "current-database";
  readonly namespace?: Name;
  readonly pattern?: string;
  /** Of SHOW TABLE EXTENDED, whose pattern is then one table's name. */
  readonly partition?: PartitionSpec;
}

export interface ShowOfTable extends Node {
  readonly kind: "show-of-table";
  readonly what: "columns" | "partitions" | "properties" | "creation" | "serde-creation";
  readonly table: Name;
  readonly partition?: PartitionSpec;
  /** The one property that is asked for. */
  readonly key?: string;
}

export interface DescribeDatabase extends Node {
  readonly kind: "describe-database";
  readonly name: Name;
  readonly extended: boolean;
}

export interface DescribeHistory extends Node {
  readonly kind: "describe-history";
  readonly table: TableReference | FileReference;
  readonly limit?: number;
}

export interface DescribeTable extends Node {
  readonly kind: "describe-table";
  readonly table: TableReference | FileReference;
  readonly extended: boolean;
  readonly partition: PartitionSpec;
  readonly column?: Name;
  readonly asJson: boolean;
}
