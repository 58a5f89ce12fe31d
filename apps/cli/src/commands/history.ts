import { Command, InvalidArgumentError } from "commander";
import type { HistoryFlags } from "../history/run-history.js";

function parsePort(text: string): number {
  if (!/^\d{1,5}$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError("Give a number up to 65535.");
  return Number(text);
}

export function historyCommand(): Command {
  return new Command("history")
    .description("serve the dashboard for Spillway's runs and Spark's event logs")
    .option("--logs <path>", "a Spark event log, or a folder of them (repeatable)", (path, paths: string[] = []) => [
      ...paths,
      path,
    ])
    .option("--port <number>", "the port; 0 picks a free one", parsePort, 18_080)
    .option("--host <address>", "any address but loopback requires a token", "127.0.0.1")
    .option("--database <url>", "a postgresql:// URL or a SQLite file (default: history.db in $SPILLWAY_HOME)")
    .addHelpText("after", "\nSet SPILLWAY_HISTORY_TOKEN to choose the token.")
    .action(async (flags: HistoryFlags) => (await import("../history/run-history.js")).runHistory(flags));
}
