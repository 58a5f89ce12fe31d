import { SpillwayError, suggestNearest } from "../../base/errors.js";
import { avro } from "./avro/index.js";
import { csv, tsv } from "./csv/index.js";
import type { FileFormat } from "./format.js";
import { hiveText } from "./hive/delimited.js";
import { openCsv } from "./hive/open-csv.js";
import { hiveRegex } from "./hive/regex.js";
import { json } from "./json/index.js";
import { lines } from "./lines/index.js";
import { orc } from "./orc/index.js";
import { parquet } from "./parquet/index.js";

/** In the order in which they are tried on a file's first bytes. */
export const FORMATS: readonly FileFormat[] = [parquet, orc, avro, json, csv, tsv, lines, hiveText, openCsv, hiveRegex];

export function findFormat(name: string): FileFormat | undefined {
  return FORMATS.find((format) => format.names.includes(name.toLowerCase()));
}

export function formatNamed(name: string): FileFormat {
  const format = findFormat(name);
  if (format) return format;
  const names = FORMATS.map((known) => known.names[0]);
  const message = `The format ${name} is not supported; the formats are ${names.join(", ")}.`;
  throw new SpillwayError("DATA_SOURCE_NOT_FOUND", message + suggestNearest(name, names));
}

/** The format that a file's extension names, looking past that of a compression. */
export function formatOfPath(path: string): FileFormat | undefined {
  return findFormat(/\.(\w+)$/.exec(path.replace(/\.gz$/i, ""))?.[1] ?? "");
}
