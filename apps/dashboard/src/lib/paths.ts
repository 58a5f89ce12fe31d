export function applicationPath(slug: string, below = ""): string {
  return `/apps/${encodeURIComponent(slug)}${below}`;
}

export function queryPath(slug: string, queryId: number): string {
  return applicationPath(slug, `/queries/${queryId}`);
}

export function stagePath(slug: string, stageId: number, attempt?: number): string {
  return applicationPath(slug, `/stages/${stageId}${attempt === undefined ? "" : `?attempt=${attempt}`}`);
}

export function taskPath(slug: string, task: { stageId: number; stageAttempt: number; taskId: number }): string {
  return `${stagePath(slug, task.stageId, task.stageAttempt)}&task=${task.taskId}`;
}

export function comparePath(a: string, b?: string): string {
  return `/compare?${new URLSearchParams(b ? { a, b } : { a })}`;
}
