import { renameSync } from "node:fs";
import { dirname } from "node:path";
import type { Batch } from "../../columns/column.js";
import { SpillwayError } from "../../errors.js";
import { statsOf } from "../listing.js";
import { destinationOf, type OutputSettings, stagingPath, targetOf, writingTo } from "./destination.js";
import { fillFile, OutputFile } from "./output-file.js";
import { standardStreamAt } from "./standard-streams.js";
import { outputFormatOf } from "./task-files.js";

/** Writes one file, which replaces the old one only when it is complete. Returns the number of rows. */
export function writeSingleFile(output: OutputSettings, batches: AsyncIterable<Batch>): Promise<number> {
  return writingTo(output.path, async () => {
    const path = destinationOf(output);
    const old = statsOf(path);
    if (old && !old.isFile())
      throw new SpillwayError("PATH_ALREADY_EXISTS", `${output.path} exists and is not a regular file.`);
    // The shell has a redirected stream open, so replacing its file would lose what it holds and all later output.
    const stream = standardStreamAt(path);
    if (stream) throw new SpillwayError("PATH_ALREADY_EXISTS", `${output.path} is in use as standard ${stream}.`);
    const options = { ...(/\.gz$/i.test(output.path) && { compression: "gzip" }), ...output.options };
    const format = outputFormatOf(
      targetOf({ ...output, options }, dirname(path), []),
      output.schema.map((field) => field.type),
    );
    const file = new OutputFile(stagingPath(path), format, old?.mode);
    const rows = await fillFile(file, batches, true);
    try {
      renameSync(file.sink.path, path);
    } catch (error) {
      file.discard();
      throw error;
    }
    return rows;
  });
}
