/** The table that plain files make, in a folder or anywhere else. */

import { createHash } from "node:crypto";
import { SpillwayError } from "../../base/errors.js";
import { RecentMap } from "../../base/recent-map.js";
import { fieldIndex } from "../formats/adapt.js";
import type { FileFormat } from "../formats/format.js";
import { FORMATS, findFormat, formatNamed, formatOfPath } from "../formats/formats.js";
import { FormatOptions } from "../formats/options.js";
import { revisionsOf } from "../formats/revision.js";
import type { Table } from "../formats/table.js";
import { firstBytesOf } from "../formats/text/byte-source.js";
import { fetchingAhead } from "../storage/remote/fetched.js";
import { FileTable } from "./file-table.js";
import { listFiles } from "./listing.js";
import { partitionsOf } from "./partitions.js";
import type { ListedFile, OpenContext, PathSource, ReadSettings } from "./source.js";

/** Remembers the metadata of files that have not changed. Tables are weighed by their files and columns. */
const tables = new RecentMap<Table>(20_000);
/** A table of remote files also holds on to their footers. */
const DISTANT_WEIGHT = 10;

export async function openFolder(source: PathSource, context: OpenContext): Promise<Table> {
  const files = await listFiles(source, context);
  if (files.length === 0 && !source.schema) {
    throw new SpillwayError("UNABLE_TO_INFER_SCHEMA", `${source.path} holds no data files.`);
  }
  // A table without files has no rows, even if it is declared in a format that we cannot read.
  const isUnreadable = source.format !== undefined && !findFormat(source.format);
  return tableOf(files, files.length === 0 && isUnreadable ? { schema: source.schema } : source, context);
}

export async function tableOf(
  files: readonly ListedFile[],
  settings: ReadSettings,
  context: OpenContext,
): Promise<Table> {
  context.onListed?.(files.reduce((sum, file) => sum + file.size, 0));
  const options = new FormatOptions(settings.options);
  const timeZone = options.text("timeZone") ?? context.timeZone;
  const { schema: declared, sparkDefaults = false } = settings;
  const identity = [files, settings.format, settings.options, declared, sparkDefaults, timeZone];
  const key = createHash("sha256").update(JSON.stringify(identity)).digest("base64");
  const revised = `${key}:${revisionsOf(key).length}`;
  const known = tables.get(revised);
  if (known) return known;
  const flat = options.flag("recursiveFileLookup");
  const partitions = partitionsOf(
    flat ? files.map((file) => ({ ...file, folders: [] })) : files,
    declared ?? [],
    timeZone,
    sparkDefaults,
  );
  const schema = declared?.filter((field) => fieldIndex(partitions.fields, field.name) < 0);
  const format = settings.format
    ? formatNamed(settings.format)
    : await fetchingAhead(() => detectFormat(files), context.signal);
  const warn = context.warn ?? ((code, message) => process.emitWarning(message, { code }));
  const isDistant = files.some(({ via }) => via);
  // An opening is repeated when its samples have not arrived yet, and only the warnings of the last one count.
  let held: [code: string, message: string][] | undefined;
  const hold: typeof warn = (...warning) => (held ? held.push(warning) : warn(...warning));
  const stored = await fetchingAhead(() => {
    held = [];
    return format.open(files, { key, options, schema, sparkDefaults, timeZone, warn: hold });
  }, context.signal);
  for (const warning of held ?? []) warn(...warning);
  held = undefined;
  const table = new FileTable(files, format.names[0], stored, partitions, declared);
  return tables.set(revised, table, files.length * (isDistant ? DISTANT_WEIGHT : 1) + table.schema.length);
}

function detectFormat(files: readonly ListedFile[]): FileFormat {
  const named = files.filter((file) => formatOfPath(file.label));
  const format = named.length > 0 ? formatOfPath(named[0].label) : undefined;
  const other = format && files.find((file) => formatOfPath(file.label) !== format);
  if (other) {
    const message = `${named[0].label} and ${other.label} are not in the same format. Choose the files with a glob, such as *.${format.names[0]}.`;
    throw new SpillwayError("UNABLE_TO_INFER_SCHEMA", message);
  }
  if (format || files.length === 0) return format ?? FORMATS[0];
  const firstBytes = firstBytesOf(files.find((file) => file.size > 0) ?? files[0]);
  const recognized = FORMATS.find((candidate) => candidate.recognizes(firstBytes));
  if (recognized) return recognized;
  throw new SpillwayError("UNABLE_TO_INFER_SCHEMA", `${files[0].label} is not a Parquet, ORC, Avro, CSV or JSON file.`);
}
