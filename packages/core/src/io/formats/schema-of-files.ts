import { SpillwayError } from "../../base/errors.js";
import type { Field } from "../../base/types/data-type.js";
import { mergeFields, widerLeafType } from "./adapt.js";
import type { DataFile, ReadRequest } from "./format.js";

/** Spark takes the columns of one file. Under a quoted path, those of all files are merged. */
export function schemaOfFiles(
  format: string,
  files: readonly DataFile[],
  { options, sparkDefaults }: ReadRequest,
  fieldsOf: (file: DataFile) => readonly Field[],
): readonly Field[] {
  const isMerged = options.flag("mergeSchema") ?? !sparkDefaults;
  let schema: readonly Field[] = [];
  for (const file of files) {
    const merged = mergeFields(schema, fieldsOf(file), widerLeafType);
    const message = `The types in ${file.label} conflict with those of the files before it.`;
    if (!merged) throw new SpillwayError("CANNOT_MERGE_SCHEMAS", message);
    schema = merged;
    // Hive writes files without columns for buckets that get no rows.
    if (!isMerged && schema.length > 0) break;
  }
  if (files.length === 0) throw new SpillwayError("UNABLE_TO_INFER_SCHEMA", `All the ${format} files are empty.`);
  return schema;
}
