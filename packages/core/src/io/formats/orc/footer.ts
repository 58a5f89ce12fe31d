/** An ORC file is three letters, stripes of rows, a footer that lists them, a postscript, and the postscript's length. */
import { unsupported } from "../../../base/errors.js";
import { RecentMap } from "../../../base/recent-map.js";
import { type InputFile, withFile } from "../../storage/input-file.js";
import { acidTable } from "../../storage/read-errors.js";
import type { DataFile } from "../../storage/storage.js";
import { decodingError } from "../decoding-error.js";
import { type Compression, DEFAULT_CHUNK_BYTES, MAX_CHUNK_BYTES } from "./compression.js";
import { COMPRESSIONS, decodeMessage, MAGIC, PROLEPTIC_CALENDAR, type Stripe } from "./messages.js";
import { fieldsOf, type OrcNode, parseTypes } from "./schema.js";
import { Stream } from "./stream.js";

const MAX_POSTSCRIPT_BYTES = 256;
const MAX_STRIPE_ROWS = 2 ** 31;
/** Hive's transactional tables wrap each row in a record of the change that was made to it. */
const ACID_COLUMNS = "operation,originaltransaction,bucket,rowid,currenttransaction,row";

export interface Footer {
  readonly compression: Compression;
  readonly root: OrcNode;
  readonly stripes: readonly Stripe[];
  readonly rows: number;
  /** Otherwise old dates are counted in the Julian calendar, as Spark and Hive write them. */
  readonly isProleptic: boolean;
}

/** Footers are weighed by their columns and stripes. */
const footers = new RecentMap<Footer>(100_000);

export function footerOf(file: DataFile): Footer {
  const key = `${file.version} ${file.path}`;
  const known = footers.get(key);
  if (known) return known;
  try {
    const footer = withFile(file, readFooter);
    return footers.set(key, footer, 1 + footer.stripes.length + footer.root.children.length);
  } catch (error) {
    throw decodingError(file, "ORC", error);
  }
}

function readFooter(input: InputFile): Footer {
  const { size, label } = input.file;
  const tail = input.slice(Math.max(0, size - MAX_POSTSCRIPT_BYTES), MAX_POSTSCRIPT_BYTES);
  const postscriptBytes = tail[tail.length - 1] + 1;
  const stored = tail.subarray(-postscriptBytes, -1);
  // Hive 0.11 wrote the letters only at the start.
  if (!stored.includes(MAGIC) && input.slice(0, MAGIC.length).toString("latin1") !== MAGIC)
    throw new Error("it neither starts nor ends as one");
  const postscript = decodeMessage("PostScript", stored);
  if (postscript.version[0] > 0) throw unsupported(`Version ${postscript.version.join(".")} of ORC, as in ${label},`);
  const name = COMPRESSIONS[postscript.compression];
  const compression = { name, chunkBytes: postscript.chunkBytes || DEFAULT_CHUNK_BYTES };
  const end = size - postscriptBytes;
  const start = end - postscript.footerLength;
  if (!name || start < MAGIC.length || start === end || (name !== "none" && compression.chunkBytes > MAX_CHUNK_BYTES))
    throw new Error("its end is damaged or cut off");
  const { types, stripes, rows, encryption, calendar } = new Stream(input, compression, { start, end }).message(
    "Footer",
  );
  if (encryption?.length) throw unsupported(`An ORC file with encrypted columns, such as ${label},`);
  checkStripes(stripes, rows, start);
  const root = parseTypes(types);
  if (String(fieldsOf(root).map((field) => field.name.toLowerCase())) === ACID_COLUMNS) throw acidTable(label);
  return { compression, root, stripes, rows, isProleptic: calendar === PROLEPTIC_CALENDAR };
}

function checkStripes(stripes: readonly Stripe[], totalRows: number, footerStart: number): void {
  let [end, counted] = [0, 0];
  for (const { offset, indexLength, dataLength, footerLength, rows } of stripes) {
    if (offset < end || footerLength === 0 || rows > MAX_STRIPE_ROWS) throw new Error("its list of stripes is damaged");
    end = offset + indexLength + dataLength + footerLength;
    counted += rows;
  }
  if (end > footerStart || counted !== totalRows) throw new Error("its stripes do not add up to the file");
}
