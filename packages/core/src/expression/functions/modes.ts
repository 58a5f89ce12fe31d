/** The settings that change what expressions mean. They are read when a call is resolved, and never when it runs. */
export interface SqlModes {
  /** `spark.sql.ansi.enabled`. Without it, bad values give NULL or wrap around, and strings are coerced as in Hive. */
  readonly ansi: boolean;
  /** `spark.sql.storeAssignmentPolicy`: which casts INSERT makes by itself. */
  readonly storeAssignment: "ANSI" | "LEGACY" | "STRICT";
  /** `spark.sql.legacy.timeParserPolicy`: whether datetime patterns mean what they meant in Spark 2. */
  readonly timeParser: "CORRECTED" | "LEGACY" | "EXCEPTION";
  /** `spark.sql.mapKeyDedupPolicy`: what happens when a new map is given one key twice. */
  readonly mapKeyDedup: "EXCEPTION" | "LAST_WIN";
  /** `spark.sql.legacy.sizeOfNull`: outside ANSI mode, the size of NULL is -1. */
  readonly legacySizeOfNull: boolean;
  /** `spark.sql.legacy.nullInEmptyListBehavior`: `NULL IN (…)` is NULL even for no rows. Unless set, it is so outside ANSI mode. */
  readonly nullInEmptyList?: boolean;
  /** `spark.sql.decimalOperations.allowPrecisionLoss`: a result past 38 digits gives up fraction digits. */
  readonly allowPrecisionLoss: boolean;
  /** `spark.sql.caseSensitive`: the names of columns, fields, aliases and temporary views match only in the same case. */
  readonly caseSensitive: boolean;
  /** `spark.sql.parser.quotedRegexColumnNames`: a backquoted select item is a regular expression for column names. */
  readonly quotedRegexColumnNames: boolean;
  /** `spark.sql.ansi.doubleQuotedIdentifiers`, which holds only in ANSI mode: `"a"` is a name, and not a string. */
  readonly doubleQuotedIdentifiers?: boolean;
  /** `spark.sql.ansi.enforceReservedKeywords`, which holds only in ANSI mode. */
  readonly reservesKeywords?: boolean;
  /** `spark.sql.parser.escapedStringLiterals`: a backslash in a string literal stands for itself. */
  readonly escapedStringLiterals?: boolean;
  /** `spark.sql.timestampType`: the word TIMESTAMP means TIMESTAMP_NTZ. */
  readonly timestampNtz?: boolean;
  /** `spark.sql.groupByAliases`: GROUP BY can name a select item. */
  readonly groupByAliases: boolean;
  /** `spark.sql.groupByOrdinal`: an integer in GROUP BY is a position in the select list, and not a constant. */
  readonly groupByOrdinal: boolean;
  /** `spark.sql.orderByOrdinal`: the same for ORDER BY and SORT BY. */
  readonly orderByOrdinal: boolean;
}

export const DEFAULT_MODES: SqlModes = {
  ansi: true,
  storeAssignment: "ANSI",
  timeParser: "CORRECTED",
  mapKeyDedup: "EXCEPTION",
  legacySizeOfNull: true,
  allowPrecisionLoss: true,
  caseSensitive: false,
  quotedRegexColumnNames: false,
  groupByAliases: true,
  groupByOrdinal: true,
  orderByOrdinal: true,
};
