import { unsupported } from "../errors.js";
import type { OpenContext, TableSource } from "./source.js";
import type { Table } from "./table.js";

/** Call once per query: it sees the files as they are now, and remembers the metadata of those that have not changed. */
export async function openTable(_source: TableSource, _context: OpenContext): Promise<Table> {
  throw unsupported("Reading files");
}
