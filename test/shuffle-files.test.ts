// Which writer really ran, judged by the event log and by the files that are on disk when a map stage ends.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { expect, test } from "vitest";
import { loggedEvents, openSession, temporaryFolder, textOf } from "./support/sessions.js";

const PARTITIONS = 36;
const KEYS = 60_000;
const FRAME_HEADER_BYTES = 20;
const THRESHOLD = "spark.shuffle.sort.bypassMergeThreshold";

const JOIN = `select /*+ shuffle_hash(b) */ id, spark_partition_id() from range(${KEYS}) a join range(${KEYS + 1}) b using (id)`;
const DISTINCT = `select k, spark_partition_id() from (select distinct id % ${KEYS} k from range(${2 * KEYS}))`;
const GROUP_BY = `select id % ${KEYS}, count(*) from range(${2 * KEYS}) group by 1`;

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const int64s = (bytes: Buffer) =>
  Array.from({ length: bytes.length / 8 }, (_, index) => Number(bytes.readBigInt64BE(index * 8)));

/** Walks the frames of each partition of one map output, as the index locates them. */
function readMapOutput(stem: string) {
  const offsets = int64s(readFileSync(`${stem}.index`));
  const data = readFileSync(`${stem}.data`);
  const rows = offsets.slice(1).map((end, partition) => {
    let count = 0;
    for (let at = offsets[partition]; at < end; at += FRAME_HEADER_BYTES + data.readInt32LE(at + 4))
      count += data.readInt32LE(at + 12);
    return count;
  });
  return { offsets, rows, size: data.length, checksums: int64s(readFileSync(`${stem}.checksum.CRC32`)) };
}

async function run(sql: string, conf = {}) {
  const [scratch, logs] = [temporaryFolder(), temporaryFolder()];
  const session = openSession({
    conf: {
      "spark.sql.shuffle.partitions": PARTITIONS,
      "spark.sql.adaptive.enabled": false,
      "spark.sql.autoBroadcastJoinThreshold": -1,
      "spillway.shuffle.inMemory": false,
      "spark.local.dir": scratch,
      "spark.eventLog.enabled": true,
      "spark.eventLog.dir": logs,
      ...conf,
    },
  });
  const shuffleIds = new Map();
  const onDisk = new Map();
  const onEvent = (event) => {
    if (event.kind === "stage-start" && event.shuffle) shuffleIds.set(event.stageId, event.shuffle.shuffleId);
    if (event.kind !== "stage-end" || !shuffleIds.has(event.stageId)) return;
    const prefix = `shuffle_${shuffleIds.get(event.stageId)}_`;
    const files = readdirSync(scratch, { recursive: true }).filter((path) => basename(path).startsWith(prefix));
    const stems = files
      .filter((path) => path.endsWith(".index"))
      .map((path) => join(scratch, path.slice(0, -".index".length)));
    onDisk.set(event.stageId, { names: files.map((path) => basename(path)), outputs: stems.map(readMapOutput) });
  };
  const rows = await textOf(session, sql, { onEvent });
  await session.close();
  expect(readdirSync(scratch)).toEqual([]);

  const events = loggedEvents(logs);
  const stages = events
    .filter((event) => event.Event === "SparkListenerStageCompleted")
    .map((event) => event["Stage Info"]);
  const shuffles = stages
    .filter((stage) => stage.Spillway.shuffle)
    .map((stage) => ({
      ...stage.Spillway,
      ...onDisk.get(stage["Stage ID"]),
      tasks: events.filter(
        (event) => event.Event === "SparkListenerTaskEnd" && event["Stage ID"] === stage["Stage ID"],
      ),
    }));
  for (const shuffle of shuffles) expectFilesToMatchLog(shuffle);
  return { rows, shuffles };
}

const perPartition = (outputs, measure) =>
  Array.from({ length: PARTITIONS }, (_, partition) => sum(outputs.map((output) => measure(output, partition))));

function expectFilesToMatchLog({ names, outputs, tasks, partitionBytes }) {
  expect(names).toHaveLength(3 * tasks.length);
  for (const name of names) expect(name).toMatch(/^shuffle_\d+_\d+_0\.(data|index|checksum\.CRC32)$/);
  for (const { offsets, size, checksums } of outputs) {
    expect([offsets.length, offsets[0], offsets.at(-1), checksums.length]).toEqual([
      PARTITIONS + 1,
      0,
      size,
      PARTITIONS,
    ]);
  }
  expect(perPartition(outputs, ({ offsets }, partition) => offsets[partition + 1] - offsets[partition])).toEqual(
    partitionBytes,
  );
  const logged = tasks.map((task) => task["Task Metrics"]["Shuffle Write Metrics"]["Shuffle Records Written"]);
  expect(sum(outputs.flatMap((output) => output.rows))).toBe(sum(logged));
}

test.each([
  ["a join", 200, "bypass", JOIN],
  ["a join", 36, "bypass", JOIN],
  ["a join", 35, "serialized", JOIN],
  ["a join", 30, "serialized", JOIN],
  ["GROUP BY", 200, "sort", GROUP_BY],
  ["GROUP BY", 0, "sort", GROUP_BY],
  ["DISTINCT", 200, "sort", DISTINCT],
  ["DISTINCT", 0, "sort", DISTINCT],
])("%s at threshold %i uses %s", async (_, threshold, writer, sql) => {
  const { rows, shuffles } = await run(sql, { [THRESHOLD]: threshold });
  expect(rows).toHaveLength(KEYS);
  expect(shuffles.map(({ shuffle }) => shuffle.writer)).toEqual(sql === JOIN ? [writer, writer] : [writer]);
  for (const { tasks } of shuffles) {
    const spent = (phase: string) => sum(tasks.map((task) => task.Spillway.shuffleWrite.phases[phase])) > 0;
    expect({ sorted: spent("sort"), combined: spent("combine") }).toEqual({
      sorted: writer !== "bypass",
      combined: writer === "sort",
    });
  }
});

const TINY_BUFFERS = { "spark.shuffle.file.buffer": "1k", "spark.shuffle.spill.numElementsForceSpillThreshold": 2000 };
const WRITERS = [
  ["bypass", 200, (from: string) => `select id, spark_partition_id() from (select id from ${from} distribute by id)`],
  ["serialized", 0, (from: string) => `select id, spark_partition_id() from (select id from ${from} distribute by id)`],
  ["sort", 200, (from: string) => `select k, spark_partition_id() from (select distinct id % ${KEYS} k from ${from})`],
];

test.each(
  WRITERS.flatMap((writer) => [
    ["roomy", ...writer],
    ["tiny", ...writer],
  ]),
)("with %s buffers, %s puts each row in its hash's partition", async (buffers, writer, threshold, query) => {
  const expected = await textOf(openSession(), `select id, pmod(hash(id), ${PARTITIONS}) from range(${KEYS})`);
  const conf = { [THRESHOLD]: threshold, ...(buffers === "tiny" && TINY_BUFFERS) };
  const { rows, shuffles } = await run(query(`range(0, ${KEYS}, 1, 2)`), conf);
  const [{ shuffle, outputs, tasks }] = shuffles;
  expect(shuffle.writer).toBe(writer);
  expect(rows.sort((left, right) => left[0] - right[0]).join(" ")).toBe(expected.join(" "));
  expect(perPartition(outputs, (output, partition) => output.rows[partition])).toEqual(
    perPartition(expected, (row, partition) => Number(Number(row[1]) === partition)),
  );
  for (const { Spillway: task } of tasks) {
    const isTiny = buffers === "tiny";
    expect(task.shuffleWrite.tempFiles).toBe(isTiny && writer === "bypass" ? PARTITIONS : 0);
    if (isTiny && writer !== "bypass") expect(task.spills).toBeGreaterThan(2);
    else expect(task.spills).toBe(0);
  }
});

test.each(WRITERS)("%s commits an empty output for empty input", async (writer, threshold, query) => {
  const { rows, shuffles } = await run(query("(select id from range(1000) where id % 7 = 9)"), {
    [THRESHOLD]: threshold,
  });
  const [{ shuffle, outputs }] = shuffles;
  expect([rows, shuffle.writer]).toEqual([[], writer]);
  expect(outputs.length).toBeGreaterThan(0);
  for (const { offsets, size } of outputs) expect([size, sum(offsets)]).toEqual([0, 0]);
});
