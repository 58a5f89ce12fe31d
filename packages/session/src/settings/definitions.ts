import { DEFAULT_EXECUTION_SETTINGS as EXECUTION } from "@spillway/core/engine";
import { DEFAULT_RETENTION } from "@spillway/core/events";
import { DEFAULT_MODES as MODES } from "@spillway/core/plan";
import { DEFAULT_PLANNER_SETTINGS as PLANNER } from "@spillway/planner";
import { codec, factor, flag, folder, integer, oneOf, size, text, timeZone, type ValueType } from "./value-types.js";

export interface Definition<T = unknown> {
  readonly type: ValueType<NonNullable<T>>;
  /** The default. Undefined when it depends on the machine or the data, which `doc` then explains. */
  readonly initial: T;
  readonly doc: string;
  /** Spark's default, where ours differs. */
  readonly inSpark?: string;
  /** Read once, when the session starts. */
  readonly atStart?: boolean;
  /** For Spillway's own tests. Neither the docs nor `SET -v` list it. */
  readonly internal?: boolean;
}

function define<T, Initial extends T | undefined>(
  type: ValueType<T & {}>,
  initial: Initial,
  doc: string,
  notes: Pick<Definition, "inSpark" | "atStart" | "internal"> = {},
): Definition<T | (Initial & undefined)> {
  return { type, initial, doc, ...notes } as Definition<T | (Initial & undefined)>;
}

const MAX_PARTITIONS = 2 ** 24;
const MIN_MEMORY = 16 * 2 ** 20;
const atStart = true;
const calendar = oneOf("CORRECTED", "LEGACY", "EXCEPTION");

/** Every setting. docs/settings.md is made from this table. */
export const DEFINITIONS = {
  "spillway.memory": define(
    size(MIN_MEMORY),
    undefined,
    "The memory budget, also set by `--memory`. Unset, half of the memory available.",
    { atStart },
  ),
  "spillway.cache.enabled": define(
    flag,
    EXECUTION.cacheEnabled,
    "Keeps decompressed pages of local Parquet files that several queries read, in memory that the budget has to spare.",
  ),
  "spillway.threads": define(
    integer(1, 1024),
    undefined,
    "Threads that run tasks, also set by `--threads`. Unset, one per core. A small budget lowers it.",
    { atStart },
  ),
  "spark.local.dir": define(folder, undefined, "Where scratch files go. Unset, the system's temporary folder.", {
    atStart,
  }),
  "spark.sql.warehouse.dir": define(
    folder,
    undefined,
    "Where CREATE TABLE keeps tables. Unset, they end with the session. The CLI uses `$SPILLWAY_HOME/warehouse`.",
    { atStart, inSpark: "./spark-warehouse" },
  ),

  "spark.sql.session.timeZone": define(
    timeZone,
    undefined,
    "The zone in which timestamps are read and shown. Unset, the system's.",
  ),
  "spark.sql.parquet.mergeSchema": define(flag, false, "`true` gives a Parquet table the columns of all its files."),
  "spark.sql.orc.mergeSchema": define(flag, false, "The same for an ORC table."),
  "orc.force.positional.evolution": define(
    flag,
    false,
    "`true` finds the columns of ORC files by position, not by name.",
  ),
  "spark.sql.parquet.datetimeRebaseModeInRead": define(
    calendar,
    undefined,
    "The calendar of old dates and timestamps in Parquet files that do not name one. Unset, `CORRECTED`.",
  ),
  "spark.sql.parquet.int96RebaseModeInRead": define(calendar, undefined, "The same for INT96 timestamps."),
  "spark.sql.legacy.parquet.datetimeRebaseModeInRead": define(
    calendar,
    undefined,
    "An older name, without effect if the one without `legacy` is set.",
  ),
  "spark.sql.legacy.parquet.int96RebaseModeInRead": define(
    calendar,
    undefined,
    "An older name, without effect if the one without `legacy` is set.",
  ),
  "spark.sql.columnNameOfCorruptRecord": define(
    text,
    undefined,
    "The declared column that holds malformed CSV and JSON records. Unset, `_corrupt_record`.",
  ),
  "spark.sql.ansi.enabled": define(
    flag,
    MODES.ansi,
    "`false` gives Spark 3's behaviour: bad values become NULL, integers wrap around, and strings are coerced as in Hive.",
  ),
  "spark.sql.storeAssignmentPolicy": define(
    oneOf("ANSI", "LEGACY", "STRICT"),
    MODES.storeAssignment,
    "The casts that INSERT makes by itself. `LEGACY` makes any, and stores NULL for a bad value; `STRICT` only widens.",
  ),
  "spark.sql.legacy.timeParserPolicy": define(
    oneOf("CORRECTED", "LEGACY", "EXCEPTION"),
    MODES.timeParser,
    "`LEGACY` gives the datetime functions Spark 2's patterns. `EXCEPTION` fails on text that only those would read.",
  ),
  "spark.sql.mapKeyDedupPolicy": define(
    oneOf("EXCEPTION", "LAST_WIN"),
    MODES.mapKeyDedup,
    "What happens when a function puts one key in a map twice.",
  ),
  "spark.sql.legacy.sizeOfNull": define(flag, MODES.legacySizeOfNull, "Outside ANSI mode, `size(NULL)` is -1."),
  "spark.sql.legacy.nullInEmptyListBehavior": define(
    flag,
    undefined,
    "`NULL IN (subquery)` is NULL even if the subquery has no rows. Unless set, this holds outside ANSI mode.",
  ),
  "spark.sql.decimalOperations.allowPrecisionLoss": define(
    flag,
    MODES.allowPrecisionLoss,
    "Lets decimal arithmetic round off places so that a result fits in 38 digits.",
  ),
  "mapreduce.input.fileinputformat.input.dir.recursive": define(flag, false, "Hive tables also read their subfolders."),
  "mapred.input.dir.recursive": define(flag, false, "The older name of the same setting."),
  "spark.sql.cteRecursionLevelLimit": define(
    integer(-1, 2 ** 31 - 1),
    100,
    "The most levels of a recursive WITH clause. With -1 there is no limit.",
  ),
  "spark.sql.cteRecursionRowLimit": define(
    integer(-1, 2 ** 31 - 1),
    1_000_000,
    "The most rows of a recursive WITH clause that is read without a LIMIT. With -1 there is no limit.",
  ),
  "spark.sql.parser.quotedRegexColumnNames": define(
    flag,
    MODES.quotedRegexColumnNames,
    "Whether a select item in backquotes is a regular expression that picks columns, as in Hive.",
  ),
  "spark.sql.ansi.doubleQuotedIdentifiers": define(
    flag,
    false,
    "In ANSI mode, text in double quotes is a name, not a string.",
  ),
  "spark.sql.ansi.enforceReservedKeywords": define(
    flag,
    false,
    "`true` makes `sql_keywords()` mark the words that Spark then refuses as names. Spillway still takes them.",
  ),
  "spark.sql.parser.escapedStringLiterals": define(flag, false, "`true` keeps the backslashes in string literals."),
  "spark.sql.timestampType": define(
    oneOf("TIMESTAMP_LTZ", "TIMESTAMP_NTZ"),
    "TIMESTAMP_LTZ",
    "What TIMESTAMP means, and what `to_timestamp` and `make_timestamp` give. With `TIMESTAMP_NTZ`, timestamps in text files must be declared.",
  ),
  "spark.sql.caseSensitive": define(
    flag,
    MODES.caseSensitive,
    "Whether the names of columns, fields, aliases and temporary views must match in case. Stored tables never need to.",
  ),
  "spark.sql.groupByAliases": define(
    flag,
    MODES.groupByAliases,
    "Whether GROUP BY can name a select item by its alias.",
  ),
  "spark.sql.groupByOrdinal": define(
    flag,
    MODES.groupByOrdinal,
    "Whether an integer in GROUP BY is a position in the select list.",
  ),
  "spark.sql.orderByOrdinal": define(
    flag,
    MODES.orderByOrdinal,
    "Whether an integer in ORDER BY or SORT BY is a position in the select list.",
  ),
  "spark.sql.variable.substitute": define(flag, true, "Replaces each `${name}` in a statement with its value."),
  "spillway.sql.ignoreLocations": define(
    flag,
    false,
    "For tests: a table with a LOCATION is made as a managed one, which starts empty and which DROP deletes.",
  ),
  "spark.sql.sources.partitionOverwriteMode": define(
    oneOf("static", "dynamic"),
    "static",
    "`dynamic` makes INSERT OVERWRITE replace only the partitions that get rows.",
  ),

  "spark.sql.shuffle.partitions": define(
    integer(1, MAX_PARTITIONS),
    undefined,
    "Partitions of each shuffle. Unset, the count follows the shuffle's estimated size.",
    { inSpark: "200" },
  ),
  "spark.sql.autoBroadcastJoinThreshold": define(
    size(-1),
    undefined,
    "The largest join input that is broadcast without a hint; -1 for none. Unset, it follows the memory budget.",
    { inSpark: "10m" },
  ),
  "spark.sql.cbo.joinReorder.enabled": define(flag, PLANNER.reorderJoins, "Orders joins by their estimated sizes.", {
    inSpark: "false",
  }),
  "spillway.sql.keyFilters": define(
    flag,
    PLANNER.keyFilters,
    "Drops rows in scans by the keys of a join's other side.",
  ),
  "spark.sql.files.maxPartitionBytes": define(
    size(1),
    EXECUTION.maxSplitBytes,
    "The most of a table that one task scans.",
  ),

  "spark.sql.adaptive.enabled": define(
    flag,
    PLANNER.adaptive,
    "Changes joins and partitions once their real sizes are known.",
  ),
  "spark.sql.adaptive.coalescePartitions.enabled": define(
    flag,
    EXECUTION.coalescePartitions,
    "Reads neighbouring small partitions in one task.",
  ),
  "spark.sql.adaptive.advisoryPartitionSizeInBytes": define(
    size(1),
    EXECUTION.advisoryPartitionBytes,
    "The task size that coalescing and splitting aim at.",
    { inSpark: "64m" },
  ),
  "spark.sql.adaptive.skewJoin.enabled": define(
    flag,
    EXECUTION.splitSkew,
    "Splits a join's skewed partitions across tasks.",
  ),
  "spark.sql.adaptive.skewJoin.skewedPartitionFactor": define(
    factor,
    EXECUTION.skewFactor,
    "A skewed partition is over this many times the median.",
  ),
  "spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes": define(
    size(0),
    EXECUTION.skewThresholdBytes,
    "A skewed partition is also over this size.",
    { inSpark: "256m" },
  ),

  "spark.shuffle.sort.bypassMergeThreshold": define(
    integer(0),
    EXECUTION.bypassMergeThreshold,
    "The most partitions for which the bypass writer is used. SET can change it, unlike in Spark.",
  ),
  "spark.shuffle.file.buffer": define(
    size(1, "k"),
    EXECUTION.fileBufferBytes,
    "The most that the bypass writer buffers per partition. A bare number is in KiB.",
    { inSpark: "32k" },
  ),
  "spark.shuffle.spill.numElementsForceSpillThreshold": define(
    integer(1),
    undefined,
    "Writers and operators spill after this many rows. Unset, only when memory runs short.",
  ),
  "spillway.shuffle.inMemory": define(
    flag,
    EXECUTION.inMemory,
    "Keeps map outputs in memory while the budget has room. `false` sends every shuffle through files.",
  ),
  "spark.shuffle.compress": define(flag, EXECUTION.compression !== "none", "Compresses shuffle and spill files.", {
    inSpark: "true",
  }),
  "spark.io.compression.codec": define(codec, "lz4", "The codec, when compression is on. `zstd` and `lzf` give `lz4`."),
  "spark.shuffle.checksum.enabled": define(flag, EXECUTION.checksums, "Writes a checksum file beside each map output."),
  "spark.shuffle.push.enabled": define(
    flag,
    EXECUTION.pushMerge,
    "Merges finished map blocks per reduce partition in the background.",
  ),
  "spark.task.maxFailures": define(integer(1, 100), EXECUTION.maxTaskAttempts, "Attempts at a task."),
  "spark.stage.maxConsecutiveAttempts": define(
    integer(1, 100),
    EXECUTION.maxStageAttempts,
    "Attempts at a stage whose input is lost.",
  ),

  "spark.app.name": define(
    text,
    "Spillway",
    "The application's name in the event log, as it is when the session starts.",
  ),
  "spark.eventLog.enabled": define(flag, false, "Writes an event log. The CLI turns it on.", { atStart }),
  "spark.eventLog.dir": define(folder, undefined, "Where event logs go. Unset, `$SPILLWAY_HOME/events`.", {
    atStart,
    inSpark: "/tmp/spark-events",
  }),
  "spillway.eventLog.maxLogs": define(
    integer(1),
    DEFAULT_RETENTION.maxLogs,
    "Spillway's oldest logs are deleted beyond this count.",
    { atStart },
  ),
  "spillway.eventLog.maxBytes": define(
    size(1),
    DEFAULT_RETENTION.maxBytes,
    "Spillway's oldest logs are deleted beyond this total size.",
    { atStart },
  ),
  "spillway.eventLog.revealHotKeys": define(
    flag,
    EXECUTION.revealHotKeys,
    "Logs a shuffle's hot keys as text, and not only as hashes.",
  ),
  "spillway.demo.run": define(text, undefined, "Labels a run of `spillway demo` for the dashboard.", { atStart }),
  "spillway.internal.fastPaths": define(flag, true, "`false` turns off every fast path.", { internal: true }),
};

/** The settings that users are told of. */
export const LISTED_DEFINITIONS = Object.entries<Definition>(DEFINITIONS).filter(([, { internal }]) => !internal);

export type SettingKey = keyof typeof DEFINITIONS;
export type SettingValue<Key extends SettingKey> = (typeof DEFINITIONS)[Key]["initial"];

export function definitionOf(key: string): Definition | undefined {
  return Object.hasOwn(DEFINITIONS, key) ? DEFINITIONS[key as SettingKey] : undefined;
}
