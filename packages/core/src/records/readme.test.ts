import { readFileSync } from "node:fs";
import { Readable } from "node:stream";
import { expect, test } from "vitest";
import * as core from "../index.js";

const readme = readFileSync(new URL("../../README.md", import.meta.url), "utf8");
const examples = Array.from(readme.matchAll(/```js\n(.*?)```/gs), ([, code]) => code);
const modules = { "@spillway/core": core, "node:stream": { Readable } };

test.each(examples.map((code, index) => [index + 1, code]))("example %i prints what it says", async (_, code) => {
  const printed = [];
  const body = code.replace(/import (\{.*\}) from (".*");/g, "const $1 = modules[$2];");
  const run = new Function("modules", "console", `return (async () => { ${body} })();`);
  await run(modules, { log: (...values) => printed.push(values.join(" ")) });
  expect(printed).toEqual(Array.from(code.matchAll(/\); \/\/ (.*)/g), ([, text]) => text));
});
