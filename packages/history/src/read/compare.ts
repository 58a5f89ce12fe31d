import type { Settings, StageRecord } from "../records.js";
import type { ApplicationHistory } from "./application-history.js";
import { asRecords, type Listing, type ListRequest, list } from "./listing.js";

export type Pair<Value> = readonly [Value, Value];

export interface RunTotals {
  readonly wallTime: number;
  readonly taskTime: number;
  /** Nanoseconds. */
  readonly writeTime: number;
  readonly shuffleBytes: number;
  readonly peakTaskMemory: number;
  readonly spilledBytes: number;
  readonly failedTasks: number;
}

export interface Comparison {
  readonly totals: Pair<RunTotals>;
  readonly settings: { key: string; values: Pair<string | undefined> }[];
  /** A stage that only one run has is paired with nothing. */
  readonly stages: Listing<Pair<StageRecord | undefined>>;
}

/** Narrows each run to one of its queries. A Spark Connect server is one long run of everybody's. */
export type QueryIds = Pair<number | undefined>;

type StageName = Pick<StageRecord, "stageId" | "attempt" | "label">;

/** These differ between any two runs, and so say nothing. */
const PER_RUN_SETTING =
  /^(spark\.app\.(id|name|startTime|submitTime|attempt\.id)|spark\.driver\.port|spark\.repl\.class\..*|spillway\.demo\.run)$/;

export async function compare(
  a: ApplicationHistory,
  b: ApplicationHistory,
  request: ListRequest,
  [queryA, queryB]: QueryIds,
): Promise<Comparison> {
  const [settingsA, settingsB] = [await settingsOf(a, queryA), await settingsOf(b, queryB)];
  const keys = [...new Set([...Object.keys(settingsA), ...Object.keys(settingsB)])].sort();
  const differing = keys.filter((key) => settingsA[key] !== settingsB[key] && !PER_RUN_SETTING.test(key));
  const pairs = pairStages(await stageNames(a, queryA), await stageNames(b, queryB));
  const stages = await list(
    { page: request.page },
    {
      sortable: ["position"],
      defaultOrder: "asc",
      key: [],
      count: async () => pairs.length,
      async find({ orderBy, skip, take }) {
        const shown = (orderBy[0]?.position === "desc" ? pairs.toReversed() : pairs).slice(skip, skip + take);
        const recordsA = await loadStages(
          a,
          shown.map((pair) => pair[0]),
        );
        const recordsB = await loadStages(
          b,
          shown.map((pair) => pair[1]),
        );
        return shown.map((_, at): Pair<StageRecord | undefined> => [recordsA[at], recordsB[at]]);
      },
    },
  );
  return {
    totals: [await totalsOf(a, queryA), await totalsOf(b, queryB)],
    settings: differing.map((key) => ({ key, values: [settingsA[key], settingsB[key]] })),
    stages,
  };
}

/** Pairs the nth stage of each kind in one run with the nth of that kind in the other. Ids depend on timing, so they are ignored. */
function pairStages(a: readonly StageName[], b: readonly StageName[]): Pair<StageName | undefined>[] {
  const waiting = new Map<string, StageName[]>();
  for (const stage of b.toReversed()) {
    const ofKind = waiting.get(kindOf(stage)) ?? [];
    ofKind.push(stage);
    waiting.set(kindOf(stage), ofKind);
  }
  const pairs = a.map((stage): Pair<StageName | undefined> => [stage, waiting.get(kindOf(stage))?.pop()]);
  const unmatched = new Set([...waiting.values()].flat());
  return [...pairs, ...b.filter((stage) => unmatched.has(stage)).map((stage) => [undefined, stage] as const)];
}

/** Leaves out what tuning changes about a stage that does the same work: pipeline numbers, skew marks and the join's method. */
function kindOf({ label, attempt }: StageName): string {
  return `${attempt} ${label.replace(/ ?\([\w=]+\)/g, "").replace(/(Sort → )?\b\w*Join/g, "Join")}`;
}

/** The application's settings, with what the query, or else its last one, had changed by SET. */
async function settingsOf(run: ApplicationHistory, queryId: number | undefined): Promise<Settings> {
  const last = await run.database.client.plan.findFirst({
    where: { logId: run.logId, queryId },
    orderBy: { queryId: "desc" },
    select: { settings: true },
  });
  return { ...(await run.environment())?.sparkProperties, ...(last?.settings as Settings | undefined) };
}

function stageNames({ database, logId }: ApplicationHistory, queryId: number | undefined): Promise<StageName[]> {
  return database.client.stage.findMany({
    where: { logId, queryId, startTime: { not: null } },
    select: { stageId: true, attempt: true, label: true },
    orderBy: [{ stageId: "asc" }, { attempt: "asc" }],
  });
}

async function loadStages({ database, logId }: ApplicationHistory, names: readonly (StageName | undefined)[]) {
  const stageId = { in: names.flatMap((name) => name?.stageId ?? []) };
  const records = await asRecords<StageRecord>(database.client.stage.findMany({ where: { logId, stageId } }));
  return names.map((name) =>
    records.find((record) => record.stageId === name?.stageId && record.attempt === name.attempt),
  );
}

async function totalsOf(run: ApplicationHistory, queryId: number | undefined): Promise<RunTotals> {
  const { database, logId, record } = run;
  const query = queryId === undefined ? undefined : await run.query(queryId);
  const { _sum: sum, _max: max } = await database.client.stage.aggregate({
    where: { logId, queryId },
    _sum: {
      numFailedTasks: true,
      executorRunTime: true,
      shuffleWriteTime: true,
      shuffleWriteBytes: true,
      diskBytesSpilled: true,
    },
    _max: { peakTaskMemory: true },
  });
  return {
    wallTime: (query ?? record).duration,
    taskTime: sum.executorRunTime ?? 0,
    writeTime: sum.shuffleWriteTime ?? 0,
    shuffleBytes: sum.shuffleWriteBytes ?? 0,
    peakTaskMemory: max.peakTaskMemory ?? 0,
    spilledBytes: sum.diskBytesSpilled ?? 0,
    failedTasks: query ? (sum.numFailedTasks ?? 0) : record.failedTasks,
  };
}
