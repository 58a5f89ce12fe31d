import { once } from "node:events";
import { existsSync } from "node:fs";
import type { RunningServer, ServerOptions } from "@spillway/history/advise";
import { SpillwayError } from "@spillway/session";
import { untilInterrupted } from "../interrupts.js";
import { writeOut } from "../output/stdout.js";
import { safeLines } from "../output/terminal-text.js";

export type HistoryFlags = Pick<ServerOptions, "host" | "port" | "database"> & { logs?: string[] };

export async function runHistory({ logs = [], ...flags }: HistoryFlags): Promise<void> {
  // The server is a bundle of its own beside this one, so that no other command loads Prisma or Next.
  const entry = new URL("dashboard/serve.js", import.meta.url);
  if (!existsSync(entry))
    throw new SpillwayError("DASHBOARD_NOT_BUILT", "The dashboard is not built. Run `npm run build`.");
  const { serve }: { serve(options: ServerOptions): Promise<RunningServer> } = await import(entry.href);
  const warn = (message: string) => process.stderr.write(`${safeLines(message)}\n`);
  const server = await serve({ ...flags, logs, token: process.env.SPILLWAY_HISTORY_TOKEN || undefined, warn });
  await untilInterrupted(async (signal) => {
    const interrupted = once(signal, "abort");
    await writeOut(`The dashboard is at ${server.url}\nPress Ctrl-C to stop.\n`)
      .then(() => interrupted)
      .finally(server.close);
    // Being told to stop is how a server ends.
    process.exitCode = 0;
  });
}
