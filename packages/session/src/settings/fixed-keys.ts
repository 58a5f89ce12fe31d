/**
 * Settings of Spark and Hadoop that can change a result, and that Spillway does not have. A script may set one to the
 * value that describes what Spillway does, which is Spark's default. Any other value is refused.
 * To implement one, add it to `definitions.ts` and take it out of here.
 */

/** The words of `text`, each with `prefix` before it. */
export function keysUnder(prefix: string, text: string): string[] {
  return text
    .trim()
    .split(/\s+/)
    .map((word) => prefix + word);
}

const ALWAYS_FALSE = [
  ...keysUnder(
    "spark.sql.",
    `ansi.relationPrecedence charAsVarchar files.ignoreCorruptFiles
     files.ignoreInvalidPartitionPaths files.ignoreMissingFiles function.concatBinaryAsString function.eltOutputAsString
     geospatial.enabled hive.convertMetastoreParquet.mergeSchema optimizer.metadataOnly
     optimizer.decorrelateExistsSubqueryLegacyIncorrectCountHandling.enabled
     optimizer.decorrelateSubqueryLegacyIncorrectCountHandling.enabled parquet.binaryAsString
     parquet.fieldId.read.enabled parquet.ignoreVariantAnnotation parquet.int64AsTimestampMillis
     parquet.int96TimestampConversion parquet.reader.respectUnknownTypeAnnotation.enabled
     preserveCharVarcharTypeInfo
     stableDerivedColumnAlias.enabled variant.allowDuplicateKeys`,
  ),
  ...keysUnder(
    "spark.sql.legacy.",
    `allowCreatingManagedTableUsingNonemptyLocation allowNegativeScaleOfDecimal allowNonEmptyLocationInCTAS
     allowNullComparisonResultInArraySort allowParameterlessCount allowStarWithSingleTableIdentifierInCount
     allowZeroIndexInFormatString castComplexTypesToString.enabled charVarcharAsString codingErrorAction
     consecutiveStringLiterals.enabled createEmptyCollectionUsingStringType createHiveTableByDefault
     csv.enableDateTimeParsingFallback decimal.retainFractionDigitsOnTruncate disableMapKeyNormalization
     duplicateBetweenInput exponentLiteralAsDecimal.enabled extraOptionsBehavior.enabled fromDayTimeString.enabled
     groupingIdWithAppendedUserGroupBy inSubqueryNullability inlineCTEInCommands integerGroupingId interval.enabled
     javaCharsets json.allowEmptyString.enabled json.enableDateTimeParsingFallback keepCommandOutputSchema
     keepPartitionSpecAsStringLiteral lpadRpadAlwaysReturnString negativeIndexInArrayInsert noCharPaddingInPredicate
     nullValueWrittenAsQuotedEmptyStringCsv parquet.nanosAsLong
     parquet.returnNullStructIfAllFieldsMissing parseNullPartitionSpecAsStringLiteral parseQueryWithoutEof
     parser.havingWithoutGroupByAsWhere percentileDiscCalculation raiseErrorWithoutErrorClass
     scalarSubqueryAllowGroupByNonEqualityCorrelatedPredicate scalarSubqueryCountBugBehavior setopsPrecedence.enabled
     statisticalAggregate storeAnalyzedPlanForView truncateForEmptyRegexSplit typeCoercion.datetimeToString.enabled
     useCurrentConfigsForView useLegacyXMLParser`,
  ),
];

const ALWAYS_TRUE = keysUnder(
  "spark.sql.",
  `analyzer.preferColumnOverLcaInArrayIndex chunkBase64String.enabled
   enforceTypeCoercionBeforeUnionDeduplication.enabled fromJsonForceNullableSchema
   icu.caseMappings.enabled json.enableExactStringParsing json.enablePartialResults jsonGenerator.ignoreNullFields
   jsonGenerator.writeNullIfWithDefaultValue lateralColumnAlias.enableImplicitResolution
   legacy.compareDateTimestampInTimestamp legacy.followThreeValuedLogicInArrayExists
   legacy.histogramNumericPropagateInputType legacy.literal.pickMinimumPrecision
   legacy.viewSchemaBindingMode legacy.viewSchemaCompensation parquet.inferTimestampNTZ.enabled
   parquet.int96AsTimestamp prioritizeOrdinalResolutionInSort.enabled readSideCharPadding
   sources.partitionColumnTypeInference.enabled`,
);

/** For each key, the values that it may be given. The first is the one that SET shows. */
export const FIXED_KEYS: ReadonlyMap<string, readonly string[]> = new Map([
  ...ALWAYS_FALSE.map((key): [string, string[]] => [key, ["false"]]),
  ...ALWAYS_TRUE.map((key): [string, string[]] => [key, ["true"]]),
  // EXCEPTION gives the same rows as CORRECTED wherever it gives any.
  ["spark.sql.legacy.ctePrecedencePolicy", ["CORRECTED", "EXCEPTION"]],
  ["hive.exec.default.partition.name", ["__HIVE_DEFAULT_PARTITION__"]],
  ["spark.sql.binaryOutputStyle", []],
  ["spark.sql.catalog.spark_catalog.defaultDatabase", ["default"]],
  ["spark.sql.defaultCatalog", ["spark_catalog"]],
  ["spark.sql.globalTempDatabase", ["global_temp"]],
  ["spark.sql.sources.default", ["parquet"]],
  ["spark.sql.timeTravelTimestampKey", ["timestampAsOf"]],
  ["spark.sql.timeTravelVersionKey", ["versionAsOf"]],
  ["textinputformat.record.delimiter", []],
]);
