import { expect, test } from "vitest";
import { DEFINITIONS, type Definition, LISTED_DEFINITIONS } from "./definitions.js";
import { FIXED_KEYS } from "./fixed-keys.js";
import { INERT_KEYS } from "./inert-keys.js";
import { Settings } from "./settings.js";

test.each([
  ["spillway.memory", "512m", 512 * 2 ** 20],
  ["spillway.memory", "1.5GB", 1.5 * 2 ** 30],
  ["spillway.memory", 2 ** 30, 2 ** 30],
  ["spark.shuffle.file.buffer", "32", 32 * 1024],
  ["spark.shuffle.file.buffer", "100b", 100],
  ["spark.sql.autoBroadcastJoinThreshold", "-1", -1],
  ["spark.shuffle.sort.bypassMergeThreshold", "0", 0],
  ["spark.sql.adaptive.enabled", " FALSE ", false],
])("%s = %s", (key, text, value) => expect(Settings.from({ [key]: text }).get(key)).toBe(value));

test.each([
  ["spillway.memory", "512"],
  ["spillway.threads", "1.5"],
  ["spark.sql.shuffle.partitions", "0"],
  ["spark.sql.session.timeZone", "Mars/Olympus"],
  ["spark.sql.ansi.enabled", "maybe"],
  ["spark.eventLog.dir", "s3://bucket/logs"],
])("%s cannot be %s", (key, text) => {
  expect(() => Settings.from({ [key]: text })).toThrow(expect.objectContaining({ code: "INVALID_CONF_VALUE" }));
});

test.each([
  ["spark.sql.shuffle.partition", "spark.sql.shuffle.partitions"],
  ["sprak.sql.shuffle.partitions", "spark.sql.shuffle.partitions"],
  ["spark.sql.parquet.mergeShema", "spark.sql.parquet.mergeSchema"],
  ["spark.sql.broadcastTimeOut", "spark.sql.broadcastTimeout"],
  ["shuffle.partitions", "spark.sql.shuffle.partitions"],
  ["spark.sql.adaptive.enable", "spark.sql.adaptive.enabled"],
  ["spark.shuffle.bypassMergeThreshold", "spark.shuffle.sort.bypassMergeThreshold"],
])("%s is taken for %s", (key, nearest) => {
  expect(() => Settings.from({ [key]: "1" })).toThrow(`Did you mean \`${nearest}\`?`);
});

test("keys that cannot change a result are kept", () => {
  const conf = {
    "spark.executor.memory": "4g",
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.parquet.writeLegacyFormat": "true",
    "spark.sql.hive.convertMetastoreParquet": "false",
    "spark.shuffle.service.enabled": "true",
    "hive.merge.mapfiles": "true",
    "mapreduce.map.memory.mb": "4096",
    "spark.sql.groupByOrdinal": "TRUE",
    "my.label": "x",
  };
  expect(Settings.from(conf).written).toEqual(conf);
});

test.each([
  ["spark.sql.readSideCharPadding", "false"],
  ["spark.sql.parquet.binaryAsString", "true"],
  ["spark.sql.optimizer.metadataOnly", "true"],
  ["spark.hadoop.textinputformat.record.delimiter", "|"],
])("%s = %s can change a result, and is refused by name", (key, value) => {
  const message = expect.stringContaining(key.replace("spark.hadoop.", ""));
  expect(() => Settings.from({ [key]: value })).toThrow(
    expect.objectContaining({ code: "UNSUPPORTED_FEATURE", message }),
  );
});

test("Hadoop's count of reducers is the count of partitions, as in Spark", () => {
  const settings = Settings.from({ "mapred.reduce.tasks": 7 });
  expect(settings.get("spark.sql.shuffle.partitions")).toBe(7);
  expect(settings.with("mapreduce.job.reduces", "-1").get("spark.sql.shuffle.partitions")).toBeUndefined();
});

test("no key is in two tables", () => {
  const keys = [...Object.keys(DEFINITIONS), ...FIXED_KEYS.keys(), ...INERT_KEYS];
  expect(keys.filter((key, index) => keys.indexOf(key) !== index)).toEqual([]);
});

function showDefault({ initial, type }: Definition) {
  if (initial === undefined) return "unset";
  if (!type.expected.startsWith("a size")) return `\`${initial}\``;
  const power = Math.floor(Math.log2(initial) / 10);
  return `\`${initial / 1024 ** power}${"bkmg"[power]}\``;
}

test("docs/settings.md is current (update it with `npx vitest run settings -u`)", async () => {
  const rows = LISTED_DEFINITIONS.map(([key, definition]) => {
    const spark = definition.inSpark ? ` (Spark: \`${definition.inSpark}\`)` : "";
    return [
      `\`${key}\``,
      showDefault(definition) + spark,
      definition.doc + (definition.atStart ? " Fixed at start." : ""),
    ];
  });
  const header = ["Key", "Default", "Meaning"];
  const widths = header.map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const lines = [header, widths.map((width) => "-".repeat(width)), ...rows].map(
    (row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(" | ")} |`,
  );
  const page = `# Settings

<!-- Made from packages/session/src/settings/definitions.ts by \`npx vitest run settings -u\`. -->

Give settings with \`--conf KEY=VALUE\`, in \`new Session({ conf })\`, or with \`SET KEY = VALUE\`. A running statement keeps the
settings that it started with. \`SET -v\` lists them all, and \`RESET [KEY]\` goes back to the session's first values.

Keys are Spark's wherever they mean the same; Spillway's own start with \`spillway.\`. Sizes take \`k\`, \`m\`, \`g\` and \`t\`, in powers
of 1024. Where a default differs from Spark's, the table says so.

${lines.join("\n")}

## Other keys

- Keys under \`fs.s3a.\` say how [S3](storage.md#credentials-and-servers) is reached.
- A key of Spark, Hive or Hadoop that cannot change a result, such as \`spark.executor.memory\` or \`hive.merge.mapfiles\`, is accepted
  and has no effect. \`mapred.reduce.tasks\` and \`mapreduce.job.reduces\` set the shuffle's partitions, as in Spark.
- A key that can change a result and is not in the table, such as \`spark.sql.readSideCharPadding\` or most of \`spark.sql.legacy.\`, takes
  only Spark's default. Any other value is refused.
- A key that looks mistyped is an error that names the nearest real one. So is a key that Spark does not have under \`spark.sql.\`,
  \`spark.shuffle.\` or \`spark.eventLog.\`, and an unknown one under \`spillway.\`.
- Any other key is a variable, which a statement can read as \`\${key}\`.
`;
  await expect(page).toMatchFileSnapshot("../../../../docs/settings.md");
});
