import { expect, test } from "vitest";
import { guessRddShuffle, inferSqlShuffle, THRESHOLD_KEY } from "./writer.js";

const infer = (plannedPartitions, settings = {}) =>
  inferSqlShuffle({ plannedPartitions }, { accumulators: new Map() }, settings);

test.each([
  [200, {}, "bypass"],
  [201, {}, "serialized"],
  [1, { [THRESHOLD_KEY]: "0" }, "serialized"],
  [2 ** 24, {}, "serialized"],
  [2 ** 24 + 1, {}, "sort"],
  [8, { "spark.shuffle.manager": "org.example.RemoteShuffleManager" }, null],
  [undefined, {}, null],
])("a SQL exchange into %s partitions with %j uses %s", (partitions, settings, writer) => {
  expect(infer(partitions, settings).writer).toBe(writer);
});

test.each([
  ["reduceByKey", 4, 1000, {}, "sort"],
  ["reduceByKey", 4, 0, {}, "bypass"],
  ["groupByKey", 300, 1000, {}, "sort"],
  ["groupByKey", 300, 1000, { "spark.serializer": "org.apache.spark.serializer.KryoSerializer" }, "serialized"],
])(
  "%s into %i partitions, with %i bytes of memory and %j, is guessed to use %s",
  (operation, partitions, peakTaskMemory, settings, writer) => {
    const stage = { reader: { operation, partitions }, record: { peakTaskMemory } };
    expect(guessRddShuffle(stage, settings)).toMatchObject({ writer, certainty: "guess" });
  },
);
