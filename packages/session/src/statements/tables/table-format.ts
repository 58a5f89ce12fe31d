/** From the clauses of a statement to the format in which its files are read and written. */
import { findFormat, formatNamed, providerNamed, withoutSecrets } from "@spillway/core/engine";
import { SpillwayError, unsupported } from "@spillway/core/plan";
import { type ast, sameName } from "@spillway/planner";
import { hiveFormatOf } from "../../catalog/serdes.js";
import type { Properties, StoredTable } from "../../catalog/stored.js";

export type TableFormat = Pick<StoredTable, "format" | "declaredFormat" | "options" | "serde">;

/**
 * Formats that keep every value, as Parquet does. A managed table gets Parquet files in their place: we cannot write
 * most of them, and cannot update or delete the rows of ORC files.
 */
const STORED_AS_PARQUET: ReadonlySet<string> = new Set(["orc", "avro", "sequencefile", "rcfile", "delta", "iceberg"]);

/** A path is given by a clause or by the option `path`, which is then no longer an option. */
export function splitPath(clause: string | undefined, written: ast.Options) {
  const entries = [...written];
  const option = entries.find(([key]) => sameName(key, "path"))?.[1];
  if (clause !== undefined && option !== undefined) {
    throw new SpillwayError("INVALID_OPTIONS", "The path is given twice. Leave out the option `path`.");
  }
  const path = clause ?? option;
  if (path === "") throw new SpillwayError("INVALID_EMPTY_LOCATION", "The path is empty.");
  return { path, options: Object.fromEntries(entries.filter(([key]) => !sameName(key, "path"))) };
}

/** Returns nothing if the statement names no format. */
export function declaredFormat({ format, hive }: ast.Storage, options: Properties): TableFormat | undefined {
  if (hive) return { ...hiveFormatOf(hive), options: {} };
  if (format === undefined) return undefined;
  if (format === "hive") return { ...hiveFormatOf(hiveStorageOf(options)), options: {} };
  // Older scripts name a format by its class, such as com.databricks.spark.csv.
  const name = format.replace(/^(?:org\.apache\.spark\.sql|com\.databricks\.spark)\.(?=\w+$)/, "");
  if (!STORED_AS_PARQUET.has(name) && !providerNamed(name)) formatNamed(name);
  return { format: findFormat(name)?.names[0] ?? name, options };
}

/** Nobody else reads the files of a managed table by its declaration, so they can be in a format that we write. */
export function formatForManaged(declared: TableFormat): TableFormat {
  return STORED_AS_PARQUET.has(declared.format)
    ? { ...declared, format: "parquet", declaredFormat: declared.format }
    : declared;
}

const HIVE_OPTIONS: Readonly<Record<string, string>> = {
  fielddelim: "field.delim",
  escapedelim: "escape.delim",
  collectiondelim: "collection.delim",
  mapkeydelim: "mapkey.delim",
  linedelim: "line.delim",
};

/** The options of `USING hive` say what ROW FORMAT and STORED AS would. */
function hiveStorageOf(options: Properties): ast.HiveStorage {
  const entries = Object.entries(options);
  const option = (name: string) => entries.find(([key]) => sameName(key, name))?.[1];
  const rest = entries.filter(([key]) => !/^(?:serde|(?:file|input|output)Format)$/i.test(key));
  const propertyOf = (key: string) =>
    Object.hasOwn(HIVE_OPTIONS, key.toLowerCase()) ? HIVE_OPTIONS[key.toLowerCase()] : key;
  return {
    serde: option("serde"),
    storedAs: option("fileFormat")?.toLowerCase() ?? option("inputFormat"),
    properties: new Map(rest.map(([key, value]) => [propertyOf(key), value])),
  };
}

/** For a statement that would have to change or list what a Delta or Iceberg table's own metadata records. */
export function refuseOnTableFormat({ format, location }: StoredTable, statement: string): void {
  const provider = providerNamed(format);
  if (provider && "external" in location)
    throw unsupported(`${statement} on the ${provider.title} table ${withoutSecrets(location.external)}`);
}
