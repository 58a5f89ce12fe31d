import { Command, InvalidArgumentError, Option } from "commander";
import { OUTPUT_FORMATS, type SqlFlags } from "../sql/flags.js";

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function collectPair(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const equals = text.indexOf("=");
  if (equals <= 0) throw new InvalidArgumentError("It needs a name, then = and a value.");
  return { ...earlier, [text.slice(0, equals)]: text.slice(equals + 1) };
}

export function sqlCommand(): Command {
  return new Command("sql")
    .description("run Spark SQL; without a query, open a prompt")
    .argument("[query]", "statements, separated by semicolons")
    .addOption(
      new Option("-e, --execute <query>", "statements to run (repeatable)").argParser(collect).conflicts("file"),
    )
    .option("-f, --file <file>", "a script to run (repeatable)", collect)
    .option("-i, --init <file>", "a script to run first, without output (repeatable)", collect)
    .option("--table <name=path>", "a file, folder or glob as a table; - is standard input (repeatable)", collectPair)
    .option("--conf <key=value>", "a setting (repeatable)", collectPair)
    .option("--memory <size>", "the memory budget, such as 512m")
    .option("--threads <count>", "threads that run tasks")
    .option("--remote <url>", "run on a Spark cluster: sc://host:port")
    .addOption(new Option("--format <format>", "how to write rows (default: table)").choices(OUTPUT_FORMATS))
    .option("--output <path>", "write the last statement's rows to a file, in the format of its extension")
    .action(async (query: string | undefined, flags: SqlFlags) => {
      const { runSql } = await import("../sql/run-sql.js");
      await runSql(query, flags);
    });
}
