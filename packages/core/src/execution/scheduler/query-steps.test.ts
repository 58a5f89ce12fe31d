import { expect, onTestFinished, test } from "vitest";
import { BIGINT } from "../../base/types/data-type.js";
import { Engine } from "./engine.js";
import { DEFAULT_EXECUTION_SETTINGS } from "./query.js";

const types = [BIGINT];
const range = (id, start, count, slices = 1) => ({ kind: "range", id, types, start, step: 1, count, slices });
const read = (id, stage) => ({ kind: "read", id, types, stage });
const broadcast = (id, root) => ({ id, root, output: { kind: "broadcast" } });
const resultOf = (id, ...stages) => ({
  id,
  root: { kind: "union", id: id + 1, types, inputs: stages.map((stage, index) => read(id + 2 + index, stage)) },
  output: { kind: "result" },
});

test("a stage keeps its inputs when a new plan drops it while it runs, and a later plan wants it again", async () => {
  const keys = broadcast(1, range(2, 0, 50_000));
  const matches = {
    kind: "join",
    id: 11,
    types,
    type: "inner",
    probe: range(12, 0, 50_000, 40),
    build: read(13, keys.id),
    keys: [{ probe: 0, build: 0, nullsMatch: false }],
    output: [1],
  };
  const joined = broadcast(10, matches);
  // This stage comes first, but can start only with the join, because it tests the same table.
  const short = broadcast(20, { ...matches, id: 21, probe: range(22, 0, 0), build: read(23, keys.id) });
  // Its rows take the pages that the table would have freed.
  const filler = broadcast(30, range(31, 1_000_000, 400_000));
  const description = { root: { id: 0, name: "", detail: "", planStage: 0, children: [] }, text: "" };
  const planOf = (...last) => ({ plan: { stages: [keys, short, joined, ...last] }, description, decisions: [] });

  const engine = new Engine({ threads: 2, memoryBytes: 2 ** 28 });
  onTestFinished(() => engine.close());
  const changes = new Map([
    [short.id, planOf(filler, resultOf(50, filler.id))],
    [filler.id, planOf(filler, resultOf(60, joined.id, filler.id))],
  ]);
  const batches = engine.run({
    ...planOf(resultOf(40, short.id, joined.id)),
    tables: new Map(),
    settings: DEFAULT_EXECUTION_SETTINGS,
    sql: "",
    conf: {},
    replan(_, finished) {
      const stage = [...changes.keys()].find((id) => finished.has(id));
      const change = changes.get(stage);
      changes.delete(stage);
      return change;
    },
  });
  let sum = 0;
  for await (const { columns, length } of batches) for (let row = 0; row < length; row++) sum += columns[0].values[row];
  expect(sum).toBe((50_000 * 49_999) / 2 + (400_000 * (1_000_000 + 1_399_999)) / 2);
});
