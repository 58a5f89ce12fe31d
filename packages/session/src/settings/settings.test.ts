import { expect, test } from "vitest";
import { DEFINITIONS, type Definition } from "./definitions.js";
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
  ["spark.sql.ansi.enabled", "false"],
  ["spark.eventLog.dir", "s3://bucket/logs"],
])("%s cannot be %s", (key, text) => {
  expect(() => Settings.from({ [key]: text })).toThrow(expect.objectContaining({ code: "INVALID_CONF_VALUE" }));
});

test.each([
  ["spark.sql.shuffle.partition", "spark.sql.shuffle.partitions"],
  ["sprak.sql.shuffle.partitions", "spark.sql.shuffle.partitions"],
  ["shuffle.partitions", "spark.sql.shuffle.partitions"],
  ["spark.sql.adaptive.enable", "spark.sql.adaptive.enabled"],
  ["spark.shuffle.bypassMergeThreshold", "spark.shuffle.sort.bypassMergeThreshold"],
])("%s is taken for %s", (key, nearest) => {
  expect(() => Settings.from({ [key]: "1" })).toThrow(`Did you mean \`${nearest}\`?`);
});

test("keys that cannot change a result are kept, and others refused", () => {
  const conf = { "spark.executor.memory": "4g", "spark.sql.codegen.wholeStage": "false", "my.label": "x" };
  expect(Settings.from(conf).written).toEqual(conf);
  expect(() => Settings.from({ "spark.sql.legacy.sizeOfNull": "true" })).toThrow("no setting");
});

function showDefault({ initial, type }: Definition) {
  if (initial === undefined) return "unset";
  if (!type.expected.startsWith("a size")) return `\`${initial}\``;
  const power = Math.floor(Math.log2(initial) / 10);
  return `\`${initial / 1024 ** power}${"bkmg"[power]}\``;
}

test("docs/settings.md is current (update it with `npx vitest run settings -u`)", async () => {
  const rows = Object.entries(DEFINITIONS).map(([key, definition]) => {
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

An unknown key is an error, with the nearest real key, when it looks mistyped or starts with \`spillway.\`, \`spark.sql.\`,
\`spark.shuffle.\` or \`spark.eventLog.\`. Spark's tuning of parts that Spillway does not have, such as \`spark.executor.memory\` or
\`spark.sql.codegen.wholeStage\`, is accepted and has no effect.
`;
  await expect(page).toMatchFileSnapshot("../../../../docs/settings.md");
});
