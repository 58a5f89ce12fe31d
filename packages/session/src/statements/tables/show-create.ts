/** Writes the statement that would make a stored table or view again. */
import { withoutSecrets } from "@spillway/core/engine";
import { type DataType, typeName } from "@spillway/core/plan";
import { quoteName } from "@spillway/planner";
import { CATALOG_NAME, type StoredName } from "../../catalog/names.js";
import { storedAsOf } from "../../catalog/serdes.js";
import {
  isManaged,
  type Properties,
  type Relation,
  type StoredColumn,
  type StoredTable,
  type StoredView,
} from "../../catalog/stored.js";
import { schemaModeOf, shownProperties } from "./table-details.js";

const identifier = (name: string) => (/^[a-z_]\w*$/i.test(name) ? name : quoteName([name]));
const identifiers = (names: readonly string[]) => `(${names.map(identifier).join(", ")})`;
const block = (items: readonly string[]) => `(\n  ${items.join(",\n  ")})`;

function literal(text: string): string {
  const escaped = text.replace(/[\\']/g, "\\$&");
  return `'${escaped.replace(/\p{Cc}/gu, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`)}'`;
}

function propertyClause(keyword: string, properties: Properties): string | undefined {
  const pairs = shownProperties(properties).map((pair) => pair.map(literal).join(" = "));
  return pairs.length > 0 ? `${keyword} ${block(pairs)}` : undefined;
}

function commentClause(comment: string | null | undefined): string | undefined {
  return typeof comment === "string" ? `COMMENT ${literal(comment)}` : undefined;
}

function sqlType(type: DataType): string {
  if (type.kind === "array") return `ARRAY<${sqlType(type.element)}>`;
  if (type.kind === "map") return `MAP<${sqlType(type.key)}, ${sqlType(type.value)}>`;
  if (type.kind !== "struct") return typeName(type).toUpperCase();
  return `STRUCT<${type.fields.map((field) => `${identifier(field.name)}: ${sqlType(field.type)}`).join(", ")}>`;
}

function columnText({ name, type, length, nullable, defaultText, comment }: StoredColumn): string {
  const typeText = length ? `${length.kind.toUpperCase()}(${length.limit})` : sqlType(type);
  const constraints = [!nullable && "NOT NULL", defaultText !== undefined && `DEFAULT ${defaultText}`];
  return [identifier(name), typeText, ...constraints, commentClause(comment)].filter(Boolean).join(" ");
}

export function creationOf(name: StoredName, stored: Relation): string {
  const qualified = `${identifier(name.database)}.${identifier(name.name)}`;
  const lines = stored.kind === "view" ? viewLines(qualified, stored) : tableLines(qualified, stored);
  return `${lines.filter(Boolean).join("\n")}\n`;
}

function viewLines(name: string, view: StoredView) {
  const columns = (view.columns ?? view.selected)?.map((column, index) =>
    [identifier(column), commentClause(view.columnComments?.[index])].filter(Boolean).join(" "),
  );
  return [
    `CREATE VIEW ${name}${columns ? ` ${block(columns)}` : ""}`,
    commentClause(view.comment),
    propertyClause("TBLPROPERTIES", view.properties),
    `WITH SCHEMA ${schemaModeOf(view)}`,
    `AS ${view.text}`,
  ];
}

/** A Hive table is always given in Hive's form, because Spark's other form loses its separators. */
function tableLines(name: string, table: StoredTable) {
  const { serde, partitionedBy, buckets, location } = table;
  const format = table.declaredFormat ?? table.format;
  const apart = serde ? table.columns.filter((column) => partitionedBy.includes(column.name)) : [];
  const columns = table.columns.filter((column) => !apart.includes(column)).map(columnText);
  const partitions = serde ? apart.map(columnText) : [...partitionedBy.map(identifier), ...(table.transforms ?? [])];
  const start = serde ? `CREATE ${isManaged(table) ? "" : "EXTERNAL "}TABLE ` : `CREATE TABLE ${CATALOG_NAME}.`;
  return [
    `${start}${name}${columns.length > 0 ? ` ${block(columns)}` : ""}`,
    ...(serde
      ? [
          `ROW FORMAT SERDE ${literal(serde.name)}`,
          propertyClause("WITH SERDEPROPERTIES", serde.properties),
          `STORED AS ${storedAsOf(format).toUpperCase()}`,
        ]
      : [`USING ${format}`, propertyClause("OPTIONS", table.options)]),
    partitions.length > 0 && `PARTITIONED BY (${partitions.join(", ")})`,
    buckets && `CLUSTERED BY ${identifiers(buckets.columns)}`,
    buckets?.sortedBy.length && `SORTED BY ${identifiers(buckets.sortedBy)}`,
    buckets && `INTO ${buckets.count} BUCKETS`,
    commentClause(table.comment),
    "external" in location && !location.owned && `LOCATION ${literal(withoutSecrets(location.external))}`,
    propertyClause("TBLPROPERTIES", table.properties),
  ];
}
