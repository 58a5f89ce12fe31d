import { type Query, type TaskMetrics, unsupported } from "@spillway/core/plan";
import type { ast, PlannedQuery } from "@spillway/planner";
import type { Rows } from "../backend.js";
import type { StatementContext } from "../local/statement-context.js";
import { stringRows } from "../results/rows.js";

export async function explain({ mode, statement }: ast.Explain, context: StatementContext): Promise<Rows> {
  // Running a command's query alone would pass for having run the command.
  const runs = mode === "analyze" || mode === "codegen";
  const query = statement.kind === "query" ? statement : !runs && "query" in statement ? statement.query : undefined;
  if (!query) throw unsupported("EXPLAIN of this kind of statement", statement.span);
  const describe = mode === "analyze" ? measuredPlan : mode === "codegen" ? generatedCode : plan;
  return stringRows(["plan"], [[await context.withRestarts(() => describe(query, context))]]);
}

async function plan(query: ast.Query, context: StatementContext): Promise<string> {
  return context.plan(await context.bind(query)).description.text;
}

async function measuredPlan(query: ast.Query, context: StatementContext): Promise<string> {
  // A stage whose output was freed or lost runs again, and only the last run of each task counts.
  const tasks = new Map<string, TaskMetrics>();
  const planned = await runAndDiscard(query, context, {
    listener(event) {
      if (event.kind === "task-end" && event.metrics && !event.failure)
        tasks.set(`${event.queryId} ${event.stageId} ${event.index}`, event.metrics);
    },
  });
  return planned.explainAnalyze([...tasks.values()]);
}

/** Code is generated for the columns that a task meets (with or without nulls, say), so the query has to run. */
async function generatedCode(query: ast.Query, context: StatementContext): Promise<string> {
  const sources = new Map<number, Set<string>>();
  const planned = await runAndDiscard(query, context, {
    onCode: (stage, source) => sources.set(stage, (sources.get(stage) ?? new Set<string>()).add(source)),
  });
  return planned.explainCode(sources);
}

async function runAndDiscard(
  query: ast.Query,
  context: StatementContext,
  hooks: Pick<Query, "listener" | "onCode">,
): Promise<PlannedQuery> {
  const bound = await context.bind(query);
  const planned = context.plan(bound);
  for await (const _ of context.run(bound, planned, hooks));
  return planned;
}
