import type { Prisma } from "../generated/sqlite/client.js";
import type { StageDetailRecord, StageRecord, TaskRecord } from "../records.js";
import type { Database } from "../store/database.js";
import { asRecord, asRecords, type Listing, type ListRequest, list, parseId } from "./listing.js";

export type TimelineTask = Pick<TaskRecord, "taskId" | "executorId" | "status" | "launchTime" | "duration">;

const MAX_TIMELINE_TASKS = 1000;

/** One stage attempt's stored tasks. */
export class StageHistory {
  readonly where: { logId: number; stageId: number; stageAttempt: number };

  constructor(
    readonly database: Database,
    logId: number,
    readonly record: StageRecord & StageDetailRecord,
    readonly attempts: readonly StageRecord[],
  ) {
    this.where = { logId, stageId: record.stageId, stageAttempt: record.attempt };
  }

  /** `search` is a task's id, a partition, an executor, or part of a host name or an error. */
  tasks(request: ListRequest): Promise<Listing<TaskRecord>> {
    const { task } = this.database.client;
    const where = {
      ...this.where,
      status: request.status,
      OR: request.search ? this.matching(request.search) : undefined,
    };
    return list(request, {
      sortable: [
        "taskId",
        "duration",
        "inputBytes",
        "shuffleReadBytes",
        "shuffleWriteBytes",
        "shuffleWriteTime",
        "diskBytesSpilled",
        "peakExecutionMemory",
      ],
      defaultOrder: "asc",
      key: ["taskId"],
      count: () => task.count({ where }),
      find: (slice) => asRecords<TaskRecord>(task.findMany({ where, ...slice })),
    });
  }

  /** Every attempt at the same partition as one task, in any attempt at this stage. */
  async attemptsOf(taskId: number): Promise<TaskRecord[]> {
    const { task } = this.database.client;
    const chosen = await asRecord<TaskRecord>(task.findFirst({ where: { ...this.where, taskId } }));
    if (!chosen) return [];
    const { logId, stageId } = this.where;
    const where = { logId, stageId, partitionId: chosen.partitionId };
    return asRecords(task.findMany({ where, orderBy: [{ stageAttempt: "asc" }, { taskId: "asc" }] }));
  }

  /** All tasks or, of very many, the longest and the first that failed. */
  async timeline(): Promise<TimelineTask[]> {
    const { task } = this.database.client;
    const select = { taskId: true, executorId: true, status: true, launchTime: true, duration: true };
    const longest = await task.findMany({
      where: this.where,
      select,
      orderBy: { duration: "desc" },
      take: MAX_TIMELINE_TASKS,
    });
    const failed = await task.findMany({
      where: { ...this.where, status: "failed" },
      select,
      orderBy: { taskId: "asc" },
      take: MAX_TIMELINE_TASKS / 10,
    });
    return [...new Map([...longest, ...failed].map((row) => [row.taskId, row as TimelineTask])).values()];
  }

  private matching(search: string): Prisma.TaskWhereInput[] {
    const number = parseId(search);
    if (number !== undefined) return [{ taskId: number }, { partitionId: number }, { executorId: search }];
    const text = this.database.contains(search);
    return [{ executorId: text }, { host: text }, { error: text }];
  }
}
