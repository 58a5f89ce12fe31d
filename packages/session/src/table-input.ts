import type { DataSource, PathSource, TableSource } from "@spillway/core/engine";
import { SpillwayError } from "@spillway/core/plan";
import { parseSchema } from "@spillway/planner";

interface TableOptions {
  /** parquet, orc, avro, csv, tsv or json. By default it comes from the files' extensions. */
  readonly format?: string;
  /** By Spark's names, such as `sep` and `header`. */
  readonly options?: Readonly<Record<string, string | number | boolean>>;
  /** Replaces inference, as in `id BIGINT, name STRING`. */
  readonly schema?: string;
  /** The partition columns, among those of the rows. Only a table with a name such as `ods.orders` has them. */
  readonly partitionedBy?: readonly string[];
}

/** A file, folder or glob; rows, a stream of a file's bytes or an Arrow table; or either with options. */
export type TableInput =
  string | DataSource["data"] | ((Pick<PathSource, "path"> | Pick<DataSource, "data">) & TableOptions);

export type GivenSource = TableSource & Pick<TableOptions, "partitionedBy">;

export function tableSource(name: string, input: TableInput): GivenSource {
  if (typeof input === "string") return tableSource(name, { path: input });
  if (typeof input === "object" && input !== null) {
    if (Symbol.iterator in input || Symbol.asyncIterator in input) return { data: input };
    const settings = {
      format: input.format,
      partitionedBy: input.partitionedBy,
      options: Object.fromEntries(Object.entries(input.options ?? {}).map(([key, value]) => [key, String(value)])),
      schema: input.schema === undefined ? undefined : parseSchema(input.schema),
    };
    if ("path" in input) return { ...settings, path: input.path };
    if ("data" in input) return { ...settings, data: input.data };
  }
  throw new SpillwayError("INVALID_TABLE", `The table \`${name}\` needs a path, rows, or an object with path or data.`);
}
