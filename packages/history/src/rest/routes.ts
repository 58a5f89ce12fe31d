import type { ApplicationHistory } from "../read/application-history.js";
import type { History } from "../read/history.js";
import { parseId } from "../read/listing.js";
import { environment, executors, getApplication, jobs, listApplications } from "./applications.js";
import { found, RestError } from "./request.js";
import { getQuery, listQueries } from "./sql.js";
import { describeStage, listStages } from "./stages.js";
import { taskList, taskSummary } from "./tasks.js";

const RESOURCES = new Set(["jobs", "stages", "executors", "allexecutors", "environment", "sql"]);

/** Spark's `/api/v1`, so that scripts written for its History Server work unchanged. */
export async function answerRest(history: History, path: readonly string[], query: URLSearchParams): Promise<Response> {
  try {
    return Response.json(await route(history, path, query));
  } catch (error) {
    if (!(error instanceof RestError)) throw error;
    return new Response(error.message, {
      status: error.status,
      headers: { "content-type": "text/plain; charset=utf-8" },
    });
  }
}

async function route(history: History, path: readonly string[], query: URLSearchParams): Promise<unknown> {
  const [collection, appId, ...below] = path;
  if (collection !== "applications" || path.some((part) => part.includes("\0"))) return found(undefined, "path");
  if (appId === undefined) return listApplications(history, query);
  if (below.length === 0) return getApplication(history, appId);
  const attemptId = RESOURCES.has(below[0] ?? "") ? undefined : below.shift();
  const latest = await history.database.client.application.findFirst({
    where: { appId, attemptId },
    orderBy: { startTime: "desc" },
    select: { slug: true },
  });
  const application = found(latest && (await history.application(latest.slug)), `app: ${appId}`);
  return routeWithin(application, below, query);
}

async function routeWithin(
  application: ApplicationHistory,
  path: readonly string[],
  query: URLSearchParams,
): Promise<unknown> {
  const [resource, idText, attemptText, part] = path;
  const id = parseId(idText) ?? -1;
  switch (`${resource}/${path.length}`) {
    case "jobs/1":
      return jobs(application, query);
    case "jobs/2":
      return found((await jobs(application, query, id))[0], `job: ${idText}`);
    case "stages/1":
      return listStages(application, query);
    case "stages/2": {
      const { attempts } = found(await application.stage(id), `stage: ${idText}`);
      const stages = await Promise.all(attempts.map(({ attempt }) => application.stage(id, attempt)));
      return Promise.all(stages.map((stage) => describeStage(found(stage, `stage: ${idText}`), query)));
    }
    case "stages/3":
    case "stages/4": {
      const stage = found(
        await application.stage(id, parseId(attemptText) ?? -1),
        `stage: ${idText}, attempt ${attemptText}`,
      );
      if (part === "taskList") return taskList(stage, query);
      if (part === "taskSummary") return found(await taskSummary(stage, query), "metrics: no task has succeeded");
      return part === undefined ? describeStage(stage, query) : found(undefined, "path");
    }
    case "executors/1":
    case "allexecutors/1":
      return executors(application, resource === "executors");
    case "environment/1":
      return environment(application);
    case "sql/1":
      return listQueries(application, query);
    case "sql/2":
      return found(await getQuery(application, id, query), `query execution id: ${idText}`);
    default:
      return found(undefined, "path");
  }
}
