/** Parquet stores Spark's intervals as plain integers. Only Spark's own schema, kept in the footer, tells them apart, and gives the precision of a TIME. */

import { type DataType, type Field, timeOf, typeName } from "../../../base/types/data-type.js";
import type { FileColumn } from "./schema.js";
import type { Struct } from "./thrift.js";

export const SPARK_SCHEMA_KEY = "org.apache.spark.sql.parquet.row.metadata";

const SPARK_NAMES: Partial<Record<DataType["kind"], string>> = {
  tinyint: "byte",
  smallint: "short",
  int: "integer",
  bigint: "long",
  string: "string",
};

function describe(type: DataType): unknown {
  switch (type.kind) {
    case "struct":
      return {
        type: "struct",
        fields: type.fields.map(({ name, type }) => ({ name, type: describe(type), nullable: true, metadata: {} })),
      };
    case "array":
      return { type: "array", elementType: describe(type.element), containsNull: true };
    case "map":
      return { type: "map", keyType: describe(type.key), valueType: describe(type.value), valueContainsNull: true };
    default:
      return SPARK_NAMES[type.kind] ?? typeName(type);
  }
}

export function sparkSchemaText(fields: readonly Field[]): string {
  return JSON.stringify(describe({ kind: "struct", fields }));
}

export function withIntervals(columns: FileColumn[], sparkSchema: Buffer | undefined): FileColumn[] {
  if (!sparkSchema?.includes('"interval ') && !sparkSchema?.includes('"time(')) return columns;
  const fields = restoreFields(
    columns.map((column) => column.field),
    JSON.parse(sparkSchema.toString()),
  );
  return columns.map(({ node }, index) => ({ field: fields[index], node }));
}

export function hasUnmarkedVariants(elements: readonly Struct[], sparkSchema: Buffer | undefined): boolean {
  return /[tT]ype":"variant"/.test(String(sparkSchema)) && !elements.some((element) => element.struct(10).has(16));
}

function member(description: unknown, key: string | number): unknown {
  return (description as Record<string | number, unknown> | null | undefined)?.[key];
}

function restoreFields(fields: readonly Field[], description: unknown): Field[] {
  const described = member(description, "fields");
  return fields.map((field, index) => ({
    ...field,
    type: restoreSparkType(field.type, member(member(described, index), "type")),
  }));
}

const YEAR_MONTH = /^interval (year|month)(?: to (month))?$/;
const DAY_TIME = /^interval (day|hour|minute|second)(?: to (hour|minute|second))?$/;

export function restoreSparkType(type: DataType, description: unknown): DataType {
  switch (type.kind) {
    case "struct":
      return { ...type, fields: restoreFields(type.fields, description) };
    case "array":
      return { ...type, element: restoreSparkType(type.element, member(description, "elementType")) };
    case "map":
      return {
        ...type,
        key: restoreSparkType(type.key, member(description, "keyType")),
        value: restoreSparkType(type.value, member(description, "valueType")),
      };
    case "time":
      return timeOf(Number(/^time\(([0-6])\)$/.exec(String(description))?.[1] ?? type.precision));
    case "int":
    case "bigint": {
      const [, from, to = from] = (type.kind === "int" ? YEAR_MONTH : DAY_TIME).exec(String(description)) ?? [];
      const kind = type.kind === "int" ? "year-month-interval" : "day-time-interval";
      return from ? ({ kind, from, to } as DataType) : type;
    }
    default:
      return type;
  }
}
