/** The clauses that say how and where rows are stored, in Spark's spelling and in Hive's. */
import { collatedString, SpillwayError, unsupported } from "@spillway/core/plan";
import type { Cursor } from "../cursor.js";
import { NO_OPTIONS, readOptions } from "../options.js";
import { readRowFormat } from "../row-format.js";
import { type Mutable, readColumnDefinition } from "./table-parts.js";
import type { Buckets, ColumnDefinition, HiveStorage, Storage } from "./table-tree.js";

/**
 * Reads the clauses in any order.
 * @param columns Gets the columns that PARTITIONED BY declares with a type.
 */
export function readStorage(cursor: Cursor, columns: ColumnDefinition[]): Storage {
  const { start } = cursor;
  const [partitionedBy, transforms]: string[][] = [[], []];
  const storage: Mutable<Storage> = { options: NO_OPTIONS, properties: NO_OPTIONS, partitionedBy, transforms };
  const readPartitioning = (inner: Cursor) => {
    if (inner.peek(1).key === "(") transforms.push(inner.source.slice(inner.take().start, inner.take().end));
    else if (inner.endsAfter(1) || inner.peek(1).key === ",") partitionedBy.push(inner.identifier());
    else {
      const column = readColumnDefinition(inner);
      columns.push(column);
      partitionedBy.push(column.name);
    }
  };
  const addHive = (part: Partial<HiveStorage>) => {
    storage.hive = { properties: NO_OPTIONS, ...storage.hive, ...part };
  };
  const seen = new Set<string>();
  // A clause that is written twice is left unread, and so reported.
  const clause = (...keys: string[]) => !seen.has(keys[0]) && cursor.accept(...keys) && seen.add(keys[0]);
  for (;;) {
    if (clause("USING")) storage.format = cursor.name().join(".").toLowerCase();
    else if (clause("STORED", "AS")) addHive({ storedAs: readFileFormat(cursor) });
    else if (clause("STORED", "BY")) throw unsupported("A Hive storage handler", cursor.spanFrom(start));
    else if (clause("ROW", "FORMAT")) addHive(readRowFormat(cursor));
    else if (clause("DEFAULT", "COLLATION")) storage.stringType = collatedString(cursor.name().join("."));
    else if (clause("OPTIONS")) storage.options = readOptions(cursor);
    else if (clause("TBLPROPERTIES")) storage.properties = readOptions(cursor);
    else if (clause("PARTITIONED", "BY")) cursor.bracketedList(readPartitioning);
    else if (clause("CLUSTERED", "BY")) storage.buckets = readBuckets(cursor);
    // Clustering only asks for an order of the rows within files, which no result depends on.
    else if (clause("CLUSTER", "BY")) cursor.bracketedList((inner) => inner.name());
    else if (clause("SKEWED", "BY")) throw unsupported("SKEWED BY", cursor.spanFrom(start));
    else if (clause("LOCATION")) storage.location = cursor.string();
    else if (clause("COMMENT")) storage.comment = cursor.string();
    else break;
  }
  if (storage.format !== undefined && storage.hive) {
    const message = "USING cannot be combined with ROW FORMAT or STORED AS.";
    throw new SpillwayError("INVALID_SQL_SYNTAX", message, { span: cursor.spanFrom(start) });
  }
  return storage;
}

function readFileFormat(cursor: Cursor): string {
  if (!cursor.accept("INPUTFORMAT")) return cursor.identifier().toLowerCase();
  const input = cursor.string();
  cursor.expect("OUTPUTFORMAT");
  cursor.string();
  return input;
}

function readBuckets(cursor: Cursor): Buckets {
  const columns = cursor.identifiers();
  const readSorted = (inner: Cursor) => {
    const name = inner.identifier();
    inner.acceptAny("ASC", "DESC");
    return name;
  };
  const sortedBy = cursor.accept("SORTED", "BY") ? cursor.bracketedList(readSorted) : [];
  cursor.expect("INTO");
  const count = cursor.integer();
  cursor.expect("BUCKETS");
  return { count, columns, sortedBy };
}
