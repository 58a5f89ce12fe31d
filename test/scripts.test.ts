/** Scripts, text variables and templates in the library. What Spark decides is in sql/variables.slt. */
import { writeFileSync } from "node:fs";
import { userInfo } from "node:os";
import { join } from "node:path";
import { ScriptChecker, Session, sql } from "spillway";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { loggedEvents, openSession, rowsOf, temporaryFolder, textOf } from "./support/sessions.js";

function stubEnvironment(name, value) {
  vi.stubEnv(name, value);
  onTestFinished(() => vi.unstubAllEnvs());
}

describe("text variables", () => {
  test("come from the session, the statement and the environment", async () => {
    stubEnvironment("SPILLWAY_TEST_REGION", "north");
    const session = openSession({ vars: { a: 1, b: " x ", "app.name": "job" } });
    await session.sql("set hiveconf:c = ${a}${a}");
    const text =
      "select ${a}, '${b}', ${hiveconf:c}, '${app.name}', '${env:SPILLWAY_TEST_REGION}', '${system:user.name}'";
    expect(await textOf(session, text, { vars: { a: 2 } })).toEqual([
      ["2", " x ", "11", "job", "north", userInfo().username],
    ]);
  });

  test.each(["${dt}", "${hivevar:dt}", "${env:SPILLWAY_TEST_UNSET}", "${system:nothing}", "${other:a}", "${A}"])(
    "%s is refused, and the partition keeps its rows",
    async (reference) => {
      const session = openSession({ vars: { a: 1 } });
      await session.script("create table t (v int, dt string) partitioned by (dt); insert into t values (1, 'x')");
      const text = `insert overwrite t partition (dt = 'x') select 2 where 'x' = '${reference}'`;
      const start = text.indexOf(reference);
      await expect(session.sql(text)).rejects.toMatchObject({
        code: "UNDEFINED_VARIABLE",
        span: { start, end: start + reference.length },
      });
      expect(await textOf(session, "select v from t")).toEqual([["1"]]);
    },
  );

  test("are never replaced in the value of a parameter", async () => {
    const session = openSession({ vars: { a: 1 } });
    expect(await textOf(session, "select :p, ${a}", { args: { p: "${a} ${b}" } })).toEqual([["${a} ${b}", "1"]]);
    expect(await textOf(session, "execute immediate ?", { args: ["select '${a}'"] })).toEqual([["${a}"]]);
  });

  test("leave an error's place in the text as it was written", async () => {
    const error = await openSession()
      .sql("select ${columns},\n nope from range(1)", { vars: { columns: "id,\n\nid" } })
      .catch((error) => error);
    expect(error.message).toContain("line 2:  nope from range(1)\n         ^^^^");
  });

  test("cannot refer to themselves, or grow without bound", async () => {
    const session = openSession();
    await expect(session.sql("select ${a}", { vars: { a: "${b}", b: "${a}" } })).rejects.toThrow("refers to itself");
    const vars = Object.fromEntries(Array.from({ length: 35 }, (_, n) => [`v${n}`, `\${v${n + 1}}`.repeat(2)]));
    await expect(session.sql("select ${v0}", { vars: { ...vars, v35: "x" } })).rejects.toThrow("characters");
    await expect(session.sql("select 1", { vars: { a: undefined } })).rejects.toThrow("must be a string");
  });

  test("keep secrets, the environment and parameters out of the event log", async () => {
    stubEnvironment("SPILLWAY_TEST_KEY", "hunter2");
    const folder = temporaryFolder();
    const conf = { "spark.eventLog.enabled": true, "spark.eventLog.dir": folder };
    const session = openSession({ conf, vars: { password: "hunter2", day: "monday" } });
    const compare = (value) => `select count(*) from range(9) where string(id * 2) || 'x' = ${value};`;
    const script = `set copy = \${env:SPILLWAY_TEST_KEY}; declare v = :p;
      ${["'${copy}'", "'${password}'", "v", "'${day}'"].map(compare).join("")}
      execute immediate "select id from range(3) where string(id) || 'x' = '" || v || "'";
      set var v = 'x'; create temp view w as select '\${copy}' s; ${compare("(table w)")} select 1`;
    await session.script(script, { args: { p: "hunter2" } });
    await session.close();
    const log = JSON.stringify(loggedEvents(folder));
    expect(log).not.toContain("hunter2");
    expect(log).toContain("= '${copy}'");
    expect(log).toContain("= 'monday'");
  });

  const READ = "select count(*) from range(9), t where string(id) || 'x' = s";
  test.each([
    ["create view t as select '${password}' s", READ],
    ["create view t as select 'a' s; alter view t as select '${password}' s", READ],
    [
      "create view u as select '${password}' s; alter view u set tblproperties (a = 'b'); alter view u rename to t",
      READ,
    ],
    ["declare v = '${password}'; execute immediate 'create view t as select \"' || v || '\" s'", READ],
    ["create function f() return '${password}'", "select count(*) from range(9) where string(id) || 'x' = f()"],
    ["create table t (n int, s string default '${password}')", "insert into t (n) select id from range(3)"],
    ["create table u (n int, s string default '${password}'); create table t like u", "insert into t (n) values (1)"],
    ["create table t (s string) using csv options (nullValue '${password}')", READ],
    ["create table t (s string) using csv location '${home}/${password}'", READ],
  ])("a later session's log lacks the secret of: %s", async (create, read) => {
    const home = temporaryFolder();
    const conf = { "spark.sql.warehouse.dir": `${home}/warehouse` };
    await openSession({ conf, vars: { password: "hunter2", home } }).script(create);
    const later = openSession({
      conf: { ...conf, "spark.eventLog.enabled": true, "spark.eventLog.dir": `${home}/logs` },
    });
    // One of the tables has no folder, and the error names its path.
    await later.script(`${read}; select 1`).catch(() => {});
    await later.script("select id + 4711 as n from range(3); select 1");
    await later.close();
    const log = JSON.stringify(loggedEvents(`${home}/logs`));
    expect(log).not.toContain("hunter2");
    expect(log).toContain("Details are not logged");
    expect(log).toMatch(/id\S* \+ 4711(?! as n)/);
  });
});

test("a stored view cannot read a session variable, and EXECUTE IMMEDIATE cannot call itself for ever", async () => {
  const session = openSession();
  await session.sql("declare v = 'execute immediate v'");
  await expect(session.sql("create view stored as select v")).rejects.toMatchObject({ code: "UNRESOLVED_COLUMN" });
  await expect(session.sql("execute immediate v")).rejects.toMatchObject({ code: "NESTED_EXECUTE_IMMEDIATE" });
});

test("Hive's setting makes a backquoted name a pattern for columns", async () => {
  const script = "set hive.support.quoted.identifiers = None; select `(day)?+.+` from (select 1 a, 2 day, 3 days)";
  expect(await (await openSession().script(script)).toText()).toEqual([["1", "3"]]);
});

describe("BEGIN … END", () => {
  const block = `begin declare n = 0; declare exit handler for sqlexception begin select 'failed'; end;
    again: loop set n = case when n < 9 then n + 1 end; if n = :last then leave again; end if; end loop;
    begin end; select n; end`;

  test("is one statement of a script, and takes its parameters", async () => {
    const seen = [];
    const onResult = async (result) => seen.push(await result.toText());
    await openSession().script(`select 1 begin; ${block}; select 2`, { args: { last: 3 }, onResult });
    expect(seen).toEqual([[["1"]], [["3"]]]);
  });

  test("can be cancelled in a loop without end, past its handler", async () => {
    const options = { args: { last: 99 }, signal: AbortSignal.timeout(300) };
    await expect(openSession().sql(block, options)).rejects.toMatchObject({ code: expect.stringMatching(/CANCEL/) });
  });

  test("points at the place of a mistake, and runs nothing before a syntax error", async () => {
    const session = openSession();
    await expect(session.sql("begin declare n = 1;\nset n = nope; end")).rejects.toThrow(/line 2: .*\n {16}\^{4}$/);
    await expect(session.sql("begin create table t (n int); select 1 1; end")).rejects.toThrow(/Syntax error/);
    expect(await textOf(session, "show tables")).toEqual([]);
  });

  test("is held to a session's limits, past its handler", async () => {
    const session = openSession({ readOnly: true });
    const script = "begin declare exit handler for sqlexception select 1; create table t (n int); end";
    await expect(session.sql(script)).rejects.toMatchObject({ code: "READ_ONLY_SESSION" });
    expect(await textOf(session, "begin select 2; end")).toEqual([["2"]]);
  });

  test("is checked in every branch", async () => {
    const checker = new ScriptChecker();
    const { findings } = await checker.check(`begin declare n = 0;
      while true do if n > 0 then select nope; else table absent; end if; end while;
      for r as select id from range(2) do case r.id when 1 then set n = r.id; else set m = 1; end case; end for; end`);
    await checker.close();
    const found = findings.map(({ line, code }) => `${line} ${code}`);
    expect(found).toEqual(["2 UNRESOLVED_COLUMN", "2 TABLE_OR_VIEW_NOT_FOUND", "3 UNRESOLVED_VARIABLE"]);
  });
});

describe("a script", () => {
  test("runs in order up to `exit`, and its own SET wins over its vars", async () => {
    const session = openSession();
    const seen = [];
    const result = await session.script(
      "-- First;\nselect ${n} n, :p p;\nset hivevar:n = 5;\nselect ${n} * ${m} n; exit; select nope",
      {
        vars: { n: 1, m: 2 },
        args: { p: ";" },
        onResult: async (result, { line }) => seen.push([line, await result.toText()]),
      },
    );
    expect(await result.toArray()).toEqual([{ n: 10 }]);
    expect(seen).toEqual([
      [2, [["1", ";"]]],
      [3, [["hivevar:n", "5"]]],
    ]);
    await expect(session.sql("select ${m}")).rejects.toMatchObject({ code: "UNDEFINED_VARIABLE" });
    expect(await (await session.script("-- Nothing.")).toArray()).toEqual([]);
  });

  test.each([
    ["select\n  nope", "UNRESOLVED_COLUMN", "line 4:   nope"],
    ["select 1 / id from range(2)", "DIVIDE_BY_ZERO", "line 3: select 1 / id"],
  ])("stops at %j, and names its line", async (statement, code, place) => {
    const session = openSession();
    const error = await session.script(`set a = 1;\n\n${statement};\nset a = 2`).catch((error) => error);
    expect(error).toMatchObject({ code, message: expect.stringContaining(place) });
    expect(await textOf(session, "select ${a}")).toEqual([["1"]]);
  });
});

describe("a template", () => {
  test("passes its values as parameters, and takes other templates as parts", async () => {
    const session = openSession();
    const text = "' or 1 = 1 -- ${x} ?";
    expect(await (await session.sql`select ${text} s, ${[1, 2]} a, '?' q`).toArray()).toEqual([
      { s: text, a: [1, 2], q: "?" },
    ]);
    const range = sql`id between ${2} and ${3}`;
    const statement = sql`select ${10} * id n from range(9) where ${range} and id <> ${2}`;
    expect(await rowsOf(session, statement, { signal: new AbortController().signal })).toEqual([{ n: 30n }]);
  });

  test("refuses a value that would be lost", async () => {
    const session = openSession();
    await expect(session.sql`select '${1}', ${2}`).rejects.toThrow("Value 1 of the template stands inside quotes");
    await expect(session.sql`select ${1} -- ${2}`).rejects.toThrow("Value 2");
    await expect(session.sql`select ?, ${1}`).rejects.toThrow("markers of its own");
  });
});

test("DROP PARTITION compares as Hive does, in the column's type", async () => {
  const data = [9, 10, 100, null].flatMap((day) => ["a", "b"].map((kind) => ({ v: 1, day, kind })));
  const session = openSession({ tables: { "d.t": { data, partitionedBy: ["day", "kind"] } } });
  const result = await session.script(`
    alter table d.t drop partition (day < '100', kind = 'a'), partition (day >= 10, day <= 99, kind != 'a');
    alter table d.t drop partition (day > 100);
    select concat_ws('', day, kind) from d.t order by day, kind`);
  expect((await result.toText()).flat()).toEqual(["a", "b", "9b", "100a", "100b"]);
});

test("`await using` closes the session", async () => {
  let kept: Session;
  {
    await using session = new Session();
    kept = session;
    expect(await textOf(session, "select 1")).toEqual([["1"]]);
  }
  await expect(kept.sql("select 1")).rejects.toMatchObject({ code: "SESSION_CLOSED" });
});

test("SUMMARIZE gives the figures that suit each column", async () => {
  const rows = [1, 2, 3, null].map((n) => ({ "n`": n, s: n && `v${n % 2}`, list: [n] }));
  const session = openSession({ tables: { t: rows } });
  const expected = [
    ["n`", "int", "3", "1", "3", "1", "3", "2.0", "1.0", "1.0", "2.0", "3.0"],
    ["s", "string", "3", "1", "2", "v0", "v1", null, null, null, null, null],
    ["list", "array<int>", "4", "0", null, null, null, null, null, null, null, null],
  ];
  expect(await textOf(session, "summarize t")).toEqual(expected);
  expect(await textOf(session, "summarize with u as (table t) select s, s from u")).toEqual([expected[1], expected[1]]);
});

test("while TIMESTAMP means TIMESTAMP_NTZ, a text file's timestamps must be declared", async () => {
  const path = join(temporaryFolder(), "times.csv");
  writeFileSync(path, "at\n2024-05-06 07:08:09\n");
  const session = openSession({ conf: { "spark.sql.timestampType": "TIMESTAMP_NTZ" } });
  await expect(session.sql(`SELECT * FROM '${path}'`)).rejects.toThrow(/Inferring a timestamp/);
  await session.sql(`CREATE TABLE times (at TIMESTAMP) USING csv OPTIONS (header true) LOCATION '${path}'`);
  expect((await session.sql("SELECT * FROM times")).schema[0].type).toBe("timestamp_ntz");
});
