/** DESCRIBE EXTENDED … AS JSON, with Spark's keys for the facts that our catalog keeps. */
import { withoutSecrets } from "@spillway/core/engine";
import type { DataType } from "@spillway/core/plan";
import { CATALOG_NAME } from "../../catalog/names.js";
import type { CatalogEntry } from "../../catalog/session-catalog.js";
import type { StoredColumn, StoredTable } from "../../catalog/stored.js";
import type { Warehouse } from "../../catalog/warehouse.js";
import { providerOf, relationType, schemaModeOf, shownProperties } from "./table-details.js";

export function describeAsJson(
  entry: CatalogEntry | undefined,
  columns: readonly StoredColumn[],
  warehouse: Warehouse,
): string {
  const described = { table_name: entry?.name, columns: columns.map(columnJson) };
  if (!entry?.stored) return JSON.stringify({ ...described, type: "VIEW" });
  const { stored, database } = entry;
  return JSON.stringify({
    ...described,
    catalog_name: CATALOG_NAME,
    namespace: [database],
    schema_name: database,
    type: relationType(stored),
    comment: stored.comment,
    table_properties: Object.fromEntries(shownProperties(stored.properties)),
    ...(stored.kind === "view"
      ? { view_text: stored.text, view_schema_mode: schemaModeOf(stored) }
      : storageJson(stored, warehouse.dataPath(database, stored))),
  });
}

function storageJson(table: StoredTable, location: string) {
  const { buckets, serde, options, partitionedBy } = table;
  return {
    provider: providerOf(table),
    location: withoutSecrets(location),
    serde_library: serde?.name,
    storage_properties: Object.fromEntries(shownProperties(serde?.properties ?? options)),
    num_buckets: buckets?.count,
    bucket_columns: buckets?.columns,
    sort_columns: buckets?.sortedBy,
    partition_columns: partitionedBy.length > 0 ? partitionedBy : undefined,
  };
}

function columnJson({ name, type, nullable, comment, defaultText }: StoredColumn): object {
  return { name, type: typeJson(type), nullable, comment, default: defaultText };
}

function typeJson(type: DataType): object {
  switch (type.kind) {
    case "string":
      return { name: "string", collation: type.collation ?? "UTF8_BINARY" };
    case "timestamp":
      return { name: "timestamp_ltz" };
    case "decimal":
      return { name: "decimal", precision: type.precision, scale: type.scale };
    case "time":
      return { name: `time(${type.precision})` };
    case "year-month-interval":
    case "day-time-interval":
      return { name: "interval", start_unit: type.from, end_unit: type.to };
    case "array":
      return { name: "array", element_type: typeJson(type.element), element_nullable: true };
    case "map":
      return { name: "map", key_type: typeJson(type.key), value_type: typeJson(type.value), value_nullable: true };
    case "struct":
      return { name: "struct", fields: type.fields.map(columnJson) };
    default:
      return { name: type.kind };
  }
}
