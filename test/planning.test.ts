import { Session } from "spillway";
import { afterAll, describe, expect, test } from "vitest";

const session = new Session({ threads: 1 });
afterAll(() => session.close());

await session.sql(`create temp view facts as
  select * from values (1, '10', 5), (2, 'oops', 0), (3, '30', 2), (4, 'oops', 0) as facts(id, text, divisor)`);
await session.sql("create temp view kinds as select * from values (1, 'n'), (2, 's'), (3, 'n') as kinds(id, kind)");

async function run(sql: string) {
  const decisions: string[] = [];
  const onEvent = (event) => event.kind === "adaptive-decision" && decisions.push(event.decision);
  return { rows: await (await session.sql(sql, { onEvent })).toText(), decisions };
}

describe("an expression that can fail never sees the rows that are excluded", () => {
  test.each([
    ["by a join", "select id from facts join kinds using (id) where kind = 'n' and cast(text as int) > 20"],
    [
      "by a semi join",
      "select id from facts semi join (select id from kinds where kind = 'n') using (id) where cast(text as int) > 20",
    ],
    [
      "by an inner filter",
      "select id from (select id, 10 / divisor as ratio from facts where divisor + 0 <> 0) where ratio > 2",
    ],
    [
      "by HAVING",
      "select id from (select id, sum(divisor) as total from facts group by id having total > 0) where 10 / total > 2",
    ],
    [
      "by a condition beside a key",
      "select k.id from facts f join kinds k on f.divisor <> 0 and 6 div f.divisor = k.id and k.id > 1",
    ],
    [
      "by a condition beside an outer join's key",
      "select max(k.id) from facts f left join kinds k on f.divisor <> 0 and 6 div f.divisor = k.id",
    ],
    [
      "by a join that is written earlier",
      `select r.id div 10 from facts f join kinds k on f.id = k.id and kind = 'n'
       join range(20, 31) r on cast(text as bigint) = r.id`,
    ],
    ["by a constant condition", "select max(case when id > 9 then 1 div 0 else id end) from kinds"],
    [
      "by an aggregate's filter",
      `select count(distinct 10 div divisor) filter (where divisor <> 0) + count(distinct id) - sum(10 div divisor) filter (where divisor = 5) - 1
       from facts`,
    ],
  ])("%s", async (_, sql) => {
    expect((await run(sql)).rows).toEqual([["3"]]);
  });

  test("and still fails on a row that reaches it", async () => {
    await expect(run("select * from facts join kinds using (id) where cast(text as int) > 20")).rejects.toMatchObject({
      code: "CAST_INVALID_INPUT",
    });
  });
});

describe("a join changes its strategy when an estimate is wrong", () => {
  const join = (condition: string) => `select count(*), sum(b.id)
    from (select id from range(60000) where ${condition}) a join range(200000) b on a.id = b.id`;

  test.each([
    ["switch-to-broadcast", "hash(id) = hash(7L) or id + 1 < 0", [["1", "7"]]],
    ["switch-to-shuffle", "id div 100000 = 0 and id div 200000 = 0", [["60000", "1799970000"]]],
  ])("%s", async (decision, condition, expected) => {
    await session.sql("set spark.sql.autoBroadcastJoinThreshold = 20000");
    const { rows, decisions } = await run(join(condition));
    expect(rows).toEqual(expected);
    expect(decisions).toContain(decision);
  });
});
