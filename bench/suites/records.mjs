import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { createReadStream, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { open } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fromBatches, groupByKey, reduceByKey, sortByKey } from "../../packages/core/dist/index.js";
import { scaled } from "../datasets.mjs";
import { timeRuns } from "../measure.mjs";
import { formatRatio, formatTime } from "../report.mjs";

const COUNT = 3_000_000;
const MEGABYTES = 64;
const memoryBytes = MEGABYTES * 2 ** 20;
const key = ({ user }) => user;

function* events(users, count) {
  for (let id = 0; id < count; id++)
    yield { id, user: `user-${(Math.imul(id, 0x9e3779b1) >>> 0) % users}`, amount: id % 1000 };
}

/** A digest that ignores order. */
async function digest(chunks, numberOf) {
  let total = 0;
  for await (const chunk of chunks) for (const [user, value] of chunk) total += user.length * numberOf(value) ** 2;
  return total;
}

function reduction(name, label, users) {
  const options = { key, value: ({ amount }) => amount, reduce: (left, right) => left + right, memoryBytes };
  return {
    name,
    label,
    rival: "Map",
    ours: ({ count }) => digest(reduceByKey(events(users, count), options).batches(), Number),
    theirs({ count }) {
      const totals = new Map();
      for (const { user, amount } of events(users, count)) totals.set(user, (totals.get(user) ?? 0) + amount);
      return digest([totals], Number);
    },
  };
}

const fileDigest = (path) => createHash("md5").update(readFileSync(path)).digest("hex");

async function* arraysOfLines(path) {
  let unfinished = "";
  for await (const text of createReadStream(path, "utf8")) {
    const lines = (unfinished + text).split("\n");
    unfinished = lines.pop();
    yield lines;
  }
  if (unfinished) yield [unfinished];
}

function sorting(name, label, linesOf) {
  return {
    name,
    label,
    rival: "GNU sort",
    async ours({ input, output }) {
      const file = await open(output, "w");
      // readline drops the lines that arrive before anyone asks for them, so nothing may be awaited in between.
      const lines = linesOf(input);
      for await (const sorted of sortByKey(lines, { key: (line) => line, memoryBytes }).batches())
        await file.write(`${sorted.join("\n")}\n`);
      await file.close();
      return fileDigest(output);
    },
    theirs({ input, output }) {
      const env = { ...process.env, LC_ALL: "C" };
      execFileSync("sort", ["--parallel=1", `--buffer-size=${MEGABYTES}M`, "--output", output, input], { env });
      return fileDigest(output);
    },
  };
}

const WORKS = [
  reduction("reduce", "reduceByKey, 10,000 keys", 10_000),
  reduction("reduce-many", "reduceByKey, 1M keys", 1_000_000),
  {
    name: "group",
    label: "groupByKey, 1M keys",
    rival: "Map",
    ours: ({ count }) =>
      digest(groupByKey(events(1_000_000, count), { key, memoryBytes }).batches(), ({ length }) => length),
    theirs({ count }) {
      const groups = new Map();
      for (const event of events(1_000_000, count))
        groups.get(event.user)?.push(event) ?? groups.set(event.user, [event]);
      return digest([groups], ({ length }) => length);
    },
  },
  sorting("sort", "sortByKey, lines from file to file", (path) => createInterface({ input: createReadStream(path) })),
  sorting("sort-batches", "The same, with the lines given in arrays", (path) => fromBatches(arraysOfLines(path))),
];

/** One thread each. The library and GNU sort get the same memory; the Map takes what it needs. */
export async function records({ runs, size, wants }) {
  const folder = mkdtempSync(join(tmpdir(), "spillway-bench-"));
  const job = { count: scaled(COUNT, size), input: join(folder, "input.txt"), output: join(folder, "output.txt") };
  const rows = [];
  try {
    writeFileSync(job.input, Array.from(events(2 ** 32, job.count), (event) => `${event.user},${event.id}\n`).join(""));
    for (const work of WORKS.filter(wants)) {
      const ours = await timeRuns(runs, () => work.ours(job));
      const theirs = await timeRuns(runs, () => work.theirs(job));
      if (new Set([...ours.results, ...theirs.results]).size > 1) throw new Error(`Wrong result for ${work.name}.`);
      const times = [formatTime(ours.time), work.rival, formatTime(theirs.time), formatRatio(ours.time / theirs.time)];
      rows.push([`${work.label} (\`${work.name}\`)`, ...times]);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
  return {
    title: `The record library: 3M records in ${MEGABYTES} MB`,
    columns: ["Work", "Spillway (ms)", "Beside", "Its time (ms)", "Spillway / it"],
    rows,
  };
}
