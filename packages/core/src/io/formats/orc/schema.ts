/** A file lists its types as a tree, parents first. The position of a type in that list is the number of its column. */
import { SpillwayError, unsupported } from "../../../base/errors.js";
import { MAX_NESTING } from "../../../base/limits.js";
import {
  arrayOf,
  type DataType,
  decimal,
  type Field,
  MAX_DECIMAL_PRECISION,
  mapOf,
  STRING,
  TIMESTAMP,
  TIMESTAMP_NTZ,
  typeName,
} from "../../../base/types/data-type.js";
import { innerTypes } from "../../../base/types/type-classes.js";
import { restoreSparkType } from "../parquet/spark-schema.js";
import { TYPE_KINDS, type TypeKind, type TypeMessage } from "./messages.js";

/** Spark stores the types that ORC lacks as integers, and names them in this attribute. */
const SPARK_TYPE = "spark.sql.catalyst.type";
const STORED_AS: Partial<Record<DataType["kind"], TypeKind>> = {
  timestamp_ntz: "bigint",
  "day-time-interval": "bigint",
  "year-month-interval": "int",
};

const MAX_CHAR_LENGTH = 2 ** 16;

export interface OrcNode {
  readonly column: number;
  readonly stored: TypeKind;
  readonly type: DataType;
  /** For a CHAR(n), its n. */
  readonly charLength: number | undefined;
  readonly children: readonly OrcNode[];
}

export function fieldsOf({ type }: OrcNode): readonly Field[] {
  return type.kind === "struct" ? type.fields : [];
}

export function parseTypes(messages: readonly TypeMessage[]): OrcNode {
  let next = 0;
  const parse = (column: number, depth: number): OrcNode => {
    if (column !== next++ || column >= messages.length) throw new Error("its types do not form a tree");
    if (depth > MAX_NESTING + 1) throw new Error(`its types are nested more than ${MAX_NESTING} deep`);
    const message = messages[column];
    const children = message.subtypes.map((child) => parse(child, depth + 1));
    const stored = TYPE_KINDS[message.kind];
    const type = typeOf(
      message,
      children.map((child) => child.type),
    );
    if (innerTypes(type).length !== children.length || innerTypes(type).some((part) => !part))
      throw new Error(`a type of the kind ${stored} has the wrong number of parts`);
    const charLength = stored === "char" ? message.maximumLength : undefined;
    if (charLength && charLength > MAX_CHAR_LENGTH) throw new Error("a CHAR is too long");
    return { column, stored, type, charLength, children };
  };
  const root = parse(0, 0);
  if (root.stored !== "struct") throw unsupported("An ORC file whose rows are not structs");
  return root;
}

function typeOf({ kind, fieldNames, precision, scale = 0, attributes }: TypeMessage, parts: DataType[]): DataType {
  const stored: TypeKind | undefined = TYPE_KINDS[kind];
  const sparkType = attributes.find(({ key }) => key === SPARK_TYPE)?.value;
  switch (stored) {
    case undefined:
    case "union":
      throw unsupported(`The ORC type ${stored ?? `with the number ${kind}`}`);
    case "struct":
      return { kind: stored, fields: fieldNames.map((name, index) => ({ name, type: parts[index], nullable: true })) };
    case "array":
      return arrayOf(parts[0]);
    case "map":
      return mapOf(parts[0], parts[1]);
    case "decimal":
      // The decimals of Hive 0.11 had no precision.
      if (!precision) return decimal(MAX_DECIMAL_PRECISION, 10);
      if (precision > MAX_DECIMAL_PRECISION || scale > precision) throw new Error("a decimal has too many digits");
      return decimal(precision, scale);
    case "varchar":
    case "char":
      return STRING;
    case "instant":
      return TIMESTAMP;
    default:
      if (stored === "bigint" && sparkType === "timestamp_ntz") return TIMESTAMP_NTZ;
      return restoreSparkType({ kind: stored }, sparkType);
  }
}

/** The list of types for a file with these columns. */
export function describeTypes(fields: readonly Field[]): TypeMessage[] {
  const messages: TypeMessage[] = [];
  const add = (type: DataType, name: string): number => {
    const storedAs = STORED_AS[type.kind];
    const kind = TYPE_KINDS.indexOf(storedAs ?? (type.kind as TypeKind));
    if (kind < 0) {
      const message = `ORC cannot hold the ${typeName(type)} in the column \`${name}\`. Cast it to another type.`;
      throw new SpillwayError("UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE", message);
    }
    const subtypes: number[] = [];
    const fieldNames = type.kind === "struct" ? type.fields.map((field) => field.name) : [];
    const attributes = storedAs ? [{ key: SPARK_TYPE, value: typeName(type) }] : [];
    const digits = type.kind === "decimal" && { precision: type.precision, scale: type.scale };
    const column = messages.push({ kind, subtypes, fieldNames, attributes, ...digits }) - 1;
    for (const [index, part] of innerTypes(type).entries())
      subtypes.push(add(part, column === 0 ? fieldNames[index] : name));
    return column;
  };
  add({ kind: "struct", fields }, "");
  return messages;
}
