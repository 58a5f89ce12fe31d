import type { Batch } from "../../columns/column.js";
import { unsupported } from "../../errors.js";
import type { OutputSettings } from "./staging.js";

/** Writes one file, which replaces the old one only when it is complete. Returns the number of rows. */
export async function writeSingleFile(_output: OutputSettings, _batches: AsyncIterable<Batch>): Promise<number> {
  throw unsupported("Writing files");
}
