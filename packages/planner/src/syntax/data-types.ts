import {
  arrayOf,
  CALENDAR_INTERVAL,
  collatedString,
  type DataType,
  type DayTimeUnit,
  decimal,
  type Field,
  MAX_DECIMAL_PRECISION,
  MAX_TIME_PRECISION,
  mapOf,
  type SimpleKind,
  SpillwayError,
  STRING,
  suggestNearest,
  TIMESTAMP_NTZ,
  timeOf,
  type YearMonthUnit,
} from "@spillway/core/plan";
import type { Cursor } from "./cursor.js";

const SIMPLE_TYPES: ReadonlyMap<string, SimpleKind> = new Map([
  ["VOID", "void"],
  ["BOOLEAN", "boolean"],
  ["TINYINT", "tinyint"],
  ["BYTE", "tinyint"],
  ["SMALLINT", "smallint"],
  ["SHORT", "smallint"],
  ["INT", "int"],
  ["INTEGER", "int"],
  ["BIGINT", "bigint"],
  ["LONG", "bigint"],
  ["FLOAT", "float"],
  ["REAL", "float"],
  ["DOUBLE", "double"],
  ["BINARY", "binary"],
  ["DATE", "date"],
  ["TIMESTAMP", "timestamp"],
  ["TIMESTAMP_LTZ", "timestamp"],
  ["TIMESTAMP_NTZ", "timestamp_ntz"],
  ["VARIANT", "variant"],
]);

const YEAR_MONTH_UNITS: readonly YearMonthUnit[] = ["year", "month"];
const DAY_TIME_UNITS: readonly DayTimeUnit[] = ["day", "hour", "minute", "second"];

export function readDataType(cursor: Cursor): DataType {
  if (cursor.peek().kind !== "word") throw cursor.error("a type");
  if (cursor.accept("TIMESTAMP", "WITHOUT", "TIME", "ZONE")) return TIMESTAMP_NTZ;
  if (cursor.dialect.timestampNtz && cursor.accept("TIMESTAMP")) return TIMESTAMP_NTZ;
  const { key, start } = cursor.take();
  const fail = (code: string, message: string) => new SpillwayError(code, message, { span: cursor.spanFrom(start) });
  const simple = SIMPLE_TYPES.get(key);
  if (simple) return { kind: simple };
  switch (key) {
    case "CHAR":
    case "CHARACTER":
    case "VARCHAR":
      if (!cursor.at("(")) throw fail("DATATYPE_MISSING_SIZE", `${key} needs a length, as in ${key}(10).`);
      cursor.inside((inner) => inner.integer());
      return readCollatedString(cursor, STRING);
    case "STRING":
      return readCollatedString(cursor, cursor.dialect.stringType ?? STRING);
    case "DECIMAL":
    case "DEC":
    case "NUMERIC":
      return readDecimal(cursor, start);
    case "TIME": {
      const precision = cursor.at("(") ? cursor.inside((inner) => inner.integer()) : MAX_TIME_PRECISION;
      if (precision > MAX_TIME_PRECISION)
        throw fail("UNSUPPORTED_TIME_PRECISION", `A TIME has at most ${MAX_TIME_PRECISION} digits after the seconds.`);
      cursor.accept("WITHOUT", "TIME", "ZONE");
      return timeOf(precision);
    }
    case "INTERVAL": {
      const yearMonth = readUnitRange(cursor, YEAR_MONTH_UNITS);
      if (yearMonth) return { kind: "year-month-interval", ...yearMonth };
      const dayTime = readUnitRange(cursor, DAY_TIME_UNITS);
      if (dayTime) return { kind: "day-time-interval", ...dayTime };
      return CALENDAR_INTERVAL;
    }
    case "ARRAY":
    case "MAP":
    case "STRUCT":
      if (key === "STRUCT" && cursor.accept("<>")) return { kind: "struct", fields: [] };
      if (!cursor.accept("<")) throw fail("INCOMPLETE_TYPE_DEFINITION", `${key} needs its element types in <…>.`);
      return cursor.nested(() => readNestedType(cursor, key));
    default: {
      const nearest = suggestNearest(key, [...SIMPLE_TYPES.keys(), "STRING", "DECIMAL", "TIME"]);
      throw fail("UNSUPPORTED_DATATYPE", `Unsupported data type "${key}".${nearest}`);
    }
  }
}

function readNestedType(cursor: Cursor, key: "ARRAY" | "MAP" | "STRUCT"): DataType {
  let type: DataType;
  if (key === "STRUCT") {
    type = { kind: "struct", fields: cursor.at(">") ? [] : cursor.list(readField) };
  } else if (key === "ARRAY") {
    type = arrayOf(readDataType(cursor));
  } else {
    const keyType = readDataType(cursor);
    cursor.expect(",");
    type = mapOf(keyType, readDataType(cursor));
  }
  cursor.expect(">");
  return type;
}

export function readField(cursor: Cursor): Field {
  const name = cursor.identifier();
  cursor.accept(":");
  const type = readDataType(cursor);
  const nullable = !cursor.accept("NOT", "NULL");
  if (cursor.accept("COMMENT")) cursor.string();
  return { name, type, nullable };
}

function readCollatedString(cursor: Cursor, otherwise: DataType): DataType {
  return cursor.accept("COLLATE") ? collatedString(cursor.name().join(".")) : otherwise;
}

function readDecimal(cursor: Cursor, start: number): DataType {
  if (!cursor.at("(")) return decimal(10, 0);
  const type = cursor.inside((inner) => decimal(inner.integer(), inner.accept(",") ? inner.integer() : 0));
  const span = cursor.spanFrom(start);
  if (type.precision > MAX_DECIMAL_PRECISION) {
    const message = `Decimal precision ${type.precision} exceeds the maximum of ${MAX_DECIMAL_PRECISION}.`;
    throw new SpillwayError("DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION", message, { span });
  }
  if (type.scale > type.precision) {
    const message = `Decimal scale ${type.scale} cannot be greater than the precision ${type.precision}.`;
    throw new SpillwayError("UNSUPPORTED_DATATYPE", message, { span });
  }
  return type;
}

function readUnitRange<Unit extends string>(cursor: Cursor, units: readonly Unit[]) {
  const from = units.find((unit) => cursor.accept(unit.toUpperCase()));
  if (!from) return undefined;
  if (!cursor.accept("TO")) return { from, to: from };
  const to = units.slice(units.indexOf(from) + 1).find((unit) => cursor.accept(unit.toUpperCase()));
  if (!to) throw cursor.error(`a smaller unit than ${from.toUpperCase()}`);
  return { from, to };
}
