import { Session } from "spillway";
import { expect, test, vi } from "vitest";

test("a thread that has needed much memory ends when it is idle, and another takes its place", async () => {
  const session = new Session({ threads: 1, memory: "4g" });
  const events = [];
  const run = async (sql) => (await session.sql(sql, { onEvent: (event) => events.push(event) })).toText();
  const workers = () => new Set(events.filter(({ kind }) => kind === "task-end").map(({ workerId }) => workerId));
  try {
    const wide = "select id, repeat('x', 100000) || id as text from range(3000)";
    const ranked = `select sum(length(text) + place) from (select text, rank() over (order by -id) place from (${wide}))`;
    const expected = await run(ranked);
    const before = process.memoryUsage.rss();
    await vi.waitFor(() => expect(before - process.memoryUsage.rss()).toBeGreaterThan(2 ** 27), {
      timeout: 20_000,
      interval: 200,
    });
    events.length = 0;
    expect(await run("select count(distinct id % 7) from range(1000000)")).toEqual([["7"]]);
    expect(workers()).toEqual(new Set([2]));
    expect(expected).toEqual([[String(3000 * 100_000 + 10_890 + (3000 * 3001) / 2)]]);
  } finally {
    await session.close();
  }
});
