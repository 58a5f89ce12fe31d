import type { TableSource } from "@spillway/core/engine";
import type { Settings } from "../settings/settings.js";

/** Adds the reader options that the session's settings stand for. The table's own options win. */
export function withReaderOptions(source: TableSource, settings: Settings): TableSource {
  const isOrc = "path" in source && source.format?.toLowerCase() === "orc";
  const options = Object.entries({
    mergeSchema: settings.get(`spark.sql.${isOrc ? "orc" : "parquet"}.mergeSchema`) ? "true" : undefined,
    "orc.force.positional.evolution": isOrc && settings.get("orc.force.positional.evolution") ? "true" : undefined,
    datetimeRebaseMode:
      settings.get("spark.sql.parquet.datetimeRebaseModeInRead") ??
      settings.get("spark.sql.legacy.parquet.datetimeRebaseModeInRead"),
    int96RebaseMode:
      settings.get("spark.sql.parquet.int96RebaseModeInRead") ??
      settings.get("spark.sql.legacy.parquet.int96RebaseModeInRead"),
    columnNameOfCorruptRecord: settings.get("spark.sql.columnNameOfCorruptRecord"),
  }).filter((entry): entry is [string, string] => entry[1] !== undefined);
  // Data that a program holds is known by its source object, which must therefore stay the same.
  if (options.length === 0 || !("path" in source)) return source;
  return { ...source, options: { ...Object.fromEntries(options), ...source.options } };
}
