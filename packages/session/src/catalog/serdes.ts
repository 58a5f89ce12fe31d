/** Hive describes a table's files by Java classes. These are the ones that we know, and the formats that they stand for. */
import { SpillwayError } from "@spillway/core/plan";
import type { ast } from "@spillway/planner";
import type { Properties, Serde, StoredTable } from "./stored.js";

const TEXT_SERDE = "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe";
const ORC_BY_POSITION = "orc.force.positional.evolution";
const MULTI_DELIMITER = /\.MultiDelimitSerDe$/i;

interface FileKind {
  /** What STORED AS calls it. */
  readonly names: readonly string[];
  /** Matches its INPUTFORMAT classes. */
  readonly input?: RegExp;
  readonly serde: string;
  /** For a container of its own. In plain text files, the SerDe alone says what the format is. */
  readonly format?: string;
}

const FILE_KINDS: readonly FileKind[] = [
  { names: ["textfile"], input: /TextInputFormat$/i, serde: TEXT_SERDE },
  { names: ["jsonfile"], serde: "org.apache.hive.hcatalog.data.JsonSerDe" },
  {
    names: ["parquet", "parquetfile"],
    input: /ParquetInputFormat$/i,
    serde: "org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe",
    format: "parquet",
  },
  {
    names: ["orc", "orcfile"],
    input: /OrcInputFormat$/i,
    serde: "org.apache.hadoop.hive.ql.io.orc.OrcSerde",
    format: "orc",
  },
  {
    names: ["avro", "avrofile"],
    input: /AvroContainerInputFormat$/i,
    serde: "org.apache.hadoop.hive.serde2.avro.AvroSerDe",
    format: "avro",
  },
  { names: ["sequencefile"], input: /SequenceFileInputFormat$/i, serde: TEXT_SERDE, format: "sequencefile" },
  {
    names: ["rcfile"],
    input: /RCFileInputFormat$/i,
    serde: "org.apache.hadoop.hive.serde2.columnar.LazyBinaryColumnarSerDe",
    format: "rcfile",
  },
];

const SERDE_FORMATS: readonly (readonly [RegExp, string])[] = [
  [/\.LazySimpleSerDe$/i, "hivetext"],
  [MULTI_DELIMITER, "hivetext"],
  [/\.(?:OpenCSVSerde|CSVSerde)$/i, "opencsv"],
  [/\.RegexSerDe$/i, "hiveregex"],
  [/\.JsonSerDe$/i, "json"],
  [/\.ParquetHiveSerDe$/i, "parquet"],
  [/\.OrcSerde$/i, "orc"],
  [/\.AvroSerDe$/i, "avro"],
];

/** A class that we do not know stands for a format of its own name, and files in it are refused by that name. */
export function formatOfSerde(serde: string): string {
  return SERDE_FORMATS.find(([pattern]) => pattern.test(serde))?.[1] ?? serde;
}

export function hiveFormatOf({ serde, properties, storedAs = "textfile" }: ast.HiveStorage): {
  format: string;
  serde: Serde;
} {
  const isClass = storedAs.includes(".");
  const kind = FILE_KINDS.find(({ names, input }) => (isClass ? input?.test(storedAs) : names.includes(storedAs)));
  if (!kind && !isClass) {
    throw new SpillwayError("DATA_SOURCE_NOT_FOUND", `STORED AS ${storedAs} does not name a format that Hive has.`);
  }
  const name = serde ?? kind?.serde ?? TEXT_SERDE;
  const format = kind ? (kind.format ?? formatOfSerde(name)) : storedAs;
  return { format, serde: { name, properties: Object.fromEntries(properties) } };
}

/** What STORED AS calls a Hive table's files. */
export function storedAsOf(format: string): string {
  return FILE_KINDS.find((kind) => kind.format === format)?.names[0] ?? "textfile";
}

/** The options of the table's format. Hive hands a SerDe the table's properties along with its own. */
export function formatOptionsOf(
  table: Pick<StoredTable, "format" | "declaredFormat" | "options" | "serde" | "properties">,
): Properties {
  const { format, declaredFormat, options, serde, properties } = table;
  if (declaredFormat) return {};
  if (!serde) return options;
  const all = { ...serde.properties, ...properties };
  if (format === "json") return jsonOptions(all);
  if (format === "avro") return avroOptions(all);
  if (format === "orc") return orcOptions(all);
  if (format !== "parquet")
    return { ...all, ...(MULTI_DELIMITER.test(serde.name) && { "spillway.multiDelimit": "true" }) };
  // A codec that we lack changes no result, so the default takes its place.
  const compression = all["parquet.compression"]?.toLowerCase().replace("uncompressed", "none");
  return ["none", "snappy", "gzip", "zstd", "lz4"].includes(compression) ? { compression } : {};
}

function orcOptions({ "orc.compress": codec = "", [ORC_BY_POSITION]: byPosition }: Properties): Properties {
  return {
    ...(/^(?:none|zlib|snappy|lz4|zstd)$/i.test(codec) && { compression: codec }),
    ...(byPosition && { [ORC_BY_POSITION]: byPosition }),
  };
}

/** As in Hive, a schema's text wins over its URL, and `none` stands for neither. */
function avroOptions({
  "avro.schema.literal": text = "none",
  "avro.schema.url": url = "none",
}: Properties): Properties {
  if (text !== "none") return { avroSchema: text };
  return url === "none" ? {} : { avroSchemaUrl: url };
}

function jsonOptions(properties: Properties): Properties {
  const refused = Object.keys(properties).find((key) =>
    /^(?:mapping\.|dots\.in\.keys$|timestamp\.formats$)/i.test(key),
  );
  if (refused) throw new SpillwayError("INVALID_OPTIONS", `The JSON SerDe's property ${refused} is not supported.`);
  return { mode: properties["ignore.malformed.json"]?.toLowerCase() === "true" ? "PERMISSIVE" : "FAILFAST" };
}
