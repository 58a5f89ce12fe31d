import { fileURLToPath } from "node:url";
import { scaled } from "../datasets.mjs";
import { check, median, timeRuns, timeSpillway, withEngines } from "../measure.mjs";
import { formatRatio, formatTime } from "../report.mjs";
import { runSparkScript } from "../spark.mjs";

const ROWS = 10_000_000;
const KEYS = 1_000_003;
const MAPS = 4;
/** The faster of Spark's serializers, for `reduceByKey`. SQL has its own. */
const KRYO = { "spark.serializer": "org.apache.spark.serializer.KryoSerializer" };
const IN_FILES = { "spillway.shuffle.inMemory": false };

/** The generated rows, and the answer to `select max(k), sum(id)` over them. */
function generated(size, maps = MAPS) {
  const [rows, keys] = [scaled(ROWS, size), scaled(KEYS, size)];
  return {
    job: { rows, keys, maps },
    input: `select id * 7919 % ${keys} as k, id from range(0, ${rows}, 1, ${maps})`,
    expected: { rows: [[String(keys - 1), String((rows * (rows - 1)) / 2)]], inexact: [false, false] },
  };
}

const worksOver = (input) =>
  ["bypass", "serialized", "sort"].flatMap((writer) =>
    [8, 36, 200, 1000].map((partitions) => ({
      name: `${writer}${partitions}`,
      writer,
      partitions,
      threshold: writer === "bypass" ? partitions : 0,
      sql:
        writer === "sort"
          ? `select k, sum(id) as id from (${input}) i group by k`
          : `select /*+ repartition(${partitions}, k) */ * from (${input}) i`,
    })),
  );

/** The time of the first map stage, which is checked to have taken the wanted writer. */
async function timeMapStage(session, { name, writer, partitions, sql }, expected) {
  const marks = [];
  const onEvent = (event) => event.kind.startsWith("stage-") && marks.push({ ...event, at: performance.now() });
  check(name, [await (await session.sql(`select max(k), sum(id) from (${sql}) s`, { onEvent })).toText()], expected);
  const [start, end] = marks;
  if (start.shuffle.writer !== writer || start.shuffle.partitions !== partitions)
    throw new Error(`${name} ran as ${start.shuffle.writer}: ${start.shuffle.reason}`);
  return end.at - start.at;
}

/** Both engines write the same generated rows to files, with LZ4 unless `--conf` says otherwise. */
export async function writers(options) {
  const data = generated(options.size);
  const works = worksOver(data.input).filter(options.wants);
  const codec = { "spark.shuffle.compress": true, ...options.conf };
  const rows = [];
  const job = { works, ...data.job, runs: options.runs };
  const script = fileURLToPath(new URL("../spark_writers.scala", import.meta.url));
  const sparkTimes = options.spark ? runSparkScript(script, job, { ...options, conf: { ...codec, ...KRYO } }) : [];
  // Each writer has a session of its own, so that its code is compiled for that writer alone.
  for (const writer of new Set(works.map((work) => work.writer))) {
    await withEngines({}, { ...options, conf: { ...IN_FILES, ...codec } }, async ({ session }) => {
      for (const [index, work] of works.entries()) {
        if (work.writer !== writer) continue;
        await session.sql(`set spark.sql.shuffle.partitions = ${work.partitions}`);
        await session.sql(`set spark.shuffle.sort.bypassMergeThreshold = ${work.threshold}`);
        const { results } = await timeRuns(options.runs, () => timeMapStage(session, work, data.expected));
        const [ours, theirs] = [median(results.slice(1)), median(sparkTimes[index] ?? [])];
        const comparison = options.spark ? [formatTime(theirs), formatRatio(theirs / ours)] : [];
        rows.push([writer, work.partitions, formatTime(ours), ...comparison]);
      }
    });
  }
  return {
    title: `Map stage of 10M rows with 1M keys, to files, compression ${codec["spark.shuffle.compress"]}`,
    columns: ["Writer", "Partitions", "Spillway (ms)", ...(options.spark ? ["Spark (ms)", "Spark / Spillway"] : [])],
    rows,
  };
}

/** A smaller run has fewer map tasks, but still enough for a merge. */
const LEAST_MAPS = 3;

const SHAPES = [
  [8, 8],
  [64, 200],
  [256, 1000],
  [1024, 200],
].flatMap(([maps, partitions]) =>
  [false, true].map((coalesce) => ({ name: `${maps}x${partitions}`, maps, partitions, coalesce })),
);

/** The time of each shape's whole query, since a merge costs time on the map side and saves it on the reduce side. */
function timeShapes(shapes, push, options) {
  const conf = { ...IN_FILES, "spark.shuffle.push.enabled": push, ...options.conf };
  return withEngines({}, { ...options, conf }, async ({ session }) => {
    const times = [];
    for (const { name, maps, partitions, coalesce } of shapes) {
      const { input, expected } = generated(
        options.size,
        Math.min(maps, Math.max(LEAST_MAPS, scaled(maps, options.size))),
      );
      const sql = `select max(k), sum(id) from (select /*+ repartition(${coalesce ? "" : `${partitions}, `}k) */ * from (${input}) i) s`;
      await session.sql(`set spark.sql.shuffle.partitions = ${partitions}`);
      const { time, results } = await timeSpillway(session, sql, options.runs);
      check(name, results, expected);
      times.push(time);
    }
    return times;
  });
}

export async function pushMerge(options) {
  const shapes = SHAPES.filter(options.wants);
  const [plain, pushed] = [await timeShapes(shapes, false, options), await timeShapes(shapes, true, options)];
  const rows = shapes.map(({ maps, partitions, coalesce }, index) => [
    maps,
    partitions,
    coalesce ? "on" : "off",
    formatTime(plain[index]),
    formatTime(pushed[index]),
    formatRatio(plain[index] / pushed[index]),
  ]);
  return {
    title: "Push merge: 10M rows through files",
    columns: ["Map tasks", "Partitions", "Coalescing", "Without (ms)", "With (ms)", "Speed-up"],
    rows,
  };
}
