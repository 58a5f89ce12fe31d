import { deepStrictEqual } from "node:assert";
import { constants } from "node:buffer";
import { execFileSync } from "node:child_process";
import { appendFileSync, closeSync, openSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { loggedEvents, openSession, rowsOf, temporaryFolder, textOf } from "./support/sessions.js";

const ENDLESS = "select count(*) from range(100000000000) where id % 7 = 1";
const withCode = (code: string) => ({ code: expect.stringMatching(new RegExp(`^${code}(\\.|$)`)) });

describe("rows", () => {
  test("keep every digit, and stay plain objects that JSON can hold", async () => {
    const result =
      await openSession().sql(`select 9007199254740993 big, 12345678901234567890.12 exact, 1.5d d, date '2024-02-29' day,
      timestamp '2024-02-29 01:02:03.000004' at, x'00ff' bytes, map('k', array(1L, null)) m, named_struct('é', '日本') s, null nothing`);
    expect(result.schema.map((column) => column.type).join(" ")).toBe(
      "bigint decimal(22,2) double date timestamp binary map<string,array<bigint>> struct<é:string> void",
    );
    const [row] = await result.toArray();
    const same = {
      exact: "12345678901234567890.12",
      d: 1.5,
      day: "2024-02-29",
      at: "2024-02-29 01:02:03.000004",
      s: { é: "日本" },
      nothing: null,
    };
    deepStrictEqual(row, {
      ...same,
      big: 9007199254740993n,
      bytes: new Uint8Array([0, 255]),
      m: new Map([["k", [1n, null]]]),
    });
    expect(JSON.parse(JSON.stringify(row))).toEqual({
      ...same,
      big: "9007199254740993",
      bytes: "AP8=",
      m: { k: ["1", null] },
    });
  });

  test("names never collide or run as code", async () => {
    const [row] = await rowsOf(openSession(), 'select 1 a, 2 a, 3 a_1, 4 __proto__, 5L toJSON, 6 `"]};throw 1//`');
    expect(JSON.stringify(row)).toBe('{"a":1,"a_2":2,"a_1":3,"__proto__":4,"toJSON_1":"5","\\"]};throw 1//":6}');
  });

  test("stream in order, with nulls and text of any kind across batches", async () => {
    const sql = "select id, case when id % 5 > 0 then concat(if(id = 9001, 'é', 'e'), id) end s from range(20000)";
    const expected = Array.from({ length: 20_000 }, (_, id) => ({
      id: BigInt(id),
      s: id % 5 ? (id === 9001 ? "é" : "e") + id : null,
    }));
    const rows = [];
    for await (const row of await openSession().sql(sql)) rows.push(row);
    deepStrictEqual(rows, expected);
  });

  test("come as Arrow", async () => {
    const table = await (await openSession().sql("select id, 'x' s from range(2)")).toArrow();
    expect(table.toArray().map((row) => row.toJSON())).toEqual([
      { id: 0n, s: "x" },
      { id: 1n, s: "x" },
    ]);
  });

  test("are read once", async () => {
    const result = await openSession().sql("select 1");
    await result.toArray();
    await expect(result.toText()).rejects.toMatchObject(withCode("RESULT_ALREADY_READ"));
  });
});

describe("parameters", () => {
  test("a BigInt matches exactly", async () => {
    const session = openSession({ tables: { t: [{ id: 2n ** 53n }, { id: 2n ** 53n + 1n }] } });
    expect(await rowsOf(session, "select id from t where id = :id", { args: { id: 2n ** 53n + 1n } })).toEqual([
      { id: 2n ** 53n + 1n },
    ]);
  });

  test("each kind of value keeps its type and stays data", async () => {
    const args = [
      1,
      2 ** 40,
      0.5,
      10n ** 20n,
      "'; drop table t; --",
      new Date(1),
      [1, 2.5],
      new Map([["a", 1]]),
      { b: true },
      null,
    ];
    expect(await textOf(openSession(), `select ${args.map(() => "?")}`, { args })).toEqual([
      [
        "1",
        "1099511627776",
        "0.5",
        `${10n ** 20n}`,
        args[4],
        "1970-01-01 00:00:00.001",
        "[1.0, 2.5]",
        "{a -> 1}",
        "{true}",
        null,
      ],
    ]);
  });

  test("a missing or shapeless one is an error", async () => {
    const session = openSession();
    await expect(session.sql("select :toString", { args: {} })).rejects.toMatchObject(
      withCode("UNBOUND_SQL_PARAMETER"),
    );
    await expect(session.sql("select ?", { args: [Symbol()] })).rejects.toMatchObject(withCode("INVALID_SQL_ARG"));
  });

  test("neither they nor secret settings reach the event log", async () => {
    const logs = temporaryFolder();
    const session = openSession({
      conf: { "spark.eventLog.enabled": true, "spark.eventLog.dir": logs, "my.password": "hunter2" },
    });
    const args = { name: "hunter3" };
    await rowsOf(session, "select id from range(9) where concat(id) <> upper(:name) group by id", { args });
    await expect(rowsOf(session, "select cast(concat(:name, id) as int) from range(9)", { args })).rejects.toThrow(
      "hunter3",
    );
    await session.close();
    const log = JSON.stringify(loggedEvents(logs));
    expect(log).toContain("upper(:name)");
    expect(log).not.toMatch(/hunter/i);
  });
});

describe("statements", () => {
  test("an error shows its line", async () => {
    const error = await openSession()
      .sql("select id,\n  idd + 1\nfrom range(3)")
      .catch((error) => error);
    expect(error).toMatchObject(withCode("UNRESOLVED_COLUMN"));
    expect(error.message).toMatch(/`id`.*\nline 2: {3}idd \+ 1\n {10}\^\^\^$/);
  });

  test("SET changes later statements only, and RESET undoes it", async () => {
    const session = openSession();
    const epoch = "select cast(0 as timestamp)";
    const earlier = await session.sql(epoch);
    expect(await textOf(session, "set time zone interval -90 minutes")).toEqual([
      ["spark.sql.session.timeZone", "-01:30"],
    ]);
    expect(await textOf(session, epoch)).toEqual([["1969-12-31 22:30:00"]]);
    expect(await earlier.toText()).toEqual([["1970-01-01 00:00:00"]]);
    await session.sql("reset");
    expect(await textOf(session, epoch)).toEqual([["1970-01-01 00:00:00"]]);
    await expect(session.sql("set spillway.threads = 1")).rejects.toMatchObject(withCode("CANNOT_MODIFY_CONFIG"));
  });

  test("EXPLAIN names the writer, measures, and shows code", async () => {
    const session = openSession();
    const explain = async (mode: string) =>
      (
        await textOf(
          session,
          `explain ${mode} select id % 7, count(*) + 1 from range(54321) where id % 2 = 0 group by 1`,
        )
      )[0][0];
    expect(await explain("")).toContain("writer=sort");
    expect(await explain("analyze")).toMatch(/27,?161/);
    const code = await explain("codegen");
    const stagesIn = (pattern) => [...new Set(code.match(pattern))];
    expect(stagesIn(/(?<=\/\/ Stage )\d+(?=\nfunction )/g)).toEqual(stagesIn(/(?<=^Stage )\d+/gm));
  });

  test("a view cannot be replaced by one that reads it", async () => {
    const session = openSession();
    await session.sql("create temp view a as select 1 x");
    await session.sql("create temp view b as select * from A");
    await expect(session.sql("create or replace temp view a as table b")).rejects.toMatchObject(
      withCode("RECURSIVE_VIEW"),
    );
    expect(await rowsOf(session, "table b")).toEqual([{ x: 1 }]);
  });

  test("long lists and the deepest allowed trees run", async () => {
    const session = openSession();
    const list = (count: number, item, separator: string) =>
      Array.from({ length: count }, (_, index) => item(index)).join(separator);
    const count = async (from: string) => Number((await textOf(session, `select count(*) from ${from}`))[0][0]);
    expect(await count(`range(9000) where ${list(3000, (index) => `id = ${2 * index}`, " or ")}`)).toBe(3000);
    expect(await count(`range(9000) where ${list(3000, (index) => `id <> ${2 * index}`, " and ")}`)).toBe(6000);
    expect(await count(`range(9000) where id in (${list(20_000, (index) => 2 * index, ",")})`)).toBe(4500);
    expect(await count(`values ${list(20_000, (index) => `(${index}, 'a')`, ",")}`)).toBe(20_000);
    expect(await count(`(${list(2000, (index) => `select ${index}`, " union all ")})`)).toBe(2000);
    expect(await count(`range(3) where ${list(490, () => "id", " + ")} = 490`)).toBe(1);
    expect(await count(`${"(select * from ".repeat(150)}range(3)${")".repeat(150)}`)).toBe(3);
  });
});

describe("inputs", () => {
  test("account numbers keep their zeros, and a late value widens its column", async () => {
    const path = join(temporaryFolder(), "accounts.csv");
    const lines = Array.from({ length: 400_000 }, (_, index) => `00${index},${index === 222_222 ? "n/a" : index}\n`);
    writeFileSync(path, `account,amount\n${lines.join("")}`);
    const result = await openSession({ tables: { t: path } }).sql("select min(account), max(amount) from t");
    expect(result.schema.map((column) => column.type)).toEqual(["string", "string"]);
    expect(await result.toText()).toEqual([["000", "n/a"]]);
  });

  test.each([
    ["big.csv", "n,text\n", (text) => `1,${text}\n`, "2,end\n"],
    ["big.json", "[", (text) => `{"n":1,"text":"${text}"},`, '{"n":2,"text":"end"}]'],
  ])("%s can be longer than V8's longest string", async (name, head, line, tail) => {
    const path = join(temporaryFolder(), name);
    const block = Buffer.from(line("x".repeat(1000)).repeat(10_000));
    const blocks = Math.ceil(constants.MAX_STRING_LENGTH / block.length);
    writeFileSync(path, head);
    for (let index = 0; index < blocks; index++) appendFileSync(path, block);
    appendFileSync(path, tail);
    const session = openSession({ tables: { t: path }, memory: "128m" });
    expect(await textOf(session, "select sum(n) from t")).toEqual([[String(blocks * 10_000 + 2)]]);
  });

  test("50,000 objects, or a generator that runs once, can be queried repeatedly", async () => {
    const objects = Array.from({ length: 50_000 }, (_, id) => ({ id, name: `n${id % 10}` }));
    const session = openSession({ tables: { objects, once: objects.values() } });
    const sql = "select count(*), count(distinct a.name) from objects a join once b using (id) join once c using (id)";
    expect(await Promise.all([textOf(session, sql), textOf(session, sql)])).toEqual([
      [["50000", "10"]],
      [["50000", "10"]],
    ]);
  });
});

describe("life cycle", () => {
  test("a signal, or leaving the loop, ends only that query", async () => {
    const session = openSession();
    await expect(rowsOf(session, ENDLESS, { signal: AbortSignal.timeout(100) })).rejects.toMatchObject({
      code: "OPERATION_CANCELED",
    });
    await expect(session.sql("create temp view v as select 1", { signal: AbortSignal.abort() })).rejects.toMatchObject({
      code: "OPERATION_CANCELED",
    });
    for await (const _ of await session.sql("select * from range(100000000000)")) break;
    expect(await textOf(session, "select sum(id) from range(1000000)")).toEqual([["499999500000"]]);
  });

  test("a busy reader lets the event loop turn, so that it can be cancelled", async () => {
    const controller = new AbortController();
    const result = await openSession().sql("select * from range(0, 1000000, 1, 1)", { signal: controller.signal });
    const read = async () => {
      for await (const _ of result.textChunks()) {
        setImmediate(() => controller.abort());
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
      }
    };
    await expect(read()).rejects.toMatchObject({ code: "OPERATION_CANCELED" });
  });

  test("close cancels what runs and leaves no file", async () => {
    const scratch = temporaryFolder();
    const session = openSession({ tables: { t: [{ a: 1 }] }, conf: { "spark.local.dir": scratch } });
    const unread = await session.sql("table t");
    const running = expect(rowsOf(session, ENDLESS)).rejects.toMatchObject({ code: expect.any(String) });
    await new Promise((resolve) => setTimeout(resolve, 100));
    await session.close();
    await running;
    await expect(unread.toArray()).rejects.toHaveProperty("code");
    await expect(session.sql("select 1")).rejects.toMatchObject(withCode("SESSION_CLOSED"));
    expect(readdirSync(scratch)).toEqual([]);
  });
});

describe("in a process of its own", () => {
  const run = (script: string, ...flags: string[]) =>
    execFileSync(process.execPath, [...flags, "--input-type=module", "-e", script], {
      encoding: "utf8",
      timeout: 55_000,
    }).trim();
  const start = 'import { Session } from "spillway"; const session = new Session({ threads: 2, memory: "256m" });';

  test("a script that forgets close() and a half-read result still exits", () => {
    const script = `${start}
      await (await session.sql("select * from range(100000000)"))[Symbol.asyncIterator]().next();
      console.log(await (await session.sql("select count(distinct id) from range(2000000)")).toText() + "");`;
    expect(run(script)).toBe("2000000");
  });

  test("20M rows stream through a 64 MB heap", () => {
    const script = `${start}
      let count = 0;
      for await (const row of await session.sql("select cast(id as int) id from range(20000000)")) if (row.id === count) count++;
      console.log(count);`;
    expect(run(script, "--max-old-space-size=64")).toBe("20000000");
  });

  test("1,000 queries, some concurrent, leave no memory or handles behind", () => {
    const script = `${start}
      await session.sql("set spark.sql.shuffle.partitions = 4");
      const query = async (n) => {
        const sql = n % 10 === 0 ? "select 1 / (id - id) from range(5)"
          : \`select id % \${n + 1} as k\${n}, count(*) from range(\${n % 50 === 1 ? 300000 : 100}) group by 1\`;
        await session.sql("set spillway.shuffle.inMemory = " + (n % 7 > 0));
        await (await session.sql(sql)).toArray().catch((error) => { if (n % 10) throw error; });
      };
      const measure = async (from, to) => {
        for (let n = from; n < to; n += 4) await Promise.all([n, n + 1, n + 2, n + 3].map(query));
        await new Promise((resolve) => setTimeout(resolve, 100));
        gc();
        const { heapUsed, arrayBuffers } = process.memoryUsage();
        // A new file gets the lowest free descriptor.
        const { openSync, closeSync } = await import("node:fs");
        const descriptors = Array.from({ length: 50 }, () => openSync("package.json"));
        descriptors.forEach((descriptor) => closeSync(descriptor));
        return { heapUsed, arrayBuffers, descriptor: descriptors.at(-1), handles: process.getActiveResourcesInfo().length };
      };
      console.log(JSON.stringify([await measure(0, 300), await measure(300, 1300)]));`;
    const [before, after] = JSON.parse(run(script, "--expose-gc"));
    expect(after.heapUsed - before.heapUsed).toBeLessThan(3 * 2 ** 20);
    expect(after.arrayBuffers - before.arrayBuffers).toBeLessThan(16 * 2 ** 20);
    expect(after).toMatchObject({ descriptor: before.descriptor, handles: before.handles });
  });

  test.skipIf(process.platform === "win32").each([
    ["/dev/stdout", 1],
    ["/dev/stderr", 2],
  ])("toFile leaves the file that %s is redirected to", (device, descriptor) => {
    const log = join(temporaryFolder(), "log");
    writeFileSync(log, "earlier\n");
    const script = `${start}
      import { writeSync } from "node:fs";
      const written = (await session.sql("select 1")).toFile("${device}", { format: "csv" });
      writeSync(${descriptor}, await written.then(String, (error) => error.code));`;
    const file = openSync(log, "a");
    onTestFinished(() => closeSync(file));
    const stdio = [0, 1, 2].map((index) => (index === descriptor ? file : "ignore"));
    execFileSync(process.execPath, ["--input-type=module", "-e", script], { stdio });
    expect(readFileSync(log, "utf8")).toBe("earlier\nPATH_ALREADY_EXISTS");
  });
});
