import { expect, test } from "vitest";
import { parseConnectionString } from "./connection-string.js";

const parse = (text, environment = {}) => parseConnectionString(text, environment);

test("reads the address and the parameters", () => {
  expect(parse("sc://Spark.example")).toMatchObject({ address: "spark.example:15002", tls: false, token: undefined });
  expect(parse("sc://[::1]:7/;user_id=ana;token=a%3Bb==;x-team=red;use_ssl=TRUE")).toMatchObject({
    address: "[::1]:7",
    userId: "ana",
    token: "a;b==",
    headers: { "x-team": "red" },
    tls: true,
  });
});

test.each([
  ["sc://localhost/;token=t", false],
  ["sc://127.0.0.2/;token=t", false],
  ["sc://[::1]/;token=t", false],
  ["sc://spark.example/;token=t", true],
  ["sc://127.0.0.1.example/;token=t", true],
  ["sc://localhost.example/;token=t", true],
  ["sc://spark.example/;Authorization=Basic%20t", true],
])("a secret leaves the machine only over TLS: %s", (text, tls) => {
  expect(parse(text).tls).toBe(tls);
});

test("the environment's token obeys the same rule", () => {
  expect(parse("sc://spark.example", { SPARK_CONNECT_AUTHENTICATE_TOKEN: "t" })).toMatchObject({
    token: "t",
    tls: true,
  });
});

test.each([
  "sc://spark.example/;token=hunter2;use_ssl=false",
  "sc://spark.example/;token=hunter2;use_ssl=yes",
  "sc://spark.example:99999/;token=hunter2",
  "sc://spark.example;token=hunter2",
  "sc://ana:hunter2@spark.example",
  "sc://spark.example/;hunter2",
  "sc://spark.example/;token=hunter2%",
  "sc://spark.example/;token=hunter2%0D%0Ax:y",
  "sc://spark.example/;session_id=hunter2",
  "https://spark.example/;token=hunter2",
])("refuses %s without quoting it", (text) => {
  expect(() => parse(text)).toThrow(
    expect.objectContaining({ code: "INVALID_CONNECT_URL", message: expect.not.stringContaining("hunter2") }),
  );
});
