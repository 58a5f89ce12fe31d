/** Tells Spark to read files as we would have. */
import { sep } from "node:path";
import {
  formatOfPath,
  isPipe,
  type OpenContext,
  openTable,
  type PathSource,
  type Table,
  type TableSource,
} from "@spillway/core/engine";
import { hasCode } from "./call-errors.js";
import type { Files } from "./messages.js";
import { schemaText } from "./spark-types.js";

const OTHER_FILE_SYSTEM = /^(?!file:)[a-z][a-z\d+.-]+:\//i;

/** What we do without being asked, and Spark does not. */
const DEFAULTS: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  csv: { header: "true", inferschema: "true", escape: '"', multiline: "true", mode: "FAILFAST" },
  json: { mode: "FAILFAST" },
};

/** A pipe, such as /dev/stdin, is data that only this process can read. */
export function namesFiles(source: TableSource): source is PathSource {
  return "path" in source && (OTHER_FILE_SYSTEM.test(source.path) || !isPipe(source.path));
}

/** Nothing for a path that only the cluster may be able to see. */
export async function openIfVisible(source: PathSource, context: OpenContext): Promise<Table | undefined> {
  if (OTHER_FILE_SYSTEM.test(source.path) || isClusterFormat(source)) return undefined;
  try {
    return await openTable(source, context);
  } catch (error) {
    if (hasCode(error, "PATH_NOT_FOUND")) return undefined;
    throw error;
  }
}

/** The files are named one by one, because Spark's globs and its rules for subfolders differ from ours. */
export function filesOf(source: PathSource, table: Table | undefined): Files {
  const found = table?.describeFiles?.();
  const name = found?.format ?? formatName(source);
  const format = name === "tsv" ? "csv" : name;
  const inferred = { ...DEFAULTS[format], ...(name === "tsv" && { sep: "\t" }), ...lowerCased(source.options) };
  if (!table || !found) {
    return { format, paths: [source.path], options: inferred, schema: source.schema && schemaText(source.schema) };
  }
  const { delimiter: _, ...options }: Record<string, string> = {
    ...inferred,
    ...lowerCased(found.options),
  };
  return {
    format,
    paths: found.paths.map((path) => fileUri(path).replace(/[\\*?[\]{}]/g, "\\$&")),
    options: found.partitionRoot ? { ...options, basepath: fileUri(found.partitionRoot) } : options,
    schema: schemaText(table.schema),
  };
}

/** Such as delta or jdbc. */
function isClusterFormat({ format }: PathSource): boolean {
  return format !== undefined && !formatOfPath(`.${format}`);
}

function formatName({ format, path }: PathSource): string {
  return formatOfPath(format === undefined ? path : `.${format}`)?.names[0] ?? format ?? "parquet";
}

/** Hadoop takes a path as it is written, without percent escapes. Without a scheme it could mean HDFS. */
function fileUri(path: string): string {
  return `file:/${path.split(sep).filter(Boolean).join("/")}`;
}

function lowerCased(options: Readonly<Record<string, string>> = {}): Record<string, string> {
  return Object.fromEntries(Object.entries(options).map(([name, value]) => [name.toLowerCase(), value]));
}
