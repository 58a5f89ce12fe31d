export type SimpleKind =
  | "void"
  | "boolean"
  | "tinyint"
  | "smallint"
  | "int"
  | "bigint"
  | "float"
  | "double"
  | "string"
  | "binary"
  | "date"
  | "timestamp"
  | "timestamp_ntz"
  | "calendar-interval"
  | "variant";

export const COLLATIONS = ["UTF8_LCASE", "UTF8_BINARY_RTRIM", "UTF8_LCASE_RTRIM"];
/** One of `COLLATIONS`, or one that follows the rules of Unicode or a language, such as `UNICODE_CI` or `sv`. */
export type Collation = string;

export type YearMonthUnit = "year" | "month";
export type DayTimeUnit = "day" | "hour" | "minute" | "second";

export interface DecimalType {
  readonly kind: "decimal";
  readonly precision: number;
  readonly scale: number;
}

export type DataType =
  /** Only a string has a collation. It is left out for UTF8_BINARY, which compares bytes. */
  | { readonly kind: SimpleKind; readonly collation?: Collation }
  | DecimalType
  | { readonly kind: "time"; readonly precision: number }
  | { readonly kind: "year-month-interval"; readonly from: YearMonthUnit; readonly to: YearMonthUnit }
  | { readonly kind: "day-time-interval"; readonly from: DayTimeUnit; readonly to: DayTimeUnit }
  | { readonly kind: "array"; readonly element: DataType }
  | { readonly kind: "map"; readonly key: DataType; readonly value: DataType }
  | { readonly kind: "struct"; readonly fields: readonly Field[] };

export interface Field {
  readonly name: string;
  readonly type: DataType;
  readonly nullable: boolean;
}

export const VOID: DataType = { kind: "void" };
export const BOOLEAN: DataType = { kind: "boolean" };
export const TINYINT: DataType = { kind: "tinyint" };
export const SMALLINT: DataType = { kind: "smallint" };
export const INT: DataType = { kind: "int" };
export const BIGINT: DataType = { kind: "bigint" };
export const FLOAT: DataType = { kind: "float" };
export const DOUBLE: DataType = { kind: "double" };
export const STRING: DataType = { kind: "string" };
export const BINARY: DataType = { kind: "binary" };
export const DATE: DataType = { kind: "date" };
export const TIMESTAMP: DataType = { kind: "timestamp" };
export const TIMESTAMP_NTZ: DataType = { kind: "timestamp_ntz" };
/** INTERVAL without units, which has months, days and time side by side. */
export const CALENDAR_INTERVAL: DataType = { kind: "calendar-interval" };
export const VARIANT: DataType = { kind: "variant" };

export const MAX_DECIMAL_PRECISION = 38;
export const MAX_TIME_PRECISION = 6;

/** A time of day, with this many digits after the seconds. */
export function timeOf(precision: number): DataType {
  return { kind: "time", precision };
}

export const TIME = timeOf(MAX_TIME_PRECISION);

export function decimal(precision: number, scale: number): DecimalType {
  return { kind: "decimal", precision, scale };
}

export function arrayOf(element: DataType): DataType {
  return { kind: "array", element };
}

export function mapOf(key: DataType, value: DataType): DataType {
  return { kind: "map", key, value };
}

export function structOf(fields: Readonly<Record<string, DataType>>): DataType {
  return { kind: "struct", fields: Object.entries(fields).map(([name, type]) => ({ name, type, nullable: true })) };
}

/** The type as Spark's `simpleString` spells it. */
export function typeName(type: DataType): string {
  switch (type.kind) {
    case "decimal":
      return `decimal(${type.precision},${type.scale})`;
    case "time":
      return `time(${type.precision})`;
    case "string":
      return type.collation ? `string collate ${type.collation}` : "string";
    case "calendar-interval":
      return "interval";
    case "year-month-interval":
    case "day-time-interval":
      return type.from === type.to ? `interval ${type.from}` : `interval ${type.from} to ${type.to}`;
    case "array":
      return `array<${typeName(type.element)}>`;
    case "map":
      return `map<${typeName(type.key)},${typeName(type.value)}>`;
    case "struct":
      return `struct<${type.fields.map((field) => `${field.name}:${typeName(field.type)}`).join(",")}>`;
    default:
      return type.kind;
  }
}

/** Equality that ignores nullability. */
export function sameType(left: DataType, right: DataType): boolean {
  return left === right || (left.kind === right.kind && typeName(left) === typeName(right));
}

export function isNested(type: DataType): boolean {
  return type.kind === "array" || type.kind === "map" || type.kind === "struct";
}
