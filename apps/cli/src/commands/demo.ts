import { Command, Option } from "commander";

export function demoCommand(): Command {
  return new Command("demo")
    .description("run a skewed join with each shuffle writer and compare them")
    .addOption(new Option("--run <name>", "one run, in a process that the demo started").hideHelp())
    .addOption(new Option("--data <folder>", "where that run finds the tables").hideHelp())
    .action(async ({ run, data }: { run?: string; data?: string }) => {
      if (run && data) await (await import("../demo/measure-run.js")).reportRun(run, data);
      else await (await import("../demo/run-demo.js")).runDemo();
    });
}
