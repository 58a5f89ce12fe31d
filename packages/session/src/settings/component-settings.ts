/** The public keys, in the shapes that the planner and the engine take. */

import { DEFAULT_EXECUTION_SETTINGS, type ExecutionSettings } from "@spillway/core/engine";
import type { SqlModes } from "@spillway/core/plan";
import type { PlannerSettings } from "@spillway/planner";
import type { Settings } from "./settings.js";

export function sqlModes(settings: Settings): SqlModes {
  return {
    ansi: settings.get("spark.sql.ansi.enabled"),
    storeAssignment: settings.get("spark.sql.storeAssignmentPolicy"),
    timeParser: settings.get("spark.sql.legacy.timeParserPolicy"),
    mapKeyDedup: settings.get("spark.sql.mapKeyDedupPolicy"),
    legacySizeOfNull: settings.get("spark.sql.legacy.sizeOfNull"),
    nullInEmptyList: settings.get("spark.sql.legacy.nullInEmptyListBehavior"),
    quotedRegexColumnNames:
      settings.get("spark.sql.parser.quotedRegexColumnNames") ||
      settings.show("hive.support.quoted.identifiers")?.toLowerCase() === "none",
    doubleQuotedIdentifiers:
      settings.get("spark.sql.ansi.enabled") && settings.get("spark.sql.ansi.doubleQuotedIdentifiers"),
    reservesKeywords: settings.get("spark.sql.ansi.enabled") && settings.get("spark.sql.ansi.enforceReservedKeywords"),
    escapedStringLiterals: settings.get("spark.sql.parser.escapedStringLiterals"),
    timestampNtz: settings.get("spark.sql.timestampType") === "TIMESTAMP_NTZ",
    caseSensitive: settings.get("spark.sql.caseSensitive"),
    groupByAliases: settings.get("spark.sql.groupByAliases"),
    groupByOrdinal: settings.get("spark.sql.groupByOrdinal"),
    orderByOrdinal: settings.get("spark.sql.orderByOrdinal"),
    allowPrecisionLoss: settings.get("spark.sql.decimalOperations.allowPrecisionLoss"),
  };
}

export function plannerSettings(settings: Settings, memoryBytes: number): Partial<PlannerSettings> {
  return {
    shufflePartitions: settings.get("spark.sql.shuffle.partitions"),
    broadcastThresholdBytes: settings.get("spark.sql.autoBroadcastJoinThreshold"),
    bypassMergeThreshold: settings.get("spark.shuffle.sort.bypassMergeThreshold"),
    memoryBytes,
    adaptive: settings.get("spark.sql.adaptive.enabled"),
    keyFilters: settings.get("spillway.sql.keyFilters"),
    reorderJoins: settings.get("spark.sql.cbo.joinReorder.enabled"),
    fastPaths: settings.get("spillway.internal.fastPaths"),
  };
}

export function executionSettings(settings: Settings): ExecutionSettings {
  const adaptive = settings.get("spark.sql.adaptive.enabled");
  return {
    bypassMergeThreshold: settings.get("spark.shuffle.sort.bypassMergeThreshold"),
    fileBufferBytes: settings.get("spark.shuffle.file.buffer"),
    forceSpillRows:
      settings.get("spark.shuffle.spill.numElementsForceSpillThreshold") ?? DEFAULT_EXECUTION_SETTINGS.forceSpillRows,
    inMemory: settings.get("spillway.shuffle.inMemory"),
    compression: settings.get("spark.shuffle.compress") ? settings.get("spark.io.compression.codec") : "none",
    checksums: settings.get("spark.shuffle.checksum.enabled"),
    pushMerge: settings.get("spark.shuffle.push.enabled"),
    maxTaskAttempts: settings.get("spark.task.maxFailures"),
    maxStageAttempts: settings.get("spark.stage.maxConsecutiveAttempts"),
    maxSplitBytes: settings.get("spark.sql.files.maxPartitionBytes"),
    coalescePartitions: adaptive && settings.get("spark.sql.adaptive.coalescePartitions.enabled"),
    advisoryPartitionBytes: settings.get("spark.sql.adaptive.advisoryPartitionSizeInBytes"),
    splitSkew: adaptive && settings.get("spark.sql.adaptive.skewJoin.enabled"),
    skewFactor: settings.get("spark.sql.adaptive.skewJoin.skewedPartitionFactor"),
    skewThresholdBytes: settings.get("spark.sql.adaptive.skewJoin.skewedPartitionThresholdInBytes"),
    cacheEnabled: settings.get("spillway.cache.enabled"),
    revealHotKeys: settings.get("spillway.eventLog.revealHotKeys"),
  };
}
