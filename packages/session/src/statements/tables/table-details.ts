/** What DESCRIBE EXTENDED and SHOW TABLE EXTENDED say of a stored table or view. */
import { withoutSecrets } from "@spillway/core/engine";
import { redactSettings } from "@spillway/core/events";
import { quoteName } from "@spillway/planner";
import { CATALOG_NAME, type StoredName } from "../../catalog/names.js";
import { isManaged, type Properties, type Relation, type StoredTable, type StoredView } from "../../catalog/stored.js";
import type { Warehouse } from "../../catalog/warehouse.js";

/** In the order of their keys, and without secrets. */
export function shownProperties(properties: Properties): [string, string][] {
  return Object.entries(redactSettings(properties)).sort(([left], [right]) => (left < right ? -1 : 1));
}

function listOf(items: readonly string[]): string | undefined {
  return items.length > 0 ? `[${items.join(", ")}]` : undefined;
}

function propertyList(properties: Properties): string | undefined {
  return listOf(shownProperties(properties).map((pair) => pair.join("=")));
}

export function relationType(stored: Relation): string {
  return stored.kind === "view" ? "VIEW" : isManaged(stored) ? "MANAGED" : "EXTERNAL";
}

export function providerOf({ serde, declaredFormat, format }: StoredTable): string {
  return serde ? "hive" : (declaredFormat ?? format);
}

/** A view of catalog version 1 names no mode. */
export function schemaModeOf({ schemaMode, selected }: StoredView): string {
  return schemaMode ?? (selected ? "COMPENSATION" : "EVOLUTION");
}

export function detailsOf(name: StoredName, stored: Relation, warehouse: Warehouse): [string, string][] {
  const details = {
    Catalog: CATALOG_NAME,
    Database: name.database,
    Table: name.name,
    Type: relationType(stored),
    Comment: stored.comment,
    "Table Properties": propertyList(stored.properties),
    ...(stored.kind === "view"
      ? {
          "View Text": stored.text,
          "View Schema Mode": schemaModeOf(stored),
          "View Catalog and Namespace": `${CATALOG_NAME}.${stored.database}`,
        }
      : storageDetails(stored, warehouse.dataPath(name.database, stored))),
  };
  return Object.entries(details).flatMap(([key, value]) =>
    value === undefined ? [] : [[key, value] as [string, string]],
  );
}

function storageDetails(table: StoredTable, location: string) {
  const { declaredFormat, serde, options, buckets, transforms } = table;
  const names = (columns: readonly string[] = []) => listOf(columns.map((column) => quoteName([column])));
  return {
    Provider: providerOf(table),
    "Stored As": declaredFormat && `parquet, in place of ${declaredFormat}`,
    "Num Buckets": buckets && String(buckets.count),
    "Bucket Columns": names(buckets?.columns),
    "Sort Columns": names(buckets?.sortedBy),
    "Partition Transforms": listOf(transforms ?? []),
    Location: withoutSecrets(location),
    "Serde Library": serde?.name,
    "Storage Properties": propertyList(serde?.properties ?? options),
  };
}
