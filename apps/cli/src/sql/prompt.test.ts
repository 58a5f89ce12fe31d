import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Session } from "@spillway/session";
import { expect, onTestFinished, test, vi } from "vitest";
import { complete } from "./completion.js";
import { PromptHistory } from "./prompt-history.js";

test.each([
  ["SELE", ["SELECT"]],
  ["select * from trip", ["trips"]],
  ["select t.fare", ["fare_paid"]],
  ["select regexp_rep", ["regexp_replace"]],
  ["set spark.sql.shu", ["spark.sql.shuffle.partitions"]],
])("completes %s", async (line, expected) => {
  const session = new Session();
  onTestFinished(() => session.close());
  await session.sql("create temp view trips as select 1 fare_paid");
  const [matches] = await complete(session, line, line);
  expect(matches).toEqual(expected);
});

test("history outlives the process, privately and without secrets", () => {
  const home = mkdtempSync(join(tmpdir(), "spillway-test-"));
  vi.stubEnv("SPILLWAY_HOME", home);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(home, { recursive: true });
  });
  const history = new PromptHistory();
  history.add(["select 1", "  from t;"]);
  history.add(["select 2 -- two", ";"]);
  history.add(["set my.password=hunter2;"]);
  expect(new PromptHistory().entries).toEqual([
    "set my.password=*********(redacted);",
    ";",
    "select 2 -- two",
    "select 1 from t;",
  ]);
  if (process.platform !== "win32") expect(statSync(join(home, "prompt-history")).mode & 0o077).toBe(0);
});
