/** Matches a table's columns with a file's. The outcome is plain data, so that it can be sent to a worker. */
import { SpillwayError } from "../../../base/errors.js";
import { type DataType, type Field, isNested, typeName } from "../../../base/types/data-type.js";
import { innerTypes } from "../../../base/types/type-classes.js";
import type { Value } from "../../../base/types/value.js";
import { converter } from "../../../data/casts/convert.js";
import type { DataFile } from "../../storage/storage.js";
import { fieldIndex, valueAdapter } from "../adapt.js";
import { fieldsOf, type OrcNode } from "./schema.js";

export interface Projection {
  /** In the table. */
  readonly type: DataType;
  /** Absent when the file lacks the column, which is then null. */
  readonly node?: Omit<OrcNode, "children">;
  /** For the table's fields of a struct, an array's element, or a map's key and value. */
  readonly parts: readonly Projection[];
}

const INTEGERS: ReadonlySet<string> = new Set(["tinyint", "smallint", "int", "bigint"]);

/** How a value that is not nested becomes the table's. Undefined for the pairs of types that we do not convert. */
export function leafConverter(from: DataType, to: DataType): ((value: Value) => Value) | undefined {
  // ORC's own reader would spell the bytes in hexadecimal.
  if (from.kind === "binary" && to.kind === "string") return undefined;
  const isExact = ({ kind }: DataType) => INTEGERS.has(kind) || kind === "decimal";
  const isSpelt = to.kind === "string" && (INTEGERS.has(from.kind) || from.kind === "date");
  // As in Spark, a number that does not fit a narrower type is null.
  return (
    valueAdapter(from, to) ??
    ((isExact(from) && isExact(to)) || isSpelt ? converter(from, to, "UTC", "try") : undefined)
  );
}

export function project(node: OrcNode | undefined, { name, type }: Field, file: DataFile): Projection {
  if (!node) return { type, parts: [] };
  if (isNested(type) || isNested(node.type) ? type.kind !== node.type.kind : !leafConverter(node.type, type)) {
    const message = `The column \`${name}\` has ${typeName(node.type)} in ${file.label}, which cannot be read as the table's ${typeName(type)}.`;
    throw new SpillwayError("FAILED_READ_FILE", message);
  }
  const { children, ...own } = node;
  const parts = innerTypes(type).map((part, index) => {
    const position = type.kind === "struct" ? fieldIndex(fieldsOf(node), type.fields[index].name) : index;
    return project(children[position], { name, type: part, nullable: true }, file);
  });
  return { type, node: own, parts };
}

/** The numbers of the file's columns that a projection reads. */
export function columnsOf({ node, parts }: Projection): number[] {
  return node ? [node.column, ...parts.flatMap(columnsOf)] : [];
}
