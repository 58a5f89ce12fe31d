import { expect, test } from "vitest";
import { guard, tokenFor } from "./guard.js";

const TOKEN = "0123456789abcdef";
const get = (headers, token?: string, url = "/") => guard({ method: "GET", url, headers }, token);

test("every address but loopback gets a token", () => {
  for (const host of ["127.0.0.1", "localhost", "::1"]) expect(tokenFor(host, undefined)).toBeUndefined();
  for (const host of ["0.0.0.0", "::", "", "127.0.0.1.example"]) expect(tokenFor(host, undefined)).toHaveLength(32);
  expect(() => tokenFor("0.0.0.0", "short")).toThrow(/at least 16/);
});

test("without a token, only loopback's names are answered", () => {
  for (const host of ["localhost:18080", "127.0.0.1:1", "[::1]:18080", "LOCALHOST"])
    expect(get({ host })).toBeUndefined();
  for (const host of ["site.example", "localhost.example:18080", "127.0.0.1.example", undefined])
    expect(get({ host })?.status).toBe(403);
});

test("a token is taken from a header or a cookie, and moved out of the address", () => {
  expect(get({ host: "localhost" }, TOKEN)?.status).toBe(401);
  expect(get({ authorization: "Bearer wrong" }, TOKEN, "/?token=wrong")?.status).toBe(401);
  expect(get({ authorization: `Bearer ${TOKEN}` }, TOKEN)).toBeUndefined();
  const { headers } = get({}, TOKEN, `//logs?page=2&token=${TOKEN}`);
  expect(headers.location).toBe("/logs?page=2");
  expect(get({ cookie: `theme=dark; ${headers["set-cookie"].split(";")[0]}` }, TOKEN)).toBeUndefined();
});

test("nothing but reading is allowed", () => {
  expect(guard({ method: "POST", url: "/", headers: { host: "localhost" } }, undefined)?.status).toBe(405);
});
