import type { DataType, Field, FunctionContext, LiteralExpr, SqlModes, TableStatistics } from "@spillway/core/plan";
import type * as ast from "../syntax/trees.js";

/** A table's name, ``format.`path` `` (a name of two parts), or a quoted path. */
export type SourceReference = ast.TableReference | ast.FileReference;

export interface CatalogTable {
  /** The key under which the engine will be given the table. Equal keys mean the same table. */
  readonly key: string;
  /** For EXPLAIN; the name or path as written when absent. */
  readonly label?: string;
  readonly schema: readonly Field[];
  /** The hidden column `_metadata`, which a scan asks for as if it followed the last of `schema`. */
  readonly metadata?: Field;
  readonly statistics?: TableStatistics;
  /** Whether a scan may ask for a field without the struct around it. */
  readonly readsFields?: boolean;
  /** It is the version that the reference's `asOf` asks for. Without this, a reference with `asOf` is refused. */
  readonly isAsOf?: boolean;
  /** For each column declared CHAR(n), its n. */
  readonly charLengths?: readonly (number | undefined)[];
  /** For a reference that `isChanged`: the table's columns. In `schema` they are followed by a row's split and position. */
  readonly declared?: readonly DeclaredColumn[];
}

export interface DeclaredColumn extends Field, Pick<ast.ColumnDefinition, "length"> {
  /** The SQL text of its DEFAULT. */
  readonly defaultText?: string;
  readonly isPartition?: boolean;
}

/** A view is resolved anew by each query that reads it. */
export interface CatalogView {
  readonly query: ast.Query;
  /** The query's column names when the view was made. The view keeps these, whatever a `*` in it means later. */
  readonly selected?: readonly string[];
  /** The types of `selected`, if the view keeps those too. */
  readonly types?: readonly DataType[];
  /** With BINDING, a column may only be widened to its kept type. Otherwise any cast is made. */
  readonly schemaMode?: ast.SchemaMode;
  /** Replaces the query's column names. */
  readonly columns?: readonly string[];
  /** The modes under which the view was made. Its query keeps their meaning, whatever the reader's settings are. */
  readonly modes?: SqlModes;
  /** The session's time zone when the view was made, which its query keeps as well. */
  readonly timeZone?: string;
}

/** A function that is written in SQL. Its body takes the place of each call. */
export interface CatalogFunction {
  /** In lower case, and with its database unless it is temporary. */
  readonly name: ast.Name;
  readonly body: ast.SqlBody;
  /** The modes under which the function was made, which its body keeps. */
  readonly modes: SqlModes;
  /** The statement that is being run defines it, so its errors can point into its text. */
  readonly isDraft?: boolean;
}

export type FunctionReference = ast.Call | ast.TableFunction;

/** Names arrive as written, and should match in any case. A view hides a table of the same name. */
export interface Catalog {
  /** `reference` is one of the objects that `tableReferences` lists, so it can be the key of a `Map`. */
  table(reference: SourceReference): CatalogTable | undefined;
  view?(name: ast.Name): CatalogView | undefined;
  /** Gives nothing when the name means a function of another kind. Equal definitions are the same object. */
  function?(reference: FunctionReference): CatalogFunction | undefined;
  /** The name with its catalog and database, by any end of which a query may qualify the columns. */
  fullName?(name: ast.Name): ast.Name;
  /** Of the tables and views, to suggest the nearest. */
  names?(): readonly string[];
}

export interface ResolveContext extends FunctionContext {
  readonly catalog: Catalog;
  /** The value of `:name`, or of the `?` at a position from 0. */
  parameter?(key: string | number): LiteralExpr | undefined;
  /** The value of the session variable with this whole name. A column hides a variable. */
  sessionVariable?(name: ast.Name): LiteralExpr | undefined;
  /** Throws if the query may not pipe rows through a program. Without it, no query may. */
  checkProgram?(): void;
}
