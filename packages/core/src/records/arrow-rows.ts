import type { DataType, RecordBatch, Table } from "apache-arrow";

/** An `apache-arrow` record batch or table, whose rows are records of this type. */
export interface ArrowBatch<Row> {
  readonly numRows: number;
  readonly schema: unknown;
  [Symbol.iterator](): Iterator<{ toJSON(): Row }>;
}

/**
 * Recognises Arrow data by its properties and not by its class, because the caller's copy of Arrow may not be ours, and
 * loading ours takes time.
 */
export function isArrowBatch(value: unknown): value is RecordBatch | Table {
  if (typeof value !== "object" || value === null) return false;
  return typeof (value as RecordBatch).getChildAt === "function" && "numRows" in value;
}

/** Arrow's own rows are views into the batch; these are plain objects. */
export function* arrowRows(batch: RecordBatch | Table): Generator<unknown> {
  const { fields } = batch.schema;
  const columns = fields.map((_, index) => batch.getChildAt(index));
  for (let row = 0; row < batch.numRows; row++)
    yield Object.fromEntries(fields.map(({ name, type }, index) => [name, plain(columns[index]?.get(row), type)]));
}

const STRUCT = 13;
const MAP = 17;
const LISTS = [12, 16, 21];
const DICTIONARY = -1;

function plain(value: unknown, type: DataType): unknown {
  if (typeof value !== "object" || value === null) return value;
  const { typeId, children } = type;
  if (typeId === DICTIONARY) return plain(value, (type as DataType & { dictionary: DataType }).dictionary);
  if (LISTS.includes(typeId)) return Array.from(value as Iterable<unknown>, (item) => plain(item, children[0].type));
  const entries = value as Iterable<[string, unknown]>;
  if (typeId === STRUCT)
    return Object.fromEntries(Array.from(entries, ([name, item], index) => [name, plain(item, children[index].type)]));
  if (typeId !== MAP) return value;
  const [keys, items] = children[0].type.children;
  return new Map(Array.from(entries, ([key, item]) => [plain(key, keys.type), plain(item, items.type)]));
}
