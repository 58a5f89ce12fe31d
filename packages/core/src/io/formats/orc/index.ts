/** Apache ORC, with the types that Spark gives it. */
import type { Field } from "../../../base/types/data-type.js";
import { systemTimeZone } from "../../../data/time/system-zone.js";
import { fieldIndex } from "../adapt.js";
import type { DataFile, FileFormat } from "../format.js";
import { schemaOfFiles } from "../schema-of-files.js";
import type { ColumnPath } from "../table.js";
import { OrcCursor, type OrcSplit } from "./cursor.js";
import { footerOf } from "./footer.js";
import { MAGIC } from "./messages.js";
import { project } from "./projection.js";
import { fieldsOf } from "./schema.js";
import { footerRangeOf } from "./stripe.js";
import { orcOutput } from "./write/file-writer.js";

const BY_POSITION = "orc.force.positional.evolution";
/** Apart from the first two, these tune Spark's writer and change no value. */
const OPTIONS = [
  BY_POSITION,
  "orc.compress",
  "orc.compress.size",
  "orc.stripe.size",
  "orc.block.size",
  "orc.row.index.stride",
  "orc.create.index",
  "orc.bloom.filter.columns",
  "orc.bloom.filter.fpp",
  "orc.dictionary.key.threshold",
  "orc.column.encoding.direct",
];

/** How many times its stored bytes a column takes to read, compared with Parquet's uncompressed ones. */
const DECODING_COST = 8;

export const orc: FileFormat<OrcSplit> = {
  names: ["orc"],
  // A text file can start with the same letters, but not with control characters so soon after them.
  recognizes: (firstBytes) =>
    firstBytes.toString("latin1", 0, MAGIC.length) === MAGIC && firstBytes.subarray(0, 64).some((byte) => byte < 9),
  open(all, request) {
    request.options.allowOnly("ORC", OPTIONS);
    // Jobs leave empty parts behind.
    const files = all.filter(({ size }) => size > 0);
    const schema = request.schema ?? schemaOfFiles("ORC", files, request, (file) => fieldsOf(footerOf(file).root));
    const isPositional = (stored: readonly Field[]) =>
      request.options.flag(BY_POSITION) ||
      // Hive before version 2 named the columns of every file _col0, _col1 and so on.
      (stored.every(({ name }) => name.startsWith("_col")) && (!!request.schema || fieldIndex(schema, "_col0") < 0));
    const rowsPerByte = files.length > 0 ? footerOf(files[0]).rows / files[0].size : 0;
    const rows = Math.round(rowsPerByte * files.reduce((bytes, { size }) => bytes + size, 0));
    return {
      schema,
      charLengths: request.schema ? undefined : charLengthsOf(files[0]),
      statistics: { rows, columns: schema.map(() => ({})) },
      splits: (file, columns) => (file.size > 0 ? stripeSplits(file, schema, columns, isPositional) : []),
    };
  },
  rangesOf: ({ file, stripe }) => ({ file, ranges: [footerRangeOf(stripe)] }),
  openSplit: (split) => new OrcCursor(split),
  output(request) {
    request.options.allowOnly("ORC", OPTIONS);
    return orcOutput(request);
  },
};

/** The first file's columns are also the first of a merged schema. */
function charLengthsOf(file: DataFile): (number | undefined)[] {
  return footerOf(file).root.children.map(({ charLength }) => charLength || undefined);
}

function stripeSplits(
  file: DataFile,
  schema: readonly Field[],
  wanted: readonly ColumnPath[],
  isPositional: (stored: readonly Field[]) => boolean,
): OrcSplit[] {
  const { root, stripes, compression, isProleptic } = footerOf(file);
  const stored = fieldsOf(root);
  const byPosition = isPositional(stored);
  const columns = wanted.map(([column]) => {
    const position = byPosition ? column : fieldIndex(stored, schema[column].name);
    return project(root.children[position], schema[column], file);
  });
  const share = Math.min(1, wanted.length / Math.max(1, stored.length));
  const machineZone = systemTimeZone();
  return stripes.map((stripe) => {
    const bytes = stripe.rows + Math.round(DECODING_COST * share * stripe.dataLength);
    return { format: "orc", bytes, file, stripe, compression, isProleptic, machineZone, columns };
  });
}
