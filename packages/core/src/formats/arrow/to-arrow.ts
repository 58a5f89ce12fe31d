import type { Table as ArrowTable } from "apache-arrow";
import type { Batch } from "../../columns/column.js";
import { unsupported } from "../../errors.js";
import type { Field } from "../../types/data-type.js";

export type { ArrowTable };

export async function toArrow(_schema: readonly Field[], _batches: AsyncIterable<Batch>): Promise<ArrowTable> {
  throw unsupported("Arrow output");
}
