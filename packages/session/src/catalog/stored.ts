/** What the catalog stores, and how it is written as JSON. */
import type { Partitioning } from "@spillway/core/engine";
import { type DataType, type Field, SpillwayError, type SqlModes } from "@spillway/core/plan";
import type { ast, CatalogView } from "@spillway/planner";

const METADATA_VERSION = 2;
const MANAGED_FOLDER = /^\w+(-\d+)?$/;

export type Properties = Readonly<Record<string, string>>;

interface Marked {
  /** A statement that held a secret wrote it, so one that reads it is logged without its expressions. */
  readonly confidential?: boolean;
}

interface Described extends Marked {
  readonly comment?: string;
  readonly properties: Properties;
}

export interface StoredDatabase extends Described {
  readonly kind: "database";
  /** Where its new managed tables go, if that is not the warehouse. */
  readonly location?: string;
}

export interface StoredColumn extends Field, Pick<ast.ColumnDefinition, "comment" | "length"> {
  /** The SQL text of its DEFAULT. */
  readonly defaultText?: string;
}

export type Location =
  /** A folder directly inside its database's folder in the warehouse. It is deleted with the table. */
  | { readonly managed: string }
  /** An absolute path or a URL. It is `owned` for a managed table of a database that has a location of its own. */
  | { readonly external: string; readonly owned?: boolean };

export interface Serde {
  /** The class that Hive would read the files with. */
  readonly name: string;
  readonly properties: Properties;
}

export interface StoredTable extends Described {
  readonly kind: "table";
  /** Tells this table from an earlier one of the same name and columns. */
  readonly id: string;
  /** The format of the files. */
  readonly format: string;
  /** What the script asked for, if the files are Parquet in its place. */
  readonly declaredFormat?: string;
  readonly options: Properties;
  /** Present for a Hive table. */
  readonly serde?: Serde;
  readonly columns: readonly StoredColumn[];
  /** A string of its DEFAULT COLLATION, which columns that are added later get too. */
  readonly stringType?: DataType;
  readonly partitionedBy: readonly string[];
  /** Without it, the partitions are the folders under the table's own. */
  readonly partitions?: Pick<Partitioning, "listed" | "discovers">;
  /** These two are only shown. Neither decides which file a row goes to. */
  readonly transforms?: readonly string[];
  readonly buckets?: ast.Buckets;
  readonly location: Location;
  /** A table of version 1 has the files in all of its subfolders. */
  readonly readsSubfolders?: boolean;
}

/** The surroundings of stored SQL, which must mean the same in every session. */
export interface Origin {
  /** Of its names without one. */
  readonly database: string;
  /** Where its relative paths start. */
  readonly directory: string;
  readonly modes?: Partial<SqlModes>;
}

export interface StoredView
  extends Described,
    Origin,
    Pick<CatalogView, "selected" | "types" | "schemaMode" | "columns" | "timeZone"> {
  readonly kind: "view";
  readonly text: string;
  readonly columnComments?: readonly (string | null)[];
}

export interface StoredFunction extends Origin, Marked {
  readonly kind: "function";
  /** What follows the name in its CREATE FUNCTION statement. */
  readonly text: string;
  /** Present for a declaration of a Java class, whose text is empty. */
  readonly className?: string;
  /** Of a scalar function, whether the text declares it or not. */
  readonly resultType?: DataType;
}

export type Relation = StoredTable | StoredView;
export type Stored = StoredDatabase | Relation | StoredFunction;

export function isManaged({ location }: StoredTable): boolean {
  return "managed" in location || location.owned === true;
}

export function printStored(stored: Stored): string {
  return `${JSON.stringify({ version: METADATA_VERSION, ...stored }, null, 2)}\n`;
}

export function parseStored(text: string, file: string): Stored {
  const invalid = (problem: string, cause?: unknown) =>
    new SpillwayError("INVALID_TABLE_METADATA", `${file} ${problem}.`, { cause });
  let metadata: Stored & { readonly version?: unknown };
  try {
    metadata = JSON.parse(text);
  } catch (cause) {
    throw invalid("is damaged", cause);
  }
  if (Number(metadata?.version) > METADATA_VERSION) throw invalid("was written by a newer version of Spillway");
  if ((metadata?.version !== 1 && metadata?.version !== METADATA_VERSION) || !isWellFormed(metadata))
    throw invalid("is damaged");
  const { version, ...stored } = metadata;
  return version === 1 ? fromVersion1(stored) : stored;
}

function isWellFormed(stored: Stored): boolean {
  if (stored.kind === "database") return true;
  if (stored.kind === "view" || stored.kind === "function")
    return typeof stored.text === "string" && typeof stored.directory === "string";
  if (stored.kind !== "table" || !Array.isArray(stored.columns) || !Array.isArray(stored.partitionedBy)) return false;
  const { managed, external }: { managed?: unknown; external?: unknown } = stored.location ?? {};
  // DROP deletes a managed folder, so it must lie directly inside the warehouse.
  return managed === undefined
    ? typeof external === "string"
    : typeof managed === "string" && MANAGED_FOLDER.test(managed);
}

/** Version 1 had only the default database. Its files are left as they are until a statement alters them. */
function fromVersion1(stored: Stored): Stored {
  if (stored.kind === "view") return { ...stored, database: "default", properties: {} };
  if (stored.kind !== "table") return stored;
  // These options pin the rules by which version 1 wrote and read its files.
  const pinned = {
    ...(["csv", "tsv", "tab"].includes(stored.format) && { dialect: "standard" }),
    ...(stored.format !== "parquet" &&
      stored.columns.some(({ name }) => name.toLowerCase() === "_corrupt_record") && { columnNameOfCorruptRecord: "" }),
  };
  return { ...stored, id: "", options: { ...pinned, ...stored.options }, properties: {}, readsSubfolders: true };
}
