import { Command, Option } from "commander";

export function adviseCommand(): Command {
  return new Command("advise")
    .description("name the writer behind each shuffle in an event log, and what to change")
    .argument("<log>", "a Spark or Spillway event log: a file or an eventlog_v2_ folder")
    .addOption(new Option("--format <format>", "how to print").choices(["text", "json"]).default("text"))
    .action(async (log: string, { format }: { format: "text" | "json" }) =>
      (await import("../history/run-advise.js")).runAdvise(log, format),
    );
}
